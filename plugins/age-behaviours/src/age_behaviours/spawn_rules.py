"""The standard spawn rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from age_core import Blueprint, Entity, Tick, check_number, check_point, check_whole

Offset = tuple[int, int]
Children = Sequence[tuple[Blueprint, Offset]]


def _one(child: Blueprint, offset: Offset) -> Children:
    if not isinstance(child, Blueprint):
        raise ValueError(f"child must be a Blueprint, not {child!r}")
    return ((child, check_point("offset", offset)),)


class Every:
    """Spawn a child each time that some ticks have passed."""

    def __init__(self, ticks: int, child: Blueprint, offset: Offset = (0, 0)) -> None:
        self._period = check_whole("ticks", ticks, 1)
        self._children = _one(child, offset)
        self._age = 0

    def spawn(self, me: Entity, tick: Tick) -> Children:
        self._age += 1
        return () if self._age % self._period else self._children


class Chance:
    """Spawn a child with some probability in each tick."""

    def __init__(self, probability: float, child: Blueprint, offset: Offset = (0, 0)) -> None:
        self._probability = check_number("probability", probability, 0, 1)
        self._children = _one(child, offset)

    def spawn(self, me: Entity, tick: Tick) -> Children:
        return self._children if tick.random.random() < self._probability else ()


class OnAction:
    """Spawn a child when the player takes an action.

    After each child, the action does nothing for the next `cooldown` ticks.
    """

    def __init__(self, action: str, child: Blueprint, offset: Offset = (0, 0), cooldown: int = 0) -> None:
        self.uses_actions = (action,)
        self._action = action
        self._children = _one(child, offset)
        self._cooldown = check_whole("cooldown", cooldown, 0)
        self._resting_until = 0

    def spawn(self, me: Entity, tick: Tick) -> Children:
        if tick.action != self._action or tick.number <= self._resting_until:
            return ()
        self._resting_until = tick.number + self._cooldown
        return self._children


class OnDestroy:
    """Leave a child behind on being destroyed.

    Being removed, or despawning, leaves nothing.
    """

    def __init__(self, child: Blueprint, offset: Offset = (0, 0)) -> None:
        self._children = _one(child, offset)

    def on_destroy(self, me: Entity, tick: Tick) -> Children:
        return self._children


class When:
    """Spawn a child in each tick that a condition holds.

    It is called as condition(me, tick).
    """

    def __init__(self, condition: Callable[[Entity, Tick], object], child: Blueprint, offset: Offset = (0, 0)) -> None:
        if not callable(condition):
            raise ValueError(f"condition must be a function of (me, tick), not {condition!r}")
        self._condition = condition
        self._children = _one(child, offset)

    def spawn(self, me: Entity, tick: Tick) -> Children:
        return self._children if self._condition(me, tick) else ()
