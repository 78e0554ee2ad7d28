"""The walls and the stack of locked cells. The board is the only record of them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from age_core import Blueprint, Board, Entity, Shape, bitmap, label
from age_game_tetris.layout import (
    BOARD_HEIGHT,
    COLUMNS,
    FIELD_WIDTH,
    HIDDEN_ROWS,
    OVERLAY_HEIGHT,
    ROWS,
    in_field,
    on_board,
)
from age_game_tetris.looks import BLOCK, block_colour
from age_game_tetris.pieces import Cell

_FLASH_TICKS = 12
_WIPE = {4: 4, 6: 8, 8: 12, 10: 16}  # ticks into the flash, and the gap that has opened in its middle by then


class Well:
    """The field whose first column is at `left`. It has a `player` if it shares the board with another."""

    def __init__(self, board: Board, starting_rows: Sequence[str], left: int, player: int | None = None) -> None:
        self._board = board
        self.left = left
        self.player = player
        board.declare(_block("#"), _flash())
        board.add(_wall("<!"), at=(left - 2, 0))
        board.add(_wall("!>"), at=(left + FIELD_WIDTH, 0))
        self._lay(starting_rows)

    def _blocks(self) -> list[Entity]:
        blocks = self._board.find("block")
        return blocks if self.player is None else [each for each in blocks if each.player == self.player]

    def _lay(self, rows: Sequence[str]) -> None:
        """Fill the lowest rows from a picture."""
        for row, marks in enumerate(rows, ROWS - len(rows)):
            for column, mark in enumerate(marks):
                if mark != ".":
                    self.fill([(column, row)], mark)

    def fill(self, cells: Iterable[Cell], mark: str) -> None:
        for cell in cells:
            self._board.add(_block(mark), at=on_board(self.left, *cell), player=self.player).data["mark"] = mark

    def is_solid(self, column: int, row: int) -> bool:
        """Whether a cell is filled, or beyond the walls or the floor."""
        if row >= ROWS or not 0 <= column < COLUMNS:
            return True
        return any(each.tag == "block" for each in self._board.at(*on_board(self.left, column, row)))

    def is_empty(self) -> bool:
        return not self._blocks()

    def picture(self) -> list[str]:
        """The visible rows, with `.` where they are empty."""
        marks = {in_field(self.left, each.x, each.y): each.data.get("mark", "#") for each in self._blocks()}
        return ["".join(marks.get((column, row), ".") for column in range(COLUMNS)) for row in range(ROWS)]

    def take_full_rows(self) -> list[int]:
        """Empty the full rows, and return the board's y for each, from the top down."""
        blocks = self._blocks()
        full = sorted(y for y, count in Counter([each.y for each in blocks]).items() if count >= COLUMNS)
        if full:
            for each in blocks:
                if each.y in full:
                    self._board.remove(each)
        return full

    def collapse(self, emptied: Iterable[int]) -> None:
        for y in emptied:
            self._board.move([each for each in self._blocks() if each.y < y], by=(0, 1))

    def rise(self, holes: Sequence[int]) -> bool:
        """Push up a row of garbage for each hole, the first on top. Returns False if the board had no room for all."""
        blocks = self._blocks()
        room = min((each.y for each in blocks), default=BOARD_HEIGHT)
        rows = [("#" * hole + ".").ljust(COLUMNS, "#") for hole in holes[:room]]
        self._board.move(blocks, by=(0, -len(rows)))
        self._lay(rows)
        return len(holes) <= room

    def grey_out(self) -> None:
        shape = label(BLOCK, colour="grey")
        for each in self._blocks():
            self._board.reshape(each, shape)

    def flash(self, emptied: Sequence[int], then: Callable[[], None]) -> None:
        """Light up the emptied rows and wipe them from the middle outward; collapse them, and call `then`."""
        board = self._board
        bars = [board.add(_flash(), at=(self.left, y)) for y in emptied if y >= HIDDEN_ROWS]

        def finish() -> None:
            for bar in bars:
                board.remove(bar)
            self.collapse(emptied)
            then()

        for ticks, gap in _WIPE.items():
            board.after(ticks, partial(self._wipe, bars, gap))
        board.after(_FLASH_TICKS, finish)

    def _wipe(self, bars: Iterable[Entity], gap: int) -> None:
        for bar in bars:
            self._board.reshape(bar, _bar(gap))


@cache
def _block(mark: str) -> Blueprint:
    return Blueprint("block", label(BLOCK, colour=block_colour(mark.upper())))


@cache
def _wall(texture: str) -> Blueprint:
    return Blueprint("wall", label("\n".join([texture] * BOARD_HEIGHT), colour="grey"))


@cache
def _flash() -> Blueprint:
    return Blueprint("flash", _bar(0), height=OVERLAY_HEIGHT)


@cache
def _bar(gap: int) -> Shape:
    side = (FIELD_WIDTH - gap) // 2
    lit = [*range(side), *range(side + gap, FIELD_WIDTH)]
    return bitmap([(x, 0, "=") for x in lit], colour="bright_white on bright_white")
