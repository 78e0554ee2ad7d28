"""Steps of whole tiles, chosen so that none is refused half way."""

from __future__ import annotations

from collections.abc import Mapping

from age_core import Entity, Tick
from age_steering.geometry import STILL, Point
from age_steering.targets import Targets
from age_steering.tiles import Tiles


class TileSteps:
    def __init__(self, tiles: Tiles, me: Entity) -> None:
        self._tiles = tiles
        self._last_stood: Point = me.x, me.y

    def way_back(self, me: Entity) -> Point:
        """Something else may have stopped a step half way, or moved the entity."""
        before, after = self._tiles.last_until(me.x, me.y), self._tiles.first_from(me.x, me.y)
        x, y = self._last_stood = after if after == self._last_stood else before
        return x - me.x, y - me.y

    def take(
        self, me: Entity, tick: Tick, runs: Mapping[Point, int], quarry: Targets, *, may_queue: bool = True
    ) -> Point:
        """The first of some directions that is open, for up to its number of tiles."""
        claims = _claims(tick)
        for way, most in runs.items():
            count = 0
            while count < most:
                dx, dy = self._tiles.cells(way, count + 1)
                place = me.x + dx, me.y + dy
                blockers = tick.blockers(me, place)
                if any(each in quarry for each in blockers):
                    count += 1
                if blockers or claims.setdefault((me.height, place), me) is not me:
                    break
                count += 1
            if count:
                return self._tiles.cells(way, count)
        # Right behind another, a step is taken whole if that one moves on, and is otherwise refused at once.
        queues = (way for way in runs if may_queue and not tick.clearance(me, way, limit=1))
        return self._tiles.cells(next(queues, STILL))


def _claims(tick: Tick) -> dict[tuple[int, Point], Entity]:
    """Two that made for one tile from either side would meet in the middle of it, so the older has it."""
    number, claims = tick.shared.get(TileSteps) or (None, {})
    if number != tick.number:
        claims = {}
        tick.shared[TileSteps] = tick.number, claims
    return claims
