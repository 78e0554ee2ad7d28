"""One tick, stage by stage."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from age_core.model.behaviours import Tick
from age_core.model.collisions import respond
from age_core.model.entity import Entity
from age_core.model.errors import AgeError, BehaviourError, brief
from age_core.model.grid import overlap
from age_core.model.limits import MAX_CHAIN, MAX_SPEED, SPARE_GENERATIONS
from age_core.model.motion import move_all
from age_core.model.placing import change_forms
from age_core.model.spawning import despawn, spawn
from age_core.model.stage import Stage

if TYPE_CHECKING:
    from age_core.model.behaviours import Tick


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


# A sum this near a whole cell is that cell. So ten times 0.1 is exactly 1, rounding error is thrown away
# each time a fraction comes round and never builds up, and the last bit of a sine decides nothing.
_NEAR = 1e-9


def gather_wishes(movers: Iterable[Entity], tick: Tick) -> list[Entity]:
    """Set how far each entity is to go in this tick, and return those that go anywhere."""
    going = []
    fastest, slowest = MAX_SPEED, -MAX_SPEED
    for entity in movers:
        dx, dy = entity._remainder
        for wisher in entity._wishers:
            wish = wisher(entity, tick)
            try:
                wish_x, wish_y = wish
                if not (slowest <= wish_x <= fastest and slowest <= wish_y <= fastest):
                    raise ValueError
                dx += wish_x
                dy += wish_y
            except (TypeError, ValueError):
                raise BehaviourError(
                    f"a movement of {entity._tag!r} returned {brief(wish)}, where step() must return (dx, dy): "
                    f"two finite numbers of at most {MAX_SPEED:,} cells a tick",
                    wisher,
                ) from None
        if type(dx) is int and type(dy) is int:
            cells_x, cells_y = dx, dy
        else:
            cells_x = int(dx + _NEAR) if dx > 0 else int(dx - _NEAR)
            cells_y = int(dy + _NEAR) if dy > 0 else int(dy - _NEAR)
            dx -= cells_x
            dy -= cells_y
            entity._remainder = (0 if -_NEAR <= dx <= _NEAR else dx, 0 if -_NEAR <= dy <= _NEAR else dy)
        if cells_x or cells_y:
            if not (slowest <= cells_x <= fastest and slowest <= cells_y <= fastest):
                raise AgeError(f"the movements of {entity._tag!r} add up to more than {MAX_SPEED:,} cells a tick")
            entity._left = [cells_x, cells_y]
            going.append(entity)
    return going
