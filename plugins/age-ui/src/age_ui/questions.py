"""A question that is answered with a line of text."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable

from age_core import Board, Input, Screen, Shape, Text, check_whole, harmless
from age_ui.window import MARGIN, QUIET, Place, Window, check_callback, open_for

_LONGEST = 1000
_WIDEST_FIELD, _WIDEST_WORDS = 40, 60


def question(
    board: Board,
    text: str | Shape,
    then: Callable[[str], object],
    *,
    default: str = "",
    limit: int = 40,
    check: Callable[[str], str | None] | None = None,
    cancel: Callable[[], object] | None = None,
    title: str | Shape = "",
    colour: str = "bright_cyan",
    player: int | None = None,
) -> None:
    """Ask for a line of at most `limit` characters, which starts as `default`, and call `then` with it.

    `check` is given the answer first: if it returns a message, that is shown and the question stays. With `cancel`,
    Escape closes the question and calls that. In the text view, an empty line takes the `default`.
    """
    for name, callback in {"then": then, "check": check, "cancel": cancel}.items():
        check_callback(name, callback)
    limit = check_whole("limit", limit, 1, _LONGEST)
    open_for(player, board, _Question(board, text, then, default, limit, check, cancel, title, colour))


class _Question(Window):
    def __init__(
        self,
        board: Board,
        text: str | Shape,
        then: Callable[[str], object],
        default: str,
        limit: int,
        check: Callable[[str], str | None] | None,
        cancel: Callable[[], object] | None,
        title: str | Shape,
        colour: str,
    ) -> None:
        super().__init__(board, title, colour)
        editing = ("left", "right", "home", "end", "backspace", "delete")
        self.keys = ("text", *editing, "enter", "click", *["escape"] * (cancel is not None))
        self._text, self._then, self._limit, self._check, self._cancel = text, then, limit, check, cancel
        self._hint = "enter ok" + "   esc back" * (cancel is not None)
        self._answer = self._default = harmless(default)[:limit]
        self._cursor = len(self._answer)
        self._complaint = ""
        longest = max(map(len, self._layout.rows(text, _WIDEST_WORDS)))
        self._columns = min(max(longest, min(limit + 1, _WIDEST_FIELD), len(self._hint), 24), self._most_columns)
        self._all_words = self._layout.rows(text, self._columns)

    def step(self, given: Input) -> None:
        key, answer, at = given.action, self._answer, self._cursor
        if key == "click" and given.at is not None:
            key = self._hint_key(self._box(), self._hint, given.at)
        if key == "text":
            typed = harmless(unicodedata.normalize("NFC", given.text or ""))[: self._limit - len(answer)]
            self._edit(answer[:at] + typed + answer[at:], at + len(typed))
        elif key == "backspace" and at:
            self._edit(answer[: at - 1] + answer[at:], at - 1)
        elif key == "delete":
            self._edit(answer[:at] + answer[at + 1 :], at)
        elif key in ("left", "right", "home", "end"):
            self._edit(answer, {"left": at - 1, "right": at + 1, "home": 0, "end": len(answer)}[key])
        elif key == "click" and given.at is not None:
            box, (x, y) = self._box(), self._on_screen(given.at)
            if y == self._first_row(box) + len(self._words()):
                self._edit(answer, self._scrolled() + x - box.left - MARGIN)
        elif key == "enter":
            self._submit(answer)
        elif key == "line":
            self._submit(harmless(given.text or self._default))
        elif key == "escape":
            self._close(self._cancel)

    def _edit(self, answer: str, cursor: int) -> None:
        self._answer, self._cursor, self._complaint = answer, max(0, min(cursor, len(answer))), ""

    def _submit(self, answer: str) -> None:
        if len(answer) > self._limit:
            self._complaint = f"That is over {self._limit} characters."
        else:
            self._complaint = (self._check and self._check(answer)) or ""
        if not self._complaint:
            self._close(self._then, answer)

    def _scrolled(self) -> int:
        """How much of the answer is off to the left of its field."""
        return max(0, self._cursor + 1 - self._columns)

    def _complaint_rows(self) -> list[Text]:
        rows = self._layout.rows(self._complaint, self._columns) if self._complaint else []
        return self._layout.shortened(rows, self._most_rows - 1, self._columns)

    def _words(self) -> list[Text]:
        room = self._most_rows - 1 - self._layout.rows_kept_for(self._complaint_rows())
        return self._layout.shortened(self._all_words, room, self._columns)

    def _box(self) -> Place:
        return self._place(self._columns, len(self._words()) + 1 + len(self._complaint_rows()))

    def draw(self, screen: Screen) -> None:
        start = self._scrolled()
        # The cursor is a character as well as a colour, for a screen with no colour.
        shown, at = self._answer[start:], self._cursor - start
        cursor = Text(shown[at : at + 1] or "_", colour=f"black on {self._colour}")
        blanks = Text("·" * (self._limit - len(self._answer) - (at == len(shown))), colour=QUIET)
        complaint = [Text(row, colour="bright_red") for row in self._complaint_rows()]
        field = Text(shown[:at], cursor, shown[at + 1 :], blanks)
        self._draw_box(screen, self._box(), [*self._words(), field, *complaint], self._hint)

    def prompt(self) -> str:
        question = self._layout.plain(self._text) + f" ({self._default})" * bool(self._default)
        return "\n".join(filter(None, [self._layout.plain(self._complaint), self._title, question]))
