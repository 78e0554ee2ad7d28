"""Hits: noting who met whom, then running the responses in the order of their rules."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from age_core.model.checks import Point, Velocity
from age_core.model.entity import Entity

if TYPE_CHECKING:
    from age_core.games.board import Board
    from age_core.model.stage import Stage

# By the pair's ids, lower first: who ran into whom, and the normal from the second towards the first.
Contacts = dict[tuple[int, int], tuple[Entity, Entity, int, int]]


@dataclass(slots=True, eq=False)
class Hit:
    """What a response is called with."""

    first: Entity
    """The entity with the rule's first tag. If the tags are equal, the one that ran into the other."""
    second: Entity
    """The other. A border is an entity that cannot be removed."""
    normal: Point
    """Points from `second` towards `first`. It is `(0, 0)` when one appeared on top of the other."""
    velocities: tuple[Velocity, Velocity]
    """Those of `first` and `second` as they met, before any response of this pass changed them."""
    board: Board
    """The board. A response may add, remove and emit, but moves nothing."""


def note(contacts: Contacts, mover: Entity, other: Entity, nx: int, ny: int) -> None:
    """Record a meeting. A pair that meets on both axes in one pass makes one hit, with both normals."""
    key = (mover._id, other._id) if mover._id < other._id else (other._id, mover._id)
    known = contacts.get(key)
    if known is None:
        contacts[key] = (mover, other, nx, ny)
        return
    first, second, known_x, known_y = known
    same_way_round = first is mover
    if not same_way_round and nx + ny < 0 and (known_x, known_y) == (-nx, -ny):
        # Head on, the one going right or down is first, whichever was made first.
        contacts[key] = (mover, other, nx, ny)
    else:
        sign = 1 if same_way_round else -1
        contacts[key] = (first, second, known_x or sign * nx, known_y or sign * ny)


def respond(stage: Stage, contacts: Contacts) -> None:
    """Run every response for `contacts`, and only then remove what they removed."""
    board = stage.board
    due = []
    for ids, (a, b, nx, ny) in contacts.items():
        for rule in a._pairs[b._tag].rules:
            if rule.first == a._tag:
                hit = Hit(a, b, (nx, ny), (a._velocity, b._velocity), board)
            else:
                hit = Hit(b, a, (-nx, -ny), (b._velocity, a._velocity), board)
            due.append((rule.number, ids, rule, hit))
    due.sort()  # (rule number, ids) is unique, so rules and hits are never compared
    with stage.still:
        for _, _, rule, hit in due:
            for response in rule.responses:
                response(hit)
            if rule.emit is not None:
                stage.events.post(rule.emit, hit.first, hit.second, hit.normal)
