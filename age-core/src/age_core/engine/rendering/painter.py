"""Keep a picture of the entities in the play area, looking again only at the cells that have changed.

The grid notes each changed cell in `dirty`, and each painting takes that set and leaves an empty one. All is painted
afresh if the camera has moved, or if `dirty` is None, which means that nobody has been keeping the note.

A bot wants only the characters, so `codes` uses the same note to update a plain array. The cells then miss those
changes, and the next frame is painted afresh.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from age_core.drawing.colours import over_paper
from age_core.drawing.frame import ColourRow
from age_core.drawing.screen import Screen
from age_core.drawing.shapes import ROW, Glyph, cell_key
from age_core.engine.world.entity import Entity
from age_core.engine.world.grid import Grid, precedence
from age_core.limits import Point

_EMPTY: Glyph = (" ", None)
_SPACE = ord(" ")

_MOST_TICKS_UNSEEN = 10


class Painter:
    """It is given the `lines` and `colours` of the whole screen, and writes only the play area's rows of them."""

    def __init__(self, grid: Grid, board_size: Point, size: Point, lines: list[str], colours: list[ColourRow]) -> None:
        self._grid = grid
        self._size = size
        self._width, self._height = min(size[0], board_size[0]), min(size[1], board_size[1])
        self._lines, self._colours = lines, colours
        self._camera = (0, 0)
        self._inherits_paper = False
        self._ticks_unseen = 0
        self._characters: list[list[str]] = []
        self._inks: list[list[str | None]] = []
        self._codes: bytearray | None = None  # While there are codes, the cells are out of date.
        grid.dirty = None

    def count_tick(self) -> None:
        """When frames are far apart, drawing each afresh is cheaper than noting every change between them."""
        self._ticks_unseen += 1
        if self._ticks_unseen > _MOST_TICKS_UNSEEN:
            self._grid.dirty = None

    def paint(self, camera: Point, inherits_paper: bool) -> bool:
        """Bring the rows up to date, and return whether any has changed."""
        grid = self._grid
        self._ticks_unseen = 0
        is_behind = not self._inks or self._codes is not None
        is_stale = is_behind or camera != self._camera or inherits_paper != self._inherits_paper
        if grid.dirty is None or is_stale or len(grid.dirty) > self._size[0] * self._size[1]:
            self._camera, self._inherits_paper, self._codes = camera, inherits_paper, None
            changed = self._paint_afresh()
        elif grid.dirty:
            changed = self._repaint(grid.dirty)
        else:
            return False
        grid.dirty = set()
        return changed

    def screen(self, fitted: Callable[[object], str]) -> Screen:
        """Return a screen that draws over what was last painted."""
        rows = list(zip(self._characters, self._inks, strict=True))
        return Screen(rows, self._size, self._camera, self._inherits_paper, fitted)

    def codes(self, camera: Point) -> bytearray | None:
        """Return the play area as ASCII codes, without painting it; or None, if it must be painted first."""
        grid = self._grid
        if grid.dirty is None or grid.is_rich or camera != self._camera:
            return None
        if self._codes is None:
            self._codes = codes_of(line[1:-1] for line in self._lines[1 : 1 + self._size[1]])
        if grid.dirty:
            self._update_codes(self._codes, grid.dirty)
            grid.dirty = set()
        self._ticks_unseen = 0
        return self._codes[:]

    def _update_codes(self, codes: bytearray, keys: Iterable[int]) -> None:
        corner, places = cell_key(*self._camera), _places_in_codes(self._width, self._height, self._size[0])
        layers = [layer for layer in self._grid.top_down if layer]
        for key in keys:
            place = places.get(key - corner)
            if place is not None:
                for layer in layers:
                    if key in layer:
                        occupants = layer[key]
                        top = occupants[0] if type(occupants) is tuple else max(occupants, key=precedence)
                        if top._visible:
                            codes[place] = ord(top._shape._glyphs[key - top._key][0])
                            break
                else:
                    codes[place] = _SPACE

    def _paint_afresh(self) -> bool:
        """Paint each layer over the one below, going through its cells or the screen's, whichever are fewer."""
        columns, rows = self._size
        blank = ["|", *" " * columns, "|"]
        self._characters = [blank[:] for _ in range(rows)]
        self._inks = [[None] * (columns + 2) for _ in range(rows)]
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
                    characters[y][x], ink = top._shape._glyphs[key - top._key]
                    if self._inherits_paper:
                        ink = over_paper(ink, inks[y][x]) if type(occupants) is tuple else self._with_paper(key)
                    inks[y][x] = ink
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
            character, ink = _EMPTY
            for layer in layers:
                if key in layer:
                    occupants = layer[key]
                    top = occupants[0] if type(occupants) is tuple else max(occupants, key=precedence)
                    if top._visible:
                        character, ink = top._shape._glyphs[key - top._key]
                        if inherits_paper:
                            ink = self._with_paper(key)
                        break
            y, x = place
            if characters[y][x] != character or inks[y][x] != ink:
                characters[y][x], inks[y][x] = character, ink
                rows.add(y)
        self._join(rows)
        return bool(rows)

    def _with_paper(self, key: int) -> str | None:
        """The colour of what shows in a cell, with the first paper that is found on the way down."""
        colour, is_top = None, True
        for layer in self._grid.top_down:
            occupants = layer.get(key, ())
            for entity in occupants if type(occupants) is tuple else sorted(occupants, key=precedence, reverse=True):
                if entity._visible:
                    own = entity._shape._glyphs[key - entity._key][1]
                    colour, is_top = own if is_top else over_paper(colour, own), False
                    if colour is not None and " on " in colour:
                        return colour
        return colour

    def _join(self, rows: Iterable[int]) -> None:
        lines, colours, characters, inks = self._lines, self._colours, self._characters, self._inks
        for y in rows:
            lines[y + 1] = "".join(characters[y])
            colours[y + 1] = tuple(inks[y])


@lru_cache(maxsize=8)
def _places(width: int, height: int) -> dict[int, Point]:
    """The row and column of each key from the camera's corner. To look one up is far quicker than to divide."""
    return {cell_key(x, y): (y, x + 1) for y in range(height) for x in range(width)}


@lru_cache(maxsize=8)
def _places_in_codes(width: int, height: int, columns: int) -> dict[int, int]:
    return {cell_key(x, y): y * columns + x for y in range(height) for x in range(width)}


def codes_of(rows: Iterable[str]) -> bytearray:
    return bytearray("".join(rows), "ascii")
