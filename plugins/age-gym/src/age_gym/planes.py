"""A plane for each tag, read from the board without making a frame."""

from __future__ import annotations

import difflib
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from age_core import Board, Entity, Playthrough, Shape, UsageError
from age_gym.window import Window

Tags = Sequence[str] | Mapping[str, str | Sequence[str]]

_MOST_STAMPS = 4096
_MOST_CELLS_ONE_BY_ONE = 40  # beyond which NumPy is quicker


class Planes:
    """Gives an array of shape (planes, rows, columns), with 1 where an entity with the plane's tag covers a cell."""

    def __init__(self, play: Playthrough, window: Window, tags: Tags | None = None) -> None:
        groups = _groups(play.board.tags, tags)
        self.names = tuple(groups)
        self.space = gymnasium.spaces.Box(0, 1, (len(groups), *window.shape), np.uint8)
        self._window, self._has_every_tag = window, tags is None
        self._shape = len(groups), window.height, window.width
        self._planes_of: dict[str, list[int]] = {}
        for plane, group in enumerate(groups.values()):
            for tag in group:
                self._planes_of.setdefault(tag, []).append(plane)
        self._forget()

    def _forget(self) -> None:
        self._stamps: dict[int, _Stamp] = {}  # by the shape's id, since to hash a shape is to read all its cells
        self._board: Board | None = None
        self._camera = self._corner = (0, 0)
        self._version = -1
        self._entities: list[Entity] = []
        self._travellers: list[Entity] = []
        self._scenery = bytearray()

    def __getstate__(self) -> dict[str, Any]:
        """A copy paints afresh, from its own board."""
        blank = object.__new__(Planes)
        blank._forget()
        return {**vars(self), **vars(blank)}

    def __call__(self, play: Playthrough) -> NDArray[np.uint8]:
        board = play.board
        entities, version, camera = board.entities, board.scenery_version(), board.camera
        if version != self._version or camera != self._camera or board is not self._board:
            self._board, self._version, self._camera, self._entities = board, version, camera, []
            self._corner = camera[0] + self._window.left, camera[1] + self._window.top
            self._scenery = bytearray(self._shape[0] * self._shape[1] * self._shape[2])
            self._paint(self._scenery, [each for each in entities if not each.travels])
            self._travellers = []
        if entities != self._entities:
            self._entities, self._travellers = entities, [each for each in entities if each.travels]
        return self._coarsened(self._paint(self._scenery[:], self._travellers))

    def _paint(self, cells: bytearray, entities: Iterable[Entity]) -> NDArray[np.uint8]:
        array: NDArray[np.uint8] = np.ndarray(self._shape, np.uint8, cells)
        (_, rows, columns), (left, top), stamps = self._shape, self._corner, self._stamps
        for entity in entities:
            planes = self._planes_of.get(entity.tag)
            if planes is None:
                self._leave_out(entity.tag)
                continue
            for plane in planes:
                stamp = stamps.get(id(entity.shape)) or self._stamp(entity.shape)
                x, y = entity.x - left + stamp.left, entity.y - top + stamp.top
                if stamp.offsets and 0 <= x <= columns - stamp.width and 0 <= y <= rows - stamp.height:
                    start = (plane * rows + y) * columns + x
                    for offset in stamp.offsets:
                        cells[start + offset] = 1
                elif -stamp.width < x < columns and -stamp.height < y < rows:
                    part = stamp.mask[max(-y, 0) : rows - y, max(-x, 0) : columns - x]
                    array[plane, max(y, 0) : y + stamp.height, max(x, 0) : x + stamp.width] |= part
        return array

    def _stamp(self, shape: Shape) -> _Stamp:
        if len(self._stamps) >= _MOST_STAMPS:
            self._stamps.clear()
        stamp = self._stamps[id(shape)] = _Stamp(shape, self._window.width)
        return stamp

    def _leave_out(self, tag: str) -> None:
        self._planes_of[tag] = []
        if self._has_every_tag:
            warnings.warn(f"{tag!r} has no plane, since the game did not declare it: name it in tags=", stacklevel=2)

    def _coarsened(self, array: NDArray[np.uint8]) -> NDArray[np.uint8]:
        across, down = self._window.cell_width, self._window.cell_height
        if across == down == 1:
            return array
        coarse = array[:, ::down, ::across].copy()
        for y in range(down):
            for x in range(y == 0, across):
                part = array[:, y::down, x::across]
                coarse[:, : part.shape[1], : part.shape[2]] |= part
        return coarse


class _Stamp:
    """The cells of a shape, ready for painting."""

    __slots__ = ("height", "left", "mask", "offsets", "shape", "top", "width")

    def __init__(self, shape: Shape, columns: int) -> None:
        self.shape = shape  # kept, so that no other takes its id
        xs, ys, _, _ = zip(*shape.cells, strict=True)
        self.left, self.top, self.width, self.height = min(xs), min(ys), shape.width, shape.height
        self.mask = np.zeros((self.height, self.width), np.uint8)
        self.mask[np.array(ys) - self.top, np.array(xs) - self.left] = 1
        few = zip(xs, ys, strict=True) if len(xs) <= _MOST_CELLS_ONE_BY_ONE else ()
        self.offsets = [(y - self.top) * columns + x - self.left for x, y in few]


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
