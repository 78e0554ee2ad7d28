"""The places at which something that keeps to whole tiles may stand."""

from __future__ import annotations

from typing import NamedTuple

from age_core import Entity
from age_steering.arguments import check_tile
from age_steering.geometry import Point


class Tiles(NamedTuple):
    width: int
    height: int
    left: int = 0
    top: int = 0

    @classmethod
    def under(cls, me: Entity, tile: Point) -> Tiles:
        """Those of a size, laid so that an entity stands on one."""
        width, height = check_tile(tile)
        return cls(width, height, me.x % width, me.y % height)

    def first_from(self, x: int, y: int) -> Point:
        return x + (self.left - x) % self.width, y + (self.top - y) % self.height

    def last_until(self, x: int, y: int) -> Point:
        return x - (x - self.left) % self.width, y - (y - self.top) % self.height

    def cells(self, way: Point, count: int = 1) -> Point:
        """A number of steps in a direction, in cells."""
        return way[0] * self.width * count, way[1] * self.height * count


CELLS = Tiles(1, 1)
