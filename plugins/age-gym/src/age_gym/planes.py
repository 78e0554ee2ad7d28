"""A plane for each tag, read from the board without making a frame."""

from __future__ import annotations

import difflib
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from age_core import Board, Entity, Playthrough, UsageError
from age_gym.window import Window

Tags = Sequence[str] | Mapping[str, str | Sequence[str]]

_Footprint = frozenset[tuple[int, int]]
_Mark = tuple[str, _Footprint, int, int, int | None]  # an entity's tag, footprint, x and y; and its group

_BLUEPRINT = attrgetter("blueprint")
_MOST_CELLS_ONE_BY_ONE = 24  # beyond which NumPy is quicker


class Planes:
    """Gives an array of shape (planes, rows, columns), with 1 where an entity with the plane's tag covers a cell."""

    def __init__(self, play: Playthrough, window: Window, tags: Tags | None = None) -> None:
        groups = _groups(play.board.tags, tags)
        self.names = tuple(groups)
        self.space = gymnasium.spaces.Box(0, 1, (len(groups), *window.shape), np.uint8)
        self._window, self._has_every_tag = window, tags is None
        self._planes_of: dict[str, list[int]] = {}
        for plane, group in enumerate(groups.values()):
            for tag in group:
                self._planes_of.setdefault(tag, []).append(plane)
        self._painter: _Painter | None = None

    def __getstate__(self) -> dict[str, Any]:
        """A copy paints afresh, from its own board."""
        return {**vars(self), "_painter": None}

    def __call__(self, play: Playthrough) -> NDArray[np.uint8]:
        board, painter, window = play.board, self._painter, self._window
        if painter is None or painter.board is not board:
            shape = len(self.names), window.height, window.width
            painter = self._painter = _Painter(board, shape, self._planes_for)
        x, y = board.camera
        painter.update((x + window.left, y + window.top))
        return self._coarsened(painter.array)

    def _planes_for(self, tag: str) -> list[int]:
        if tag not in self._planes_of:
            self._planes_of[tag] = []
            if self._has_every_tag:
                message = f"the tag {tag!r} has no plane, since the game did not declare it: name it in tags="
                warnings.warn(message, stacklevel=2)
        return self._planes_of[tag]

    def _coarsened(self, array: NDArray[np.uint8]) -> NDArray[np.uint8]:
        across, down = self._window.cell_width, self._window.cell_height
        if across == down == 1:
            return array.copy()
        coarse = array[:, ::down, ::across].copy()
        for y in range(down):
            for x in range(y == 0, across):
                part = array[:, y::down, x::across]
                coarse[:, : part.shape[1], : part.shape[2]] |= part
        return coarse


