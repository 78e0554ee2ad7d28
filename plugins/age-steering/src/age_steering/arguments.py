"""Checks on the arguments that several behaviours take."""

from __future__ import annotations

FASTEST = 100  # well below the engine's limit, since a sway or a swerve comes on top


def check_number(name: str, value: float, low: float, high: float) -> float:
    if isinstance(value, bool) or not (isinstance(value, int | float) and low <= value <= high):
        raise ValueError(f"{name} must be a number from {low} to {high}, not {value!r}")
    return value


def check_target(target: str | None) -> tuple[str, ...]:
    """The value for `uses_tags`."""
    if target is None:
        return ()
    if not (isinstance(target, str) and target):
        raise ValueError(f"target must be a tag, not {target!r}")
    return (target,)
