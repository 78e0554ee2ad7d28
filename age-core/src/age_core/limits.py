"""The limits that the engine enforces, and the checks on the numbers that games and plugins hand to it."""

from __future__ import annotations

import math
import numbers
import operator
from typing import Any

from age_core.errors import AgeError, brief

PLAY_WIDTH = 78
PLAY_HEIGHT = 20
STATUS_LINES = 3

MAX_SIDE = 1_000
MAX_ENTITIES = 100_000
MAX_SPEED = 1_000
MAX_SCREEN = (240, 80)
MAX_MEMORY_BYTES = 1024 * 1024
MAX_MEMORY_DEPTH = 32
MAX_PLAYERS = 8
MAX_TEXT = 1_000
MAX_TICKS = 10_000_000
LONGEST_TICK = 3600
MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_COORDINATE = 1_000_000_000

# A chain in one tick has room for every entity to be destroyed, leave a child and be heard of.
MAX_CHAIN = 3 * MAX_ENTITIES
# Spawns cost far more than events, so a line of them is cut short once it has outlasted what was on the board.
SPARE_GENERATIONS = 10_000


Point = tuple[int, int]
Velocity = tuple[float, float]

_PLAIN = (int, float)


def check_whole(name: str, value: Any, low: int, high: int | None = None) -> int:
    """Return `value` if it is a whole number from `low` to `high`, or raise an `AgeError` that names it."""
    try:
        number = operator.index(value)
    except TypeError:
        raise AgeError(f"{name} must be a whole number, not {brief(value)}") from None
    if number < low or (high is not None and number > high):
        allowed = f"at least {low:,}" if high is None else f"from {low:,} to {high:,}"
        raise AgeError(f"{name} must be {allowed}, not {brief(number)}")
    return number


def check_number(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    """Return `value` if it is a finite number from `low` to `high`, or raise an `AgeError` that names it."""
    is_real = isinstance(value, (int, float, numbers.Real))  # Asking `Real` is slow, so it comes last.
    if not (is_real and low <= value <= high and abs(value) != math.inf):
        wanted = "a finite number" if (low, high) == (-math.inf, math.inf) else f"a number from {low} to {high}"
        raise AgeError(f"{name} must be {wanted}, not {brief(value)}")
    return value if isinstance(value, int | float) else float(value)


def check_speed(name: str, value: Any) -> float:
    """Return `value` if it is a finite speed within the limit, or raise an `AgeError` that names it."""
    try:
        if -MAX_SPEED <= value <= MAX_SPEED:
            return value if type(value) is int else float(value)
    except (TypeError, ValueError, ArithmeticError):
        pass
    raise AgeError(f"{name} must be a finite number of at most {MAX_SPEED:,} cells a tick, not {brief(value)}")


def check_pair(name: str, value: Any) -> tuple[Any, Any]:
    try:
        x, y = value
    except (TypeError, ValueError):
        raise AgeError(f"{name} must be a pair such as (1, 0), not {brief(value)}") from None
    return x, y


def check_point(name: str, value: Any) -> Point:
    """Return `value` as a pair of whole numbers, or raise an `AgeError` that names it."""
    x, y = value if type(value) is tuple and len(value) == 2 else check_pair(name, value)
    if type(x) is type(y) is int and abs(x) + abs(y) <= MAX_COORDINATE:
        return x, y
    return (
        check_whole(f"the x of {name}", x, -MAX_COORDINATE, MAX_COORDINATE),
        check_whole(f"the y of {name}", y, -MAX_COORDINATE, MAX_COORDINATE),
    )


def check_velocity(name: str, value: Any) -> Velocity:
    """Return `value` as a pair of speeds, or raise an `AgeError` that names it."""
    dx, dy = value if type(value) is tuple and len(value) == 2 else check_pair(name, value)
    if type(dx) in _PLAIN and type(dy) in _PLAIN and abs(dx) + abs(dy) <= MAX_SPEED:  # Every bounce comes this way.
        return dx, dy
    return check_speed(name, dx), check_speed(name, dy)


def check_seconds(name: str, value: Any) -> float:
    if not (isinstance(value, int | float) and 0 < value <= LONGEST_TICK):
        raise AgeError(f"{name} must be a number of seconds above 0 and at most {LONGEST_TICK:,}, not {brief(value)}")
    return value


def check_seed(seed: Any) -> int:
    try:
        return int(operator.index(seed))  # `True` and numpy's numbers would not be recorded as plain ones are.
    except TypeError:
        raise AgeError(f"a seed must be a whole number, not {brief(seed)}") from None
