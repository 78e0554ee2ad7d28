"""A canvas of pixels that are smaller than a cell."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import compress

from age_art.colours import check_ink
from age_art.geometry import FARTHEST, Pixel, Span, circle, inside, line, nearest
from age_art.halves import CLEAR, glyph
from age_art.limits import MAX_SIDE
from age_core import AgeError, Screen, Shape, bitmap, check_number, check_point, check_whole, split_colour

_BRAILLE = 0x2800
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # A dot's bit, by its row and column in the cell.


class Canvas:
    """Pixels to draw on, over `columns` by `rows` cells. What falls outside is cut off.

    A cell holds two pixels, one over the other and each with its own colour. With `braille` it holds two by four, which
    all have the colour that was last drawn there. Either way a pixel is about square.
    """

    def __init__(self, columns: int, rows: int, *, braille: bool = False) -> None:
        self._columns = check_whole("a canvas's columns", columns, 1, MAX_SIDE)
        self._rows = check_whole("a canvas's rows", rows, 1, MAX_SIDE)
        self._is_braille = braille
        self.clear()

    @property
    def width(self) -> int:
        """Pixels across."""
        return self._columns * (2 if self._is_braille else 1)

    @property
    def height(self) -> int:
        """Pixels down."""
        return self._rows * (4 if self._is_braille else 2)

    def clear(self) -> None:
        """Make every pixel clear."""
        cells = self._columns * self._rows
        # In braille, a cell has its dots and an ink. In half blocks it has two inks, and a 1 here once it is drawn on.
        self._dots = bytearray(cells)
        self._inks: list[str | None] = [CLEAR] * (cells if self._is_braille else 2 * cells)

    def dot(self, at: tuple[float, float], colour: str | None = None) -> None:
        """Draw one pixel."""
        self._paint_spans([(y, x, x) for x, y in nearest([at])], colour)

    def line(self, start: tuple[float, float], end: tuple[float, float], colour: str | None = None) -> None:
        """Draw a straight line, with both its ends."""
        first, last = nearest([start, end])
        self._paint(line(first, last, self.width, self.height), colour)

    def polygon(self, points: Iterable[tuple[float, float]], colour: str | None = None, *, fill: bool = False) -> None:
        """Join each point to the next, and the last to the first."""
        corners, width, height = nearest(points), self.width, self.height
        if not corners:
            raise AgeError("a polygon needs at least one point")
        edges = zip(corners, [*corners[1:], corners[0]], strict=True)
        self._paint([pixel for start, end in edges for pixel in line(start, end, width, height)], colour)
        if fill:
            self._paint_spans(inside(corners, height), colour)

    def circle(
        self, centre: tuple[float, float], radius: float, colour: str | None = None, *, fill: bool = False
    ) -> None:
        """Draw a ring, or with `fill` a disc."""
        middle, (reach, _) = nearest([centre, (check_number("a radius", radius, 0, FARTHEST), 0)])
        self._paint_spans(circle(middle, reach, self.height, fill=fill), colour)

    def fill(self, at: tuple[float, float], colour: str | None = None) -> None:
        """Flood from a pixel, over all that is like it and joined to it side by side. Any line stops a flood."""
        (start,), width, height = nearest([at]), self.width, self.height
        waiting = [start] if 0 <= start[0] < width and 0 <= start[1] < height else []
        found, wanted = set(waiting), waiting and self._pixel(*start)
        while waiting:
            x, y = waiting.pop()
            for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if (
                    near not in found
                    and 0 <= near[0] < width
                    and 0 <= near[1] < height
                    and self._pixel(*near) == wanted
                ):
                    found.add(near)
                    waiting.append(near)
        self._paint(found, colour)

    def shape(self, origin: tuple[int, int] = (0, 0)) -> Shape:
        """The cells that have been drawn on, for an entity. `origin` is the cell that the entity's place stands for."""
        left, top = check_point("the origin", origin)
        if not any(self._dots):
            raise AgeError("nothing is drawn on the canvas, and a shape needs at least one cell")
        return bitmap((x - left, y - top, *shown) for y in range(self._rows) for x, shown in self._row(y))

    def draw(self, screen: Screen, at: tuple[int, int] = (0, 0)) -> None:
        """Show it on a screen, with its top left `at` a cell. The paper under it shows between its pixels."""
        if not isinstance(screen, Screen):
            raise AgeError(f"a canvas is drawn on the screen that an on_draw callback is given, not on {screen!a:.60}")
        (left, top), (columns, rows) = check_point("where to draw", at), screen.size
        for y in range(max(0, top), min(top + self._rows, rows)):
            if cells := [(x + left, shown) for x, shown in self._row(y - top) if 0 <= x + left < columns]:
                text, colours = screen.read(y)
                characters = list(text)
                for x, (character, colour) in cells:
                    if (paper := split_colour(colours[x])[1]) and split_colour(colour)[1] is None:
                        colour = f"{colour or 'white'} on {paper}"
                    characters[x], colours[x] = character, colour
                screen.write(y, "".join(characters), colours)

    def _row(self, y: int) -> Iterator[tuple[int, tuple[str, str | None]]]:
        """The column, character and colour of each cell in a row that has been drawn on."""
        start, inks = y * self._columns, self._inks
        dots = self._dots[start : start + self._columns]
        drawn = compress(range(self._columns), dots)
        if self._is_braille:
            return ((x, (chr(_BRAILLE + dots[x]), inks[start + x])) for x in drawn)
        return ((x, glyph(inks[2 * (start + x)], inks[2 * (start + x) + 1])) for x in drawn)

    def _pixel(self, x: int, y: int) -> object:
        if self._is_braille:
            return bool(self._dots[y // 4 * self._columns + x // 2] & _DOTS[y % 4][x % 2])
        return self._inks[2 * (y // 2 * self._columns + x) + y % 2]

    def _paint_spans(self, spans: Iterable[Span], colour: str | None) -> None:
        width, height = self.width, self.height
        rows = ((y, range(max(0, left), min(right + 1, width))) for y, left, right in spans if 0 <= y < height)
        self._paint([(x, y) for y, columns in rows for x in columns], colour)

    def _paint(self, pixels: Iterable[Pixel], colour: str | None) -> None:
        check_ink(colour)
        dots, inks, columns = self._dots, self._inks, self._columns
        if self._is_braille:
            for x, y in pixels:
                cell = (y >> 2) * columns + (x >> 1)
                dots[cell] |= _DOTS[y & 3][x & 1]
                inks[cell] = colour
        else:
            for x, y in pixels:
                cell = (y >> 1) * columns + x
                dots[cell] = 1
                inks[2 * cell + (y & 1)] = colour
