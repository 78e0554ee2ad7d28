"""Make frames, looking again only at the cells that have changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, reduce

from age_core.model.characters import fitted, in_ascii
from age_core.model.colours import named, over_paper
from age_core.model.entity import Entity
from age_core.model.frame import ColourRow, Frame, printable, rich_frame
from age_core.model.grid import Grid
from age_core.model.limits import STATUS_LINES, Point
from age_core.model.screen import Screen, Text
from age_core.model.shapes import ROW, cell_key

_EMPTY = (" ", None)

_MOST_TICKS_UNSEEN = 10


class Canvas:
    def __init__(self, grid: Grid, board_size: Point, size: Point) -> None:
        self._grid = grid
        self._size = size
        self._width, self._height = min(size[0], board_size[0]), min(size[1], board_size[1])
        self._camera = (0, 0)
        self._inherits_paper = False
        self._ticks_unseen = 0
        self._plain: ColourRow = (None,) * (size[0] + 2)
        self._wipe()
        edge = f"+{'':-<{size[0]}}+"
        self._lines = [edge, *map("".join, self._characters), edge] + [" " * len(edge)] * STATUS_LINES
        self._colours: list[ColourRow] = [self._plain] * len(self._lines)
        self._status: Sequence[object] = ()
        self._status_is_rich = self._was_drawn_on = False
        self._frame = Frame(tuple(self._lines), tuple(self._colours))
        grid.dirty = None

    def __getstate__(self) -> dict[str, object]:
        """A snapshot leaves out the cells, which are many, and are painted again if a frame is ever wanted."""
        return {**vars(self), "_characters": [], "_inks": []}

    def count_tick(self) -> None:
        """When frames are far apart, drawing each afresh is cheaper than noting every change between them."""
        self._ticks_unseen += 1
        if self._ticks_unseen > _MOST_TICKS_UNSEEN:
            self._grid.dirty = None

    def frame(
        self,
        camera: Point,
        status: Sequence[object],
        said: tuple[str, ...],
        drawers: Sequence[Callable[[Screen], object]],
        inherits_paper: bool,
    ) -> Frame:
        """The frame to show. While nothing changes, it is the same object."""
        grid, changed = self._grid, False
        self._ticks_unseen = 0
        is_stale = not self._inks or camera != self._camera or inherits_paper != self._inherits_paper
        if grid.dirty is None or is_stale or len(grid.dirty) > self._size[0] * self._size[1]:
            self._camera, self._inherits_paper = camera, inherits_paper
            changed = self._paint_afresh()
            grid.dirty = set()
        elif grid.dirty:
            changed = self._repaint(grid.dirty)
            grid.dirty = set()
        if status != self._status:
            self._write_status(status)
            changed = True
        if drawers or self._was_drawn_on:
            self._was_drawn_on = bool(drawers)
            frame = self._with_stand_ins(*self._drawn_on(drawers), said)
            if said or frame != self._frame:
                self._frame = frame
        elif changed or said or self._frame.said:
            is_rich = grid.is_rich or self._status_is_rich
            self._frame = (self._with_stand_ins if is_rich else Frame)(tuple(self._lines), tuple(self._colours), said)
        return self._frame

    def _write_status(self, status: Sequence[object]) -> None:
        self._status, width = status, len(self._plain)
        padded = [*status, *[""] * STATUS_LINES][:STATUS_LINES]
        self._status_is_rich = False
        for y, given in enumerate(padded, len(self._lines) - STATUS_LINES):
            self._lines[y], self._colours[y] = fitted(given)[:width].ljust(width), self._plain
            if isinstance(given, Text):
                self._colours[y] = (*(ink for words, ink in given.spans for _ in words), *self._plain)[:width]
            if isinstance(given, Text) or not self._lines[y].isascii():
                self._status_is_rich = True

    def _drawn_on(self, drawers: Sequence[Callable[[Screen], object]]) -> tuple[tuple[str, ...], tuple[ColourRow, ...]]:
        screen = Screen(
            list(zip(self._characters, self._inks, strict=True)), self._size, self._camera, self._inherits_paper
        )
        for draw in tuple(drawers):
            draw(screen)
        lines, colours = self._lines[:], self._colours[:]
        for y, (characters, inks) in screen._drawn.items():
            lines[y + 1], colours[y + 1] = "".join(characters), tuple(inks)
        return tuple(lines), tuple(colours)

    def _with_stand_ins(self, lines: tuple[str, ...], colours: tuple[ColourRow, ...], said: tuple[str, ...]) -> Frame:
        # The status lines keep their `?`, since recordings of the first release have it in their checksums.
        plain = (*map(in_ascii, lines[:-STATUS_LINES]), *map(printable, lines[-STATUS_LINES:]))
        return rich_frame(plain, tuple(map(_named_row, colours)), said, lines, colours)

    def _wipe(self) -> None:
        columns, rows = self._size
        self._characters = [["|", *" " * columns, "|"] for _ in range(rows)]
        self._inks = [list(self._plain) for _ in range(rows)]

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
                    if self._inherits_paper:
                        inks[y][x + 1] = self._with_paper(key)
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
                        if self._inherits_paper:
                            ink = self._with_paper(key)
                        break
            else:
                character, ink = _EMPTY
            x += 1
            if characters[y][x] != character or inks[y][x] != ink:
                characters[y][x], inks[y][x] = character, ink
                rows.add(y)
        self._join(rows)
        return bool(rows)

    def _with_paper(self, key: int) -> str | None:
        """The colour of what shows in a cell, with the first paper that is found on the way down."""
        layers = (sorted(layer.get(key, ()), key=_precedence, reverse=True) for layer in self._grid.top_down)
        return reduce(
            over_paper, (each._shape._glyphs[key - each._key][1] for layer in layers for each in layer if each._visible)
        )

    def _join(self, rows: Iterable[int]) -> None:
        for y in rows:
            self._lines[y + 1] = "".join(self._characters[y])
            self._colours[y + 1] = tuple(self._inks[y])


def _precedence(entity: Entity) -> tuple[bool, int, int]:
    return entity._visible, entity._blueprint._layer, entity._id


@lru_cache(maxsize=512)
def _named_row(row: ColourRow) -> ColourRow:
    return tuple(map(named, row))
