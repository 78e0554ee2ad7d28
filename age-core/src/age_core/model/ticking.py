"""The order of one tick."""

from __future__ import annotations

from age_core.model.despawning import despawn
from age_core.model.errors import AgeError
from age_core.model.grid import overlap
from age_core.model.hits import respond
from age_core.model.limits import MAX_CHAIN, SPARE_GENERATIONS
from age_core.model.motion import move_all
from age_core.model.placing import change_forms
from age_core.model.spawning import spawn
from age_core.model.stage import Stage
from age_core.model.tick import Tick
from age_core.model.wishes import gather_wishes


def run_tick(stage: Stage, tick: Tick) -> None:
    """All that follows the action: wishes, forms, motion, spawns, events and timers, despawns."""
    if stage.arrivals:
        _greet_arrivals(stage)
    with stage.still:
        going = gather_wishes(list(stage.movers), tick)
    if tick._forms:
        forms, tick._forms = tick._forms, {}
        change_forms(stage, forms)
        if stage.arrivals:
            _greet_arrivals(stage)
    if going:
        move_all(stage, [entity for entity in going if entity._alive])
    if stage.spawners:
        spawn(stage, tick, stage.spawners)
    _settle(stage, tick)
    stage.ticks_counted += 1
    if stage.outside:
        despawn(stage)
        _settle(stage, tick)


def _greet_arrivals(stage: Stage) -> int:
    """Make hits of the pairs that came to overlap by a spawn, a jump or a change of form."""
    arrivals, stage.arrivals = stage.arrivals, {}
    respond(stage, {ids: met for ids, met in arrivals.items() if met[0]._alive and met[1]._alive and overlap(*met[:2])})
    return len(arrivals)


def _settle(stage: Stage, tick: Tick) -> None:
    """Follow hits, spawns, events and timers until none leads to another."""
    timers, events = stage.timers, stage.events
    links = -len(events.waiting)  # those already waiting were not led to by anything here
    generations, population = 0, len(stage.entities)
    while True:
        if stage.arrivals:
            links += _greet_arrivals(stage)
            latest = "hits"
        elif stage.wrecks:
            links += spawn(stage, tick, ())
            latest = "spawns"
            generations += 1
            if generations > population + SPARE_GENERATIONS:
                raise AgeError(
                    f"an endless chain in one tick: over {SPARE_GENERATIONS:,} generations of spawns were each "
                    "destroyed and left another"
                )
        elif events.waiting:
            latest = events.waiting[0].name
            events.deliver_next()
            links += 1
        elif timers.queue and timers.queue[0][0] <= tick.number:
            timers.fire_next()
            links += 1
            latest = "timers"
        else:
            return
        if links + len(events.waiting) > MAX_CHAIN:
            raise AgeError(
                f"an endless chain in one tick: over {MAX_CHAIN:,} events, spawns and timers each led to another "
                f"(the last: {latest})"
            )
