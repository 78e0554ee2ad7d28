"""A list to choose from."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate
from typing import NamedTuple

from age_core import AgeError, Board, Input, Screen, Shape, Text, check_point, check_whole
from age_ui.layout import cut
from age_ui.window import MARGIN, QUIET, Place, Window, check_callback, open_for

Action = Callable[[], object] | None
Label = str | Text | Shape
Items = Mapping[str, Action] | Iterable[tuple[Label, Action] | tuple[Label, Action, str | Shape]]

_NOTE_WIDTH = 56
_LETTERS = {"w": "up", "s": "down", "k": "up", "j": "down"}


def menu(
    board: Board,
    title: str | Shape,
    items: Items,
    *,
    cancel: Action = None,
    selected: int = 0,
    colour: str = "bright_cyan",
    area: tuple[int, int, int, int] | None = None,
    on_highlight: Callable[[int], object] | None = None,
    player: int | None = None,
) -> None:
    """Open a menu. It closes when an item is chosen, and then calls that item's function.

    `items` is `{label: function}`; or a list of `(label, function)` or `(label, function, note)`. A note shows while
    its item is selected, and an item whose function is None cannot be chosen. With `cancel`, Escape closes the menu and
    calls that. `selected` is the place, from 0, at which it starts.

    Up and down, `w` and `s`, `k` and `j`, the page keys, Home and End move; Enter, space or a click chooses. Without
    `cancel`, Escape pauses the game.

    With an `area`, as `(x, y, width, height)`, it fills that part of the screen. `on_highlight` is told the place of
    each item that is highlighted, for a game that draws its own preview; the notes are then for the text view alone.
    """
    open_for(player, board, Menu(board, title, items, colour, cancel, selected, area, on_highlight))


class _Item(NamedTuple):
    label: Label
    action: Action
    note: str | Shape = ""


class Menu(Window):
    _fewest_columns = 0

    def __init__(
        self,
        board: Board,
        title: str | Shape,
        items: Items,
        colour: str,
        cancel: Action = None,
        selected: int = 0,
        area: tuple[int, int, int, int] | None = None,
        on_highlight: Callable[[int], object] | None = None,
    ) -> None:
        self._area = None if area is None else _checked_area(area)
        super().__init__(board, title, colour, self._area and (self._area.width, self._area.height))
        check_callback("on_highlight", on_highlight)
        self._on_highlight = on_highlight
        try:
            self._items = [_Item(*each) for each in (items.items() if isinstance(items, Mapping) else _pairs(items))]
        except TypeError:
            raise AgeError("a menu's items are {label: function}, or a list of (label, function)") from None
        for item in self._items:
            check_callback(f"the action of {str(item.label)[:40]!a}", item.action)
        check_callback("cancel", cancel)
        self._usable = [place for place, item in enumerate(self._items) if item.action is not None]
        if not (self._usable or cancel):
            raise AgeError(f"the menu {title!a} could never be left: give it an item that can be chosen, or cancel")
        self._cancel = cancel
        moves = ("up", "down", "pageup", "pagedown", "home", "end", *_LETTERS)
        self.keys = (*moves, "enter", "space", "click", *["escape"] * (cancel is not None))
        self._hint = "enter choose" + "   esc back" * (cancel is not None)
        self._lay_out()
        self._first = self._selected = 0
        self._select(check_whole("selected", selected, 0), 1)

    def _lay_out(self) -> None:
        """An item may take several rows. `_starts` has the row at which each begins, and then the end of the last."""
        layout = self._layout
        notes = [] if self._on_highlight else [item.note for item in self._items if item.note]
        labels = [layout.label_rows(item.label, max(1, self._most_columns - 2)) for item in self._items]
        widths = [len(self._hint), *(len(row) + 4 for rows in labels for row in rows), *map(len, self._heading)]
        widths += [len(row) for note in notes for row in layout.rows(note, _NOTE_WIDTH)]  # a shape can be wider
        widths += [min(len(str(note)), _NOTE_WIDTH) for note in notes]
        self._columns = min(max(self._fewest_columns, *widths), self._most_columns)
        spare_rows = self._most_rows - max(sum(map(len, labels)), 3) - 1
        longest_note = max((len(layout.rows(note, self._columns)) for note in notes), default=0)
        note_rows = min(longest_note, layout.most_note_rows(spare_rows))
        # On a low screen the items matter more than their notes.
        self._note_rows = note_rows if self._most_rows >= note_rows + 4 else 0
        room = self._most_rows - (self._note_rows and self._note_rows + 1)
        self._labels = [layout.shortened(rows, room, max(1, self._columns - 2)) for rows in labels]
        self._starts = list(accumulate(map(len, self._labels), initial=0))
        self._rows = max(1, min(self._starts[-1], room))

    def _item_in_row(self, row: int) -> int:
        """Its place; which is before the first or after the last, for a row that is."""
        return bisect_right(self._starts, row) - 1

    @property
    def _box(self) -> Place:
        return self._area or self._place(self._columns, self._rows + (self._note_rows and self._note_rows + 1))

    def _select(self, wanted: int, way: int) -> None:
        """The first item that can be chosen from `wanted` on, going that way; or else the nearest."""
        if self._usable:
            self._selected = min(self._usable, key=lambda place: ((place - wanted) * way < 0, abs(place - wanted)))
        # With its neighbours in view, so that it is plain that there are more.
        spare = int(self._rows > 2)
        start, end = self._starts[self._selected], self._starts[min(self._selected + 1, len(self._items))]
        first = max(min(self._first, start - spare), end + spare - self._rows)
        self._first = max(0, min(first, start, self._starts[-1] - self._rows))
        if self._on_highlight is not None and self._usable:
            self._on_highlight(self._selected)

    def step(self, given: Input) -> None:
        key = _LETTERS.get((given.text or "").lower()) if given.action == "text" else given.action
        if key == "click" and given.at is not None:
            key = self._key_clicked(given.at)
        here, last = self._selected, len(self._items) - 1
        ends = self._usable[:1] + self._usable[-1:] or [here, here]
        moves = {
            "up": (last if here == ends[0] else here - 1, -1),
            "down": (0 if here == ends[1] else here + 1, 1),
            "pageup": (self._item_in_row(self._starts[here] - self._rows), -1),
            "pagedown": (self._item_in_row(self._starts[here] + self._rows), 1),
            "home": (0, 1),
            "end": (last, -1),
        }
        if key in moves:
            self._select(*moves[key])
        elif key in ("enter", "space"):
            self._choose(here)
        elif key == "escape":
            self._close(self._cancel)
        elif key == "click" and given.at is not None:
            self._choose(self._item_at(given.at))
        elif key == "line":
            self._choose(self._item_named((given.text or "").strip().lower()))

    def _key_clicked(self, cell: tuple[int, int]) -> str:
        """The right edge of a long menu turns its pages: up in the top half, and down in the bottom."""
        box, (x, y) = self._box, self._on_screen(cell)
        row = y - self._first_row(box)
        if x == box.left + box.width - 1 and 0 <= row < self._rows < self._starts[-1]:
            return "pageup" if row < self._rows // 2 else "pagedown"
        return self._hint_key(box, self._hint, cell)

    def _choose(self, place: int | None) -> None:
        if place is not None and place in self._usable:
            self._close(self._items[place].action)

    def _item_at(self, cell: tuple[int, int]) -> int | None:
        box, (x, y) = self._box, self._on_screen(cell)
        x, y = x - box.left, y - self._first_row(box)
        return self._item_in_row(self._first + y) if 0 < x < box.width - 1 and 0 <= y < self._rows else None

    def _item_named(self, answer: str) -> int | None:
        """By its number, its label, or the start of one label alone. No answer takes the one that is selected."""
        if not answer:
            return self._selected
        if answer.isdecimal() and 1 <= int(answer) <= len(self._items):
            return int(answer) - 1
        labels = {place: self._layout.plain(self._items[place].label).strip().lower() for place in self._usable}
        begun = {label for label in labels.values() if label.startswith(answer)}
        meant = begun.pop() if len(begun) == 1 else answer
        return next((place for place, label in labels.items() if label == meant), None)  # of twins, the first

    def draw(self, screen: Screen) -> None:
        box = self._box
        self._draw_box(screen, box, self._item_rows(box.width - 2 * MARGIN), self._hint)
        right, top = box.left + box.width - 1, self._first_row(box)
        if self._first:
            screen.text(right, top, "▲", self._colour)
        if self._first + self._rows < self._starts[-1]:
            screen.text(right, top + self._rows - 1, "▼", self._colour)

    def _item_rows(self, width: int) -> list[Text]:
        """The items that are in view, and the note of the selected one."""
        rows = [self._row(row, width) for row in range(self._starts[-1])[self._first :][: self._rows]]
        if self._note_rows:
            note = self._layout.rows(self._items[self._selected].note or "", width)
            rows += [Text(), *self._layout.shortened(note, self._note_rows, width)]
        return rows

    def _row(self, row: int, width: int) -> Text:
        place = self._item_in_row(row)
        label = self._labels[place][row - self._starts[place]]
        if self._items[place].action is None:
            return Text(f"  {label}", colour=QUIET)
        if place == self._selected:  # marked as well as lit, for a screen with no colour
            mark = ">" if row == self._starts[place] else " "
            return Text(f"{mark} {cut(label, width - 2)}".ljust(width), colour=f"black on {self._colour}")
        return Text("  ", label)

    def prompt(self) -> str:
        rows = [self._listed(place, item) for place, item in enumerate(self._items)]
        return "\n".join([*filter(None, [self._title]), *rows, "Which number?"])

    def _listed(self, place: int, item: _Item) -> str:
        label, note = self._spoken(item.label), self._spoken(item.note)
        number = place + 1 if item.action else "-"
        return f"  {number:>2}. {label.removeprefix(f'{place + 1} ')}" + (f" ({note})" if item.note else "")

    def _spoken(self, part: Label) -> str:
        """A shape of several rows starts on a line of its own, so that its rows stay in line."""
        words = self._layout.plain(part)
        return f"\n{words}" if isinstance(part, Shape) and "\n" in words else words


def _checked_area(area: tuple[int, int, int, int]) -> Place:
    if not isinstance(area, tuple | list) or len(area) != len(Place._fields):
        raise AgeError("a menu's area is (x, y, width, height)")
    width, height = check_whole("a menu's width", area[2], 8, 1000), check_whole("a menu's height", area[3], 3, 1000)
    return Place(*check_point("a menu's area", area[:2]), width, height)


def _pairs(items: Iterable[tuple[object, ...]]) -> list[tuple[object, ...]]:
    pairs = list(items)
    if any(isinstance(each, str) for each in pairs):  # which would be taken apart into its letters
        raise TypeError
    return pairs
