"""Checks on the arguments that several behaviours take."""

from __future__ import annotations

from collections.abc import Collection


def check_choice(name: str, value: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return value
