"""What a host needs besides the core's boxes: wrapped and aligned lines, a blank screen, and its own status lines."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from itertools import chain, repeat

from age_core import Frame, Text, with_text
from age_web.host import qr

MOST_COLUMNS = 72
_STATUS_LINES = 3


def lines_of(text: str, colour: str | None = None, width: int = MOST_COLUMNS) -> list[Text]:
    return [Text(line, colour=colour) for line in textwrap.wrap(text, width, break_on_hyphens=False)]


def aligned(lines: Sequence[Text]) -> list[Text]:
    """A box centres its lines one by one. These are padded, so that they then share a left edge."""
    width = max(map(len, lines), default=0)
    return [Text(line, " " * (width - len(line))) for line in lines]


def blank(like: Frame | None = None) -> Frame:
    width, height = (80, 25) if like is None else (len(like.lines[0]), len(like.lines))
    edge, side = f"+{'-' * (width - 2)}+", f"|{' ' * (width - 2)}|"
    return Frame((edge, *[side] * (height - 5), edge, *[" " * width] * _STATUS_LINES), ((None,) * width,) * height)


def captioned(frame: Frame, text: str) -> Frame:
    """`frame` with some words set into the top of its border."""
    return with_text(frame, 2, 0, Text(f" {text} "[: len(frame.lines[0]) - 4], colour="bright_yellow"))


def headed(frame: Frame, text: Text) -> Frame:
    """`frame` with some words set into the top of its border, if they fit and nothing else is there."""
    has_room = len(text) + 6 <= len(frame.lines[0]) and not frame.lines[0].strip("+-")
    return with_text(frame, 2, 0, Text(" ", text, " ")) if has_room else frame


def beside_code(frame: Frame, code: Sequence[str], words: Sequence[Text], below: Sequence[Text]) -> Frame:
    """`frame` with a QR code at the left of its play area, `words` at the right, and status lines `below`."""
    rows = len(frame.lines) - _STATUS_LINES - 2
    for y, line in enumerate(code, 1 + (rows - len(code)) // 2):
        frame = with_text(frame, 2, y, Text(line, colour=qr.COLOUR))
    for y, text in enumerate(words[:rows], 1 + max(0, rows - len(words)) // 2):
        frame = with_text(frame, len(code[0]) + 4, y, text)
    return with_status(frame, range(_STATUS_LINES), below)


def with_status(frame: Frame, numbers: Sequence[int], lines: Sequence[Text]) -> Frame:
    """`frame` with `lines` centred in place of the status lines that have these `numbers`. Any left over are blank."""
    width, first = len(frame.lines[0]), len(frame.lines) - _STATUS_LINES
    shown = [number for number in numbers if number in range(_STATUS_LINES)]
    for number, line in zip(shown, chain(lines, repeat(Text())), strict=False):
        frame = with_text(frame, 0, first + number, Text(" " * ((width - len(line)) // 2), line, " " * width))
    return frame
