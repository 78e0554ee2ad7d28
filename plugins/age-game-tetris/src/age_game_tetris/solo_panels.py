"""What is shown round a lone well: the frames, the figures and the keys."""

from functools import cache, lru_cache

from age_core import Blueprint, Board, Shape, art
from age_game_tetris.layout import BACKDROP_HEIGHT, HIDDEN_ROWS
from age_game_tetris.panels import Panels
from age_game_tetris.scoring import Tally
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
_FIGURE_WIDTH = 11
_ON_A_PHONE = {"well": (27, 0, 24, 20), "figures": (7, 7, 17, 4), "next": (52, 0, 12, 18), "hold": (14, 0, 12, 6)}


class SoloPanels(Panels):
    def __init__(self, board: Board, goal: int | None) -> None:
        board.add(_backdrop(), at=(_MARGIN, HIDDEN_ROWS))
        board.set_panels(_ON_A_PHONE)
        super().__init__(board, _HOLD_AT, _NEXT_AT, _WORDS_AT)
        self._out_of = f"/{goal}" if goal else ""
        self._score, self._level, self._lines, self._time = (self._slot(_FIGURES_AT, row) for row in range(4))
        self.show_time()
        board.every(TICKS_A_SECOND, self.show_time)

    def show_tally(self, tally: Tally) -> None:
        self._show(self._score, _figure(str(tally.score), "bright_yellow"))
        self._show(self._level, _figure(str(tally.level)))
        self._show(self._lines, _figure(f"{tally.lines}{self._out_of}"))

    def show_time(self) -> None:
        self._show(self._time, _figure(clock(self._board.ticks)))


@cache
def _backdrop() -> Blueprint:
    return Blueprint("backdrop", art(_BACKDROP, colours={"+-|.": "grey"}), height=BACKDROP_HEIGHT)


@lru_cache(maxsize=256)
def _figure(text: str, colour: str | None = None) -> Shape:
    return art(text.rjust(_FIGURE_WIDTH), colour=colour)
