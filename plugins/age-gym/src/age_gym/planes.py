"""A plane for each tag, read from the board without making a frame."""

from __future__ import annotations

import difflib
import warnings
from collections.abc import Mapping, Sequence
from functools import lru_cache
from struct import Struct
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from age_core import Board, BoardFacts, Playthrough, UsageError
from age_gym.arguments import check_names
from age_gym.secrecy import entities_seen
from age_gym.window import Window

Tags = Sequence[str] | Mapping[str, str | Sequence[str]]

_Offsets = frozenset[tuple[int, int]]
_Footprint = tuple[str, _Offsets, int, int]

_INDEX = np.dtype(np.intp)
_packed = Struct("n").pack
_MOST_BYTES_KEPT = 8_000_000
_BYTES_FOR_A_KEY = 200


class Planes:
    """Gives an array of shape (planes, rows, columns), with 1 where an entity with the plane's tag covers a cell.

    It keeps the indexes into that array of each shape at each place, as bytes, which are quick to join. Those of a
    height's scenery are kept joined until its version changes, so most steps look only at what has a movement.
    """

    def __init__(self, play: Playthrough, window: Window, tags: Tags | None = None) -> None:
        groups = _groups(play.board.tags, tags)
        self.names = tuple(groups)
        self._shape = len(groups), *window.shape
        self.space = gymnasium.spaces.Box(0, 1, self._shape, np.uint8)
        self._indexes = _Indexes(window, list(groups.values()), warns=tags is None)
        self._view: tuple[Board, tuple[int, int]] | None = None
        self._has_secrets = BoardFacts(play.board).has_secrets
        self._versions: dict[int, int] = {}
        self._scenery: dict[int, bytes] = {}

    def __getstate__(self) -> dict[str, Any]:
        """A copy starts afresh, from its own board."""
        return {**vars(self), "_view": None}

    def __call__(self, play: Playthrough, viewer: int | None = None) -> NDArray[np.uint8]:
        board, indexes_of = play.board, self._indexes.__getitem__
        if self._has_secrets:
            self._indexes.look_from(BoardFacts(board).camera_of(viewer))
            seen = [(entity.tag, frozenset(entity.cells), 0, 0) for entity in entities_seen(play, viewer)]
            return self._planes(b"".join([indexes_of(footprint) for footprint in seen if footprint[1]]))
        if (view := (board, board.camera)) != self._view:
            self._view, self._versions, self._scenery = view, {}, {}
            self._indexes.look_from(view[1])
        if (versions := board.scenery_versions()) != self._versions:
            for height, version in versions.items():
                if version != self._versions.get(height):
                    self._scenery[height] = b"".join(map(indexes_of, board.footprints(height)))
            self._versions = versions
        return self._planes(b"".join([*self._scenery.values(), *map(indexes_of, board.footprints())]))

    def _planes(self, covered: bytes) -> NDArray[np.uint8]:
        planes = np.zeros(self._shape, np.uint8)
        planes.ravel()[np.frombuffer(covered, _INDEX)] = 1
        return planes


class _Indexes(dict[_Footprint, bytes]):
    """Where in the flattened planes an entity's cells are, found on first use."""

    def __init__(self, window: Window, groups: list[tuple[str, ...]], warns: bool) -> None:
        self._window, self._groups, self._warns = window, groups, warns
        self._columns = window.shape[1]
        self._starts: dict[str, list[int]] = {}
        self._camera, self._size = (0, 0), 0

    def __reduce__(self) -> tuple[Any, ...]:
        return _Indexes, (self._window, self._groups, self._warns)

    def look_from(self, camera: tuple[int, int]) -> None:
        if camera != self._camera:
            self.clear()
            self._camera, self._size = camera, 0

    def __missing__(self, footprint: _Footprint) -> bytes:
        tag, offsets, x, y = footprint
        (left, top, width, height, across, down), columns = self._window, self._columns
        x, y = x - left - self._camera[0], y - top - self._camera[1]
        starts = self._starts.get(tag) or self._starts_for(tag)
        low_x, low_y, high_x, high_y, flat = _measured(offsets, columns)
        if x + high_x < 0 or y + high_y < 0 or x + low_x >= width or y + low_y >= height:
            found = b""
        elif across == down == len(starts) == 1 and -low_x <= x < width - high_x and -low_y <= y < height - high_y:
            origin = starts[0] + y * columns + x
            # For one cell, NumPy's call would be most of the cost.
            found = _packed(origin + low_y * columns + low_x) if len(flat) == 1 else (flat + origin).tobytes()
        else:
            indexes = [
                start + (y + dy) // down * columns + (x + dx) // across
                for start in starts
                for dx, dy in offsets
                if 0 <= x + dx < width and 0 <= y + dy < height
            ]
            found = np.array(indexes, _INDEX).tobytes()
        if self._size > _MOST_BYTES_KEPT:
            self.clear()
            self._size = 0
        self[footprint] = found
        self._size += _BYTES_FOR_A_KEY + _INDEX.itemsize * len(offsets)
        return found

    def _starts_for(self, tag: str) -> list[int]:
        if tag not in self._starts:
            rows, columns = self._window.shape
            self._starts[tag] = [plane * rows * columns for plane, group in enumerate(self._groups) if tag in group]
            if self._warns and not self._starts[tag]:
                message = f"the tag {tag!r} has no plane, since the game did not declare it: name it in tags="
                warnings.warn(message, stacklevel=2)
        return self._starts[tag]


@lru_cache(maxsize=1024)
def _measured(offsets: _Offsets, columns: int) -> tuple[int, int, int, int, NDArray[np.intp]]:
    """The box round some offsets, and the same offsets in a flattened plane."""
    xs, ys = zip(*offsets, strict=True)
    return min(xs), min(ys), max(xs), max(ys), np.array([y * columns + x for x, y in offsets], _INDEX)


def _group(name: str, given: str | Sequence[str]) -> tuple[str, ...]:
    if isinstance(given, str):
        return (given,)
    # Within a plane, order does not matter.
    return check_names(f"tags[{name!r}]", [*given] if isinstance(given, set | frozenset) else given, "tags")


def _groups(known: list[str], tags: Tags | None) -> dict[str, tuple[str, ...]]:
    if tags is None and not known:
        raise UsageError("this game starts with no tags: name those to come in tags=, or give observe='characters'")
    if isinstance(tags, Mapping) and tags:
        groups = {name: _group(name, group) for name, group in tags.items()}
    else:
        listed = known if tags is None else check_names("tags", tags, "tags, or a dict from names to lists")
        groups = {tag: (tag,) for tag in listed}
    for tag in [tag for group in groups.values() for tag in group if tag not in known]:
        message = f"the game has not declared the tag {tag!r}; it has {', '.join(known) or 'none'}"
        if difflib.get_close_matches(tag, known, cutoff=0.85):
            raise UsageError(message)
        warnings.warn(f"{message}. Its plane is empty until one comes.", stacklevel=2)
    return groups
