"""One tick, stage by stage, from the moment at which the actions' handlers have run.

1. Wishes. Each movement says how far it wants to go. The board is frozen, so all of them see the same one.
2. Forms. The changes of shape that they asked for are granted together.
3. Motion, with the responses to each hit.
4. Spawns.
5. Settling. Hits, deaths, events and timers may each lead to more, and are followed until none is left.
6. Despawns, of what has been beyond a view border for too long; and then settling again.

A board that takes turns runs stages 1 to 5 for what the players control, and then all six for the rest. A free action
stops between the two. The players' phase fires only the timers that are made in it, since no time has yet passed.
"""

from __future__ import annotations

from collections.abc import Iterable

from age_core.engine.motion.passes import move_all
from age_core.engine.motion.placing import change_forms
from age_core.engine.spawning import despawn, spawn
from age_core.engine.tick import Tick
from age_core.engine.world.collisions import respond
from age_core.engine.world.entity import Entity
from age_core.engine.world.factory import is_player_controlled
from age_core.engine.world.grid import overlap
from age_core.engine.world.state import BoardState
from age_core.errors import AgeError, BehaviourError, brief
from age_core.limits import MAX_CHAIN, MAX_SPEED, SPARE_GENERATIONS


def run_tick(state: BoardState, tick: Tick) -> None:
    """Run every stage, for all entities at once."""
    _move(state, tick, state.movers)
    if state.spawners:
        spawn(state, tick, state.spawners)
    _finish(state, tick)


def run_players_phase(state: BoardState, tick: Tick, timers_mark: int) -> set[Entity]:
    """Run the first half of a tick that is taken in turns, and return the entities that have had their move."""
    theirs = [mover for mover in state.movers if any(map(is_player_controlled, mover._movements))]
    _move(state, tick, theirs)
    if spawners := [mover for mover in theirs if mover in state.spawners]:
        spawn(state, tick, spawners)
    _settle(state, tick, timers_mark)
    return set(theirs)


def run_others_phase(state: BoardState, tick: Tick, done: set[Entity]) -> None:
    def others(entities: Iterable[Entity]) -> list[Entity]:
        return [
            entity
            for entity in entities
            if entity not in done and not any(map(is_player_controlled, entity._movements))
        ]

    _move(state, tick, others(state.movers))
    if spawners := others(state.spawners):
        spawn(state, tick, spawners)
    _finish(state, tick)


def _move(state: BoardState, tick: Tick, movers: Iterable[Entity]) -> None:
    if state.new_overlaps:
        _hit_new_overlaps(state)
        movers = [mover for mover in movers if mover._alive]
    with state.freeze:
        going = gather_wishes(tick._seen_by(list(movers)), tick)
        all_are_alive = not (state.pending_removals or state.forms)
    if state.forms:
        forms, state.forms = state.forms, {}
        change_forms(state, forms)
        if state.new_overlaps:
            _hit_new_overlaps(state)
    if going:
        move_all(state, going if all_are_alive else [entity for entity in going if entity._alive])


def _finish(state: BoardState, tick: Tick) -> None:
    _settle(state, tick)
    state.ticks_counted += 1
    if state.outside:
        despawn(state)
        _settle(state, tick)


def _hit_new_overlaps(state: BoardState) -> int:
    """Make hits of the pairs that came to overlap by a spawn, a jump or a change of form."""
    new_overlaps, state.new_overlaps = state.new_overlaps, {}
    respond(
        state, {ids: met for ids, met in new_overlaps.items() if met[0]._alive and met[1]._alive and overlap(*met[:2])}
    )
    return len(new_overlaps)


def _settle(state: BoardState, tick: Tick, timers_mark: int | None = None) -> None:
    """Follow hits, spawns, events and timers until none leads to another. Timers from before a mark must wait."""
    timers, events = state.timers, state.events
    links = -len(events.waiting)  # The events that already wait are no part of a chain that begins here.
    generations, population = 0, len(state.entities)
    while True:
        if state.new_overlaps:
            links += _hit_new_overlaps(state)
            latest = "hits"
        elif state.pending_on_destroy:
            links += spawn(state, tick, ())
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
            if timers_mark is None:
                timers.fire_next()
            elif not timers.fire_one_since(timers_mark, tick.number):
                return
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
        for step_method in entity._step_methods:
            wish = step_method(entity, tick)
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
                    step_method,
                ) from None
        if type(dx) is type(dy) is int:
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
