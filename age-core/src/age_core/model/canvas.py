"""Make frames, looking again only at the cells that have changed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from age_core.model.cells import ROW, cell_key
from age_core.model.checks import Point
from age_core.model.drawings import printable
from age_core.model.entity import Entity
from age_core.model.frame import ColourRow, Frame
from age_core.model.grid import Grid
from age_core.model.limits import PLAY_HEIGHT, PLAY_WIDTH, SCREEN_WIDTH, STATUS_LINES

_EDGE = "+" + "-" * PLAY_WIDTH + "+"
_PLAIN: ColourRow = (None,) * SCREEN_WIDTH
_EMPTY = (" ", None)

# With more stains than this, drawing everything afresh is cheaper than keeping count.
_MOST_STAINS = 2 * PLAY_WIDTH * PLAY_HEIGHT


class Canvas:
    def __init__(self, grid: Grid, board_size: Point) -> None:
        self._grid = grid
        self._width = min(PLAY_WIDTH, board_size[0])
        self._height = min(PLAY_HEIGHT, board_size[1])
        self._camera = (0, 0)
        self._characters = [list(f"|{'':{PLAY_WIDTH}}|") for _ in range(PLAY_HEIGHT)]
        self._inks = [list(_PLAIN) for _ in range(PLAY_HEIGHT)]
        self._lines = [_EDGE, *map("".join, self._characters), _EDGE] + [" " * SCREEN_WIDTH] * STATUS_LINES
        self._colours = [_PLAIN] * len(self._lines)
        self._status: Sequence[object] = ()
        self._frame = Frame(tuple(self._lines), tuple(self._colours))

    def forget_if_unwatched(self) -> None:
        stained = self._grid.stained
        if stained is not None and len(stained) > _MOST_STAINS:
            self._grid.stained = None

    def frame(self, camera: Point, status: Sequence[str], said: tuple[str, ...]) -> Frame:
        """The frame to show. While nothing changes, it is the same object."""
        grid = self._grid
        stained: Iterable[int] | None = grid.stained
        if stained is None or camera != self._camera:
            self._camera = camera
            starts = (cell_key(camera[0], camera[1] + y) for y in range(self._height))
            stained = [key for start in starts for key in range(start, start + self._width)]
        changed = False
        if stained:
            changed = self._repaint(stained)
            grid.stained = set()
        if status != self._status:
            self._status = status
            padded = [*status, *[""] * STATUS_LINES][:STATUS_LINES]
            self._lines[-STATUS_LINES:] = [printable(line)[:SCREEN_WIDTH].ljust(SCREEN_WIDTH) for line in padded]
            changed = True
        if changed or said or self._frame.said:
            self._frame = Frame(tuple(self._lines), tuple(self._colours), said)
        return self._frame

    def _repaint(self, keys: Iterable[int]) -> bool:
        corner, width, height = cell_key(*self._camera), self._width, self._height
        layers = [layer for layer in self._grid.top_down if layer]
        characters, inks = self._characters, self._inks
        rows = set()
        for key in keys:
            y, x = divmod(key - corner, ROW)
            if x >= width or not 0 <= y < height:
                continue
            character: str
            ink: str | None
            for layer in layers:
                if key in layer:
                    occupants = layer[key]
                    top = occupants[0] if len(occupants) == 1 else max(occupants, key=_precedence)
                    if top._visible:
                        character, ink = top._shape._glyphs[key - top._key]
                        break
            else:
                character, ink = _EMPTY
            x += 1
            if characters[y][x] != character or inks[y][x] != ink:
                characters[y][x], inks[y][x] = character, ink
                rows.add(y)
        for y in rows:
            self._lines[y + 1] = "".join(characters[y])
            self._colours[y + 1] = tuple(inks[y])
        return bool(rows)


def _precedence(entity: Entity) -> tuple[bool, int]:
    return entity._visible, entity._id
