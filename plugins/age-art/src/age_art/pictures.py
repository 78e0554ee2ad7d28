"""Pictures typed as text, and pictures cut into frames or read as levels."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping

from age_art.colours import check_ink
from age_art.halves import CLEAR, Cell, cells_of
from age_art.limits import MAX_SIDE
from age_core import AgeError, Shape, bitmap, char, check_whole, split_colour


def pixels(text: str, palette: Mapping[str, str | None]) -> Shape:
    """A picture with a character for each pixel, two rows to a cell. The `palette` gives each character's colour.

    Spaces and dots are clear, unless the palette has them. Text that begins with a line break loses it, and its indent.
    """
    if not (isinstance(text, str) and isinstance(palette, Mapping) and all(isinstance(key, str) for key in palette)):
        raise AgeError('a picture of pixels is text and a palette, such as pixels("r.r", {"r": "red"})')
    inks = {" ": CLEAR, ".": CLEAR} | {mark: check_ink(ink) for marks, ink in palette.items() for mark in marks}
    text = text.replace("\r\n", "\n").expandtabs()
    rows = (textwrap.dedent(text[1:]) if text.startswith("\n") else text).split("\n")
    for y, row in enumerate(rows, 1):
        for x, mark in enumerate(row, 1):
            if mark not in inks:
                raise AgeError(f"line {y}, column {x} of the picture has {mark!a}, which is not in the palette")
    return bitmap(cells_of([[inks[mark] for mark in row] for row in rows]))


def frames(sheet: Shape, width: int, height: int) -> list[Shape]:
    """Cut a sheet into frames of `width` by `height` cells, in reading order. Wholly clear ones are left out."""
    check_whole("a frame's width", width, 1, MAX_SIDE)
    check_whole("a frame's height", height, 1, MAX_SIDE)
    cut: dict[tuple[int, int], list[Cell]] = {}
    for x, y, character, colour in _checked_cells(sheet):
        cut.setdefault((y // height, x // width), []).append((x % width, y % height, character, colour))
    return [bitmap(cut[place]) for place in sorted(cut)]


def level(picture: Shape, marks: Mapping[str, str] | None = None) -> list[str]:
    """A picture's rows of characters, for `board.add_level`. A clear cell is a space.

    `marks` maps colours to characters, for a level that is told by its colours. A cell is looked up by its ink, if it
    shows any, and then by its paper.
    """
    if not isinstance(marks, Mapping | None):
        raise AgeError(f'marks map colours to characters, as in {{"#0000ff": "~"}}, and cannot be {marks!a:.60}')
    for colour, mark in (marks or {}).items():
        char(mark, colour=check_ink(colour))
    by_colour: dict[str | None, str] = {colour and colour.lower(): mark for colour, mark in (marks or {}).items()}
    cells = _checked_cells(picture)
    xs, ys, _, _ = zip(*cells, strict=True)
    if min(*xs, *ys) < 0:
        raise AgeError("a level cannot have cells to the left of its origin, or above it")
    width = max(xs) + 1
    rows = [[" "] * width for _ in range(max(ys) + 1)]
    for x, y, character, shown in cells:
        ink, paper = split_colour(shown and shown.lower())
        rows[y][x] = (character != " " and by_colour.get(ink)) or by_colour.get(paper) or character
    return ["".join(row) for row in rows]


def _checked_cells(shape: Shape) -> tuple[Cell, ...]:
    if not isinstance(shape, Shape):
        raise AgeError(f"{shape!a:.60} is not a shape: to get one from a file, use load()")
    return shape.cells
