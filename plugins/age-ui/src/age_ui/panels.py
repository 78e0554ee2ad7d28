"""What stays on the screen while the game goes on."""

from __future__ import annotations

import math
from collections import deque

from age_core import AgeError, Board, Screen, Shape, Text, check_point, check_whole
from age_ui.layout import cut
from age_ui.window import MARGIN, QUIET, check_ink, layout_for


class Log:
    """The latest lines of what has happened, in a rectangle of the screen. Those of earlier ticks are dimmed.

    With a `title` it has a box, which is inside its `size`. `board.clear()` takes it off the screen; to put it back,
    call `board.on_draw(log.draw)`.
    """

    def __init__(self, board: Board, at: tuple[int, int], size: tuple[int, int], *, title: str | Shape = "") -> None:
        self._board, self._layout = board, layout_for(board)
        self._edge = int(bool(title))
        self._at = check_point("at", at)
        width, height = (check_whole("a log's size", each, 1 + 2 * self._edge) for each in check_point("size", size))
        self._size = width, height
        room = height - 2 * self._edge
        self._title, self._heading = self._layout.title(title or "", max(1, width - 2 * MARGIN), room)
        self._rows: deque[tuple[int, Text, str | None]] = deque(maxlen=room - len(self._heading))
        board.on_draw(self.draw)

    def add(self, text: object, colour: str | None = None) -> None:
        """Add a line, which is wrapped to fit, or a shape. The text view prints it too."""
        Text(colour=colour)  # so that a wrong one is refused here, and not when it is drawn
        width = self._size[0] - 2 * self._edge
        self._rows.extend((self._board.ticks, cut(row, width), colour) for row in self._layout.rows(text, width))
        words = self._layout.plain(text)
        for line in words.split("\n") if isinstance(text, Shape) else [words]:
            self._board.say(line, shown=False)

    def draw(self, screen: Screen) -> None:
        """Its `on_draw` callback."""
        (left, top), edge = self._at, self._edge
        if edge:
            screen.box(left, top, *self._size, QUIET, title=self._title, style="round")
        else:
            screen.fill(left, top, *self._size)
        for y, row in enumerate(self._heading, top + edge):
            screen.text(left + MARGIN, y, cut(row, max(0, self._size[0] - 2 * MARGIN)), QUIET)
        for y, (tick, row, colour) in enumerate(self._rows, top + edge + len(self._heading)):
            if tick == self._rows[-1][0]:
                screen.text(left + edge, y, row, colour)
            else:
                screen.text(left + edge, y, str(row), QUIET)


def bar(value: float, maximum: float, width: int = 10, colour: str = "green") -> Text:
    """How full something is, for a status line or `screen.text`. It is empty only at 0, and full only at `maximum`."""
    check_whole("a bar's width", width, 1, 1000)
    check_ink(colour)
    if not (math.isfinite(value) and math.isfinite(maximum)):
        raise AgeError(f"a bar needs finite numbers, not {value!r} of {maximum!r}")
    filled = 0 if value <= 0 else width if value >= maximum else max(1, min(width - 1, round(value / maximum * width)))
    # Solid where there is colour, and still a bar where there is none.
    return Text(Text("#" * filled, colour=f"{colour} on {colour}"), Text("-" * (width - filled), colour=QUIET))
