"""A grid of squares with a cursor, for board games and puzzles."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Mapping
from functools import partial
from string import ascii_uppercase
from typing import ClassVar, Literal

from age_core import (
    AgeError,
    Board,
    BoardFacts,
    Control,
    Event,
    Screen,
    Shape,
    Text,
    check_point,
    check_whole,
    split_colour,
)
from age_ui.layout import cut
from age_ui.questions import question
from age_ui.window import check_ink, layout_for

Square = tuple[int, int]

_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_MOST_SQUARES = 240
_NAME = re.compile(r"([A-Z]{1,2})\s*([0-9]{0,3})")


class Grid:
    """`size` squares, in columns and rows, from the board cell `at`. Each is `square` cells large, and `gap` apart.

    `look(square)` says what one shows: words or a `Shape`, which are centred; or None. The cursor starts on `cursor`,
    and needs `Grid.CONTROLS` among the game's. With `cursor=None` the grid takes no keys, and only draws. With a
    `player`, it takes only their keys; and in a game with secrets, only they see its cursor.
    """

    CONTROLS: ClassVar[Mapping[str, Control]] = {
        **{way: Control(way, repeats=True, help=f"move the cursor {way}") for way in _WAYS},
        "choose": Control("enter", "space", "click", help="choose the square"),
        "goto": Control("g", help="move the cursor to a square, by its name", label="go to"),
    }
    """The arrows; `choose`, by Enter, space or a click; and `goto`, by `g`. A game may give them other keys."""

    def __init__(
        self,
        board: Board,
        at: tuple[int, int],
        size: tuple[int, int],
        look: Callable[[Square], object],
        *,
        square: tuple[int, int] = (3, 1),
        gap: tuple[int, int] = (0, 0),
        cursor: Square | None = (0, 0),
        colour: str = "bright_yellow",
        player: int | None = None,
    ) -> None:
        check_ink(colour)
        self._board, self._layout, self._colour = board, layout_for(board), colour
        self._at, self._look = check_point("at", at), _checked_function("look", look)
        self._size = _checked_pair("size", size, 1)
        self._square, self._gap = _checked_pair("square", square, 1), _checked_pair("gap", gap, 0)
        self.cursor, self._player = cursor, player
        self.active: bool = True
        """While it is false, the grid takes no notice of keys and clicks, and shows no cursor."""
        if cursor is not None:
            for way in _WAYS:
                board.on_action(way, self._step)
            board.on_action("goto", self._ask_for_a_name)
        board.on_draw(self._draw)

    @property
    def cursor(self) -> Square | None:
        """The square that the cursor is on, as `(column, row)` from 0."""
        return self._cursor

    @cursor.setter
    def cursor(self, square: Square | None) -> None:
        self._cursor = None if square is None else self._checked_square("cursor", square)

    @property
    def squares(self) -> list[Square]:
        """All of them, in reading order."""
        return [(column, row) for row in range(self._size[1]) for column in range(self._size[0])]

    def on(self, action: str, handler: Callable[[Square], object]) -> None:
        """At an action, such as `choose`, call `handler` with the square that was clicked, or else the cursor's."""
        self._board.on_action(action, partial(self._act, _checked_function("handler", handler)))

    def cell_of(self, square: Square) -> tuple[int, int]:
        """The board cell at a square's top left. The square may be outside the grid, as where a piece comes from."""
        (column, row), (across, down) = check_point("square", square), self._pitch
        return self._at[0] + column * across, self._at[1] + row * down

    def square_at(self, cell: tuple[int, int]) -> Square | None:
        """The square that covers a board cell; or None, for a cell in a gap or outside the grid."""
        (x, y), (across, down) = check_point("cell", cell), self._pitch
        (column, x), (row, y) = divmod(x - self._at[0], across), divmod(y - self._at[1], down)
        return (column, row) if self._has((column, row)) and x < self._square[0] and y < self._square[1] else None

    def name_of(self, square: Square) -> str:
        """Such as `B3`: its column's letter and its row's number. In a grid of one row, it is only the letter."""
        column, row = self._checked_square("square", square)
        return _letters(column) + str(row + 1) * (self._size[1] > 1)

    def prompt(self, look: Callable[[Square], object] | None = None) -> str:
        """The grid as lines of text, and where the cursor is. Return it from the game's `prompt`, for the text view.

        If the squares show pictures, give a `look` that has a letter or a word for each.
        """
        look = self._look if look is None else _checked_function("look", look)
        (columns, rows), words = self._size, {square: self._words(look(square)) for square in self.squares}
        table = [["", *map(_letters, range(columns))]]
        table += [[str(row + 1), *(words[column, row] for column in range(columns))] for row in range(rows)]
        width = max(len(word) for line in table for word in line)
        lines = [" ".join(word.rjust(width) for word in line) for line in table]
        if self._cursor is not None and self.active:
            lines.append(f"The cursor is on {self.name_of(self._cursor)}: {words[self._cursor]}")
        return "\n".join(lines)

    def _draw(self, screen: Screen) -> None:
        width, height = self._square
        for square in self.squares:
            (x, y), look = self._on_screen(screen, square), self._look(square)
            if isinstance(look, Shape):
                screen.shape(x + _margin(look, 0, width), y + _margin(look, 1, height), look)
            elif look is not None:
                words = cut(Text(look), width)
                screen.text(x + (width - len(words)) // 2, y + (height - 1) // 2, words)
        is_seen = self._player in (None, self._board.viewer) or not BoardFacts(self._board).has_secrets
        if self._cursor is not None and self.active and is_seen and not self._board.outcome:
            self._draw_cursor(screen, *self._on_screen(screen, self._cursor))

    def _draw_cursor(self, screen: Screen, left: int, top: int) -> None:
        """It is marks at the square's sides, which show with no colour too. A square with no room for them is lit."""
        (width, height), (columns, rows) = self._square, screen.size
        for y in range(max(0, top), min(top + height, rows)):
            line, colours = screen.read(y)
            sides = "[]" if height == 1 else "┌┐" if y == top else "└┘" if y == top + height - 1 else "││"
            for x in range(max(0, left), min(left + width, columns)):
                if width < 3:
                    screen.text(x, y, line[x], f"black on {self._colour}")
                elif x in (left, left + width - 1):
                    paper = split_colour(colours[x])[1]
                    screen.text(x, y, sides[x != left], f"{self._colour} on {paper}" if paper else self._colour)

    def _takes(self, event: Event) -> bool:
        return self.active and self._player in (None, event.player)

    def _step(self, event: Event) -> None:
        if self._takes(event) and self._cursor is not None:
            across, down = _WAYS[event.name]
            if self._has(square := (self._cursor[0] + across, self._cursor[1] + down)):
                self._cursor = square
            self._count_as_no_move()

    def _act(self, handler: Callable[[Square], object], event: Event) -> None:
        if not self._takes(event):
            return
        square = self._cursor if event.at is None else self.square_at(event.at)
        if square is None:
            self._count_as_no_move()
        else:
            self._cursor = self._cursor and square
            handler(square)

    def _ask_for_a_name(self, event: Event) -> None:
        if self._takes(event) and self._cursor is not None:
            self._count_as_no_move()
            question(
                self._board,
                "Which square?",
                self._go_to,
                limit=8,
                check=self._complaint,
                cancel=_stay,
                player=self._player,
            )

    def _go_to(self, name: str) -> None:
        self._cursor = self._named(name)

    def _complaint(self, name: str) -> str | None:
        last = self._size[0] - 1, self._size[1] - 1
        return None if self._named(name) else f"The squares go from {self.name_of((0, 0))} to {self.name_of(last)}."

    def _named(self, name: str) -> Square | None:
        match, columns = _NAME.fullmatch(name.strip().upper()), [*map(_letters, range(self._size[0]))]
        if match is None or match[1] not in columns:
            return None
        square = columns.index(match[1]), int(match[2] or self._size[1] == 1) - 1
        return square if self._has(square) else None

    def _count_as_no_move(self) -> None:
        self._board.skip_undo()
        with contextlib.suppress(AgeError):  # Only a board that takes turns has free actions.
            self._board.free_action()

    def _words(self, look: object) -> str:
        return "".join(self._layout.plain("" if look is None else look).split()) or "."

    @property
    def _pitch(self) -> tuple[int, int]:
        return self._square[0] + self._gap[0], self._square[1] + self._gap[1]

    def _on_screen(self, screen: Screen, square: Square) -> tuple[int, int]:
        x, y = self.cell_of(square)
        return x - screen.camera[0], y - screen.camera[1]

    def _has(self, square: Square) -> bool:
        return 0 <= square[0] < self._size[0] and 0 <= square[1] < self._size[1]

    def _checked_square(self, name: str, square: Square) -> Square:
        if not self._has(square := check_point(name, square)):
            raise AgeError(f"{name} must be from (0, 0) to ({self._size[0] - 1}, {self._size[1] - 1}), not {square}")
        return square


def _margin(shape: Shape, axis: Literal[0, 1], room: int) -> int:
    """A shape is measured from its origin, so that blanks before it count. One with no room to spare is not moved."""
    reach = max((cell[axis] + 1 for cell in shape.cells), default=room)
    return max(0, room - reach) // 2


def _letters(column: int) -> str:
    """After Z comes AA, as in a spreadsheet."""
    rounds, letter = divmod(column, len(ascii_uppercase))
    return ascii_uppercase[rounds - 1] * bool(rounds) + ascii_uppercase[letter]


def _checked_pair(name: str, pair: tuple[int, int], least: int) -> tuple[int, int]:
    x, y = (check_whole(f"each number of {name}", number, least, _MOST_SQUARES) for number in check_point(name, pair))
    return x, y


def _checked_function(name: str, function: Callable[[Square], object]) -> Callable[[Square], object]:
    if not callable(function):
        raise AgeError(f"{name} must be a function that takes a square, not {ascii(function)[:60]}")
    return function


def _stay() -> None:
    pass
