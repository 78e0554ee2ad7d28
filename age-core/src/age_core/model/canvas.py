"""Make frames, looking again only at the cells that have changed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from age_core.model.entity import Entity
from age_core.model.frame import ColourRow, Frame, printable
from age_core.model.grid import Grid
from age_core.model.limits import PLAY_HEIGHT, PLAY_WIDTH, SCREEN_WIDTH, STATUS_LINES, Point
from age_core.model.shapes import ROW, cell_key

_EDGE = "+" + "-" * PLAY_WIDTH + "+"
_PLAIN: ColourRow = (None,) * SCREEN_WIDTH
_BLANK_ROW = "|" + " " * PLAY_WIDTH + "|"
_EMPTY = (" ", None)

_MOST_TICKS_UNSEEN = 10


class Canvas:
    def __init__(self, grid: Grid, board_size: Point) -> None:
        self._grid = grid
        self._width = min(PLAY_WIDTH, board_size[0])
        self._height = min(PLAY_HEIGHT, board_size[1])
        self._camera = (0, 0)
        self._ticks_unseen = 0
        self._wipe()
        self._lines = [_EDGE, *map("".join, self._characters), _EDGE] + [" " * SCREEN_WIDTH] * STATUS_LINES
        self._colours = [_PLAIN] * len(self._lines)
        self._status: Sequence[object] = ()
        self._frame = Frame(tuple(self._lines), tuple(self._colours))

    def count_tick(self) -> None:
        """When frames are far apart, drawing each afresh is cheaper than noting every change between them."""
        self._ticks_unseen += 1
        if self._ticks_unseen > _MOST_TICKS_UNSEEN:
            self._grid.dirty = None

    def frame(self, camera: Point, status: Sequence[str], said: tuple[str, ...]) -> Frame:
        """The frame to show. While nothing changes, it is the same object."""
        grid, changed = self._grid, False
        self._ticks_unseen = 0
        if grid.dirty is None or camera != self._camera or len(grid.dirty) > PLAY_WIDTH * PLAY_HEIGHT:
            self._camera = camera
            changed = self._paint_afresh()
            grid.dirty = set()
        elif grid.dirty:
            changed = self._repaint(grid.dirty)
            grid.dirty = set()
        if status != self._status:
            self._status = status
            padded = [*status, *[""] * STATUS_LINES][:STATUS_LINES]
            self._lines[-STATUS_LINES:] = [printable(line)[:SCREEN_WIDTH].ljust(SCREEN_WIDTH) for line in padded]
            changed = True
        if changed or said or self._frame.said:
            self._frame = Frame(tuple(self._lines), tuple(self._colours), said)
        return self._frame

    def _wipe(self) -> None:
        self._characters = [list(_BLANK_ROW) for _ in range(PLAY_HEIGHT)]
        self._inks = [list(_PLAIN) for _ in range(PLAY_HEIGHT)]

    def _paint_afresh(self) -> bool:
        """Paint each layer over the one below, going through its cells or the screen's, whichever are fewer."""
        self._wipe()
        corner, width, height = cell_key(*self._camera), self._width, self._height
        characters, inks = self._characters, self._inks
        for layer in reversed(self._grid.top_down):
            cells: Iterable[tuple[int, Sequence[Entity]]] = layer.items()
            if len(layer) > width * height:
                starts = range(corner, corner + height * ROW, ROW)
                cells = [(key, layer[key]) for start in starts for key in range(start, start + width) if key in layer]
            for key, occupants in cells:
                y, x = divmod(key - corner, ROW)
                top = occupants[0] if len(occupants) == 1 else max(occupants, key=_precedence)
                if x < width and 0 <= y < height and top._visible:
                    characters[y][x + 1], inks[y][x + 1] = top._shape._glyphs[key - top._key]
        before = self._lines[:], self._colours[:]
        self._join(range(height))
        return before != (self._lines, self._colours)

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
        self._join(rows)
        return bool(rows)

    def _join(self, rows: Iterable[int]) -> None:
        for y in rows:
            self._lines[y + 1] = "".join(self._characters[y])
            self._colours[y + 1] = tuple(self._inks[y])


def _precedence(entity: Entity) -> tuple[bool, int]:
    return entity._visible, entity._id
