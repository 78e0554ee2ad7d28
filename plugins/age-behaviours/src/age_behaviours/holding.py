"""Movements that follow a key for as long as it is held."""

from __future__ import annotations

from age_behaviours.control import Jump, steps_by_action
from age_behaviours.wishes import STILL, Wish
from age_core import Entity, Tick, check_number


class Run:
    """Keep going while a key is held.

    Actions and their (dx, dy) a tick are given as for player, and their controls should have holds=True. Several that
    are held add up. An action that is taken and not held counts for its one tick.
    """

    player_controlled = True
    gives_way = True

    def __init__(self, **steps: Wish) -> None:
        self.uses_actions = tuple(steps)
        self._steps = steps_by_action(steps)

    def step(self, me: Entity, tick: Tick) -> Wish:
        dx, dy = STILL
        for action, step in self._steps.items():
            if action in tick.held or action == tick.action:
                dx, dy = dx + step[0], dy + step[1]
        return dx, dy


class Leap(Jump):
    """Jump higher the longer the key is held.

    It is jump, but letting go on the way up keeps only the share `cut` of the speed. Its control should have
    holds=True; and once=True, so that a terminal that reports no releases gives the whole height.
    """

    gives_way = True

    def __init__(self, action: str = "jump", speed: float = 1, grace: int = 3, cut: float = 0.4) -> None:
        super().__init__(action, speed, grace)
        self._cut = check_number("cut", cut, 0, 1)
        self._rising = False

    def step(self, me: Entity, tick: Tick) -> Wish:
        self._rising = self._rising and me.velocity[1] < 0  # so that a spring's push is not cut short
        if self._rising and self.uses_actions[0] not in tick.held:
            me.velocity, self._rising = (me.velocity[0], me.velocity[1] * self._cut), False
        return super().step(me, tick)

    def _take_off(self, me: Entity) -> None:
        super()._take_off(me)
        self._rising = True
