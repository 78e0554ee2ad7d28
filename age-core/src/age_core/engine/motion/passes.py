"""Motion in passes: everything takes one cell at the same time, in x and then in y.

A mover begins with `_left`, the whole cells that it has to go on each axis. Each pass spends one cell of each, and then
runs the responses for the pairs that met, until nothing has any left. So a fast thing never jumps over a thin one.

Each half of a pass works along one axis, in four stages:

1. Aim. Each mover gets a `_step`, and the border refuses those that would cross it.
2. Look ahead. A step into a blocker is refused, unless the blocker is going the same way: then the mover follows it.
3. Settle. A refusal spreads back along the followers. Two blockers that want one cell are then both refused, and that
   spreads too. Whatever is refused loses the rest of its motion on that axis.
4. Take the steps that are left.

Nothing moves before the last stage, which is why the order of the entities cannot matter.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from age_core.drawing.shapes import ROW
from age_core.engine.motion.contact import Recruits, is_falling_through, stop_at_ledges
from age_core.engine.world.blueprints import BORDER, BORDER_SIDES
from age_core.engine.world.collisions import NORMAL_AGAINST, Meetings, Rules, note, respond
from age_core.engine.world.entity import Entity
from age_core.engine.world.grid import first_cell, join, leave, overlap

if TYPE_CHECKING:
    from age_core.engine.world.state import BoardState

_Pairs = list[tuple[Entity, Entity]]


def move_all(state: BoardState, going: list[Entity]) -> None:
    """Spend the motion of everything in `going`, with the responses after each pass."""
    movers, grid, dirty = going, state.grid, state.grid.dirty
    starts = () if dirty is None else [(mover, mover._key) for mover in movers]
    half_pass = _half_pass_with_contact if state.rules.any_contact else _half_pass
    while going:
        state.shared_by_tag.clear()
        met: Meetings = {}
        crossings = foresee_crossings(going, state.rules) if state.rules.any_passing and len(going) > 1 else None
        if across := [mover for mover in going if mover._left[0]]:
            half_pass(state, across, 0, met)
        if down := [mover for mover in going if mover._left[1] and not (mover._x_first and mover._left[0])]:
            half_pass(state, down, 1, met)
        if crossings:
            note_crossings(crossings, met)
        if met:
            respond(state, met)
        going = [mover for mover in going if (mover._left[0] or mover._left[1]) and mover._alive]
    if grid.dirty is not dirty:
        grid.dirty = None  # A response took a frame in mid-move, so the next must be painted afresh.
    elif dirty is not None:
        grid.mark_moved(starts)
    if not state.solid:
        state.watch_for_leaving(movers)


def _half_pass_with_contact(state: BoardState, movers: list[Entity], axis: int, met: Meetings) -> None:
    recruits = Recruits(state.rules, movers, axis)
    unfelt = [key for key in recruits.idle_riders() if key not in met]
    before = {recruit: recruit._key for recruit in recruits.ways}
    state.grid.mark_dirty(before)
    _half_pass(state, recruits.movers, axis, met, recruits)
    recruits.dismiss()
    for key in unfelt:
        met.pop(key, None)
    # A recruit may have no movement of its own, and so be scenery.
    state.note_moved([recruit for recruit, key in before.items() if recruit._key != key])


def _half_pass(
    state: BoardState, movers: list[Entity], axis: int, met: Meetings, recruits: Recruits | None = None
) -> None:
    refused = _aim(state, movers, axis, met)
    followers, rivals, touching, converging = _look_ahead(movers, refused, met)
    if not (refused or rivals or touching or converging) and recruits is None:
        _take_steps(movers, axis)
        return
    landings: _Pairs = []
    if recruits is not None and axis:
        landings = stop_at_ledges(state.rules, movers, refused, followers, met)
        touching = [(a, b) for a, b in touching if not is_falling_through(*((a, b) if a._step > 0 else (b, a)))]
        converging = [(a, b) for a, b in converging if not is_falling_through(a, b)]
    if followers or recruits is not None:
        _spread_refusals([*refused], followers, refused, met, recruits)
    if rivals or landings:
        # A mover that is already refused stays where it is, and so does not contest the cell.
        contested = [(a, b) for a, b in rivals if a not in refused and b not in refused]
        losers = list({rival: None for pair in contested for rival in pair})
        for faller, ledge in landings:
            if faller not in refused and ledge not in refused:
                contested.append((faller, ledge))
                losers.append(faller)  # A faller never stops a ledge.
        for a, b in contested:
            note(met, a, b, *NORMAL_AGAINST[a._step])
        refused.update(losers)
        _spread_refusals(losers, followers, refused, met, recruits)
    if recruits is not None:
        recruits.note_pushes(met)
    for entity in refused:
        entity._step = entity._left[axis] = 0
        entity._remainder = (entity._remainder[0], 0) if axis else (0, entity._remainder[1])
    for a, b in touching:
        if a._step and a._step != b._step and not overlap(a, b):
            note(met, a, b, *NORMAL_AGAINST[a._step])
    for a, b in converging:
        if a._step and b._step and not overlap(a, b):
            note(met, a, b, *NORMAL_AGAINST[a._step])
    _take_steps(movers, axis)


def _aim(state: BoardState, movers: list[Entity], axis: int, met: Meetings) -> set[Entity]:
    """Set each mover's step, and return those that the border refuses."""
    forward = ROW if axis else 1
    backward = -forward
    refused = set()
    for entity in movers:
        if entity._left[axis] > 0:
            entity._step = forward
            if entity._place[axis] < entity._high[axis]:
                continue
        else:
            entity._step = backward
            if entity._place[axis] > entity._low[axis]:
                continue
        refused.add(entity)
        nx, ny = normal = NORMAL_AGAINST[entity._step]
        for tag in (BORDER, BORDER_SIDES[normal]):
            if tag in entity._pairs:
                note(met, entity, state.borders[tag], nx, ny)
    return refused


