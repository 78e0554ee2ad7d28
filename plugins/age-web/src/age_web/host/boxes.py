"""Lay a box of words over a frame. The words may be anyone's, so only what a cell can hold gets in."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

from age_core import Frame

_MOST_COLUMNS = 76


def blank(like: Frame | None = None) -> Frame:
    width, height = (80, 25) if like is None else (len(like.lines[0]), len(like.lines))
    edge, side = f"+{'-' * (width - 2)}+", f"|{' ' * (width - 2)}|"
    return Frame((edge, *[side] * (height - 5), edge, *[" " * width] * 3), ((None,) * width,) * height)


def boxed(frame: Frame, title: str, colour: str, body: Sequence[str], *, low: bool = False) -> Frame:
    """In the middle, or `low` down. A screen that is too small for it gives way to a blank one."""
    title, *lines = (unicodedata.normalize("NFC", each)[: _MOST_COLUMNS - 4] for each in (f" {title} ", *body))
    inner = max(map(len, [title, *lines])) + 2
    box = [f"+{title.center(inner, '-')}+", *(f"|{line.center(inner)}|" for line in lines), f"+{'-' * inner}+"]
    if inner + 2 > len(frame.lines[0]) or len(box) > len(frame.lines):
        frame = blank()
    left, room = (len(frame.lines[0]) - inner - 2) // 2, len(frame.lines) - len(box)
    top = max(0, room - 1 if low else (room - 3) // 2)
    rows, colours = list(frame.rich_lines), list(frame.rich_colours)
    for y, line in enumerate(box, top):
        inks = (colour,) * len(line) if y in (top, top + len(box) - 1) else (colour, *["bright_white"] * inner, colour)
        rows[y] = rows[y][:left] + line + rows[y][left + len(line) :]
        colours[y] = (*colours[y][:left], *inks, *colours[y][left + len(line) :])
    return Frame.from_rich(rows, colours)
