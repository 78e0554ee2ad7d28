"""A talk box: what someone says, a page at a time, along the top or the bottom of the screen."""

from __future__ import annotations

from age_core import AgeError, Board, Input, Screen, Shape, Text
from age_ui.menus import Action, Items, Menu
from age_ui.window import Place, check_callback, open_for

_FEWEST_ROWS, _MOST_ROWS = 2, 4
_GOING_ON = ("enter", "space", "click")


def talk(
    board: Board,
    text: str | Text | Shape,
    then: Action = None,
    *,
    speaker: str = "",
    choices: Items | None = None,
    at: str = "bottom",
    cancel: Action = None,
    colour: str = "bright_cyan",
    player: int | None = None,
) -> None:
    """Show what a `speaker` says, in a box `at` the `top` or the `bottom`, a page at a time. Then call `then`.

    `choices` are as a menu's items, and come with the last page. The chosen one's function is called before `then`.
    With `cancel`, Escape closes the box and calls only that. Enter, space or a click turns the page, and up turns
    it back. A page has up to four rows of text.
    """
    check_callback("then", then)
    if at not in ("top", "bottom"):
        raise AgeError(f"at must be 'top' or 'bottom', not {ascii(at)[:60]}")
    open_for(player, board, _Talk(board, text, then, speaker, choices, at, cancel, colour))


class _Talk(Menu):
    """It is a menu whose heading is the page. Until the last page, or with no choices, the items are not shown."""

    def __init__(
        self,
        board: Board,
        text: str | Text | Shape,
        then: Action,
        speaker: str,
        choices: Items | None,
        at: str,
        cancel: Action,
        colour: str,
    ) -> None:
        self._text, self._then, self._at, self._has_choices = text, then, at, choices is not None
        super().__init__(board, speaker, {"": _nothing} if choices is None else choices, cancel=cancel, colour=colour)

    def _lay_out(self) -> None:
        layout, self._fewest_columns = self._layout, self._most_columns
        rows = layout.coloured_rows(self._text, self._most_columns)
        room = self._most_rows - self._has_choices * min(len(self._items) + 1, self._most_rows // 2)
        height = max(1, min(max(len(rows), _FEWEST_ROWS), _MOST_ROWS, room))
        if isinstance(self._text, Shape):  # A picture is not split while there is room for it.
            height = max(1, min(len(rows), room))
        rows += [Text()] * (0 if self._has_choices else -len(rows) % height)
        self._pages = [rows[first : first + height] for first in range(0, len(rows), height)]
        self._page = 0
        self._gap = [Text()] * (self._has_choices and self._most_rows > height + 1)
        self._most_rows = max(1, self._most_rows - height - len(self._gap))
        super()._lay_out()

    @property
    def _is_choosing(self) -> bool:
        return self._has_choices and self._page == len(self._pages) - 1

    def _words(self) -> list[Text]:
        return [*self._pages[self._page], *self._gap * self._is_choosing]

    def _first_row(self, place: Place) -> int:
        return super()._first_row(place) + len(self._words())

    @property
    def _box(self) -> Place:
        width, screen_height = self._board.screen_size
        height = len(self._words()) + (super()._box.height if self._is_choosing else len(self._heading) + 2)
        return Place(0, 0 if self._at == "top" else max(0, screen_height - height), width, height)

    def _page_hint(self) -> str:
        return self._hint.replace("choose", "more" if self._page < len(self._pages) - 1 else "ok")

    def step(self, given: Input) -> None:
        key = given.action
        if self._is_choosing or (key == "line" and self._has_choices):
            super().step(given)
            return
        if key == "click" and given.at is not None:
            key = self._hint_key(self._box, self._page_hint(), given.at)
        if key == "escape":
            self._close(self._cancel)
        elif key in _GOING_ON and self._page < len(self._pages) - 1:
            self._page += 1
        elif key in (*_GOING_ON, "line"):
            self._close(self._then)
        elif key in ("up", "pageup"):
            self._page = max(0, self._page - 1)

    def _choose(self, place: int | None) -> None:
        super()._choose(place)
        if place in self._usable and self._then is not None:
            self._then()

    def _item_rows(self, width: int) -> list[Text]:
        return [*self._words(), *super()._item_rows(width)]

    def draw(self, screen: Screen) -> None:
        if self._is_choosing:
            super().draw(screen)
        else:
            self._draw_box(screen, self._box, self._words(), self._page_hint())

    def prompt(self) -> str:
        speech = f"{self._title}: " * bool(self._title) + self._spoken(self._text)
        if not self._has_choices:
            return f"{speech}\nPress Enter."
        return "\n".join([speech, *(self._listed(*numbered) for numbered in enumerate(self._items)), "Which number?"])


def _nothing() -> None:
    pass
