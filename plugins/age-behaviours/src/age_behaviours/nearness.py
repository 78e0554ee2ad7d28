"""Narrow a crowd down to the few that could be nearest to a place, so that a volley costs no more than its shots."""

from __future__ import annotations

from bisect import bisect_left
from math import inf

from age_core import Tick

Centre = tuple[float, float]

_MOST_TO_LIST = 24


def centres_near(tick: Tick, tag: str, x: float, y: float) -> list[Centre]:
    """Some centres of the entities with a tag. They include all the nearest that are not at (x, y) itself."""
    shared = tick.shared_about(tag)
    rows: _Rows | None = shared.get(_Rows)
    if rows is not None:
        return rows.near(x, y)
    centres = [each.centre for each in tick.find(tag)]
    if len(centres) > _MOST_TO_LIST:  # Only a second call before anything changes makes an index worth its cost.
        shared[_Rows] = _Rows(centres) if _Rows in shared else None
    return centres


class _Rows:
    def __init__(self, centres: list[Centre]) -> None:
        self._xs: dict[float, list[float]] = {}
        for x, y in sorted(set(centres)):
            self._xs.setdefault(y, []).append(x)
        self._ys = sorted(self._xs)

    def near(self, x: float, y: float) -> list[Centre]:
        """Take the neighbours of `x` in each row, going up and down until a row is further away than one of them."""
        ys, found, least = self._ys, [], inf
        middle = bisect_left(ys, y)
        for outwards in (range(middle, len(ys)), range(middle - 1, -1, -1)):
            for number in outwards:
                row = ys[number]
                if (rise := (row - y) * (row - y)) > least:
                    break
                xs = self._xs[row]
                cut = bisect_left(xs, x)
                for other in xs[max(0, cut - 1) : cut + 2]:
                    if 0 < (square := rise + (other - x) * (other - x)) <= least:
                        least = square
                        found.append((other, row))
        return found
