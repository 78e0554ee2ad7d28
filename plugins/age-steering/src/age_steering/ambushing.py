"""A spawn rule that waits for someone to come near."""

from __future__ import annotations

from age_core import Blueprint, Entity, Tick, check_number, check_point, check_whole
from age_steering.arguments import check_target
from age_steering.geometry import Point
from age_steering.targets import targets


class Ambush:
    """Spawn when the player, or a tag, comes near.

    Near is within `radius` columns, or half as many rows. After each child it rests for `cooldown` ticks.
    """

    def __init__(
        self,
        child: Blueprint,
        target: str | None = None,
        radius: float = 20,
        cooldown: int = 60,
        offset: tuple[int, int] = (0, 0),
    ) -> None:
        if not isinstance(child, Blueprint):
            raise ValueError(f"child must be a Blueprint, not {child!r}")
        self.uses_tags = check_target(target)
        self._target = target
        self._birth = (child, check_point("offset", offset))
        self._radius = check_number("radius", radius, 0, 3000)
        self._cooldown = check_whole("cooldown", cooldown, 0)
        self._resting_until = 0

    def spawn(self, me: Entity, tick: Tick) -> list[tuple[Blueprint, Point]]:
        if tick.number <= self._resting_until:
            return []
        _, distance = targets(tick, self._target, moved=True).nearest(me)
        if distance > self._radius:
            return []
        self._resting_until = tick.number + self._cooldown
        return [self._birth]
