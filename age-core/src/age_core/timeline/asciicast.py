"""Frames as asciicast v2, which asciinema's player shows."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from age_core.drawing.colours import COLOURS, split_colour
from age_core.drawing.frame import Frame, harmless

_CODES = {**{name: code for code, name in enumerate(COLOURS)}, "orange": 208}  # the first sixteen are in ANSI's order


def as_cast(title: str, frames: Iterable[tuple[float, Frame]]) -> Iterator[bytes]:
    """The lines of the file, for frames that each come with their time in seconds."""
    shown = None
    seconds = 0.0
    for seconds, frame in frames:
        output = ""
        if shown is None:
            yield _line(
                {"version": 2, "width": len(frame.lines[0]), "height": len(frame.lines), "title": harmless(title)}
            )
            output = "\x1b[?25l\x1b[2J"
        if frame is not shown:
            output += "".join(_changes(shown, frame))
        if output:
            yield _line([round(seconds, 4), "o", output])
        shown = frame
    # This makes it last as long as the game did, and gives the cursor back on the row below the picture.
    yield _line([round(seconds, 4), "o", f"\x1b[m\x1b[{len(shown.lines) + 1 if shown else 1};1H\x1b[?25h"])


def _line(value: object) -> bytes:
    return json.dumps(value).encode() + b"\n"


def _changes(shown: Frame | None, frame: Frame) -> Iterator[str]:
    """For each row, the stretch from its first changed cell to its last."""
    for y, (line, colours) in enumerate(zip(frame.rich_lines, frame.rich_colours, strict=True)):
        columns = range(len(line))
        if shown is not None:
            if line == shown.rich_lines[y] and colours == shown.rich_colours[y]:
                continue
            changed = [
                x for x in columns if line[x] != shown.rich_lines[y][x] or colours[x] != shown.rich_colours[y][x]
            ]
            columns = range(changed[0], changed[-1] + 1)
        yield f"\x1b[{y + 1};{columns[0] + 1}H"
        yield in_colour(line[columns[0] : columns[-1] + 1], colours[columns[0] : columns[-1] + 1])


def in_colour(line: str, colours: Sequence[str | None]) -> str:
    """Some of a row, with the escape sequences for its colours."""
    runs = groupby(zip(line, colours, strict=True), key=lambda cell: cell[1])
    return "".join(_pen(colour) + "".join(character for character, _ in run) for colour, run in runs)


def _pen(colour: str | None) -> str:
    codes = (
        f";{layer};5;{_CODES[part]}" if part in _CODES else ";{};2;{};{};{}".format(layer, *bytes.fromhex(part[1:]))
        for layer, part in zip((38, 48), split_colour(colour), strict=True)
        if part
    )
    return f"\x1b[0{''.join(codes)}m"
