"""Fit a frame to the window."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from age_core import Frame

_WIDTH, _HEIGHT = 80, 25
_BOTTOM_EDGE = 21

Size = tuple[int, int]


class Picture(NamedTuple):
    """Rows of equal length, and where their top left corner goes."""

    left: int
    top: int
    lines: Sequence[str]
    colours: Sequence[Sequence[str | None]]


def is_too_small(size: Size) -> bool:
    return size[0] < _WIDTH or size[1] < _HEIGHT - 1


def lay_out(frame: Frame, size: Size) -> Picture:
    columns, rows = size
    if is_too_small(size):
        return _request_for_room(size)
    lines, colours = frame.lines, frame.colours
    if rows < _HEIGHT:
        # Most terminals open with 24 rows, so the first status line shares the frame's bottom edge.
        edge = _edge_with(lines[_BOTTOM_EDGE], lines[_BOTTOM_EDGE + 1].rstrip())
        lines = (*lines[:_BOTTOM_EDGE], edge, *lines[_BOTTOM_EDGE + 2 :])
        colours = colours[:_BOTTOM_EDGE] + colours[_BOTTOM_EDGE + 1 :]
    return Picture((columns - _WIDTH) // 2, (rows - len(lines)) // 2, lines, colours)


def _edge_with(edge: str, status: str) -> str:
    if not status:
        return edge
    for text in (f"+- {status} ", f"+{status}"):
        if len(text) < _WIDTH:
            return text + edge[len(text) :]
    return status.ljust(_WIDTH)


def _request_for_room(size: Size) -> Picture:
    columns, rows = size
    sentences = [f"Needs {_WIDTH}x{_HEIGHT - 1} or more.", f"This window is too small: {columns}x{rows}."]
    sentences.append("Paused. Enlarge it, or q quits.")
    lines = [line.center(columns) for each in sentences for line in textwrap.wrap(each, columns)][:rows]
    return Picture(0, (rows - len(lines)) // 2, lines, [(None,) * columns] * len(lines))
