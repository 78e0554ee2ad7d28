"""All that is shown round the well: hold, next, the figures, the keys and the words for a clear."""

from collections.abc import Sequence
from functools import cache, lru_cache

from age_core import Blueprint, Board, Entity, Shape, Timer, art, char
from age_game_tetris.bag import PREVIEWS
from age_game_tetris.layout import BACKDROP_HEIGHT, HIDDEN_ROWS, OVERLAY_HEIGHT
from age_game_tetris.looks import preview_shape
from age_game_tetris.scoring import Award, Tally
from age_game_tetris.timing import TICKS_A_SECOND, clock

_BACKDROP = """
              +-- HOLD --+    . . . . . . . . . .   +-- NEXT --+
              |          |    . . . . . . . . . .   |          |  KEYS
              |          |    . . . . . . . . . .   |          |
              |          |    . . . . . . . . . .   |          |  < >   move
              |          |    . . . . . . . . . .   |          |  down  soft
              +----------+    . . . . . . . . . .   |          |  space drop
     +-------------------+    . . . . . . . . . .   |          |  up x  turn
     | SCORE             |    . . . . . . . . . .   |          |  z     back
     | LEVEL             |    . . . . . . . . . .   |          |  c     hold
     | LINES             |    . . . . . . . . . .   |          |
     | TIME              |    . . . . . . . . . .   |          |  p     pause
     +-------------------+    . . . . . . . . . .   |          |  ?     help
                              . . . . . . . . . .   |          |  q     quit
                              . . . . . . . . . .   |          |
                              . . . . . . . . . .   |          |
                              . . . . . . . . . .   |          |
                              . . . . . . . . . .   |          |
                              . . . . . . . . . .   +----------+
                              . . . . . . . . . .
                              . . . . . . . . . .
"""
_MARGIN = 5  # `art` takes the drawing's indentation away
_HOLD_AT, _NEXT_AT, _FIGURES_AT, _WORDS_AT = (16, 2), (54, 2), (13, 7), (5, 13)
_FIGURE_WIDTH, _WORDS_WIDTH = 11, 21
_PREVIEW_ROWS = 3
_WORDS_TICKS = 2 * TICKS_A_SECOND
_WORD_COLOURS = {"TETRIS": "bright_cyan", "SPIN": "bright_magenta", "BACK": "orange", "COMBO": "bright_green"}


class Panels:
    def __init__(self, board: Board, goal: int | None) -> None:
        self._board = board
        self._out_of = f"/{goal}" if goal else ""
        board.add(_backdrop(), at=(_MARGIN, HIDDEN_ROWS))
        self._hold = self._slot(_HOLD_AT)
        self._next = [self._slot(_NEXT_AT, index * _PREVIEW_ROWS) for index in range(PREVIEWS)]
        self._score, self._level, self._lines, self._time = (self._slot(_FIGURES_AT, row) for row in range(4))
        self._words: list[Entity] = []
        self._fading: Timer | None = None
        self.show_time()
        board.every(TICKS_A_SECOND, self.show_time)

    def show_hold(self, letter: str, *, spent: bool) -> None:
        self._show(self._hold, preview_shape(letter, spent=spent))

    def show_next(self, letters: Sequence[str]) -> None:
        for slot, letter in zip(self._next, letters, strict=True):
            self._show(slot, preview_shape(letter))

    def show_tally(self, tally: Tally) -> None:
        self._show(self._score, _figure(str(tally.score), "bright_yellow"))
        self._show(self._level, _figure(str(tally.level)))
        self._show(self._lines, _figure(f"{tally.lines}{self._out_of}"))

    def show_time(self) -> None:
        self._show(self._time, _figure(clock(self._board.ticks)))

    def announce(self, award: Award) -> None:
        """Show what a piece achieved, for a moment."""
        self._hush()
        for row, words in enumerate([*award.words, f"+{award.points}"]):
            colour = next((colour for word, colour in _WORD_COLOURS.items() if word in words), "bright_yellow")
            self._words.append(self._slot(_WORDS_AT, row))
            self._show(self._words[-1], _text(words, (_WORDS_WIDTH - len(words)) // 2, colour))
        self._fading = self._board.after(_WORDS_TICKS, self._hush)

    def _hush(self) -> None:
        if self._fading is not None:
            self._fading.cancel()
        while self._words:
            self._board.remove(self._words.pop())

    def _slot(self, corner: tuple[int, int], row: int = 0) -> Entity:
        return self._board.add(_blank(), at=(corner[0], HIDDEN_ROWS + corner[1] + row))

    def _show(self, slot: Entity, shape: Shape) -> None:
        if slot.shape is not shape:
            self._board.reshape(slot, shape)


@cache
def _backdrop() -> Blueprint:
    return Blueprint("backdrop", art(_BACKDROP, colours={"+-|.": "grey"}), height=BACKDROP_HEIGHT)


@cache
def _blank() -> Blueprint:
    return Blueprint("panel", char(" "), height=OVERLAY_HEIGHT)


@lru_cache(maxsize=256)
def _figure(text: str, colour: str | None = None) -> Shape:
    return _text(text, _FIGURE_WIDTH - len(text), colour)


def _text(text: str, indent: int, colour: str | None) -> Shape:
    return art(" " * indent + text, colour=colour)
