"""Where an entity stands in relation to the edges of the board."""

from __future__ import annotations

from typing import NamedTuple

from age_core import Entity, Tick
from age_steering.geometry import Point, Vector, clamp, sign


class Area(NamedTuple):
    """A range of positions, both ends included."""

    left: int
    top: int
    right: int
    bottom: int

    def nearest(self, x: int, y: int) -> Point:
        return clamp(x, self.left, self.right), clamp(y, self.top, self.bottom)

    def widened(self, dx: int, dy: int) -> Area:
        return Area(self.left - dx, self.top - dy, self.right + dx, self.bottom + dy)

    def allows(self, x: int, y: int, dx: float, dy: float) -> bool:
        """False for a step that leads out, or further out."""
        across = x < self.right if dx > 0 else dx == 0 or x > self.left
        return across and (y < self.bottom if dy > 0 else dy == 0 or y > self.top)


def wholly_on_board(me: Entity, size: Point) -> Area:
    (x, y), width, height = me.centre, me.shape.width, me.shape.height
    left, top = round(me.x - x + (width - 1) / 2), round(me.y - y + (height - 1) / 2)
    return Area(left, top, left + size[0] - width, top + size[1] - height)


def partly_on_board(me: Entity, size: Point) -> Area:
    return wholly_on_board(me, size).widened(me.shape.width - 1, me.shape.height - 1)


class Rebound:
    """Turns a velocity round at a view border, and at a blocker whose rule has not turned it."""

    def __init__(self) -> None:
        self._pushed = [0.0, 0.0]

    def apply(self, me: Entity, tick: Tick, velocity: Vector, *, stay_in_view: bool = True) -> Vector:
        area = wholly_on_board(me, tick.size) if stay_in_view and tick.border == "view" else None
        result = list(velocity)
        for axis, speed in enumerate(velocity):
            way = (0, sign(speed)) if axis else (sign(speed), 0)
            if area is not None and not area.allows(me.x, me.y, *way):
                result[axis] = -speed
            elif not speed or tick.clearance(me, way, limit=1):
                self._pushed[axis] = 0
            elif self._pushed[axis] < 2:  # push until a step has surely been refused, or the game would see no hit
                self._pushed[axis] += abs(speed)
            else:
                result[axis], self._pushed[axis] = -speed, 0
        return result[0], result[1]
