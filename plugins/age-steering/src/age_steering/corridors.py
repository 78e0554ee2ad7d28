"""Running along corridors: cell by cell, and turning only on whole tiles."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from age_core import AgeError, Entity, Tick, check_number
from age_steering.arguments import check_tile
from age_steering.edges import wholly_on_board
from age_steering.geometry import STILL, Point
from age_steering.steering import Steering
from age_steering.tiles import Tiles

Speed = float | Callable[[Entity, Tick], float]

WAYS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}  # in the order that settles ties
_NEARLY = 1e-9  # so that ten times 0.1 is a tile


@dataclass
class Course:
    """What outlives `board.become`, by being kept in the entity's data."""

    tiles: Tiles
    saved: float = 0
    """The share of a tile that has been earned and not yet gone."""
    came: Point = STILL
    """The way of the last step."""
    wanted: Point = STILL
    """A turn that waits for its opening."""


class CorridorRunner(Steering):
    """Keeps the pace and the tiles. A subclass says which way to go."""

    def __init__(self, speed: Speed, tile: Point, heading: str | None, through: str | Sequence[str]) -> None:
        super().__init__()
        self._speed = speed if callable(speed) else check_number("speed", speed, 0, 1)
        self._tile = check_tile(tile)
        if heading not in (None, *WAYS):
            raise ValueError(f"heading must be one of {', '.join(WAYS)}, not {heading!r}")
        self._first_heading = STILL if heading is None else WAYS[heading]
        self._through = (through,) if isinstance(through, str) else through
        if not (isinstance(self._through, list | tuple) and all(isinstance(each, str) for each in self._through)):
            raise ValueError(f"through must be a tag or a list of tags, not {through!r}")
        self.uses_tags = tuple(self._through)
        self._last_try: tuple[Point, float] | None = None  # from where, and at what cost
        self._refused: Point = STILL

    def _begin(self, me: Entity, tick: Tick) -> None:
        me.data.setdefault("heading", self._first_heading)
        course = me.data.get("course")
        if not (isinstance(course, Course) and course.tiles[:2] == self._tile):
            course = me.data["course"] = Course(Tiles.under(me, self._tile))
        self._course = course

    def _steer(self, me: Entity, tick: Tick) -> Point:
        course, here = self._course, (me.x, me.y)
        if self._last_try is not None:
            (place, cost), self._last_try = self._last_try, None
            self._refused = course.came if place == here else STILL
            course.saved += cost if place == here else 0
        speed = self._speed_now(me, tick)
        course.saved += speed
        self._listen(me, tick)
        if course.saved + _NEARLY < 1 / max(self._tile):
            return STILL
        heading = _heading(me)
        way = self._way(me, tick, heading)
        if way == STILL:
            course.saved = min(course.saved, 1 / min(self._tile) - speed)  # enough to set off at once
            return STILL
        # No further than the next tile, where there may be a turn. What is left over is spent in the next tick.
        side = self._tile[abs(way[1])]
        cells = min(int(course.saved * side + _NEARLY), self._cells_to_next_tile(me, way))
        if not cells:
            return STILL
        me.data["heading"] = course.came = way
        course.saved = min(course.saved - cells / side, 1)
        self._last_try = here, cells / side
        return way[0] * cells, way[1] * cells

    def _listen(self, me: Entity, tick: Tick) -> None:
        """Called in every tick, whether or not a step is due."""

    @abstractmethod
    def _way(self, me: Entity, tick: Tick, heading: Point) -> Point:
        """That of the next step, or STILL."""

    def _speed_now(self, me: Entity, tick: Tick) -> float:
        if not callable(self._speed):
            return self._speed
        speed = self._speed(me, tick)
        try:
            return check_number(f"the speed of {me.tag!r}", speed, 0, 1)
        except ValueError as error:
            raise AgeError(str(error)) from None

    def _cells_to_next_tile(self, me: Entity, way: Point) -> int:
        tiles, x, y = self._course.tiles, me.x + way[0], me.y + way[1]
        next_x, next_y = tiles.first_from(x, y) if sum(way) > 0 else tiles.last_until(x, y)
        return abs(next_x - me.x if way[0] else next_y - me.y)

    def _is_on_a_tile(self, me: Entity, heading: Point) -> bool:
        """Only along its heading, so that one that something else has pushed aside can still turn."""
        return heading == STILL or self._cells_to_next_tile(me, heading) == self._tile[abs(heading[1])]

    def _is_open(self, me: Entity, tick: Tick, way: Point) -> bool:
        cells = self._cells_to_next_tile(me, way)
        free = tick.clearance(me, way, limit=cells)
        if free < cells:
            blockers = tick.blockers(me, (me.x + way[0] * (free + 1), me.y + way[1] * (free + 1)))
            return bool(blockers) and all(each.tag in self.uses_tags for each in blockers)  # with none, it is a ledge
        x, y = me.x + way[0] * (cells - 1), me.y + way[1] * (cells - 1)
        return tick.border == "solid" or wholly_on_board(me, tick.size).allows(x, y, *way)


class Corridor(CorridorRunner):
    """Run along corridors, and take a turn that the player asks for at its next opening.

    Turning back is immediate. `speed` is in tiles a tick, or is a function of `(me, tick)` that gives one.
    """

    player_controlled = True
    gives_way = True

    def __init__(
        self,
        speed: Speed = 0.5,
        tile: Point = (1, 1),
        heading: str | None = None,
        through: str | Sequence[str] = (),
        actions: Sequence[str] | None = None,
    ) -> None:
        super().__init__(speed, tile, heading, through)
        names = ("left", "right", "up", "down")
        if actions is not None:
            is_four = isinstance(actions, list | tuple) and len(actions) == len(names)
            if not (is_four and all(isinstance(each, str) for each in actions)):
                raise ValueError(f"actions must be four names, for left, right, up and down, not {actions!r}")
            self.uses_actions = tuple(actions)
        self._ways = {action: WAYS[name] for action, name in zip(actions or names, names, strict=True)}

    def _listen(self, me: Entity, tick: Tick) -> None:
        # A turn is made as soon as it can be, and not at the next step, so that a second key does not take its place.
        course, heading = self._course, _heading(me)
        if tick.action in self._ways:
            course.wanted = self._ways[tick.action]
        wanted = course.wanted
        if wanted == STILL:
            return
        may_turn = wanted == opposite(heading) or self._is_on_a_tile(me, heading)
        if wanted == heading or (may_turn and self._is_open(me, tick, wanted)):
            me.data["heading"], course.wanted, self._refused = wanted, STILL, STILL

    def _way(self, me: Entity, tick: Tick, heading: Point) -> Point:
        # It runs into a blocker once, so that the game sees a hit, and then stands.
        is_stopped = heading == STILL or (heading == self._refused and not self._is_open(me, tick, heading))
        return STILL if is_stopped else heading


def opposite(way: Point) -> Point:
    return -way[0], -way[1]


def _heading(me: Entity) -> Point:
    heading = me.data.get("heading", STILL)
    if heading != STILL and heading not in WAYS.values():
        raise AgeError(f"data['heading'] of {me.tag!r} must be a way such as (0, 1), not {heading!r}")
    return heading[0], heading[1]
