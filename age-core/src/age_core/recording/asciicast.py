"""Frames as asciicast v2, which asciinema's player shows."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from itertools import groupby

from age_core.model.colours import COLOURS, split_colour
from age_core.model.frame import Frame, harmless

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
    for y, (line, colours) in enumerate(zip(frame.lines, frame.colours, strict=True)):
        columns = range(len(line))
        if shown is not None:
            if line == shown.lines[y] and colours == shown.colours[y]:
                continue
            changed = [x for x in columns if line[x] != shown.lines[y][x] or colours[x] != shown.colours[y][x]]
            columns = range(changed[0], changed[-1] + 1)
        yield f"\x1b[{y + 1};{columns[0] + 1}H"
        for colour, run in groupby(columns, colours.__getitem__):
            inks = zip((38, 48), split_colour(colour), strict=True)
            yield "\x1b[0" + "".join(f";{layer};5;{_CODES[name]}" for layer, name in inks if name) + "m"
            yield "".join(line[x] for x in run)
