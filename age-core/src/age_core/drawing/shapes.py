"""Shapes: which cells an entity covers, and what each shows."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from age_core.constants import constant
from age_core.drawing.characters import misfit
from age_core.drawing.colours import check_colour
from age_core.errors import AgeError, brief
from age_core.limits import MAX_SIDE, Point, check_whole

# A cell's key is `y * ROW + x`. A row is wider than anything can travel in the longest run, so keys never clash.
# Its low bits are irregular, so neighbouring rows do not crowd the same slots of a dict.
ROW = 100_000_000_000 + 40_503


def cell_key(x: int, y: int) -> int:
    return y * ROW + x


Cell = tuple[int, int, str, "str | None"]
Glyph = tuple[str, "str | None"]


class Edges(dict[int, tuple[tuple[int, ...], tuple[int, ...]]]):
    """For each step, the cells that a shape enters and those that it leaves, found on first use.

    A step touches only these, so a large shape costs its outline and not its area.
    """

    def __init__(self, glyphs: Mapping[int, Glyph]) -> None:
        self._glyphs = glyphs
        self.footprint: frozenset[Point] | None = None  # It is here so that shapes with the same cells share it.

    def __missing__(self, step: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        covered = self._glyphs
        entered = tuple(offset + step for offset in covered if offset + step not in covered)
        left = tuple(offset for offset in covered if offset - step not in covered)
        self[step] = entered, left
        return entered, left


@constant
class Shape:
    """An immutable picture, made by `char`, `rect`, `bitmap`, `art` or `label`."""

    __slots__ = ("_box", "_cells", "_changes", "_edges", "_glyphs", "_is_dot", "_is_rich")

    def __init__(self, _cells: Iterable[Cell]) -> None:
        cells = tuple(_cells)
        if not cells:
            raise AgeError("a shape cannot be empty: it needs at least one cell")
        xs, ys, characters, colours = zip(*cells, strict=True)
        is_rich = not "".join(characters).isascii() or any("#" in ink for ink in set(colours) if ink)
        glyphs = {y * ROW + x: (c, colour) for x, y, c, colour in cells}
        self._fill(glyphs, (min(xs), min(ys), max(xs), max(ys)), is_rich)
        self._cells: tuple[Cell, ...] | None = cells

    def _fill(self, glyphs: dict[int, Glyph], box: tuple[int, int, int, int], is_rich: bool) -> None:
        self._glyphs, self._box, self._is_rich, self._cells = glyphs, box, is_rich, None
        if max(self.width, self.height) > MAX_SIDE:
            raise AgeError(f"a shape can be {MAX_SIDE:,} by {MAX_SIDE:,} at most, not {self.width} by {self.height}")
        self._changes: dict[int, tuple[int, ...]] = {}
        self._edges = Edges(self._glyphs)
        self._is_dot = self._box == (0, 0, 0, 0)  # the commonest shape, whose edges need no looking up

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Each cell as `(x, y, character, colour)`, measured from the entity's position."""
        if self._cells is None:
            left = self._box[0]
            places = (divmod(offset - left, ROW) for offset in self._glyphs)
            self._cells = tuple(
                (x + left, y, *glyph) for (y, x), glyph in zip(places, self._glyphs.values(), strict=True)
            )
        return self._cells

    @property
    def width(self) -> int:
        """Columns from the leftmost cell to the rightmost."""
        return self._box[2] - self._box[0] + 1

    @property
    def height(self) -> int:
        """Rows from the top cell to the bottom one."""
        return self._box[3] - self._box[1] + 1

    def coloured(self, colour: str | None) -> Shape:
        """The same picture, all in one colour."""
        check_colour(colour)
        return Shape((x, y, c, colour) for x, y, c, _ in self.cells)

    def overlaid(self, *others: Shape) -> Shape:
        """This picture with others drawn over it, in order. It is far quicker than making a large one afresh."""
        shapes = [self, *map(check_shape, others)]
        glyphs = self._glyphs.copy()
        for other in others:
            glyphs.update(other._glyphs)
        lefts, tops, rights, bottoms = zip(*[shape._box for shape in shapes], strict=True)
        whole = Shape.__new__(Shape)
        whole._fill(glyphs, (min(lefts), min(tops), max(rights), max(bottoms)), any(shape._is_rich for shape in shapes))
        if len(glyphs) == len(self._glyphs):
            whole._edges = self._edges
        return whole

    def _find_footprint(self) -> frozenset[Point]:
        footprint = self._edges.footprint = _footprint_of(tuple(self._glyphs), self._box[0])
        return footprint

    def _changed_by(self, step: int) -> tuple[int, ...]:
        """The offsets of the cells that look different once the shape has taken a step."""
        if step not in self._changes:
            glyphs = self._glyphs
            covered = {*glyphs, *(offset + step for offset in glyphs)}
            self._changes[step] = tuple(cell for cell in covered if glyphs.get(cell) != glyphs.get(cell - step))
        return self._changes[step]

    def __eq__(self, other: object) -> bool:
        return self._glyphs == other._glyphs if isinstance(other, Shape) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._box, len(self._glyphs)))

    def __repr__(self) -> str:
        return f"<Shape {self.width}x{self.height}>"


