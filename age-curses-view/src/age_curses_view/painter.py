"""Turn one picture into the next with as few bytes as is cheap to find."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress, count
from operator import ne, or_

from age_curses_view.layout import Picture
from age_curses_view.palette import PLAIN, Palette

_CLEAR = "\x1b[m\x1b[H\x1b[2J"
_LOST = -1


class Painter:
    """Remembers what the terminal shows, where its cursor is and which pen it holds.

    It needs a terminal that does not wrap, and on which a line feed goes straight down.
    """

    def __init__(self, palette: Palette) -> None:
        self._palette = palette
        self._shown: Picture | None = None
        self._pen = PLAIN
        self._x = self._y = _LOST

    def paint(self, picture: Picture) -> str:
        """What to write so that the terminal shows `picture`."""
        out: list[str] = []
        shown = self._shown
        if shown is None or _outline(shown) != _outline(picture):
            width, rows = len(picture.lines[0]), len(picture.lines)
            shown = picture._replace(lines=[" " * width] * rows, colours=[(None,) * width] * rows)
            out.append(_CLEAR)
            self._pen, self._x, self._y = PLAIN, 0, 0
        for y, (line, inks) in enumerate(zip(picture.lines, picture.colours, strict=True)):
            old_line, old_inks = shown.lines[y], shown.colours[y]
            if inks != old_inks:
                changed = map(or_, map(ne, line, old_line), map(ne, inks, old_inks))
            elif line != old_line:
                changed = map(ne, line, old_line)
            else:
                continue
            self._paint_row(out, picture.left, picture.top + y, line, inks, list(compress(count(), changed)))
        self._shown = picture
        return "".join(out)

    def _paint_row(
        self, out: list[str], left: int, y: int, line: str, inks: Sequence[str | None], columns: list[int]
    ) -> None:
        palette, pen = self._palette, self._pen
        cursor = columns[0]
        out.append(self._route(left + cursor, y))
        for x in columns:
            if x != cursor:
                # Writing a short stretch again is cheaper than jumping it, if this pen can write it.
                if x - cursor < 4 and all(
                    palette[inks[i]] is pen or (line[i] == " " and not (pen.fills or palette[inks[i]].fills))
                    for i in range(cursor, x)
                ):
                    out.append(line[cursor:x])
                else:
                    out.append(_across(x - cursor))
            wanted = palette[inks[x]]
            if wanted is not pen and (line[x] != " " or wanted.fills or pen.fills):
                pen = wanted
                out.append(pen.sequence)
            out.append(line[x])
            cursor = x + 1
        # Terminals disagree on where the cursor is after their last column.
        self._pen, self._x, self._y = pen, left + cursor if cursor < len(line) else _LOST, y

    def _route(self, x: int, y: int) -> str:
        jump = f"\x1b[{y + 1};{x + 1}H"
        if self._x == _LOST or y < self._y:
            return jump
        walk = "\n" * (y - self._y) + _across(x - self._x)
        return walk if len(walk) < len(jump) else jump


def _across(columns: int) -> str:
    if columns > 0:
        return "\x1b[C" if columns == 1 else f"\x1b[{columns}C"
    return "\b" * -columns if columns > -4 else f"\x1b[{-columns}D"


def _outline(picture: Picture) -> tuple[int, int, int, int]:
    return picture.left, picture.top, len(picture.lines), len(picture.lines[0])
