"""Who is in which cell, at each height.

A cell's key is one number, `y * ROW + x`, so a step or an offset is an addition. A layer maps the key of each occupied
cell to its occupants. Nearly all cells have one, and hold that entity's own tuple, `_alone`, so that a move allocates
nothing and can test by identity. Only a shared cell holds a list.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import compress
from operator import ne

from age_core.drawing.shapes import ROW, Shape
from age_core.engine.world.entity import Entity

Layer = dict[int, Sequence[Entity]]

_SHORTEST_MOVES = frozenset({0, 1, -1, ROW, -ROW})


class Grid:
    """One sparse layer for each height, and a note of the cells that need drawing again."""

    def __init__(self) -> None:
        self.layers: dict[int, Layer] = {}
        self.top_down: list[Layer] = []
        self.is_rich = False  # whether any cell has ever needed a stand-in
        # The cells to paint again. It is None while nobody is drawing, so that a run with no screen does not pay.
        # Each painting leaves a new set here, by which a move that is under way can tell that there has been one.
        self.dirty: set[int] | None = None

    def layer(self, height: int) -> Layer:
        if height not in self.layers:
            self.layers[height] = {}
            self.top_down = [self.layers[level] for level in sorted(self.layers, reverse=True)]
        return self.layers[height]

    def put(self, entity: Entity) -> None:
        layer, origin, alone = entity._layer, entity._key, entity._alone
        if entity._shape._is_rich:
            self.is_rich = True
        dirty = self.dirty
        for offset in entity._shape._glyphs:
            key = origin + offset
            if layer.setdefault(key, alone) is not alone:
                join(layer, key, entity)
            if dirty is not None:
                dirty.add(key)

    def lift(self, entity: Entity) -> None:
        layer, origin, alone = entity._layer, entity._key, entity._alone
        dirty = self.dirty
        for offset in entity._shape._glyphs:
            key = origin + offset
            occupants = layer.pop(key)
            if occupants is not alone:
                leave(layer, key, entity, occupants)
            if dirty is not None:
                dirty.add(key)

    def repaint(self, entity: Entity, shape: Shape) -> None:
        """Give an entity a shape that has the same cells as its own, in the same order."""
        old, origin, entity._shape = entity._shape._glyphs, entity._key, shape
        self.is_rich = self.is_rich or shape._is_rich
        if self.dirty is not None:
            self.dirty.update(map(origin.__add__, compress(old, map(ne, old.values(), shape._glyphs.values()))))

    def mark_moved(self, starts: Iterable[tuple[Entity, int]]) -> None:
        """Mark the cells that each entity changed by moving from its start. One step changes few of a large shape's."""
        dirty = self.dirty
        assert dirty is not None
        for entity, start in starts:
            shape, end = entity._shape, entity._key
            if shape._is_dot:
                dirty.add(start)
                dirty.add(end)
            elif end - start in _SHORTEST_MOVES:
                dirty.update([start + offset for offset in shape._changed_by(end - start)])
            else:
                dirty.update([origin + offset for origin in (start, end) for offset in shape._glyphs])

    def mark_dirty(self, entities: Iterable[Entity]) -> None:
        if self.dirty is not None:
            self.dirty.update([entity._key + offset for entity in entities for offset in entity._shape._glyphs])


def join(layer: Layer, key: int, entity: Entity) -> None:
    """Add `entity` to a cell that is already occupied."""
    occupants = layer[key]
    if isinstance(occupants, list):
        occupants.append(entity)
    else:
        layer[key] = [*occupants, entity]


def leave(layer: Layer, key: int, entity: Entity, occupants: Sequence[Entity]) -> None:
    """Put back the other `occupants` of a shared cell."""
    assert isinstance(occupants, list)
    occupants.remove(entity)
    layer[key] = occupants if len(occupants) > 1 else occupants[0]._alone


def under(layer: Layer, shape: Shape, origin: int) -> list[Entity]:
    """Whatever `shape` would cover at `origin`, once for each cell shared."""
    return [entity for offset in shape._glyphs if origin + offset in layer for entity in layer[origin + offset]]


def precedence(entity: Entity) -> tuple[bool, int, int]:
    """A key to sort by. Of the entities in one cell at one height, that with the greatest key shows."""
    return entity._visible, entity._blueprint._layer, entity._id


def first_cell(entity: Entity) -> int:
    """A key to sort by, where the order must depend on nothing but place."""
    return entity._key + next(iter(entity._shape._glyphs))


def overlap(a: Entity, b: Entity) -> bool:
    small, large = a._shape._glyphs, b._shape._glyphs
    shift = a._key - b._key
    if len(small) > len(large):
        small, large, shift = large, small, -shift
    return not large.keys().isdisjoint(map(shift.__add__, small))
