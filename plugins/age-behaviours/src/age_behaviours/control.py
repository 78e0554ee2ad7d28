"""Movements that obey the player."""

from __future__ import annotations

from collections.abc import Mapping

from age_behaviours.arguments import check_choice
from age_behaviours.travel import Straight
from age_behaviours.wishes import DIRECTIONS, STILL, Wish
from age_core import Entity, Tick, check_speed, check_whole


def steps_by_action(steps: Mapping[str, Wish]) -> dict[str | None, Wish]:
    checked: dict[str | None, Wish] = {}
    for action, step in (steps or DIRECTIONS).items():
        if not isinstance(step, tuple | list) or len(step) != 2:
            raise ValueError(f"{action} must be a step such as (1, 0), not {step!r}")
        checked[action] = (check_speed(action, step[0]), check_speed(action, step[1]))
    return checked


class Player:
    """Take a step for each of the player's actions.

    Each argument is an action's name and its (dx, dy), as in left=(-1, 0). With none, the actions are left, right,
    up and down, one cell each. The entity never leaves the board.
    """

    player_controlled = True

    def __init__(self, **steps: Wish) -> None:
        self.uses_actions = tuple(steps)
        self._steps = steps_by_action(steps)

    def step(self, me: Entity, tick: Tick) -> Wish:
        return self._steps.get(tick.action, STILL)


class Steer:
    """Keep going the way that the player last chose.

    Actions and their (dx, dy) are given as for player. Most terminals cannot tell that a key is held while another
    is pressed, and this needs no key held. It sets off as if by the action `initially`, stops after `ticks` with
    no action if that is given, and refuses to turn straight back unless `u_turns`.
    """

    player_controlled = True

    def __init__(
        self, initially: str | None = None, ticks: int | None = None, u_turns: bool = True, **steps: Wish
    ) -> None:
        self.uses_actions = tuple(steps)
        self._steps = steps_by_action(steps)
        self._heading = STILL
        if initially is not None:
            self._heading = self._steps[check_choice("initially", initially, steps or DIRECTIONS)]
        self._ticks = None if ticks is None else check_whole("ticks", ticks, 1)
        self._u_turns = u_turns
        self._age = 0

    def step(self, me: Entity, tick: Tick) -> Wish:
        chosen = self._steps.get(tick.action)
        if chosen is not None:
            dx, dy = self._heading
            turns_back = chosen[0] * dy == chosen[1] * dx and chosen[0] * dx + chosen[1] * dy < 0
            if self._u_turns or not turns_back:
                self._heading, self._age = chosen, 0
        self._age += 1
        if self._ticks is not None and self._age > self._ticks:
            self._heading = STILL
        return self._heading


class Jump(Straight):
    """Jump upward on an action, from firm ground.

    It sets the velocity, and accelerate brings it down again. An action up to `grace` ticks before landing, or after
    running off an edge, still counts.
    """

    player_controlled = True

    def __init__(self, action: str = "jump", speed: float = 1, grace: int = 3) -> None:
        super().__init__()
        self.uses_actions = (action,)
        self._speed = check_speed("speed", speed)
        self._grace = check_whole("grace", grace, 0)
        self._wanted_until = self._supported_until = -1

    def step(self, me: Entity, tick: Tick) -> Wish:
        if tick.action == self.uses_actions[0]:
            self._wanted_until = tick.number + self._grace
        if me.velocity[1] >= 0 and not tick.clearance(me, (0, 1), limit=1):
            self._supported_until = tick.number + self._grace
        if tick.number <= min(self._wanted_until, self._supported_until):
            self._wanted_until = self._supported_until = -1
            self._take_off(me)
        return super().step(me, tick)

    def _take_off(self, me: Entity) -> None:
        me.velocity = (me.velocity[0], -self._speed)
