"""Where one kind of chaser can stand, as far as scenery goes."""

from __future__ import annotations

from age_core import Board, Entity, Shape, Tick
from age_steering.edges import Area, partly_on_board
from age_steering.geometry import Point
from age_steering.tiles import CELLS, Tiles

UNKNOWN, OPEN, CLOSED = 0, 1, 2


class Terrain:
    """A map of numbered positions, filled in only as searches reach them. A closed rim spares bounds checks."""

    def __init__(self, me: Entity, tick: Tick | Board, tiles: Tiles = CELLS) -> None:
        self.version = tick.scenery_version(me.height) if isinstance(tick, Tick) else 0
        self.tiles = tiles
        left, top, right, bottom = partly_on_board(me, tick.size)
        self.area = area = Area(*tiles.first_from(left, top), *tiles.last_until(right, bottom))
        columns, rows = (area.right - area.left) // tiles.width + 1, (area.bottom - area.top) // tiles.height + 1
        self.row = columns + 2
        self.strides = {(1, 0): 1, (-1, 0): -1, (0, 1): self.row, (0, -1): -self.row}
        rim = bytes([CLOSED])
        self.ground = bytearray(rim * self.row + (rim + bytes(columns) + rim) * rows + rim * self.row)
        self._runs = _runs(me.shape)

    def spot(self, x: int, y: int) -> int | None:
        left, top, right, bottom = self.area
        if not (left <= x <= right and top <= y <= bottom):
            return None
        return ((y - top) // self.tiles.height + 1) * self.row + (x - left) // self.tiles.width + 1

    def place(self, spot: int) -> Point:
        row, column = divmod(spot, self.row)
        return self.area.left + (column - 1) * self.tiles.width, self.area.top + (row - 1) * self.tiles.height

    def survey(self, me: Entity, tick: Tick | Board, spot: int) -> int:
        """Whether a spot is OPEN or CLOSED. Blockers that travel are left out: they will have moved."""
        if self.ground[spot] == UNKNOWN:
            self.ground[spot] = OPEN if all(each.travels for each in self._blockers(me, tick, spot)) else CLOSED
        return self.ground[spot]

    def goals(self, me: Entity, tick: Tick | Board, quarry: list[Entity]) -> list[int]:
        """The spots from which the shape would cover a target. To try a step into one is to hit that target."""
        left, top, right, bottom = self.area
        covering: set[int] = set()
        for target in quarry:
            for target_y, target_first, target_last in _runs(target.shape):
                for own_y, own_first, own_last in self._runs:
                    y = target.y + target_y - own_y
                    first = max(left, target.x + target_first - own_last)
                    last = min(right, target.x + target_last - own_first)
                    first, row = self.tiles.first_from(first, y)
                    if row == y and top <= y <= bottom and (start := self.spot(first, y)) is not None:
                        covering.update(range(start, start + (last - first) // self.tiles.width + 1))
        if not covering and self.tiles != CELLS:  # the targets are between tiles
            covering = {spot for each in quarry if (spot := self.spot(each.x, each.y)) is not None}
        spots, wanted = sorted(covering), set(quarry)
        usable = [
            spot
            for spot in spots
            if self.survey(me, tick, spot) == OPEN or not wanted.isdisjoint(self._blockers(me, tick, spot))
        ]
        return usable or spots  # a target inside a wall can still be approached

    def _blockers(self, me: Entity, tick: Tick | Board, spot: int) -> list[Entity]:
        return tick.blockers(me, self.place(spot))


def _runs(shape: Shape) -> list[list[int]]:
    """Each unbroken stretch of a row as [y, first x, last x], so that two big shapes cost rows and not cells."""
    runs: list[list[int]] = []
    for y, x in sorted((cell[1], cell[0]) for cell in shape.cells):
        if runs and runs[-1][0] == y and runs[-1][2] == x - 1:
            runs[-1][2] = x
        else:
            runs.append([y, x, x])
    return runs
