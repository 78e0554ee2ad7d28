"""Fit a frame to the window."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from age_core import Frame

Size = tuple[int, int]


class Picture(NamedTuple):
    """Rows of equal length, and where their top left corner goes."""

    left: int
    top: int
    lines: Sequence[str]
    colours: Sequence[Sequence[str | None]]


def is_too_small(size: Size, frame: Frame | None) -> bool:
    if frame is None:
        return False
    columns, rows = _least_size(frame)
    return size[0] < columns or size[1] < rows


def _least_size(frame: Frame) -> Size:
    return len(frame.lines[0]), len(frame.lines) - 1


def lay_out(frame: Frame, size: Size, *, unicode: bool = False, shades: bool = False) -> Picture:
    """With the real characters if `unicode`, and `#rrggbb` colours if `shades`; or else with their stand-ins."""
    columns, rows = size
    lines = frame.rich_lines if unicode else frame.lines
    colours = frame.rich_colours if shades else frame.colours
    if columns < len(lines[0]) or rows < len(lines):
        if is_too_small(size, frame):
            return _request_for_room(size, _least_size(frame))
        # Most terminals open with 24 rows, so the first status line shares the frame's bottom edge.
        bottom = len(lines) - len(frame.status) - 1
        edge, inks = _edge_with(lines[bottom], lines[bottom + 1], colours[bottom + 1])
        lines = (*lines[:bottom], edge, *lines[bottom + 2 :])
        colours = (*colours[:bottom], inks, *colours[bottom + 2 :])
    return Picture((columns - len(lines[0])) // 2, (rows - len(lines)) // 2, lines, colours)


def cell_of_frame(at: tuple[int, int], frame: Frame, size: Size) -> tuple[int, int] | None:
    """The column and row of the frame that is shown at a place in the window, or None if none is."""
    picture = lay_out(frame, size)
    column, row = at[0] - picture.left, at[1] - picture.top
    if is_too_small(size, frame) or not (0 <= column < len(picture.lines[0]) and 0 <= row < len(picture.lines)):
        return None
    if len(picture.lines) < len(frame.lines) and row >= len(frame.lines) - len(frame.status):
        row += 1  # below the edge that the first status line shares
    return column, row


def _edge_with(edge: str, status: str, inks: tuple[str | None, ...]) -> tuple[str, tuple[str | None, ...]]:
    length = len(status.rstrip())
    if any(inks[length:]):  # spaces on paper, as in a bar, are part of the line
        length = max(x for x, ink in enumerate(inks) if ink) + 1
    if not length:
        return edge, inks
    start = next(x for x in range(length) if status[x] != " " or inks[x] or x == length - 1)
    if start > len("+- ") and length < len(edge) - 1:  # a line that is set in, as a centred one is, stays in its place
        return f"{edge[: start - 1]} {status[start:length]} {edge[length + 1 :]}", inks
    for before, after in (("+- ", " "), ("+", "")):
        if len(text := before + status[:length] + after) < len(edge):
            return text + edge[len(text) :], (None,) * len(before) + inks[: -len(before)]
    return status, inks


def _request_for_room(size: Size, needed: Size) -> Picture:
    columns, rows = size
    sentences = [f"Needs {needed[0]}x{needed[1]} or more.", f"This window is too small: {columns}x{rows}."]
    sentences.append("Paused. Enlarge it, or q quits.")
    lines = [line.center(columns) for each in sentences for line in textwrap.wrap(each, columns)][:rows]
    return Picture(0, (rows - len(lines)) // 2, lines, [(None,) * columns] * len(lines))