def _look_ahead(
    movers: list[Entity], refused: set[Entity], met: Meetings
) -> tuple[dict[Entity, list[Entity]], _Pairs, _Pairs, _Pairs]:
    """Refuse steps into blockers that are not going the same way, and list what depends on others' steps.

    Returns the `followers` behind each blocker that is going their way; the `rivals`, which block and want one cell;
    and of the pairs that do not block, those that are `touching` and those that are `converging` on one cell.
    """
    followers: dict[Entity, list[Entity]] = {}
    rivals: _Pairs = []
    touching: _Pairs = []
    converging: _Pairs = []
    for entity in movers:
        pairs = entity._pairs
        if not pairs:
            continue
        layer, step = entity._layer, entity._step
        for offset in (step,) if entity._shape._is_dot else entity._shape._edges[step][0]:
            target = entity._key + offset
            if target in layer:
                for other in layer[target]:
                    if other._tag not in entity._blocking:
                        if other._tag in pairs:
                            touching.append((entity, other))
                    elif other._step == step:
                        followers.setdefault(other, []).append(entity)
                    else:
                        refused.add(entity)
                        nx, ny = NORMAL_AGAINST[step]
                        note(met, entity, other, nx, ny)
            # Two that want one cell come from opposite sides, so only one side need look.
            if step > 0 and target + step in layer:
                for other in layer[target + step]:
                    if other._step == -step and other._tag in pairs:
                        (rivals if other._tag in entity._blocking else converging).append((entity, other))
    return followers, rivals, touching, converging


def _spread_refusals(
    halted: list[Entity],
    followers: dict[Entity, list[Entity]],
    refused: set[Entity],
    met: Meetings,
    recruits: Recruits | None,
) -> None:
    """Refuse all that follow the `halted`, and the recruits that are then left with no mover, until nothing changes."""
    # Interlocked shapes follow each other, and the first meeting noted says who ran into whom. So the halt
    # spreads from the front backwards, starting in an order that depends on nothing but place.
    while True:
        leaders, halted = sorted(filter(followers.__contains__, halted), key=first_cell), []
        for leader in leaders:
            for follower in followers[leader]:
                note(met, follower, leader, *NORMAL_AGAINST[follower._step])
                if follower not in refused:
                    refused.add(follower)
                    halted.append(follower)
        if not (halted or (recruits is not None and recruits.ways and (halted := recruits.unsupported(refused)))):
            return
        refused.update(halted)


def _take_steps(movers: list[Entity], axis: int) -> None:
    for entity in movers:
        step = entity._step
        if not step:
            continue
        entity._step = 0
        layer, origin, alone = entity._layer, entity._key, entity._alone
        entity._key = key = origin + step
        if entity._shape._is_dot:
            occupants = layer.pop(origin)
            if occupants is not alone:
                leave(layer, origin, entity, occupants)
            if layer.setdefault(key, alone) is not alone:
                join(layer, key, entity)
        else:
            entered, left = entity._shape._edges[step]
            for offset in left:
                occupants = layer.pop(origin + offset)
                if occupants is not alone:
                    leave(layer, origin + offset, entity, occupants)
            for offset in entered:
                if layer.setdefault(origin + offset, alone) is not alone:
                    join(layer, origin + offset, entity)
        sign = 1 if step > 0 else -1
        entity._place[axis] += sign
        entity._left[axis] -= sign


class Crossing(NamedTuple):
    """A pair that swaps places along a diagonal.

    A pass goes in x and then in y, which takes two that meet corner to corner round each other. They never share a
    cell, but they have swapped places, and for a pair that does not block that is a hit.
    """

    rightward: Entity
    leftward: Entity
    down: int
    """1 if the one going right is going down, and -1 if up."""
    starts: tuple[int, int]


def foresee_crossings(going: list[Entity], rules: Rules) -> list[Crossing]:
    """Before a pass, find the pairs that will swap places along a diagonal unless a step is refused."""
    crossings = []
    for entity in going:
        dx, dy = entity._left
        if dx <= 0 or not dy or not (passing := rules.passing[entity._tag]):
            continue
        down = 1 if dy > 0 else -1
        for offset in entity._shape._edges[1 + down * ROW][0]:
            for other in entity._layer.get(entity._key + offset, ()):
                opposite = other._left[0] < 0 and other._left[1] * down < 0
                if not opposite or other._tag not in passing or overlap(entity, other):
                    continue
                if not is_falling_through(*((entity, other) if down > 0 else (other, entity))):
                    crossings.append(Crossing(entity, other, down, (entity._key, other._key)))
    return crossings


def note_crossings(crossings: list[Crossing], met: Meetings) -> None:
    """After the pass, make a hit of each foreseen pair that did swap places."""
    for rightward, leftward, down, starts in crossings:
        step = 1 + down * ROW
        if starts == (rightward._key - step, leftward._key + step):
            note(met, rightward, leftward, -1, -down)
