"""Put the children of spawn rules on the board, and remove what has been beyond a view border for too long."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from age_core.engine.motion.placing import first_kick_that_fits
from age_core.engine.world.blueprints import Blueprint, check_blueprint
from age_core.engine.world.entity import Entity
from age_core.engine.world.events import DESPAWNED, SPAWN_BLOCKED, SPAWNED
from age_core.engine.world.state import BoardState, in_order_of_creation
from age_core.errors import BehaviourError, brief
from age_core.limits import Point, check_point

if TYPE_CHECKING:
    from age_core.engine.tick import Tick


def spawn(state: BoardState, tick: Tick, living: Iterable[Entity]) -> int:
    """Ask the spawn rules of the `living` and of the newly destroyed, and return how many children they wanted."""
    parents = in_order_of_creation([*living, *state.pending_on_destroy]) if state.pending_on_destroy else list(living)
    state.pending_on_destroy = []
    wanted = []
    with state.freeze:
        for parent in tick._seen_by(parents):
            for rule in parent._spawn_rules:
                ask = getattr(rule, "spawn" if parent._alive else "on_destroy", None)
                if ask is not None and (answer := ask(parent, tick)):
                    wanted += [(parent, *child) for child in _checked(answer, ask)]
    for parent, blueprint, (dx, dy) in wanted:
        child = state.make(blueprint, (parent.x + dx, parent.y + dy))
        obstacle = state.obstacle(child, child._shape, child.x, child.y)
        is_copy = obstacle is parent and blueprint in state.factory.mods.copies
        if is_copy:
            # A copy of something that blocks its own kind could never appear on top of it, so it goes beside it.
            width, height = blueprint.shape.width, blueprint.shape.height
            sides = ((0, height), (0, -height), (width, 0), (-width, 0))
            if (side := first_kick_that_fits(state, child, child._shape, sides)) is not None:
                child, obstacle = state.make(blueprint, (child.x + side[0], child.y + side[1])), None
        if obstacle is None:
            child._player = parent._player
            state.admit(child)
            state.events.post(SPAWNED, child, parent)
        else:
            if obstacle is parent and not is_copy and SPAWN_BLOCKED not in state.events.handlers:
                # Any other blocker may move away, but this one will be in the way every time.
                state.names.doubt(
                    f"{parent.tag!r} cannot spawn {blueprint.tag!r} on top of itself, because the two block each other:"
                    " give the spawn rule an offset, or the child a tag that does not block."
                )
            state.events.post(SPAWN_BLOCKED, parent, obstacle, data=blueprint)
    return len(wanted)


def _checked(answer: Any, ask: Callable[..., Any]) -> list[tuple[Blueprint, Point]]:
    children = list(answer) if isinstance(answer, Iterable) else answer
    try:
        return [(check_blueprint(blueprint), check_point("offset", offset)) for blueprint, offset in children]
    except (TypeError, ValueError):
        message = f"a spawn rule returned {brief(children)}, where a list of (blueprint, (dx, dy)) is needed"
        raise BehaviourError(message, ask) from None


_TICKS_OF_GRACE = 5


def despawn(state: BoardState) -> None:
    for entity in in_order_of_creation(state.outside):
        if not _wholly_outside(entity, *state.size):
            entity._last_inside = None
            del state.outside[entity]
            continue
        if entity._last_inside is None:
            entity._last_inside = state.ticks_counted - 1
        if not entity._blueprint.despawns:
            del state.outside[entity]  # It needs no watching until it moves.
        elif entity.ticks_outside > _TICKS_OF_GRACE:
            state.remove(entity, destroyed=False)
            state.events.post(DESPAWNED, entity)


def _wholly_outside(entity: Entity, width: int, height: int) -> bool:
    x, y = entity._place
    left, top, right, bottom = entity._shape._box
    if x + right < 0 or y + bottom < 0 or x + left >= width or y + top >= height:
        return True
    return not any(0 <= x + cell[0] < width and 0 <= y + cell[1] < height for cell in entity._shape.cells)
