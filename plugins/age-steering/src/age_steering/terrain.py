"""Where one kind of chaser can stand, as far as scenery goes."""

from __future__ import annotations

from age_core import Entity, Shape, Tick
from age_steering.edges import partly_on_board

UNKNOWN, OPEN, CLOSED = 0, 1, 2


class Terrain:
    """A map of numbered positions, filled in only as searches reach them. A closed rim spares bounds checks."""

    def __init__(self, me: Entity, tick: Tick) -> None:
        self.version = tick.scenery_version(me.height)
        self.area = area = partly_on_board(me, tick.size)
        columns, rows = area.right - area.left + 1, area.bottom - area.top + 1
        self.row = columns + 2
        self.strides = {(1, 0): 1, (-1, 0): -1, (0, 1): self.row, (0, -1): -self.row}
        rim = bytes([CLOSED])
        self.ground = bytearray(rim * self.row + (rim + bytes(columns) + rim) * rows + rim * self.row)
        self._runs = _runs(me.shape)

    def spot(self, x: int, y: int) -> int | None:
        left, top, right, bottom = self.area
        return (y - top + 1) * self.row + x - left + 1 if left <= x <= right and top <= y <= bottom else None

    def survey(self, me: Entity, tick: Tick, spot: int) -> int:
        """Whether a spot is OPEN or CLOSED. Blockers that travel are left out: they will have moved."""
        if self.ground[spot] == UNKNOWN:
            self.ground[spot] = OPEN if all(each.travels for each in self._blockers(me, tick, spot)) else CLOSED
        return self.ground[spot]

    def goals(self, me: Entity, tick: Tick, quarry: list[Entity]) -> list[int]:
        """The spots from which the shape would cover a target. To try a step into one is to hit that target."""
        left, top, right, bottom = self.area
        covering: set[int] = set()
        for target in quarry:
            for target_y, target_first, target_last in _runs(target.shape):
                for own_y, own_first, own_last in self._runs:
                    y = target.y + target_y - own_y
                    first = max(left, target.x + target_first - own_last)
                    last = min(right, target.x + target_last - own_first)
                    if top <= y <= bottom and (start := self.spot(first, y)) is not None:
                        covering.update(range(start, start + last - first + 1))
        spots, wanted = sorted(covering), set(quarry)
        usable = [
            spot
            for spot in spots
            if self.survey(me, tick, spot) == OPEN or not wanted.isdisjoint(self._blockers(me, tick, spot))
        ]
        return usable or spots  # a target inside a wall can still be approached

    def _blockers(self, me: Entity, tick: Tick, spot: int) -> list[Entity]:
        y, x = divmod(spot, self.row)
        return tick.blockers(me, (x - 1 + self.area.left, y - 1 + self.area.top))


def _runs(shape: Shape) -> list[list[int]]:
    """Each unbroken stretch of a row as [y, first x, last x], so that two big shapes cost rows and not cells."""
    runs: list[list[int]] = []
    for y, x in sorted((cell[1], cell[0]) for cell in shape.cells):
        if runs and runs[-1][0] == y and runs[-1][2] == x - 1:
            runs[-1][2] = x
        else:
            runs.append([y, x, x])
    return runs
