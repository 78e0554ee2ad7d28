"""What every dialog has: a box in the middle of the screen, and a way to close."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from age_core import AgeError, Board, BoardFacts, Dialog, Screen, Shape, Text, harmless
from age_ui.edition_1 import FirstLayout
from age_ui.layout import Layout, cut

MARGIN = 2  # the edge, and a space inside it
QUIET = "grey"


class Place(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class Window:
    waiting = True

    def __init__(self, board: Board, title: str | Shape, colour: str, size: tuple[int, int] | None = None) -> None:
        check_ink(colour)
        self._board = board
        self._colour = colour
        self._layout = layout_for(board)
        self._title = self._layout.plain(title) if isinstance(title, Shape) else harmless(title)
        columns, rows = size or board.screen_size
        self._most_columns, room = max(1, columns - 2 * MARGIN), max(1, rows - 2)
        # A title that does not fit in the top edge is a heading inside the box, and the rest has fewer rows.
        self._edge_title, self._heading = self._layout.title(title, self._most_columns, room)
        self._most_rows = room - len(self._heading)

    def _close(self, then: Callable[..., object] | None, *answer: object) -> None:
        """Before `then`, which may open another."""
        dialog: Any = self
        self._board.close_dialog(dialog)
        if then is not None:
            then(*answer)

    def _place(self, columns: int, rows: int) -> Place:
        """That of a box with so much room inside it."""
        width = min(max(columns, len(self._edge_title), *map(len, self._heading)), self._most_columns) + 2 * MARGIN
        height = min(rows, self._most_rows) + len(self._heading) + 2
        across, down = self._board.screen_size
        return Place((across - width) // 2, (down - height) // 2, width, height)

    def _first_row(self, place: Place) -> int:
        """The screen's row at which what is under the title begins."""
        return place.top + 1 + len(self._heading)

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
        screen.box(left, top, width, height, self._colour, title=self._edge_title, style="round")
        heading = [Text(row, colour=self._colour) for row in self._heading]
        for y, row in enumerate([*heading, *rows][: height - 2], top + 1):
            screen.text(left + MARGIN, y, cut(row, width - 2 * MARGIN))
        if hint and len(hint) + 2 * MARGIN <= width:
            screen.text(left + (width - len(hint)) // 2 - 1, top + height - 1, f" {hint} ", QUIET)


def layout_for(board: Board) -> Layout:
    return FirstLayout() if BoardFacts(board).edition == 1 else Layout()


def check_callback(name: str, callback: object) -> None:
    if callback is not None and not callable(callback):
        raise AgeError(f"{name} must be a function, with no brackets after it, not {ascii(callback)[:60]}")


def check_ink(colour: str) -> None:
    """So that a wrong one is refused at the call, and not when it is drawn."""
    Text(colour=colour)
    if colour is None or "on" in colour.split():
        raise AgeError(f"this takes one colour, which serves as both ink and paper, not {colour!a}")


def open_for(player: int | None, board: Board, dialog: Dialog) -> None:
    """A game's own `open_dialog` may take only the dialog."""
    board.open_dialog(dialog) if player is None else board.open_dialog(dialog, player=player)
