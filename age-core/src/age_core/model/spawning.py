"""Put the children of spawn rules on the board, and remove what has been beyond a view border for too long."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from age_core.model.blueprints import Blueprint, check_blueprint
from age_core.model.entity import Entity
from age_core.model.errors import BehaviourError, brief
from age_core.model.events import DESPAWNED, SPAWN_BLOCKED, SPAWNED
from age_core.model.limits import Point, check_point
from age_core.model.placing import first_kick_that_fits
from age_core.model.stage import Stage, in_order_of_creation

if TYPE_CHECKING:
    from age_core.model.behaviours import Tick


def spawn(stage: Stage, tick: Tick, living: Iterable[Entity]) -> int:
    """Ask the `living`, and all that were destroyed since the last call. Returns how many children they wanted."""
    parents = in_order_of_creation([*living, *stage.wrecks]) if stage.wrecks else list(living)
    stage.wrecks = []
    wanted = []
    with stage.still:
        for parent in parents:
            for rule in parent._spawn_rules:
                ask = getattr(rule, "spawn" if parent._alive else "on_destroy", None)
                if ask is not None and (answer := ask(parent, tick)):
                    wanted += [(parent, *child) for child in _checked(answer, ask)]
    for parent, blueprint, (dx, dy) in wanted:
        child = stage.make(blueprint, (parent.x + dx, parent.y + dy))
        obstacle = stage.obstacle(child, child._shape, child.x, child.y)
        if obstacle is parent and blueprint in stage.workshop.mods.copies:
            # A copy of something that blocks its own kind could never appear on top of it, so it goes beside it.
            width, height = blueprint.shape.width, blueprint.shape.height
            sides = ((0, height), (0, -height), (width, 0), (-width, 0))
            if (side := first_kick_that_fits(stage, child, child._shape, sides)) is not None:
                child, obstacle = stage.make(blueprint, (child.x + side[0], child.y + side[1])), None
        if obstacle is None:
            stage.admit(child)
            stage.events.post(SPAWNED, child, parent)
        else:
            stage.events.post(SPAWN_BLOCKED, parent, obstacle, data=blueprint)
    return len(wanted)


def _checked(answer: Any, ask: Callable[..., Any]) -> list[tuple[Blueprint, Point]]:
    children = list(answer) if isinstance(answer, Iterable) else answer
    try:
        return [(check_blueprint(blueprint), check_point("offset", offset)) for blueprint, offset in children]
    except (TypeError, ValueError):
        message = f"a spawn rule returned {brief(children)}, where a list of (blueprint, (dx, dy)) is needed"
        raise BehaviourError(message, ask) from None


_TICKS_OF_GRACE = 5


def despawn(stage: Stage) -> None:
    for entity in in_order_of_creation(stage.outside):
        if not _wholly_outside(entity, *stage.size):
            entity._last_inside = None
            del stage.outside[entity]
            continue
        if entity._last_inside is None:
            entity._last_inside = stage.ticks_counted - 1
        if not entity._blueprint.despawns:
            del stage.outside[entity]  # it needs no watching until it moves
        elif entity.ticks_outside > _TICKS_OF_GRACE:
            stage.remove(entity, destroyed=False)
            stage.events.post(DESPAWNED, entity)


def _wholly_outside(entity: Entity, width: int, height: int) -> bool:
    x, y = entity._place
    left, top, right, bottom = entity._shape._box
    if x + right < 0 or y + bottom < 0 or x + left >= width or y + top >= height:
        return True
    return not any(0 <= x + cell[0] < width and 0 <= y + cell[1] < height for cell in entity._shape._cells)
