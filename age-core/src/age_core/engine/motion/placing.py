"""Changes that take no steps: a new form, or a jump. Each happens whole or not at all."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from age_core.drawing.shapes import Shape, cell_key
from age_core.engine.world.entity import Entity
from age_core.limits import Point

if TYPE_CHECKING:
    from age_core.engine.world.state import BoardState

FormRequests = dict[Entity, tuple[Shape, Sequence[Point]]]


def first_kick_that_fits(state: BoardState, entity: Entity, shape: Shape, kicks: Iterable[Point]) -> Point | None:
    x, y = entity._place
    for dx, dy in kicks:
        if state.obstacle(entity, shape, x + dx, y + dy) is None:
            return dx, dy
    return None


def change_forms(state: BoardState, requests: FormRequests) -> None:
    """Grant the forms that movements asked for, all at the same time.

    Each is judged against the board as it was. Blockers that want the same cell are both refused.
    """
    changes = {}
    for entity, (shape, kicks) in requests.items():
        if entity in state.entities and (kick := first_kick_that_fits(state, entity, shape, kicks)) is not None:
            changes[entity] = (shape, kick)
    if len(changes) > 1:
        for rival in _rivals(changes):
            del changes[rival]
    state.rearrange(changes)


def _rivals(changes: dict[Entity, tuple[Shape, Point]]) -> set[Entity]:
    claims: dict[tuple[int, int], list[Entity]] = {}
    rivals: set[Entity] = set()
    for entity, (shape, kick) in changes.items():
        if not entity._blocking:
            continue
        origin = entity._key + cell_key(*kick)
        for offset in shape._glyphs:
            claimants = claims.setdefault((entity.height, origin + offset), [])
            for other in claimants:
                if other._tag in entity._blocking:
                    rivals.update((entity, other))
            claimants.append(entity)
    return rivals


def jump(state: BoardState, group: Iterable[Entity], by: Point) -> bool:
    """Move every one of `group`, if all fit where they land."""
    changes = {entity: (entity._shape, by) for entity in group}
    for entity in changes:
        if state.obstacle(entity, entity._shape, entity.x + by[0], entity.y + by[1], ignoring=changes) is not None:
            return False
    state.rearrange(changes)
    return True
