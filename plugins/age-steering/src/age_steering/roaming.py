"""Movements that roam the board by changing the entity's velocity."""

from __future__ import annotations

from age_core import Entity, Tick, check_number
from age_steering.arguments import FASTEST, check_target
from age_steering.edges import Rebound, wholly_on_board
from age_steering.geometry import STILL, Vector, length, scaled, turned
from age_steering.steering import Steering
from age_steering.targets import targets

_COMPASS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))


class Wander(Steering):
    """Roam the board in lazy, random curves.

    It veers by up to `turn` degrees a tick, and turns back at blockers and at the edge of the board.
    """

    follows_velocity = True

    def __init__(self, speed: float = 0.4, turn: float = 15) -> None:
        super().__init__()
        self._speed = check_number("speed", speed, 0, FASTEST)
        self._turn = check_number("turn", turn, 0, 180) / 360
        self._rebound = Rebound()

    def _steer(self, me: Entity, tick: Tick) -> Vector:
        me.velocity = self._rebound.apply(me, tick, self._course(me, tick))
        return self._follow(me)

    def _course(self, me: Entity, tick: Tick) -> Vector:
        swerve = tick.random.random() * 2 - 1
        if me.velocity == STILL:
            return turned(self._speed, 0, swerve / 2)
        return scaled(*turned(*me.velocity, swerve * self._turn), self._speed)


class Flee(Wander):
    """Run from the player, or from those with a tag.

    It runs while the nearest is within `radius` columns, and otherwise wanders at half speed. It stays on the board.
    """

    def __init__(self, target: str | None = None, speed: float = 0.6, radius: float = 20) -> None:
        self._running_speed = check_number("speed", speed, 0, FASTEST)
        super().__init__(speed / 2)
        self.uses_tags = check_target(target)
        self._target = target
        self._radius = check_number("radius", radius, 0, 3000)

    def _steer(self, me: Entity, tick: Tick) -> Vector:
        threat, distance = targets(tick, self._target).nearest(me)
        if threat is None or distance > self._radius:
            return super()._steer(me, tick)
        area, x, y = wholly_on_board(me, tick.size), me.x, me.y
        away_x, away_y = me.centre[0] - threat.centre[0], me.centre[1] - threat.centre[1]
        ways = [
            scaled(dx, dy, 1)
            for dx, dy in _COMPASS
            if area.allows(x, y, dx, dy) and tick.fits(me, (x + dx, y)) and tick.fits(me, (x + dx, y + dy))
        ]
        best = max([STILL, *ways], key=lambda way: length(away_x + way[0], away_y + way[1]))
        me.velocity = scaled(*best, self._running_speed)
        return self._follow(me)
