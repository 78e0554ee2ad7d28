"""Checks on the arguments that several behaviours take."""

from __future__ import annotations

import math
from collections.abc import Collection


def check_choice(name: str, value: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return value


def check_number(name: str, value: float, low: float = -math.inf, high: float = math.inf) -> float:
    if not (isinstance(value, int | float) and math.isfinite(value) and low <= value <= high):
        wanted = f"a number from {low} to {high}" if math.isfinite(high) else "a finite number"
        raise ValueError(f"{name} must be {wanted}, not {value!r}")
    return value