class _Painter:
    """Keeps the planes of one board up to date, and paints again only those from which something has gone.

    Entities are watched in groups: what travels (None) in every step, and a height's scenery when its version changes.
    """

    def __init__(self, board: Board, shape: tuple[int, int, int], planes_for: Callable[[str], list[int]]) -> None:
        self.board = board
        self._shape, self._planes_for = shape, planes_for
        self._blank = bytes(shape[1] * shape[2])
        self._cells = bytearray(self._blank * shape[0])  # one cell is set far more quickly here than through NumPy
        self.array: NDArray[np.uint8] = np.ndarray(shape, np.uint8, self._cells)
        self._corner, self._version = (0, 0), -1
        self._entities: list[Entity] = []
        self._blueprints: list[object] = []
        self._groups: dict[int | None, list[Entity]] = {}
        self._versions: dict[int, int] = {}
        self._marks_of_group: dict[int | None, set[_Mark]] = {}
        self._marks_on_plane: list[set[_Mark]] = [set() for _ in range(shape[0])]

    def update(self, corner: tuple[int, int]) -> None:
        board = self.board
        entities, version = board.entities, board.scenery_version(None)
        changed: list[int | None] = [None]
        if version != self._version:
            self._version, blueprints = version, list(map(_BLUEPRINT, entities))
            if entities != self._entities or blueprints != self._blueprints:  # one may have become another
                self._regroup(entities, blueprints)
            for height in self._groups:
                if height is not None and (latest := board.scenery_version(height)) != self._versions.get(height):
                    self._versions[height] = latest
                    changed.append(height)
        elif entities != self._entities:
            self._entities, self._groups[None] = entities, [each for each in entities if each.travels]
            self._blueprints = []

        stale = set(range(self._shape[0])) if corner != self._corner else set()
        self._corner = corner
        for group in changed:
            self._look_at(group, stale)
        size = len(self._blank)
        for plane in stale:
            self._cells[plane * size : (plane + 1) * size] = self._blank
            self._paint(plane, self._marks_on_plane[plane])

    def _regroup(self, entities: list[Entity], blueprints: list[Any]) -> None:
        self._entities, self._blueprints = entities, blueprints
        groups: dict[int | None, list[Entity]] = defaultdict(list, {group: [] for group in self._groups})
        for entity, blueprint in zip(entities, blueprints, strict=True):
            groups[None if entity.travels else blueprint.height].append(entity)
        self._groups = groups

    def _look_at(self, group: int | None, stale: set[int]) -> None:
        """Paint what has come, and note the planes from which something has gone."""
        marks = {(each.tag, each.shape.footprint, each.x, each.y, group) for each in self._groups.get(group, ())}
        before = self._marks_of_group.get(group, set())
        self._marks_of_group[group] = marks
        for mark in before - marks:
            for plane in self._planes_for(mark[0]):
                self._marks_on_plane[plane].discard(mark)
                stale.add(plane)
        for mark in marks - before:
            for plane in self._planes_for(mark[0]):
                self._marks_on_plane[plane].add(mark)
                if plane not in stale:
                    self._paint(plane, (mark,))

    def _paint(self, plane: int, marks: Iterable[_Mark]) -> None:
        (_, rows, columns), (corner_x, corner_y), cells = self._shape, self._corner, self._cells
        for _, footprint, origin_x, origin_y, _ in marks:
            left, top, width, height, offsets, mask = _stamp(footprint, columns)
            x, y = origin_x + left - corner_x, origin_y + top - corner_y
            if offsets and 0 <= x <= columns - width and 0 <= y <= rows - height:
                start = (plane * rows + y) * columns + x
                for offset in offsets:
                    cells[start + offset] = 1
            elif -width < x < columns and -height < y < rows:
                part = self.array[plane, max(y, 0) : y + height, max(x, 0) : x + width]
                part |= mask[max(-y, 0) : rows - y, max(-x, 0) : columns - x]


@lru_cache(maxsize=1024)
def _stamp(footprint: _Footprint, columns: int) -> tuple[int, int, int, int, list[int], NDArray[np.uint8]]:
    """The box round some cells; their offsets in a plane, if they are few; and their mask."""
    xs, ys = zip(*footprint, strict=True)
    left, top = min(xs), min(ys)
    width, height = max(xs) - left + 1, max(ys) - top + 1
    mask = np.zeros((height, width), np.uint8)
    mask[np.array(ys) - top, np.array(xs) - left] = 1
    few = footprint if len(footprint) <= _MOST_CELLS_ONE_BY_ONE else ()
    return left, top, width, height, [(y - top) * columns + x - left for x, y in few], mask


def _groups(known: list[str], tags: Tags | None) -> dict[str, tuple[str, ...]]:
    if tags is None and not known:
        raise UsageError("this game starts with no tags: name those to come in tags=, or give observe='characters'")
    if isinstance(tags, str) or not isinstance(tags, Iterable | None) or (tags is not None and not tags):
        raise UsageError(f"tags must be a list of one or more tags, or a dict from names to lists, not {tags!r}")
    named = tags if isinstance(tags, Mapping) else {tag: tag for tag in tags or known}
    groups = {name: (group,) if isinstance(group, str) else tuple(group) for name, group in named.items()}
    for tag in [tag for group in groups.values() for tag in group if tag not in known]:
        message = f"the game has not declared the tag {tag!r}; it has {', '.join(known) or 'none'}"
        if difflib.get_close_matches(tag, known, cutoff=0.85):
            raise UsageError(message)
        warnings.warn(f"{message}. Its plane is empty until one comes.", stacklevel=2)
    return groups
