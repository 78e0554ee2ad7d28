"""Chasing: follow the shared search downhill, and step round whatever else is in the way."""

from __future__ import annotations

from age_core import Entity, Tick
from age_steering.arguments import check_target, check_tile
from age_steering.edges import partly_on_board, wholly_on_board
from age_steering.geometry import STILL, TALL, Point, Vector, sign
from age_steering.hunts import Hunts
from age_steering.pace import Pace
from age_steering.steering import Steering
from age_steering.targets import Targets, targets
from age_steering.tile_steps import TileSteps
from age_steering.tiles import CELLS, Tiles

_OFF_ANY_BOARD = (-5000, -5000)
_NOBODY = Targets([])
_LONGEST_SIDESTEP = 12
_REFUSALS_BEFORE_BACKING_OFF = 4


class Chase(Steering):
    """Take the shortest way to the player, or to a tag.

    It goes round scenery that blocks it, by rows and columns, to whichever target is the fewest steps away. If there
    is no way it comes as near as it can in a straight line, and with no target alive it waits.

    With a `tile`, such as `(2, 1)`, it steps by whole tiles, counted from where it starts, and its speed is in tiles.
    """

    def __init__(self, target: str | None = None, speed: float = 0.4, tile: Point = (1, 1)) -> None:
        super().__init__()
        self.uses_tags = check_target(target)
        self._target = target
        self._pace = Pace(speed)
        self._tile = check_tile(tile)
        self._confined = False
        self._look_far = False
        self._last_try: tuple[Point, Point] | None = None  # from where, and which way
        self._refusals = 0
        self._steps_when_refused = 0
        self._sidesteps: list[Point] = []

    def _begin(self, me: Entity, tick: Tick) -> None:
        self._confined = not tick.fits(me, _OFF_ANY_BOARD)
        self._hunts: Hunts = tick.shared.setdefault(Hunts, Hunts())
        self._tiles = Tiles.under(me, self._tile)
        self._tile_steps = None if self._tiles == CELLS else TileSteps(self._tiles, me)

    def _steer(self, me: Entity, tick: Tick) -> Vector:
        here = me.x, me.y
        if self._last_try is not None and self._last_try[0] != here:
            self._last_try = None
        cells = self._pace.cells()
        if self._tile_steps is not None and (way_back := self._tile_steps.way_back(me)) != STILL:
            return way_back
        if not cells:
            return STILL
        quarry, hunted = self._quarry(me, tick)
        if not quarry.entities:
            return self._come_into_view(me, tick)
        if self._sidesteps:
            way = self._sidesteps.pop()
            if _is_free(me, tick, way):
                return way
            self._sidesteps.clear()

        kind = (me.tag, me.height, me.shape, self._confined), self._tiles
        hunt = self._hunts.current(me, tick, (kind, hunted), quarry.entities)
        spot = hunt.terrain.spot(*here)
        table = None if spot is None else hunt.steps_to_go(me, tick, spot, look_far=self._look_far)
        if spot is None or table is None:
            return self._head_straight(me, tick, quarry, cells)
        steps = table[spot]
        if steps < self._steps_when_refused:
            self._refusals = 0
        ways = [way for way, stride in hunt.terrain.strides.items() if table.get(spot + stride) == steps - 1]
        if not ways:
            return STILL
        if len(ways) > 1:
            dx, dy = _gap(me, quarry)
            ways.sort(key=lambda way: -way[0] * dx - way[1] * dy * TALL)  # so that it looks like a straight line
        if self._tile_steps is not None:
            runs = {way: _run(table, spot, hunt.terrain.strides[way], cells) for way in ways}
            return self._tile_steps.take(me, tick, runs, quarry)
        way = ways[0] if self._last_try is None else self._get_past(me, tick, ways, steps, quarry)
        if way not in ways:
            self._last_try = None
            return way
        self._last_try = here, way
        run = 1 if cells == 1 else _run(table, spot, hunt.terrain.strides[way], cells)
        return way[0] * run, way[1] * run

    def _quarry(self, me: Entity, tick: Tick) -> tuple[Targets, Entity | str | None]:
        """The targets, and a name for them under which a search can be shared."""
        quarry = targets(tick, self._target)
        if me.tag == self._target or (self._target is None and me in quarry):
            pack = quarry.entities
            if len(pack) <= 2 and me in pack:  # there is nothing to measure
                other = None if len(pack) == 1 else pack[pack[0] is me]
            else:
                other, _ = quarry.nearest(me)
            return (Targets([other]) if other else _NOBODY), other
        return quarry, self._target

    def _get_past(self, me: Entity, tick: Tick, ways: list[Point], steps: int, quarry: Targets) -> Point:
        """Choose a step after a refusal. Chance breaks the tie between two that would give way alike."""
        dx, dy = ways[0]
        if any(each in quarry for each in tick.blockers(me, (me.x + dx, me.y + dy))):
            return dx, dy
        self._refusals += 1
        self._steps_when_refused = steps
        if free := [way for way in ways if _is_free(me, tick, way)]:
            return _any_of(tick, [*free, STILL])
        aside = [(dy, dx), (-dy, -dx)] + [(-dx, -dy)] * (self._refusals > _REFUSALS_BEFORE_BACKING_OFF)
        way = _any_of(tick, [(dx, dy), *(way for way in aside if _is_free(me, tick, way))])
        if way != (dx, dy):
            self._sidesteps = [way] * int(tick.random.random() * min(self._refusals, _LONGEST_SIDESTEP))
        return way

    def _head_straight(self, me: Entity, tick: Tick, quarry: Targets, cells: int) -> Point:
        self._last_try = None
        dx, dy = _gap(me, quarry)
        x, y = partly_on_board(me, tick.size).nearest(me.x + dx, me.y + dy)
        dx, dy = x - me.x, y - me.y
        legs = [((sign(dx), 0), abs(dx)), ((0, sign(dy)), abs(dy))]
        legs = legs if abs(dx) >= abs(dy) * TALL else legs[::-1]
        if self._tile_steps is not None:
            runs = {way: min(cells, gap // max(map(abs, self._tiles.cells(way)))) for way, gap in legs if gap}
            wish = self._tile_steps.take(me, tick, runs, quarry, may_queue=False)
            self._look_far = self._look_far or wish == STILL
            return wish
        for way, gap in legs:
            if gap and (run := tick.clearance(me, way, limit=min(gap, cells))):
                return way[0] * run, way[1] * run
        self._look_far = True
        return STILL

    def _come_into_view(self, me: Entity, tick: Tick) -> Point:
        x, y = wholly_on_board(me, tick.size).nearest(me.x, me.y)
        return self._tiles.cells((sign(x - me.x), sign(y - me.y)))


def _run(table: dict[int, int], spot: int, stride: int, most: int) -> int:
    """One axis a tick: the engine would interleave two, and might meet a corner that the search went round."""
    run = 1
    while run < most and table.get(spot + (run + 1) * stride) == table[spot] - run - 1:
        run += 1
    return run


def _gap(me: Entity, quarry: Targets) -> Point:
    target = quarry.entities[0] if len(quarry.entities) == 1 else quarry.nearest(me)[0] or me
    (x, y), (target_x, target_y) = me.centre, target.centre
    return int(target_x - x), int(target_y - y)


def _is_free(me: Entity, tick: Tick, way: Point) -> bool:
    return partly_on_board(me, tick.size).allows(me.x, me.y, *way) and tick.clearance(me, way, limit=1) > 0


def _any_of(tick: Tick, ways: list[Point]) -> Point:
    return ways[int(tick.random.random() * len(ways))]  # only random() is the same in every version of Python
