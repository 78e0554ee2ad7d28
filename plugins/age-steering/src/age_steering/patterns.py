"""Movements that trace a figure."""

from __future__ import annotations

import math

from age_core import Entity, Tick, check_number, check_point, check_whole
from age_steering.arguments import FASTEST, check_target
from age_steering.edges import Rebound, wholly_on_board
from age_steering.geometry import STILL, TALL, Point, Vector, clamp, cosine, scaled, sign, sine
from age_steering.pace import Pace
from age_steering.steering import Steering
from age_steering.targets import targets


class Wave(Steering):
    """Travel on, swaying from side to side.

    It follows the entity's velocity, which starts as (dx, dy). With neither, it heads across the board. It sways
    `amplitude` columns (or half as many rows) each way, once in `period` ticks.
    """

    follows_velocity = True

    def __init__(self, dx: float = 0, dy: float = 0, amplitude: float = 6, period: int = 48) -> None:
        super().__init__()
        self._launch = (check_number("dx", dx, -FASTEST, FASTEST), check_number("dy", dy, -FASTEST, FASTEST))
        self._amplitude = check_number("amplitude", amplitude, 0, FASTEST)
        self._period = check_whole("period", period, 2)
        self._age = 0
        self._sideways: Vector = STILL
        self._rebound = Rebound()

    def _begin(self, me: Entity, tick: Tick) -> None:
        if me.velocity == STILL:
            across = (1 if me.centre[0] < tick.size[0] / 2 else -1, 0)
            inward = across if self._way_in == STILL else self._way_in
            me.velocity = scaled(*inward, 0.4) if self._launch == STILL else self._launch
        # Fixed for good: if it turned with each bounce, the middle of the wave would wander.
        dx, dy = me.velocity
        self._sideways = scaled(dy * TALL, -dx / TALL, self._amplitude)

    def _steer(self, me: Entity, tick: Tick) -> Vector:
        me.velocity = self._rebound.apply(me, tick, me.velocity, stay_in_view=False)
        if me.velocity == STILL:
            return STILL
        dx, dy = self._follow(me)
        sway = sine((self._age + 1) / self._period) - sine(self._age / self._period)
        self._age = (self._age + 1) % self._period
        sway_x, sway_y = sway * self._sideways[0], sway * self._sideways[1]
        area = wholly_on_board(me, tick.size)  # it may travel out of view, but must not despawn for a mere sway
        return dx + sway_x * area.allows(me.x, me.y, sway_x, 0), dy + sway_y * area.allows(me.x, me.y, 0, sway_y)


class Orbit(Steering):
    """Circle a spot, or the nearest entity with a tag.

    With no `target` the circle hangs below the starting place, shifted to fit the board. `radius` is in columns,
    and a lap takes `period` ticks. It goes back the other way when it is blocked.
    """

    def __init__(self, target: str | None = None, radius: float = 8, period: int = 80, clockwise: bool = True) -> None:
        super().__init__()
        self.uses_tags = check_target(target)
        self._target = target
        self._radius = check_number("radius", radius, 0, 500)
        self._period = check_whole("period", period, 2)
        if not isinstance(clockwise, bool):
            raise ValueError(f"clockwise must be true or false, not {clockwise!r}")
        self._spin = 1 if clockwise else -1
        self._reach = min(math.ceil(math.tau * radius / period) + (target is not None), FASTEST)
        self._phase = 0
        self._hub: Vector = STILL
        self._leaving: Point | None = None
        self._refused = False

    def _begin(self, me: Entity, tick: Tick) -> None:
        across, down = round(self._radius), round(self._radius / TALL)
        self._hub = wholly_on_board(me, tick.size).widened(-across, -down).nearest(me.x, me.y + down)
        if self._target is not None:
            self._phase = int(tick.random.random() * self._period)  # so that several moons spread out

    def _steer(self, me: Entity, tick: Tick) -> Vector:
        if self._target is not None and (planet := targets(tick, self._target).nearest(me)[0]):
            self._hub = (me.x + planet.centre[0] - me.centre[0], me.y + planet.centre[1] - me.centre[1])
        refused = self._leaving == (me.x, me.y)
        if refused and not self._refused:  # only once, since the phase needs time to come back
            self._spin = -self._spin
        self._refused = refused
        self._phase = (self._phase + self._spin) % self._period
        turns = self._phase / self._period
        x, y = wholly_on_board(me, tick.size).nearest(
            round(self._hub[0] + self._radius * sine(turns)), round(self._hub[1] - self._radius * cosine(turns) / TALL)
        )
        wish = clamp(x - me.x, -self._reach, self._reach), clamp(y - me.y, -self._reach, self._reach)
        self._leaving = None if wish == STILL else (me.x, me.y)
        return wish


class Patrol(Steering):
    """Walk a route, round and round.

    The `route` lists offsets from the starting place. At a blocker or the edge of the board it makes for the next.
    """

    def __init__(self, route: tuple[Point, ...] = ((12, 0), (-12, 0)), speed: float = 0.5) -> None:
        super().__init__()
        if not (isinstance(route, tuple | list) and len(route) > 1):
            raise ValueError(f"route must be two or more offsets, such as ((9, 0), (0, 0)), not {route!r}")
        self._route = [check_point("a point of the route", point) for point in route]
        self._pace = Pace(speed)
        self._leg = 0
        # Counted from its own steps and not read from the board, so that it adds up with other movements.
        self._offset = [0, 0]
        self._asked: Point = STILL
        self._was_at: Point = STILL

    def _steer(self, me: Entity, tick: Tick) -> Vector:
        self._count_last_step(me)
        cells = self._pace.cells()
        if not cells:
            return STILL
        area = wholly_on_board(me, tick.size)
        if (me.x, me.y) != (inside := area.nearest(me.x, me.y)):
            entering = sign(inside[0] - me.x), sign(inside[1] - me.y)
            if tick.fits(me, (me.x + entering[0], me.y + entering[1])):
                return entering
        for _ in self._route:
            x, y = self._route[self._leg]
            dx, dy = clamp(x - self._offset[0], -cells, cells), clamp(y - self._offset[1], -cells, cells)
            if tick.border == "view":
                dx, dy = (end - start for end, start in zip(area.nearest(me.x + dx, me.y + dy), inside, strict=True))
            if dx or dy:
                self._asked, self._was_at = (dx, dy), (me.x, me.y)
                break
            self._leg = (self._leg + 1) % len(self._route)
        return self._asked

    def _count_last_step(self, me: Entity) -> None:
        if self._asked == STILL:
            return
        moved = me.x - self._was_at[0], me.y - self._was_at[1]
        gained = [clamp(got, min(want, 0), max(want, 0)) for got, want in zip(moved, self._asked, strict=True)]
        self._offset = [self._offset[0] + gained[0], self._offset[1] + gained[1]]
        if not any(gained):
            self._leg = (self._leg + 1) % len(self._route)
        self._asked = STILL