@lru_cache(maxsize=512)
def _footprint_of(offsets: tuple[int, ...], left: int) -> frozenset[Point]:
    """Turn offsets into points. The cache gives shapes with the same cells one object, which compares at once."""
    return frozenset([(x + left, y) for y, x in (divmod(offset - left, ROW) for offset in offsets)])


def char(c: str, *, colour: str | None = None) -> Shape:
    """One character."""
    return rect(1, 1, c, colour=colour)


def rect(width: int, height: int, c: str, *, colour: str | None = None) -> Shape:
    """A rectangle filled with one character."""
    columns = range(check_whole("a rectangle's width", width, 1, MAX_SIDE))
    rows = range(check_whole("a rectangle's height", height, 1, MAX_SIDE))
    check_character(c)
    check_colour(colour)
    return Shape((x, y, c, colour) for y in rows for x in columns)


def bitmap(cells: Iterable[tuple[int, int, str] | Cell], *, colour: str | None = None) -> Shape:
    """Any cells, each `(x, y, character)` or `(x, y, character, colour)`. The rest is transparent."""
    check_colour(colour)
    checked = (_checked_cell(cell, colour) for cell in cells)
    return Shape({cell[:2]: cell for cell in checked}.values())


def art(
    text: str,
    *,
    colour: str | None = None,
    colours: Mapping[str, str] | None = None,
    blank: str = " ",
    dedent: bool = True,
) -> Shape:
    """A bitmap drawn as text, in which `blank` is transparent.

    `colours` maps characters (one or several to a key) to colours; the others get `colour`. Text that begins with a
    line break loses it, and also the indentation that its lines share unless `dedent` is false. Tabs stop every eight
    columns.
    """
    check_colour(colour)
    inks = {c: check_colour(ink) for characters, ink in (colours or {}).items() for c in characters}
    rows = drawn_rows(text, dedent=dedent)
    for number, row in enumerate(rows, 1):
        if not (row.isascii() and row.isprintable()):
            for column, c in enumerate(row, 1):
                check_character(c, f" (line {number}, column {column})")
    return Shape((x, y, c, inks.get(c, colour)) for y, row in enumerate(rows) for x, c in enumerate(row) if c != blank)


def label(text: str, *, colour: str | None = None, dedent: bool = True) -> Shape:
    """Words on the board. Unlike `art`, its spaces hide what is under them."""
    return art(text, colour=colour, blank="", dedent=dedent)


def check_shape(shape: object) -> Shape:
    if not isinstance(shape, Shape):
        raise AgeError(f"{brief(shape)} is not a shape: make one with char(), rect(), bitmap(), art() or label()")
    return shape


def _checked_cell(cell: Any, colour: str | None) -> Cell:
    if not isinstance(cell, tuple | list) or len(cell) not in (3, 4):
        raise AgeError(f"a bitmap's cell must be (x, y, character), not {brief(cell)}")
    x = check_whole("a cell's x", cell[0], -MAX_SIDE, MAX_SIDE)
    y = check_whole("a cell's y", cell[1], -MAX_SIDE, MAX_SIDE)
    check_character(cell[2], f" (at {x}, {y})")
    return x, y, cell[2], check_colour(cell[3]) if len(cell) == 4 else colour


def check_character(c: object, where: str = "") -> None:
    if not (isinstance(c, str) and len(c) == 1):
        raise AgeError(f"a cell holds one character, not {brief(c)}{where}")
    if not " " <= c <= "~" and (fault := misfit(c)):
        raise AgeError(f"a cell holds a printable character one column wide, and {brief(c)}{where} is {fault}")


def drawn_rows(drawing: str, *, dedent: bool = True, keep_tabs: bool = False) -> list[str]:
    """The rows of a picture. One that opens with a line break loses that break and, with `dedent`, its indentation."""
    if not isinstance(drawing, str):
        raise AgeError(f"a drawing must be text, not {brief(drawing)}")
    drawing = drawing.removeprefix("\ufeff").replace("\r\n", "\n")
    if not keep_tabs:
        drawing = drawing.expandtabs(8)
    if drawing.startswith("\n"):
        body, _, last = drawing[1:].rpartition("\n")
        drawing = textwrap.dedent(drawing[1:]) if dedent else body if last.isspace() else drawing[1:]
    return drawing.rstrip("\n").split("\n")
