"""Lay boxes and captions over a finished frame of any size.

A frame holds each cell twice: as it really is, and as its stand-in for a view that has only ASCII and named colours.
Every change here is made to both.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence
from itertools import product

from age_core.drawing.characters import fitted, in_ascii
from age_core.drawing.colours import named
from age_core.drawing.frame import ColourRow, Frame, rich_frame
from age_core.drawing.screen import Text
from age_core.limits import PLAY_HEIGHT, PLAY_WIDTH, STATUS_LINES, Point

# Boxes are laid out for the standard screen. One that is too large for a smaller screen widens it for the time.
MOST_COLUMNS = PLAY_WIDTH - 6
MOST_ROWS = PLAY_HEIGHT - 2


def with_box(frame: Frame, title: str, colour: str, body: Sequence[str | Text], *, low: bool = False) -> Frame:
    """A copy of a frame with a titled box, like the engine's own, in the middle of its play area or `low` down.

    Each line is centred, and cut at 72 columns. A small screen grows to hold the box. A box that is too tall for the
    standard screen too loses its empty lines, and then its last ones.
    """
    if len(body) > (room := max(_size(frame)[1], PLAY_HEIGHT)):
        body = [line for line in body if line][: room + STATUS_LINES]
    box = _box(title, colour, body)
    frame = _at_least(frame, len(box[0]), min(len(box), PLAY_HEIGHT))
    left, top = _middle(frame, box)
    return _written(frame, (left, max(0, _size(frame)[1] + 1 - len(box) if low else top)), box)


def with_text(frame: Frame, x: int, y: int, text: str | Text) -> Frame:
    """A copy of a frame with one line written over it. (0, 0) is the border's corner; what falls outside is cut off."""
    return _written(frame, (x, y), [_part(text, max(0, -x), len(frame.lines[0]) - x)])


def boxed(frame: Frame, title: str, colour: str, body: Sequence[str]) -> Frame:
    """`with_box`, with an empty line above and below the body if there is room."""
    return with_box(frame, title, colour, ["", *body, ""] if len(body) <= MOST_ROWS - 2 else body)


def boxed_aside(frame: Frame, title: str, colour: str, body: Sequence[str]) -> Frame:
    """`frame` with a small box where it hides least, so that the player can see what they are going back to."""
    box = _box(title, colour, body)
    frame = _at_least(frame, len(box[0]), len(box))
    width, (middle_x, middle_y), (columns, rows) = len(box[0]), _middle(frame, box), _size(frame)

    def cost(corner: Point) -> tuple[int, int]:
        x, y = corner
        hidden = sum(width - line.count(" ", x, x + width) for line in frame.lines[y : y + len(box)])
        return hidden, abs(x - middle_x) + 2 * abs(y - middle_y)

    corners = product(range(1, columns + 2 - width), range(1, rows + 2 - len(box)))
    return _written(frame, min(corners, key=cost), box)


def with_top_edge(frame: Frame, text: str) -> Frame:
    """`frame` with some words set into the top of its border."""
    words = fitted(text)[:MOST_COLUMNS]
    frame = _at_least(frame, len(words) + 4, 1, centred=False)
    return with_text(frame, 0, 0, f"+- {words} ".ljust(len(frame.lines[0]) - 1, "-") + "+")


def with_notice(frame: Frame, text: str) -> Frame:
    """`frame` with a line from the engine: on the last status line if the game leaves that free."""
    if not text:
        return frame
    if frame.lines[-1].strip():
        return with_top_edge(frame, text)
    words = fitted(text)[: PLAY_WIDTH + 2]
    frame = _at_least(frame, len(words) - 2, 1, centred=False)
    return with_text(frame, 0, len(frame.lines) - 1, words)


def blanked(frame: Frame) -> Frame:
    """`frame` with nothing in its play area."""
    columns, rows = _size(frame)
    return _written(frame, (1, 1), [Text(" " * columns)] * rows)


