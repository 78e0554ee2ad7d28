"""Remove what has been beyond a view border for too long."""

from __future__ import annotations

from age_core.model.entity import Entity
from age_core.model.events import DESPAWNED
from age_core.model.stage import Stage, in_order_of_creation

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
