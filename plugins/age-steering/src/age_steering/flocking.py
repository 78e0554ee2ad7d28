"""Flocking. Birds read the totals of nearby squares and never each other, so the cost is linear."""

from __future__ import annotations

from collections.abc import Iterable

from age_core import Entity, Tick, check_number
from age_steering.geometry import TALL, Point, Vector, scaled
from age_steering.roaming import Wander

_ALIGNMENT, _COHESION, _SEPARATION = 0.3, 0.08, 0.25  # as shares of the speed


class Census:
    """For each square of a coarse grid: the number of birds, and the sums of their places and velocities."""

    def __init__(self, birds: Iterable[Entity], side: float) -> None:
        self._side = side
        self._entries = {bird: (1.0, *bird.centre, *bird.velocity) for bird in birds}
        self._squares: dict[Point, list[float]] = {}
        self._neighbourhoods: dict[Point, list[float]] = {}
        for entry in self._entries.values():
            _add(self._squares.setdefault(self._square(entry[1], entry[2]), [0.0] * 5), entry)

    def neighbours(self, me: Entity) -> tuple[Vector, Vector] | None:
        """The offset to the middle of the others in the nine squares round `me`, and their mean velocity."""
        _, x, y, dx, dy = self._entries[me]
        column, row = square = self._square(x, y)
        if square not in self._neighbourhoods:
            totals = self._neighbourhoods[square] = [0.0] * 5
            for near in ((column + i, row + j) for i in (-1, 0, 1) for j in (-1, 0, 1)):
                _add(totals, self._squares.get(near, ()))
        count, xs, ys, dxs, dys = self._neighbourhoods[square]
        others = count - 1
        if not others:
            return None
        return ((xs - x) / others - x, (ys - y) / others - y), ((dxs - dx) / others, (dys - dy) / others)

    def _square(self, x: float, y: float) -> Point:
        return int(x // self._side), int(y * TALL // self._side)


def _add(totals: list[float], entry: Iterable[float]) -> None:
    for index, value in enumerate(entry):  # not sum(), whose rounding changed in Python 3.12
        totals[index] += value


class Flock(Wander):
    """Fly together with others of the same tag.

    Each matches the course of those within about `radius` columns, draws towards them, and keeps a little room.
    """

    def __init__(self, speed: float = 0.5, radius: float = 12) -> None:
        super().__init__(speed, turn=8)
        self._radius = check_number("radius", radius, 1, 1000)

    def _course(self, me: Entity, tick: Tick) -> Vector:
        dx, dy = super()._course(me, tick)
        pulls = []
        if flock := _census(me, tick, self._radius).neighbours(me):
            pulls += [(flock[0], _COHESION), (flock[1], _ALIGNMENT)]
        shape = me.blueprint.shape
        if crowd := _census(me, tick, max(shape.width, shape.height * TALL)).neighbours(me):
            pulls.append((crowd[0], -_SEPARATION))
        for direction, weight in pulls:
            pull_x, pull_y = scaled(*direction, weight * self._speed)
            dx, dy = dx + pull_x, dy + pull_y
        return scaled(dx, dy, self._speed)


def _census(me: Entity, tick: Tick, side: float) -> Census:
    taken: dict[tuple[str, float], Census]
    number, taken = tick.shared.get(Census, (None, {}))
    if number != tick.number:
        taken = {}
        tick.shared[Census] = tick.number, taken
    if (me.tag, side) not in taken:
        taken[me.tag, side] = Census(tick.find(me.tag), side)
    return taken[me.tag, side]
