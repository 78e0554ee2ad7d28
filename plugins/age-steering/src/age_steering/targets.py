"""Whom a behaviour is after: those with a tag, or else whatever the player controls."""

from __future__ import annotations

from age_core import Entity, Tick
from age_steering.geometry import length

_TICKS_BETWEEN_LOOKS = 10  # finding the players means looking at every entity, scenery too


def targets(tick: Tick, tag: str | None) -> list[Entity]:
    """Oldest first. Everyone who asks in one tick gets the same list."""
    found: list[Entity]
    expiry, found = tick.shared.get((targets, tag), (0, []))
    if tick.number >= expiry or (tag is None and not all(each.alive for each in found)):
        if tag is None:
            expiry, found = tick.number + _TICKS_BETWEEN_LOOKS, list(filter(_is_player, tick.entities))
        else:
            expiry, found = tick.number + 1, tick.find(tag)
        tick.shared[targets, tag] = expiry, found
    return found


def nearest(me: Entity, candidates: list[Entity]) -> Entity | None:
    """The closest but `me`; among equals, the oldest."""
    others = (each for each in candidates if each is not me and each.alive)
    return min(others, key=lambda each: distance(me, each), default=None)


def distance(a: Entity, b: Entity) -> float:
    (ax, ay), (bx, by) = a.centre, b.centre
    return length(bx - ax, by - ay)


def _is_player(entity: Entity) -> bool:
    return entity.travels and any(getattr(each, "player_controlled", False) for each in entity.movements)