def _size(frame: Frame) -> Point:
    return len(frame.lines[0]) - 2, len(frame.lines) - 2 - STATUS_LINES


def _part(text: str | Text, start: int, stop: int) -> Text:
    """Some columns of a line, with `?` for whatever a cell cannot hold."""
    parts = []
    for words, ink in Text(text).spans:
        words = fitted(unicodedata.normalize("NFC", words))
        parts.append(Text(words[max(0, start) : max(0, stop)], colour=ink))
        start, stop = start - len(words), stop - len(words)
    return Text(*parts)


def _box(title: str, colour: str, body: Sequence[str | Text]) -> list[Text]:
    title, lines = f" {_part(title, 0, MOST_COLUMNS - 2)} ", [_part(line, 0, MOST_COLUMNS) for line in body]
    width, side = max([len(title), *map(len, lines)]) + 4, Text("|", colour=colour)
    rows = [Text(side, " " * ((gap := width - len(line)) // 2), line, " " * (gap - gap // 2), side) for line in lines]
    return [Text(f"+{title:-^{width}}+", colour=colour), *rows, Text(f"+{'':-^{width}}+", colour=colour)]


def _middle(frame: Frame, box: Sequence[Text]) -> Point:
    columns, rows = _size(frame)
    return (columns + 2 - len(box[0])) // 2, 1 + (rows - len(box)) // 2


def _written(frame: Frame, corner: Point, rows: Sequence[Text]) -> Frame:
    def edit(lines: list[str], colours: list[ColourRow], is_rich: bool) -> None:
        for y, row in enumerate(rows, corner[1]):
            if 0 <= y < len(lines):
                left, right = max(0, corner[0]), max(0, corner[0]) + len(row)
                inks = (ink if is_rich else named(ink) for words, ink in row.spans for _ in words)
                lines[y] = lines[y][:left] + (str(row) if is_rich else in_ascii(str(row))) + lines[y][right:]
                colours[y] = (*colours[y][:left], *inks, *colours[y][right:])

    return _edited(frame, edit)


def _at_least(frame: Frame, columns: int, rows: int, *, centred: bool = True) -> Frame:
    """`frame`, with blank cells round its play area if that is smaller. In play it must stay where clicks expect it."""
    has_columns, has_rows = _size(frame)
    across, down = max(0, columns - has_columns), max(0, rows - has_rows)
    if not (across or down):
        return frame
    left = across // 2 * centred
    right, width = across - left, has_columns + across

    def edit(lines: list[str], colours: list[ColourRow], _is_rich: bool) -> None:
        for y, (line, inks) in enumerate(zip(lines, colours, strict=True)):
            if 1 <= y <= has_rows:
                lines[y] = f"|{'':{left}}{line[1:-1]}{'':{right}}|"
                colours[y] = (*[None] * left, *inks, *[None] * right)
            else:
                lines[y] = line.ljust(width + 2) if y > has_rows + 1 else line[:-1].ljust(width + 1, "-") + "+"
                colours[y] = (*inks, *[None] * across)
        for y, count in ((has_rows + 1, down - down // 2), (1, down // 2)):
            lines[y:y], colours[y:y] = [f"|{'':{width}}|"] * count, [(None,) * (width + 2)] * count

    return _edited(frame, edit)


def _edited(frame: Frame, edit: Callable[[list[str], list[ColourRow], bool], None]) -> Frame:
    """Call `edit(lines, colours, is_rich)` on the stand-ins, and then on the real cells."""
    lines, colours = list(frame.lines), list(frame.colours)
    rich_lines, rich_colours = list(frame.rich_lines), list(frame.rich_colours)
    edit(lines, colours, False)
    edit(rich_lines, rich_colours, True)
    return rich_frame(tuple(lines), tuple(colours), frame.said, tuple(rich_lines), tuple(rich_colours))
