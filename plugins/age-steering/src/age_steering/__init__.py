"""Steering for AGE: waves, orbits, patrols, flocks and chases. Use them by name; only `path` is for importing."""

from __future__ import annotations

from collections.abc import Callable

from age_core import Movement, Response, hookimpl
from age_steering import ambushing, chasing, corridors, flocking, jumps, patterns, prowling, roaming
from age_steering.paths import path

__all__ = ["path"]


@hookimpl
def age_movements() -> dict[str, Callable[..., Movement]]:
    return {
        "wave": patterns.Wave,
        "orbit": patterns.Orbit,
        "patrol": patterns.Patrol,
        "wander": roaming.Wander,
        "flee": roaming.Flee,
        "flock": flocking.Flock,
        "chase": chasing.Chase,
        "corridor": corridors.Corridor,
        "prowl": prowling.Prowl,
    }


@hookimpl
def age_responses() -> dict[str, Callable[..., Response]]:
    return {"wrap": jumps.Wrap, "teleport": jumps.Teleport}


@hookimpl
def age_spawn_rules() -> dict[str, Callable[..., object]]:
    return {"ambush": ambushing.Ambush}
