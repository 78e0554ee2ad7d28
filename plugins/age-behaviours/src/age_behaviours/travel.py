"""Movements that go by themselves."""

from __future__ import annotations

import math

from age_behaviours import edition_1
from age_behaviours.arguments import check_choice
from age_behaviours.nearness import centres_near
from age_behaviours.wishes import DIRECTIONS, STILL, Wish
from age_core import Entity, Tick, check_speed


class Straight:
    """Go on at a velocity, which bounce and stop change.

    It adds (dx, dy) to the entity's velocity at the start, and then follows that velocity.
    """

    follows_velocity = True

    def __init__(self, dx: float = 0, dy: float = 0) -> None:
        self._dx = check_speed("dx", dx)
        self._dy = check_speed("dy", dy)
        self._carries = True

    def start(self, me: Entity, tick: Tick) -> None:
        me.velocity = (me.velocity[0] + self._dx, me.velocity[1] + self._dy)
        # An entity has one velocity. If several movements followed it, it would count several times.
        # The last does, since by its turn the others have made their changes.
        followers = [each for each in me.movements if getattr(each, "follows_velocity", False)]
        self._carries = not followers or followers[-1] is self

    def step(self, me: Entity, tick: Tick) -> Wish:
        return me.velocity if self._carries else STILL


class Gravity:
    """Fall at a steady speed: down, up, left or right."""

    def __init__(self, toward: str = "down", speed: float = 1) -> None:
        x, y = DIRECTIONS[check_choice("toward", toward, DIRECTIONS)]
        speed = check_speed("speed", speed)
        self._pull = (x and x * speed, y and y * speed)

    def step(self, me: Entity, tick: Tick) -> Wish:
        return self._pull


class Accelerate(Straight):
    """Gain speed in each tick, up to a limit.

    It changes the velocity and follows it, as straight does. It gains none towards a blocker that it is touching,
    nor towards a ledge, unless it is jumping past that. To land without a bounce, use bounce with elasticity=0.
    """

    def __init__(self, dx: float = 0, dy: float = 0.1, limit: float = 1) -> None:
        super().__init__()
        self._gain = (check_speed("dx", dx), check_speed("dy", dy))
        self._limit = abs(check_speed("limit", limit))
        self._is_in_flight = False
        self._last_y: int | None = None
        self._last_speed = 0.0

    def step(self, me: Entity, tick: Tick) -> Wish:
        velocity = list(me.velocity)
        for axis, gain in enumerate(self._gain):
            sign = 1 if gain > 0 else -1
            if axis and gain > 0:
                is_free = edition_1.is_free_to_fall(me, tick) if tick.edition == 1 else self._is_free_to_fall(me, tick)
            else:
                is_free = gain != 0 and tick.clearance(me, (0, sign) if axis else (sign, 0), limit=1) > 0
            if is_free:
                speed = velocity[axis] * sign
                velocity[axis] = sign * max(speed, min(speed + abs(gain), self._limit))
        me.velocity = (velocity[0], velocity[1])
        self._last_speed = velocity[1]
        return super().step(me, tick)

    def _is_free_to_fall(self, me: Entity, tick: Tick) -> bool:
        """A ledge is ground to one that comes down to it, stands on it or is taking off from it, as a floor is.

        It is not ground to one in flight. A flight lasts from leaving the row of the take-off, over the top of the
        jump, until the entity sinks by a row or its fall is checked.
        """
        y, speed, has_room = me.y, me.velocity[1], tick.clearance(me, (0, 1), limit=1) > 0
        last_y, self._last_y = y if self._last_y is None else self._last_y, y
        if speed < 0 and (has_room or y < last_y):
            self._is_in_flight = True
        elif y > last_y or (self._last_speed >= 0 and speed < self._last_speed):
            self._is_in_flight = False
        return has_room or (self._is_in_flight and tick.fits(me, (me.x, y + 1)))


class Aim(Straight):
    """Set off towards the nearest entity with a tag.

    It aims once, when it appears, and then follows its velocity. With no target it sets off at (dx, dy).
    """

    def __init__(self, target: str, speed: float = 1, dx: float = 0, dy: float = 0) -> None:
        super().__init__(dx, dy)
        self.uses_tags = (target,)
        self._speed = check_speed("speed", speed)

    def start(self, me: Entity, tick: Tick) -> None:
        x, y = me.centre
        distance, way = math.inf, STILL
        for other_x, other_y in centres_near(tick, self.uses_tags[0], x, y):
            dx, dy = other_x - x, other_y - y
            # Not hypot(): a square root, unlike that, gives the same last bit on every platform and version.
            length = math.sqrt(dx * dx + dy * dy)
            if 0 < length <= distance and (length < distance or (dx, dy) < way):
                distance, way = length, (dx, dy)
        if way != STILL:
            dx, dy = way
            self._dx, self._dy = dx / distance * self._speed, dy / distance * self._speed
        super().start(me, tick)
