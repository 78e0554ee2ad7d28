"""The rules of edition 1 that later editions have mended. Old recordings are still played by them."""

from __future__ import annotations

from age_core import Entity, Tick


def is_free_to_fall(me: Entity, tick: Tick) -> bool:
    """A ledge was ground even to one that was rising past it, which so went higher for each that it passed."""
    return tick.clearance(me, (0, 1), limit=1) > 0
