"""A title screen: art and a menu, on a play area that is otherwise blank."""

from __future__ import annotations

from collections.abc import Sequence

from age_core import Board, Screen, Shape, Text
from age_ui.layout import cut
from age_ui.menus import Items, Menu
from age_ui.window import MARGIN, QUIET, Place


def title(
    board: Board, art: str | Shape, items: Items, *, text: str | Shape = "", colour: str = "bright_yellow"
) -> None:
    """Cover the play area with `art`, some `text` under it, and a menu whose `items` are as for `menu`.

    On a low screen the menu comes first, and the art is cut short.
    """
    board.open_dialog(_Title(board, art, items, text, colour))


class _Title(Menu):
    """It is a menu whose box is not drawn. The blank row that would be its top edge parts it from the art."""

    def __init__(self, board: Board, art: str | Shape, items: Items, text: str | Shape, colour: str) -> None:
        super().__init__(board, "", items, colour=colour)
        self._title = "\n".join(self._layout.plain(part) for part in (art, text) if part)
        width, height = board.screen_size
        rows = [Text(row, colour=colour) for row in self._layout.rows(art, width)]
        if text:
            rows += [Text(), *self._layout.rows(text, self._most_columns)]
        self._over = self._layout.shortened(rows, height - super()._box.height, width)

    @property
    def _box(self) -> Place:
        box = super()._box
        spare = self._board.screen_size[1] - len(self._over) - box.height
        return box._replace(top=max(0, spare) // 2 + len(self._over) + (spare > 2))

    def _draw_box(self, screen: Screen, place: Place, rows: Sequence[str | Text], hint: str = "") -> None:
        width, height = screen.size
        for y in range(height):
            screen.write(y, " " * width, [None] * width)  # To fill it would keep the game's paper.
        top = max(0, height - len(self._over) - place.height) // 2
        for y, row in enumerate(self._over, top):
            screen.text(max(0, width - len(row)) // 2, y, row)
        for y, line in enumerate(rows, self._first_row(place)):
            screen.text(place.left + MARGIN, y, cut(line, place.width - 2 * MARGIN))
        if len(hint) + 2 * MARGIN <= place.width:
            screen.text(place.left + (place.width - len(hint)) // 2, place.top + place.height - 1, hint, QUIET)
