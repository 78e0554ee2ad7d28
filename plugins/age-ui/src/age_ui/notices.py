"""Words that only need reading: a message waits for a key, and a banner goes by itself."""

from __future__ import annotations

from collections.abc import Callable

from age_core import AgeError, Board, Input, Screen, Shape, Text, check_whole
from age_ui.window import Window, check_callback, open_for

_WIDEST = 66


def message(
    board: Board,
    text: str | Shape,
    then: Callable[[], object] | None = None,
    *,
    title: str | Shape = "",
    colour: str = "bright_cyan",
    player: int | None = None,
) -> None:
    """Show some text until Enter, space, Escape or a click, and call `then`. A long one is shown a page at a time."""
    check_callback("then", then)
    open_for(player, board, _Message(board, text, then, title, colour))


def banner(
    board: Board,
    text: str | Shape,
    ticks: int,
    then: Callable[[], object] | None = None,
    *,
    colour: str = "bright_yellow",
    art: Shape | None = None,
    player: int | None = None,
) -> None:
    """Show some words or a shape while the board stands still for `ticks`, and call `then`. It takes no keys.

    `art` is shown over the words, and is left out of the text view. In a turn-based game, a tick lasts its `pace`.
    """
    check_callback("then", then)
    if not isinstance(art, Shape | None):
        raise AgeError(f"art must be a Shape, such as art() makes, not {ascii(art)[:60]}")
    open_for(player, board, _Banner(board, text, check_whole("ticks", ticks, 1), then, colour, art))


class _Message(Window):
    keys = ("enter", "space", "escape", "click", "up", "down", "pageup", "pagedown")

    def __init__(
        self, board: Board, text: str | Shape, then: Callable[[], object] | None, title: str | Shape, colour: str
    ) -> None:
        super().__init__(board, title, colour)
        self._text, self._then = text, then
        self._rows = self._layout.rows(text, min(self._most_columns, _WIDEST))
        self._box = self._place(max(len("enter more"), *map(len, self._rows)), len(self._rows))
        self._first, self._last_first = 0, max(0, len(self._rows) - self._most_rows)

    def step(self, given: Input) -> None:
        page = self._most_rows
        scrolls = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
        if self._first < self._last_first:
            scrolls.update(dict.fromkeys(("enter", "space", "click"), page))
        if given.action in scrolls:
            self._first = max(0, min(self._first + scrolls[given.action], self._last_first))
        elif given.action is not None:
            self._close(self._then)

    def draw(self, screen: Screen) -> None:
        hint = "enter more" if self._first < self._last_first else "enter ok"
        self._draw_box(screen, self._box, self._rows[self._first :], hint)

    def prompt(self) -> str:
        return "\n".join(filter(None, [self._title, self._layout.plain(self._text), "Press Enter."]))


class _Banner(Window):
    keys = ()
    waiting = False

    def __init__(
        self,
        board: Board,
        text: str | Shape,
        ticks: int,
        then: Callable[[], object] | None,
        colour: str,
        art: Shape | None,
    ) -> None:
        super().__init__(board, "", colour)
        self._text, self._left, self._then = text, ticks, then
        rows = self._layout.rows(text, self._most_columns)
        if art is not None:  # On a low screen the words come first.
            words = [Text(), *rows] if text else []
            picture = self._layout.rows(art, self._most_columns)[: max(0, self._most_rows - len(words))]
            rows = [*picture, *words] if picture else rows
        self._columns = min(max(map(len, rows)) + 4, self._most_columns)
        self._rows = self._layout.shortened(rows, self._most_rows, self._columns)

    def step(self, given: Input) -> None:
        self._left -= 1
        if self._left <= 0:
            self._close(self._then)

    def draw(self, screen: Screen) -> None:
        rows = [_centred(row, self._columns, self._colour) for row in self._rows]
        self._draw_box(screen, self._place(self._columns, len(rows)), rows)

    def prompt(self) -> str:
        return self._layout.plain(self._text)


def _centred(row: Text, width: int, colour: str) -> Text:
    """An odd space goes on the side where `str.center` puts it."""
    spare = max(0, width - len(row))
    left = (spare + width % 2) // 2
    return Text(" " * left, row, " " * (spare - left), colour=colour)
