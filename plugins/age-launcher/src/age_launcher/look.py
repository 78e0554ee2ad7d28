"""How the menu looks: the title, a list on the left, and a card on the right about what is selected."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

import age_ui as ui
from age_core import Board, Screen, Text, harmless
from age_launcher.catalogue import Entry, figure

ACCENT, GOLD, GOOD, BAD, QUIET = "bright_cyan", "bright_yellow", "bright_green", "bright_red", "grey"

_LIST, _CARD = (1, 7, 35, 13), (37, 7, 40, 13)
_LABEL_WIDTH, _CARD_WIDTH, _CARD_ROWS = _LIST[2] - 7, _CARD[2] - 4, _CARD[3] - 2

# Whole blocks only, so that it can still be read where they are shown as #.
_LOGO = (
    "  ██████      ████████  ██████████",
    "██      ██  ██          ██",
    "██████████  ██    ████  ████████",
    "██      ██  ██      ██  ██",
    "██      ██    ████████  ██████████",
)
_SUNSET = ("#ffc61a", "#ff9419", "#ff5c47", "#f5389b", "#b84dff")
_SPRITES = (
    (3, 2, "#29b8db", ("  ██", "██████")),
    (11, 3, "#2fbf5f", ("  ████", "████")),
    (61, 2, "#2fbf5f", (" \\__/", "(o  o)", "/'--'\\")),
    (69, 2, "#29b8db", ("╭─────╮", "│ o o │", "│ o o │", "╰─────╯")),
)
_STARS = ((1, 0), (14, 1), (19, 5), (6, 5), (18, 0), (58, 1), (66, 0), (75, 1), (59, 5), (66, 6))

Line = tuple[str, str | None]
"""Words, which may be wrapped, and their colour."""


class Row(NamedTuple):
    """An item of the list, and its card."""

    label: str | Text
    action: Callable[[], object]
    card: Sequence[Line] = ()
    note: str = ""
    """The card in brief, for a view that has only lines."""


class Pages:
    """Shows one list at a time."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._card: Sequence[Line] = ()
        self.is_open = False
        board.on_draw(self._draw)

    def show(self, title: str, rows: Sequence[Row], back: Callable[[], object], selected: int = 0) -> None:
        def select(place: int) -> None:
            self._card = rows[place].card

        def leave(then: Callable[[], object]) -> Callable[[], None]:
            def go() -> None:
                self.is_open = False
                then()

            return go

        self.is_open = True
        items = [(row.label, leave(row.action), row.note) for row in rows]
        ui.menu(self.board, title, items, cancel=leave(back), selected=selected, area=_LIST, on_highlight=select)

    def _draw(self, screen: Screen) -> None:
        _draw_title(screen)
        if not self.is_open:
            return
        screen.box(*_CARD, QUIET, style="round")
        rows = [(row, colour) for words, colour in self._card for row in _wrapped(words)]
        if len(rows) > _CARD_ROWS:
            rows[_CARD_ROWS - 1 :] = [("...", QUIET)]
        for y, (row, colour) in enumerate(rows, _CARD[1] + 1):
            screen.text(_CARD[0] + 2, y, row, colour)


def _wrapped(words: str) -> list[str]:
    return textwrap.wrap(harmless(words), _CARD_WIDTH) or [""]


def _draw_title(screen: Screen) -> None:
    for x, y in _STARS:
        screen.text(x, y, ".", QUIET)
    for x, y, colour, rows in _SPRITES:
        screen.text(x, y, "\n".join(rows), colour)
    for y, (row, colour) in enumerate(zip(_LOGO, _SUNSET, strict=True), 1):
        screen.text((screen.size[0] - len(_LOGO[0])) // 2, y, row, colour)


def columns(left: str, right: str, colour: str, width: int = _LABEL_WIDTH) -> Text:
    """A name, and a value that is set to the right."""
    room = max(8, width - len(left) - 1)
    right = right if len(right) <= room else right[: room - 2] + ".."
    return Text(left.ljust(width - len(right) - 1), " ", Text(right, colour=colour)) if right else Text(left)


def game_row(entry: Entry, action: Callable[[], object]) -> Row:
    best = figure(entry.scores[0]) if entry.scores else ""
    mark = ("saved", GOOD) if entry.has_save else (best, GOLD)
    return Row(columns(entry.title, *mark), action, game_card(entry), entry.offer.summary)


def game_card(entry: Entry) -> list[Line]:
    card: list[Line] = [(entry.title.upper(), ACCENT), (entry.offer.summary, None), ("", None)]
    if entry.has_save:
        card += [("A saved game is waiting.", GOOD), ("", None)]
    if not entry.scores:
        return [*card, ("No scores yet.", QUIET)]
    table = [str(columns(score.mode[:26] or "best", figure(score), GOLD, _CARD_WIDTH)) for score in entry.scores]
    return [*card, ("BEST", QUIET), *((row, GOLD) for row in table)]
