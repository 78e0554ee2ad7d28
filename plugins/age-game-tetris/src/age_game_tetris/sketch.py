"""The computer's copy of a field, on which it tries moves. A row is a number with a bit for each filled cell."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from age_game_tetris.layout import COLUMNS, ROWS
from age_game_tetris.pieces import cells, kicks

FULL = (1 << COLUMNS) - 1

_SHIFTS = {"left": -1, "right": 1}
_TURNS = {"cw": 1, "ccw": -1}
MOVES = (*_TURNS, *_SHIFTS)


class Pose(NamedTuple):
    """A piece, and the cell at the top left of its box."""

    letter: str
    facing: int
    column: int
    row: int


class Sketch:
    def __init__(self, picture: Sequence[str]) -> None:
        self.rows = [sum(1 << column for column, mark in enumerate(row) if mark != ".") for row in picture]
        self.top = next((index for index, row in enumerate(self.rows) if row), ROWS)

    def _fits(self, letter: str, facing: int, column: int, row: int) -> bool:
        masks = _masks(letter, facing, column)
        for dy, mask in masks:
            y = row + dy
            if y >= ROWS or (y >= 0 and self.rows[y] & mask):
                return False
        return bool(masks)

    def moved(self, pose: Pose, action: str) -> Pose | None:
        """Where one of the `MOVES` takes a piece, if anywhere."""
        letter, facing, column, row = pose
        if action in _SHIFTS:
            turned, offsets = facing, [(_SHIFTS[action], 0)]
        else:
            turned = (facing + _TURNS[action]) % 4
            offsets = [] if letter == "O" else list(kicks(letter, facing, turned))
        for dx, dy in offsets:
            if self._fits(letter, turned, column + dx, row + dy):
                return Pose(letter, turned, column + dx, row + dy)
        return None

    def landed(self, pose: Pose) -> Pose:
        letter, facing, column, row = pose
        row = max(row, self.top - 4)  # no piece is taller
        while self._fits(letter, facing, column, row + 1):
            row += 1
        return Pose(letter, facing, column, row)


def rows_of(pose: Pose) -> tuple[tuple[int, int], ...]:
    """Each row of the field that a piece is in, from the top, with the bits that it covers there."""
    return tuple((pose.row + dy, mask) for dy, mask in _masks(pose.letter, pose.facing, pose.column))


@cache
def _masks(letter: str, facing: int, column: int) -> tuple[tuple[int, int], ...]:
    """The bits in each row of a piece's box; or none, if it would be in a wall."""
    masks: dict[int, int] = {}
    for dx, dy in cells(letter, facing):
        if not 0 <= column + dx < COLUMNS:
            return ()
        masks[dy] = masks.get(dy, 0) | 1 << column + dx
    return tuple(sorted(masks.items()))
