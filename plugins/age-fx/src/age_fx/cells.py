"""Change the screen's cells by their places on the board, wherever the camera is."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from age_core import Screen
from age_fx.arguments import Area
from age_fx.colours import on_paper_of


def scatter(screen: Screen, cells: Iterable[tuple[int, int, str, str]]) -> None:
    """Draw each `(x, y, character, colour)` on the paper that is there. A row is written once, however many it has."""
    (left, top), (width, height) = screen.camera, screen.size
    rows = defaultdict(list)
    for x, y, character, colour in cells:
        if 0 <= x - left < width and 0 <= y - top < height:
            rows[y - top].append((x - left, character, colour))
    for y, changes in rows.items():
        line, colours = screen.read(y)
        characters = list(line)
        for x, character, colour in changes:
            characters[x], colours[x] = character, on_paper_of(colours[x], colour, characters[x] == "█")
        screen.write(y, "".join(characters), colours)


def in_view(screen: Screen, area: Area | None) -> tuple[slice, range]:
    """The screen's columns and rows that show an area of the board. With no area, it is all of them."""
    (left, top), (columns, rows) = screen.camera, screen.size
    x, y, width, height = area or (left, top, columns, rows)
    first, end = max(0, x - left), min(columns, x - left + width)
    return slice(first, end), range(max(0, y - top), min(rows, y - top + height)) if first < end else range(0)
