"""Checks on the arguments that several behaviours take."""

from __future__ import annotations

FASTEST = 100  # well below the engine's limit, since a sway or a swerve comes on top
_LARGEST_TILE = 10


def check_target(target: str | None) -> tuple[str, ...]:
    """The value for `uses_tags`."""
    if target is None:
        return ()
    if not (isinstance(target, str) and target):
        raise ValueError(f"target must be a tag, not {target!r}")
    return (target,)


def check_tile(tile: tuple[int, int]) -> tuple[int, int]:
    is_pair = isinstance(tile, tuple | list) and len(tile) == 2
    if not (is_pair and all(type(side) is int and 1 <= side <= _LARGEST_TILE for side in tile)):
        raise ValueError(f"tile must be a width and a height from 1 to {_LARGEST_TILE}, such as (2, 1), not {tile!r}")
    return tile[0], tile[1]
