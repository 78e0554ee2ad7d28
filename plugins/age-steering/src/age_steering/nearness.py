"""Which of many places is the nearest, without measuring the way to each."""

from __future__ import annotations

from bisect import bisect_left
from math import inf, sqrt
from operator import itemgetter

from age_steering.geometry import TALL

Place = tuple[float, float, int]  # x, y, and the rank that settles a tie
Found = tuple[float, int]  # a distance and a rank

NOTHING: Found = (inf, -1)
_MOST_IN_A_LEAF = 12
_MOST_ROWS_EACH_WAY = 6
_X, _Y = itemgetter(0), itemgetter(1)
_STRETCH = TALL * TALL


def scan(places: list[Place], x: float, y: float, but: int, best: Found = NOTHING) -> Found:
    """The nearest place whose rank is not `but`, if it beats `best`; among equals, the lowest rank."""
    least, winner = best
    for other_x, other_y, rank in places:
        dx, dy = other_x - x, other_y - y
        distance = sqrt(dx * dx + _STRETCH * dy * dy)  # geometry.length, without the cost of a call
        if distance <= least and rank != but and (distance < least or rank < winner):
            least, winner = distance, rank
    return least, winner


class Rows:
    """The places in each row, from left to right. In a crowd a few rows give the answer, however large the crowd is."""

    def __init__(self, places: list[Place]) -> None:
        rows: dict[float, list[Place]] = {}
        for place in sorted(places, key=_X):
            row = rows.setdefault(place[1], [])
            if len(row) < 2 or row[-2][0] != place[0]:  # Only the first two of a pile can win.
                row.append(place)
        self._ys = sorted(rows)
        self._rows = [rows[y] for y in self._ys]
        self._xs = [[*map(_X, row)] for row in self._rows]

    def nearest(self, x: float, y: float, but: int) -> Found | None:
        """What `scan` would give; or None, if the nearest is too far away to be found quickly."""
        ys, best = self._ys, NOTHING
        middle = bisect_left(ys, y)
        for outwards in (range(middle, len(ys)), range(middle - 1, -1, -1)):
            for count, number in enumerate(outwards):
                if abs(ys[number] - y) * TALL > best[0]:
                    break
                if count == _MOST_ROWS_EACH_WAY:
                    return None
                # On each side the nearest may be the one that is left out, and a pile has its lowest rank first.
                cut = bisect_left(self._xs[number], x)
                best = scan(self._rows[number][cut - 3 if cut > 3 else 0 : cut + 2], x, y, but, best)
        return best


class Tree:
    """A k-d tree that answers just as `scan` does. Unlike a grid, it minds neither crowds nor empty space."""

    def __init__(self, places: list[Place]) -> None:
        # Of a pile, only the first can win, or the second if the first is left out.
        first: dict[tuple[float, float], Place] = {}
        second: dict[tuple[float, float], Place] = {}
        for place in places:
            if first.setdefault(place[:2], place) is not place:
                second.setdefault(place[:2], place)
        self._root = _Box([*first.values(), *second.values()])

    def nearest(self, x: float, y: float, but: int) -> Found:
        best, waiting = NOTHING, [self._root]
        while waiting:
            box = waiting.pop()
            dx = box.left - x if x < box.left else x - box.right if x > box.right else 0
            dy = box.top - y if y < box.top else y - box.bottom if y > box.bottom else 0
            if sqrt(dx * dx + _STRETCH * dy * dy) > best[0]:  # one that is just as far may hold a lower rank
                continue
            while box.halves:
                across, middle, low, high = box.halves
                box, other = (low, high) if (x if across else y) < middle else (high, low)
                waiting.append(other)
            best = scan(box.places, x, y, but, best)
        return best


class _Box:
    """The bounds of some places, cut in two across the longer side if they are many."""

    __slots__ = ("bottom", "halves", "left", "places", "right", "top")

    def __init__(self, places: list[Place]) -> None:
        xs, ys, _ = zip(*places, strict=True)
        self.left, self.right, self.top, self.bottom = min(xs), max(xs), min(ys), max(ys)
        self.places = places
        self.halves: tuple[bool, float, _Box, _Box] | None = None
        if len(places) > _MOST_IN_A_LEAF:
            across = self.right - self.left >= (self.bottom - self.top) * TALL
            axis, half = _X if across else _Y, len(places) // 2
            places.sort(key=axis)
            self.halves = across, axis(places[half]), _Box(places[:half]), _Box(places[half:])
