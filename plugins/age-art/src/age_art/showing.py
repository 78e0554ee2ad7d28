"""Print a picture. It goes into the scrollback, and not through a view, so it may be of any height."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from age_art.loading import ANSI, format_of, load
from age_art.pen import PALETTE
from age_core import AgeError, Frame, Shape, UsageError, split_colour

_ON_BLACK = f"{PALETTE[7]} on {PALETTE[0]}"
_MISREAD_UTF_8 = re.compile("(Γ[öòûá-ú].){3}")  # This is how blocks, box lines and braille look in code page 437.
_CUBE = (0, 95, 135, 175, 215, 255)
_WITH_TRUE_COLOUR = re.compile("-direct$|^(xterm-kitty|xterm-ghostty|alacritty|foot|wezterm|contour)")


def show(arguments: argparse.Namespace) -> None:
    options = {name: getattr(arguments, name) for name in ("layer", "clear", "encoding", "width", "ice")}
    try:
        picture = load(arguments.file, **options)
    except AgeError as error:
        raise UsageError(str(error)) from None
    width = 1 + max(x for x, _, _, _ in picture.cells)
    room = (sys.stdout.isatty() and os.get_terminal_size(sys.stdout.fileno()).columns) or width
    is_ansi = format_of(arguments.file) == ANSI
    frame = _frame(picture, min(width, room), _ON_BLACK if is_ansi and not arguments.clear else None)
    for line in _lines(frame):
        print(line)
    if width > room:
        print(f"It is {width} columns wide, and only {room} fit this terminal.", file=sys.stderr)
    if is_ansi and not arguments.encoding and any(map(_MISREAD_UTF_8.search, frame.rich_lines)):
        print("It looks like UTF-8. If it is, add --encoding utf-8.", file=sys.stderr)


def _frame(picture: Shape, width: int, ground: str | None) -> Frame:
    rows = range(1 + max(y for _, y, _, _ in picture.cells))
    characters, colours = [[" "] * width for _ in rows], [[ground] * width for _ in rows]
    for x, y, character, colour in picture.cells:
        if x < width:
            characters[y][x], colours[y][x] = character, colour
    return Frame.from_rich(["".join(row) for row in characters], colours)


def _lines(frame: Frame) -> Iterator[str]:
    lines = frame.rich_lines if (sys.stdout.encoding or "").lower().startswith("utf") else frame.lines
    depth = _colours_of_terminal()
    for line, colours in zip(lines, frame.rich_colours, strict=True):
        if depth:
            runs = groupby(zip(line, colours, strict=True), key=lambda cell: cell[1])
            yield "".join(_pen(colour, depth) + "".join(cell[0] for cell in run) for colour, run in runs) + "\x1b[m"
        else:
            yield line.rstrip()


def _colours_of_terminal() -> int:
    name = os.environ.get("TERM", "")
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or name == "dumb":
        return 0
    claims_all = os.environ.get("COLORTERM") in ("truecolor", "24bit") or "WT_SESSION" in os.environ
    return 2**24 if claims_all or _WITH_TRUE_COLOUR.search(name) else 256 if "256" in name else 16


def _pen(colour: str | None, depth: int) -> str:
    parts = zip(split_colour(colour), (30, 40), strict=True)
    return "\x1b[0" + "".join(f";{_code(part, base, depth)}" for part, base in parts if part) + "m"


@cache
def _code(colour: str, base: int, depth: int) -> str:
    """The numbers that choose a `#rrggbb`, or the nearest that there is. `base` is 30 for ink, and 40 for paper."""
    red, green, blue = levels = bytes.fromhex(colour[1:])
    if depth > 256:
        return f"{base + 8};2;{red};{green};{blue}"
    steps = [min(range(6), key=lambda step: abs(_CUBE[step] - level)) for level in levels]
    in_cube, grey = 16 + 36 * steps[0] + 6 * steps[1] + steps[2], 232 + min(23, max(0, (sum(levels) // 3 - 3) // 10))

    def distance(index: int) -> int:
        return sum((ours - its) ** 2 for ours, its in zip(levels, bytes.fromhex(PALETTE[index][1:]), strict=True))

    index = min((in_cube, grey) if depth == 256 else range(16), key=distance)
    return f"{base + 8};5;{index}" if depth == 256 else str(base + index % 8 + 60 * (index // 8))
