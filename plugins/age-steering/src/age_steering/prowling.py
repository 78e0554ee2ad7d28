"""Choosing at junctions."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from age_core import AgeError, Entity, Tick, check_point
from age_steering.arguments import check_target
from age_steering.corridors import WAYS, CorridorRunner, Speed, opposite
from age_steering.geometry import STILL, Point
from age_steering.targets import targets

Target = str | Point | Callable[[Entity, Tick], Entity | Point | None] | None


class Prowl(CorridorRunner):
    """Run along corridors, and at each junction take the way that is nearest a target in a straight line.

    It turns back only at a dead end. `target` is a tag, a place, or a function of `(me, tick)` that gives a place, an
    entity or None. With none, it chooses at random. `choose(me, tick, ways)` replaces the whole choice.
    """

    gives_way = True

    def __init__(
        self,
        target: Target = None,
        speed: Speed = 0.4,
        tile: Point = (1, 1),
        heading: str | None = None,
        through: str | Sequence[str] = (),
        choose: Callable[[Entity, Tick, list[Point]], Point] | None = None,
    ) -> None:
        super().__init__(speed, tile, heading, through)
        if isinstance(target, str):
            self.uses_tags += check_target(target)  # and so a target that blocks is run into
        elif not (target is None or callable(target) or _is_place(target)):
            raise ValueError(f"target must be a tag, a place such as (3, 4), or a function, not {target!r}")
        if not (choose is None or callable(choose)):
            raise ValueError(f"choose must be a function of (me, tick, ways), not {choose!r}")
        self._target, self._choose = target, choose
        self._chosen: tuple[Point, Point, Point] | None = None  # where, with what heading, and which way

    def _way(self, me: Entity, tick: Tick, heading: Point) -> Point:
        # A step up or down may cost more than is saved. The choice stands meanwhile, or chance would favour the others.
        here = me.x, me.y
        if self._chosen is not None and self._chosen[:2] == (here, heading) and self._refused == STILL:
            return self._chosen[2]
        way = self._decide(me, tick, heading)
        self._chosen = None if way == STILL else (here, heading, way)
        self._refused = STILL
        return way

    def _decide(self, me: Entity, tick: Tick, heading: Point) -> Point:
        def is_open(way: Point) -> bool:
            return way not in (STILL, self._refused) and self._is_open(me, tick, way)

        back, is_on_a_tile = opposite(heading), self._is_on_a_tile(me, heading)
        was_turned = heading != self._course.came  # by the game
        if (was_turned or not is_on_a_tile) and is_open(heading):
            return heading
        ways = [way for way in WAYS.values() if is_on_a_tile and way != back and is_open(way)]
        if len(ways) > 1:
            return self._at_a_junction(me, tick, ways)
        return ways[0] if ways else back if is_open(back) else STILL

    def _at_a_junction(self, me: Entity, tick: Tick, ways: list[Point]) -> Point:
        if self._choose is not None:
            way = self._choose(me, tick, list(ways))
            if way not in ways:
                raise AgeError(f"choose must return one of the ways that it is given, {ways}, not {way!r}")
            return way
        place = self._place(me, tick)
        if place is None:
            return ways[int(tick.random.random() * len(ways))]
        (width, height), dx, dy = self._tile, place[0] - me.x, place[1] - me.y
        # In tiles, scaled up to whole numbers so that ties are exact.
        return min(ways, key=lambda way: ((dx - way[0] * width) * height) ** 2 + ((dy - way[1] * height) * width) ** 2)

    def _place(self, me: Entity, tick: Tick) -> Point | None:
        target = self._target
        if isinstance(target, str):
            found: Entity | Point | None = targets(tick, target).nearest(me)[0]
        else:
            found = target(me, tick) if callable(target) else target
        if isinstance(found, Entity):
            return found.x, found.y
        return None if found is None else check_point(f"the target of {me.tag!r}", found)


def _is_place(target: object) -> bool:
    return isinstance(target, tuple | list) and len(target) == 2 and all(type(each) is int for each in target)
