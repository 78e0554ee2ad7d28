"""Lay words over a frame. The words may be anyone's, so only what a cell can hold gets in."""

from __future__ import annotations

import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain, repeat

from age_core import Frame

Span = tuple[str, "str | None"]
"""Some words, and their colour."""
Line = tuple[Span, ...]

MOST_COLUMNS = 72
_STATUS_LINES = 3


def lines_of(text: str, colour: str | None = None) -> list[Line]:
    return [((each, colour),) for each in textwrap.wrap(text, MOST_COLUMNS, break_on_hyphens=False)]


def width_of(line: Line) -> int:
    return sum(len(text) for text, _ in line)


def aligned(lines: Sequence[Line]) -> list[Line]:
    """Lines are centred one by one. These then share a left edge."""
    width = max(map(width_of, lines), default=0)
    return [(*line, (" " * (width - width_of(line)), None)) for line in lines]


def blank(like: Frame | None = None) -> Frame:
    width, height = (80, 25) if like is None else (len(like.lines[0]), len(like.lines))
    edge, side = f"+{'-' * (width - 2)}+", f"|{' ' * (width - 2)}|"
    return Frame((edge, *[side] * (height - 5), edge, *[" " * width] * _STATUS_LINES), ((None,) * width,) * height)


def boxed(frame: Frame, title: str, colour: str, body: Sequence[Line], *, low: bool = False) -> Frame:
    """In the middle, or `low` down. A screen that is too small for it gives way to a blank one."""
    title = f" {title[: MOST_COLUMNS - 2]} "
    inner = min(max(len(title), *map(width_of, body)), MOST_COLUMNS) + 4
    if inner + 2 > len(frame.lines[0]) or len(body) + 2 > len(frame.lines):
        frame = blank()
    if len(body) + 2 > len(frame.lines) - _STATUS_LINES:
        body = [each for each in body if each][: len(frame.lines) - 2]
    box: list[Line] = [
        ((f"+{title.center(inner, '-')}+", colour),),
        *((("|", colour), *_centred(line, inner), ("|", colour)) for line in body),
        ((f"+{'-' * inner}+", colour),),
    ]
    left, room = (len(frame.lines[0]) - inner - 2) // 2, len(frame.lines) - _STATUS_LINES - len(box)
    top = max(0, room - 1 if low else room // 2)
    return _written(frame, ((left, y, line) for y, line in enumerate(box, top)))


def captioned(frame: Frame, text: str) -> Frame:
    """With some words set into the top of its border."""
    return _written(frame, [(2, 0, ((f" {text} "[: len(frame.lines[0]) - 4], "bright_yellow"),))])


def with_status(frame: Frame, numbers: Sequence[int], lines: Sequence[Line]) -> Frame:
    """With `lines` in place of the status lines that have these `numbers`. Any that are left over are blank."""
    width, first = len(frame.lines[0]), len(frame.lines) - _STATUS_LINES
    pairs = zip([each for each in numbers if each in range(_STATUS_LINES)], chain(lines, repeat(())), strict=False)
    return _written(frame, [(0, first + number, _centred(line, width)) for number, line in pairs])


def _centred(line: Line, width: int) -> Line:
    """Exactly that wide."""
    spans, room = [], width
    for text, colour in ((" " * ((width - width_of(line)) // 2), None), *line, (" " * width, None)):
        spans.append((kept := unicodedata.normalize("NFC", text)[:room], colour))
        room -= len(kept)
    return tuple(spans)


def _written(frame: Frame, stretches: Iterable[tuple[int, int, Line]]) -> Frame:
    rows, colours = list(frame.rich_lines), list(frame.rich_colours)
    for x, y, line in stretches:
        text = "".join(words for words, _ in line)
        inks = [colour for words, colour in line for _ in words]
        rows[y] = rows[y][:x] + text + rows[y][x + len(text) :]
        colours[y] = (*colours[y][:x], *inks, *colours[y][x + len(text) :])
    return Frame.from_rich(rows, colours)
