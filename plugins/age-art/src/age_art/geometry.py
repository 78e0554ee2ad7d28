"""Which pixels a figure covers, and how points turn.

Nothing here asks the platform for a sine or a square root, whose last digit may differ from one machine to the next.
A figure is worked out only where it crosses the canvas, so a huge one costs no more than one that fits.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import isqrt

from age_core import AgeError, check_number

Pixel = tuple[int, int]
Span = tuple[int, int, int]
"""A row, and the first and last columns of a stretch of it."""

FARTHEST = 10**9

_ONE = 10**20
_PI = 314159265358979323846


def turn(
    points: Iterable[tuple[float, float]], degrees: float, *, scale: float = 1, at: tuple[float, float] = (0, 0)
) -> list[tuple[float, float]]:
    """Turn points clockwise about (0, 0), to the nearest degree; then scale them, and move them `at` a place.

    The sines come from a table, so the result is the same on every machine.
    """
    angle, sines = round(check_number("the angle", degrees)), _sines()
    check_number("the scale", scale, -FARTHEST, FARTHEST)
    sine, cosine = sines[angle % 360] * scale, sines[(angle + 90) % 360] * scale
    ((left, top),) = checked([at])
    return [(left + x * cosine - y * sine, top + x * sine + y * cosine) for x, y in checked(points)]


@cache
def _sines() -> tuple[float, ...]:
    """The sine of each degree to 16 binary places, from Taylor's series in whole numbers."""
    quarter = []
    for degree in range(91):
        angle = term = total = _PI * degree // 180
        for power in range(3, 25, 2):
            term = -term * angle * angle // (_ONE * _ONE * power * (power - 1))
            total += term
        quarter.append((total * 2**16 + _ONE // 2) // _ONE)
    half = quarter + quarter[89:0:-1]
    return tuple(sign * sine / 2**16 for sign in (1, -1) for sine in half)


def checked(points: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    try:
        pairs = [(x, y) for x, y in points]
        if all(abs(x) <= FARTHEST and abs(y) <= FARTHEST for x, y in pairs):
            return pairs
    except (TypeError, ValueError):
        pass
    raise AgeError(f"a point is a pair of numbers, each at most {FARTHEST:,} from 0, unlike one of {points!a:.80}")


def nearest(points: Iterable[tuple[float, float]]) -> list[Pixel]:
    """Halves go up, and not to the even side as with `round`, so that a figure keeps its form as it moves."""
    return [(int((2 * x + 1) // 2), int((2 * y + 1) // 2)) for x, y in checked(points)]


def line(start: Pixel, end: Pixel, width: int, height: int) -> list[Pixel]:
    """One pixel for each step along the longer axis. They are the same whichever end comes first."""
    (x0, y0), (x1, y1) = start, end
    if abs(y1 - y0) > abs(x1 - x0):
        return [(x, y) for y, x in line((y0, x0), (y1, x1), height, width)]
    if x1 < x0:
        x0, y0, x1, y1 = x1, y1, x0, y0
    run, rise = x1 - x0 or 1, y1 - y0
    columns = range(max(0, x0), min(x1 + 1, width))
    return [(x, y) for x in columns if 0 <= (y := y0 + (2 * (x - x0) * rise + run) // (2 * run)) < height]


def inside(corners: Sequence[Pixel], height: int) -> Iterator[Span]:
    """The inside of a polygon: what has an odd number of its edges to the left."""
    crossings: dict[int, list[int]] = {}
    for (x0, y0), (x1, y1) in zip(corners, [*corners[1:], corners[0]], strict=True):
        for y in range(max(0, min(y0, y1)), min(max(y0, y1), height)):
            crossings.setdefault(y, []).append(x0 + (y - y0) * (x1 - x0) // (y1 - y0))
    for y, columns in crossings.items():
        columns.sort()
        yield from ((y, left + 1, right) for left, right in zip(columns[::2], columns[1::2], strict=True))


def circle(centre: Pixel, radius: int, height: int, *, fill: bool) -> Iterator[Span]:
    """A disc is all within `radius` and a half of the centre. A ring is the pixels of it that touch the outside."""

    def reach(rise: int) -> int:
        return isqrt(radius * (radius + 1) - rise * rise) if rise <= radius else -1

    x, middle = centre
    for y in range(max(0, middle - radius), min(middle + radius + 1, height)):
        outer = reach(abs(y - middle))
        inner = 0 if fill else min(outer, reach(abs(y - middle) + 1) + 1)
        yield from ((y, x - outer, x - inner), (y, x + inner, x + outer))
