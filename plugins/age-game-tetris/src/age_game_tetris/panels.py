"""What is shown round any well: hold, next, and the words for a clear."""

from collections.abc import Sequence
from functools import cache

from age_core import Blueprint, Board, Entity, Shape, Timer, art, char
from age_game_tetris.bag import PREVIEWS
from age_game_tetris.layout import HIDDEN_ROWS, OVERLAY_HEIGHT
from age_game_tetris.looks import preview_shape
from age_game_tetris.scoring import Tally
from age_game_tetris.timing import TICKS_A_SECOND

Corner = tuple[int, int]
"""A place in the part of the board that is seen."""

_WORDS_WIDTH = 21
_PREVIEW_ROWS = 3
_WORDS_TICKS = 2 * TICKS_A_SECOND
_WORD_COLOURS = {"TETRIS": "bright_cyan", "SPIN": "bright_magenta", "BACK": "orange", "COMBO": "bright_green"}


class Panels:
    _words_height = OVERLAY_HEIGHT

    def __init__(self, board: Board, hold_at: Corner, next_at: Corner, words_at: Corner) -> None:
        self._board = board
        self._hold = self._slot(hold_at)
        self._next = [self._slot(next_at, index * _PREVIEW_ROWS) for index in range(PREVIEWS)]
        self._words_at = words_at
        self._words: list[Entity] = []
        self._fading: Timer | None = None

    def show_hold(self, letter: str, *, spent: bool) -> None:
        self._show(self._hold, preview_shape(letter, spent=spent))

    def show_next(self, letters: Sequence[str]) -> None:
        for slot, letter in zip(self._next, letters, strict=True):
            self._show(slot, preview_shape(letter))

    def show_tally(self, tally: Tally) -> None:
        """Show those of its figures that matter in this mode."""

    def announce(self, lines: Sequence[str]) -> None:
        """Show what a piece achieved, for a moment."""
        self._hush()
        for row, words in enumerate(lines):
            colour = next((colour for word, colour in _WORD_COLOURS.items() if word in words), "bright_yellow")
            self._words.append(self._slot(self._words_at, row, self._words_height))
            self._show(self._words[-1], self._lettering(words, (_WORDS_WIDTH - len(words)) // 2, colour))
        self._fading = self._board.after(_WORDS_TICKS, self._hush)

    def _lettering(self, words: str, indent: int, colour: str) -> Shape:
        return art(" " * indent + words, colour=colour)

    def _hush(self) -> None:
        if self._fading is not None:
            self._fading.cancel()
        while self._words:
            self._board.remove(self._words.pop())

    def _slot(self, corner: Corner, row: int = 0, height: int = OVERLAY_HEIGHT) -> Entity:
        return self._board.add(_blank(height), at=(corner[0], HIDDEN_ROWS + corner[1] + row))

    def _show(self, slot: Entity, shape: Shape) -> None:
        if slot.shape is not shape:
            self._board.reshape(slot, shape)


@cache
def _blank(height: int) -> Blueprint:
    return Blueprint("panel", char(" "), height=height)
