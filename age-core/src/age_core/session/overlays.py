"""Lay the engine's own boxes and captions over a frame of any size."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product

from age_core.drawing.characters import fitted
from age_core.drawing.frame import ColourRow, Frame, printable, rich_frame
from age_core.limits import PLAY_HEIGHT, PLAY_WIDTH, STATUS_LINES, Point

# Boxes are laid out for the standard screen. One that is too large for a smaller screen widens it for the time.
MOST_COLUMNS = PLAY_WIDTH - 6
MOST_ROWS = PLAY_HEIGHT - 2


def boxed(frame: Frame, title: str, colour: str, body: Sequence[str]) -> Frame:
    """`frame` with a titled box in the middle of its play area."""
    box = _box(title, ["", *body, ""] if len(body) <= MOST_ROWS - 2 else body)
    frame = _at_least(frame, len(box[0]), len(box))
    return _laid_over(frame, box, colour, _middle(frame, box))


def boxed_aside(frame: Frame, title: str, colour: str, body: Sequence[str]) -> Frame:
    """`frame` with a small box where it hides least, so that the player can see what they are going back to."""
    box = _box(title, body)
    frame = _at_least(frame, len(box[0]), len(box))
    width, (middle_x, middle_y), (columns, rows) = len(box[0]), _middle(frame, box), _size(frame)

    def cost(corner: Point) -> tuple[int, int]:
        x, y = corner
        hidden = sum(width - line.count(" ", x, x + width) for line in frame.lines[y : y + len(box)])
        return hidden, abs(x - middle_x) + 2 * abs(y - middle_y)

    corners = product(range(1, columns + 2 - width), range(1, rows + 2 - len(box)))
    return _laid_over(frame, box, colour, min(corners, key=cost))


def with_top_edge(frame: Frame, text: str) -> Frame:
    """`frame` with some words set into the top of its border."""
    words = fitted(text)[:MOST_COLUMNS]
    frame = _at_least(frame, len(words) + 4, 1, centred=False)
    return _written(frame, [(0, 0, f"+- {words} ".ljust(len(frame.lines[0]) - 1, "-") + "+", frame.colours[0])])


def with_notice(frame: Frame, text: str) -> Frame:
    """`frame` with a line from the engine: on the last status line if the game leaves that free."""
    if not text:
        return frame
    if frame.lines[-1].strip():
        return with_top_edge(frame, text)
    words = fitted(text)[: PLAY_WIDTH + 2]
    frame = _at_least(frame, len(words) - 2, 1, centred=False)
    return _written(frame, [(0, len(frame.lines) - 1, words, (None,) * len(words))])


def blanked(frame: Frame) -> Frame:
    """`frame` with nothing in its play area."""
    columns, rows = _size(frame)
    return _written(frame, [(1, y, " " * columns, (None,) * columns) for y in range(1, rows + 1)])


def _size(frame: Frame) -> Point:
    return len(frame.lines[0]) - 2, len(frame.lines) - 2 - STATUS_LINES


def _box(title: str, body: Sequence[str]) -> list[str]:
    title = f" {fitted(title)[: MOST_COLUMNS - 2]} "
    body = [fitted(line)[:MOST_COLUMNS] for line in body]
    width = max(len(title), *map(len, body)) + 4
    return [f"+{title:-^{width}}+", *(f"|{line:^{width}}|" for line in body), f"+{'':-^{width}}+"]


def _middle(frame: Frame, box: Sequence[str]) -> Point:
    columns, rows = _size(frame)
    return (columns + 2 - len(box[0])) // 2, 1 + (rows - len(box)) // 2


def _laid_over(frame: Frame, box: Sequence[str], colour: str, corner: Point) -> Frame:
    edge, side = (colour,) * len(box[0]), (colour, *[None] * (len(box[0]) - 2), colour)
    left, top = corner
    return _written(frame, [(left, top + y, row, side if 0 < y < len(box) - 1 else edge) for y, row in enumerate(box)])


def _written(frame: Frame, stretches: Sequence[tuple[int, int, str, ColourRow]]) -> Frame:
    def edit(lines: list[str], colours: list[ColourRow], spelt: Callable[[str], str]) -> None:
        for x, y, text, inks in stretches:
            lines[y] = lines[y][:x] + spelt(text) + lines[y][x + len(text) :]
            colours[y] = (*colours[y][:x], *inks, *colours[y][x + len(text) :])

    return _edited(frame, edit)


def _at_least(frame: Frame, columns: int, rows: int, *, centred: bool = True) -> Frame:
    """`frame`, with blank cells round its play area if that is smaller. In play it must stay where clicks expect it."""
    has_columns, has_rows = _size(frame)
    across, down = max(0, columns - has_columns), max(0, rows - has_rows)
    if not (across or down):
        return frame
    left = across // 2 * centred
    right, width = across - left, has_columns + across

    def edit(lines: list[str], colours: list[ColourRow], _spelt: object) -> None:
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


def _edited(frame: Frame, edit: Callable[[list[str], list[ColourRow], Callable[[str], str]], None]) -> Frame:
    """Make one change to the real cells and to their stand-ins."""
    lines, colours = list(frame.lines), list(frame.colours)
    rich_lines, rich_colours = list(frame.rich_lines), list(frame.rich_colours)
    edit(lines, colours, printable)
    edit(rich_lines, rich_colours, str)
    return rich_frame(tuple(lines), tuple(colours), frame.said, tuple(rich_lines), tuple(rich_colours))
