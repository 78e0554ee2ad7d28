"""Make frames, looking again only at the cells that have changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, reduce

from age_core.model.characters import fitted, in_ascii
from age_core.model.codes import codes_of, update_codes
from age_core.model.colours import named, over_paper
from age_core.model.entity import Entity
from age_core.model.frame import ColourRow, Frame, printable, rich_frame
from age_core.model.grid import Grid, precedence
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
        self._characters: list[list[str]] = []
        self._inks: list[list[str | None]] = []
        edge, side = f"+{'':-<{size[0]}}+", f"|{'':<{size[0]}}|"
        self._lines = [edge, *[side] * size[1], edge] + [" " * len(edge)] * STATUS_LINES
        self._colours: list[ColourRow] = [self._plain] * len(self._lines)
        self._status: Sequence[object] = ()
        self._status_is_rich = self._was_drawn_on = False
        self._frame = Frame(tuple(self._lines), tuple(self._colours))
        self._codes: bytearray | None = None  # while there are some, they have had changes that the cells have not
        grid.dirty = None

    def __getstate__(self) -> dict[str, object]:
        """A snapshot leaves out the cells, which are many, and are painted again if a frame is ever wanted."""
        return {**vars(self), "_characters": [], "_inks": [], "_codes": None}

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
        if self._codes is not None:
            self._codes, is_stale = None, True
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

    def codes(self, camera: Point) -> bytearray | None:
        """The play area's characters; or None, if it would take a frame to find them."""
        grid = self._grid
        if grid.dirty is None or grid.is_rich or camera != self._camera or self._was_drawn_on:
            return None
        if self._codes is None:
            self._codes = codes_of(self._frame)
        if grid.dirty:
            update_codes(self._codes, grid.dirty, grid, camera, (self._width, self._height), self._size[0])
            grid.dirty = set()
        self._ticks_unseen = 0
        return self._codes[:]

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
        blank = ["|", *" " * columns, "|"]
        self._characters = [blank[:] for _ in range(rows)]
        self._inks = [list(self._plain) for _ in range(rows)]

    def _paint_afresh(self) -> bool:
        """Paint each layer over the one below, going through its cells or the screen's, whichever are fewer."""
        self._wipe()
        corner, width, height = cell_key(*self._camera), self._width, self._height
        characters, inks, places = self._characters, self._inks, _places(width, height)
        for layer in reversed(self._grid.top_down):
            cells: Iterable[tuple[int, Sequence[Entity]]] = layer.items()
            if len(layer) > width * height:
                starts = range(corner, corner + height * ROW, ROW)
                cells = [(key, layer[key]) for start in starts for key in range(start, start + width) if key in layer]
            for key, occupants in cells:
                top = occupants[0] if type(occupants) is tuple else max(occupants, key=precedence)
                if top._visible and (place := places.get(key - corner)) is not None:
                    y, x = place
                    characters[y][x], inks[y][x] = top._shape._glyphs[key - top._key]
                    if self._inherits_paper:
                        inks[y][x] = self._with_paper(key)
        before = self._lines[:], self._colours[:]
        self._join(range(height))
        return before != (self._lines, self._colours)

    def _repaint(self, keys: Iterable[int]) -> bool:
        corner, places = cell_key(*self._camera), _places(self._width, self._height)
        layers = [layer for layer in self._grid.top_down if layer]
        characters, inks, inherits_paper = self._characters, self._inks, self._inherits_paper
        rows = set()
        for key in keys:
            place = places.get(key - corner)
            if place is None:
                continue
            character: str
            ink: str | None
            for layer in layers:
                if key in layer:
                    occupants = layer[key]
                    top = occupants[0] if type(occupants) is tuple else max(occupants, key=precedence)
                    if top._visible:
                        character, ink = top._shape._glyphs[key - top._key]
                        if inherits_paper:
                            ink = self._with_paper(key)
                        break
            else:
                character, ink = _EMPTY
            y, x = place
            if characters[y][x] != character or inks[y][x] != ink:
                characters[y][x], inks[y][x] = character, ink
                rows.add(y)
        self._join(rows)
        return bool(rows)

    def _with_paper(self, key: int) -> str | None:
        """The colour of what shows in a cell, with the first paper that is found on the way down."""
        layers = (sorted(layer.get(key, ()), key=precedence, reverse=True) for layer in self._grid.top_down)
        return reduce(
            over_paper, (each._shape._glyphs[key - each._key][1] for layer in layers for each in layer if each._visible)
        )

    def _join(self, rows: Iterable[int]) -> None:
        lines, colours, characters, inks = self._lines, self._colours, self._characters, self._inks
        for y in rows:
            lines[y + 1] = "".join(characters[y])
            colours[y + 1] = tuple(inks[y])


@lru_cache(maxsize=8)
def _places(width: int, height: int) -> dict[int, Point]:
    """The row and column of each key from the camera's corner. To look one up is far quicker than to divide."""
    return {cell_key(x, y): (y, x + 1) for y in range(height) for x in range(width)}


@lru_cache(maxsize=512)
def _named_row(row: ColourRow) -> ColourRow:
    return tuple(map(named, row))
