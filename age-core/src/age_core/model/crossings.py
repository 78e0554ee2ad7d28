"""Pairs that swap places along a diagonal.

A pass goes in x and then in y, which takes two that meet corner to corner round each other. They never share a cell,
but they have swapped places, and for a pair that does not block that is a hit.
"""

from __future__ import annotations

from typing import NamedTuple

from age_core.model.cells import ROW
from age_core.model.entity import Entity
from age_core.model.grid import overlap
from age_core.model.hits import Contacts, note
from age_core.model.rules import Rules


class Crossing(NamedTuple):
    rightward: Entity
    leftward: Entity
    down: int
    """1 if the one going right is going down, and -1 if up."""
    starts: tuple[int, int]


def foresee_crossings(going: list[Entity], rules: Rules) -> list[Crossing]:
    """Before a pass: the pairs that are set to."""
    crossings = []
    for entity in going:
        dx, dy = entity._left
        if dx <= 0 or not dy or not (passing := rules.passing(entity._tag)):
            continue
        down = 1 if dy > 0 else -1
        for offset in entity._shape._edges[1 + down * ROW][0]:
            for other in entity._layer.get(entity._key + offset, ()):
                opposite = other._left[0] < 0 and other._left[1] * down < 0
                if opposite and other._tag in passing and not overlap(entity, other):
                    crossings.append(Crossing(entity, other, down, (entity._key, other._key)))
    return crossings


def note_crossings(crossings: list[Crossing], contacts: Contacts) -> None:
    """After the pass: make hits of those that did, with neither step refused."""
    for rightward, leftward, down, starts in crossings:
        step = 1 + down * ROW
        if starts == (rightward._key - step, leftward._key + step):
            note(contacts, rightward, leftward, -1, -down)
