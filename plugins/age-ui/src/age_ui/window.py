"""What every dialog has: a box in the middle of the screen, and a way to close."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from age_core import AgeError, Board, Screen, Text, harmless

MARGIN = 2  # the edge, and a space inside it
QUIET = "grey"


class Place(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class Window:
    waiting = True

    def __init__(self, board: Board, title: str, colour: str) -> None:
        check_ink(colour)
        self._board = board
        self._title = harmless(title)
        self._colour = colour
        columns, rows = board.screen_size
        self._most_columns, self._most_rows = max(1, columns - 2 * MARGIN), max(1, rows - 2)

    def _close(self, then: Callable[..., object] | None, *answer: object) -> None:
        """Before `then`, which may open another."""
        dialog: Any = self
        self._board.close_dialog(dialog)
        if then is not None:
            then(*answer)

    def _place(self, columns: int, rows: int) -> Place:
        """That of a box with so much room inside it."""
        width = min(max(columns, len(self._title)), self._most_columns) + 2 * MARGIN
        height = min(rows, self._most_rows) + 2
        across, down = self._board.screen_size
        return Place((across - width) // 2, (down - height) // 2, width, height)

    def _on_screen(self, cell: tuple[int, int]) -> tuple[int, int]:
        return cell[0] - self._board.camera[0], cell[1] - self._board.camera[1]

    def _hint_key(self, place: Place, hint: str, cell: tuple[int, int]) -> str:
        """The key that a click on the hint stands for; or `click`, if it was elsewhere."""
        x, y = self._on_screen(cell)
        x -= place.left + (place.width - len(hint)) // 2
        if y != place.top + place.height - 1 or not 0 <= x < len(hint) <= place.width - 2 * MARGIN:
            return "click"
        return "escape" if 0 <= hint.find("esc") <= x else "enter"

    def _draw_box(self, screen: Screen, place: Place, rows: Sequence[str | Text], hint: str = "") -> None:
        left, top, width, height = place
        screen.box(left, top, width, height, self._colour, title=self._title, style="round")
        for y, row in enumerate(rows[: height - 2], top + 1):
            screen.text(left + MARGIN, y, cut(row, width - 2 * MARGIN))
        if hint and len(hint) + 2 * MARGIN <= width:
            screen.text(left + (width - len(hint)) // 2 - 1, top + height - 1, f" {hint} ", QUIET)


def cut(line: str | Text, width: int) -> Text:
    """At most `width` cells of it, on one row."""
    parts = []
    for words, colour in Text(line).spans:
        parts.append(Text(harmless(words[:width]), colour=colour))
        width -= len(parts[-1])
    return Text(*parts)


def wrapped(text: object, width: int) -> list[str]:
    """Its own line breaks stay."""
    return [row for line in str(text).split("\n") for row in textwrap.wrap(harmless(line), width) or [""]]


def check_callback(name: str, callback: object) -> None:
    if callback is not None and not callable(callback):
        raise AgeError(f"{name} must be a function, with no brackets after it, not {ascii(callback)[:60]}")


def check_ink(colour: str) -> None:
    """So that a wrong one is refused at the call, and not when it is drawn."""
    Text(colour=colour)
    if colour is None or "on" in colour.split():
        raise AgeError(f"this takes one colour, which serves as both ink and paper, not {colour!a}")
