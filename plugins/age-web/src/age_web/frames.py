"""Frames as messages for a page, with only the cells that have changed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from age_core import Frame

Message = dict[str, Any]
Run = tuple[int, int, str, "str | None"]
"""A row, a column, some characters and their colour."""
KnownRows = dict[int, tuple[object, list[Run]]]

_GAP_WORTH_A_RUN = 8  # a run costs about this many bytes beyond its characters


def frame_message(frame: Frame, before: Frame | None, known: KnownRows | None = None) -> Message | None:
    """What turns `before` into `frame`, or None if they look alike. With a `size`, it starts from a blank screen.

    It also has what the game has `said` since, for a screen reader.
    Players whose screens differ still have most rows in common, so a host keeps the last change of each row `known`.
    """
    lines, colours = frame.rich_lines, frame.rich_colours
    width, height = len(lines[0]), len(lines)
    message: Message = {"type": "frame"}
    old_lines: Sequence[str] = [" " * width] * height
    old_colours: Sequence[Sequence[str | None]] = [(None,) * width] * height
    if before is not None and (len(before.lines[0]), len(before.lines)) == (width, height):
        old_lines, old_colours = before.rich_lines, before.rich_colours
    else:
        message["size"] = [width, height]
    message["runs"], known = [], {} if known is None else known
    for y, change in enumerate(zip(lines, colours, old_lines, old_colours, strict=True)):
        if change[:2] != change[2:]:
            if y not in known or known[y][0] != change:
                known[y] = change, [*_runs(y, *change)]
            message["runs"] += known[y][1]
    if frame.said and (before is None or frame.said != before.said):
        message["said"] = frame.said
    return message if message["runs"] or len(message) > 2 else None


def _runs(
    y: int, line: str, inks: Sequence[str | None], old_line: str, old_inks: Sequence[str | None]
) -> Iterator[Run]:
    start = end = -1
    for x in [x for x in range(len(line)) if line[x] != old_line[x] or inks[x] != old_inks[x]]:
        if start < 0 or x - end > _GAP_WORTH_A_RUN or any(each != inks[start] for each in inks[end : x + 1]):
            if start >= 0:
                yield y, start, line[start:end], inks[start]
            start = x
        end = x + 1
    if start >= 0:
        yield y, start, line[start:end], inks[start]
