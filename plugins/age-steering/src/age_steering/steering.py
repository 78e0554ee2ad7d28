"""What the movements have in common."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod

from age_core import Entity, Tick
from age_steering.arguments import FASTEST
from age_steering.edges import partly_on_board
from age_steering.geometry import STILL, Point, Vector, clamp, sign

_TICKS_TO_ENTER = 4  # the engine despawns what has been outside for more than five


class Steering(ABC):
    """Brings an entity that starts beyond a view border on to the board, and then steers it."""

    follows_velocity = False

    def __init__(self) -> None:
        self._carries = True
        self._entered = False
        self._way_in: Point = STILL

    def step(self, me: Entity, tick: Tick) -> Vector:
        if not self._entered:
            x, y = partly_on_board(me, tick.size).nearest(me.x, me.y)
            if (x, y) != (me.x, me.y):
                self._way_in = (sign(x - me.x), sign(y - me.y))
                return _hurry(me, x - me.x), _hurry(me, y - me.y)
            self._entered = True
            followers = [each for each in me.movements if getattr(each, "follows_velocity", False)]
            self._carries = not followers or followers[-1] is self
            self._begin(me, tick)
        return self._steer(me, tick)

    def _begin(self, me: Entity, tick: Tick) -> None:  # noqa: B027 (most need no preparation)
        """Called once, before the first `_steer`."""

    def _follow(self, me: Entity) -> Vector:
        """This movement's share of the velocity: all of it for the last that follows it, so that it counts once."""
        return me.velocity if self._carries else STILL

    @abstractmethod
    def _steer(self, me: Entity, tick: Tick) -> Vector: ...


def _hurry(me: Entity, gap: int) -> int:
    if not me.blueprint.despawns:
        return sign(gap)
    cells = math.ceil(abs(gap) / max(1, _TICKS_TO_ENTER - me.ticks_outside))
    return clamp(sign(gap) * cells, -FASTEST, FASTEST)
