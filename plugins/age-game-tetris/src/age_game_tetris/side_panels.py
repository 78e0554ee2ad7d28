"""What is shown beside a well in versus: next and hold in one column, and the meter of garbage to come."""

from functools import cache

from age_core import Blueprint, Board, Shape, art, bitmap, char, label
from age_game_tetris.layout import BACKDROP_HEIGHT, FIELD_WIDTH, GHOST_HEIGHT, HIDDEN_ROWS, ROWS
from age_game_tetris.panels import Panels
from age_game_tetris.scoring import Tally

_INSIDE = "|          |"
_FRAMES = ["+-- NEXT --+", *[_INSIDE] * 14, "+-- HOLD --+", *[_INSIDE] * 2, "+----------+", " LEVEL"]
_FRAMES_X, _METER_X = FIELD_WIDTH + 2, -4  # from the field's first column
_NEXT_Y, _HOLD_Y, _LEVEL_Y, _WORDS_Y = 1, 16, 19, 4
_ALARMING_ROWS = 4


class SidePanels(Panels):
    # There is no room for the words but in the field, where they must not hide the piece or the stack.
    _words_height = GHOST_HEIGHT

    def __init__(self, board: Board, left: int) -> None:
        board.add(_backdrop(), at=(left, HIDDEN_ROWS))
        inside = left + _FRAMES_X + 2
        super().__init__(board, (inside, _HOLD_Y), (inside, _NEXT_Y), (left, _WORDS_Y))
        self._level = self._slot((inside + 5, _LEVEL_Y))
        self._meter = self._slot((left + _METER_X, 0))
        self._name_at = left + _FRAMES_X, _LEVEL_Y - 1 + HIDDEN_ROWS

    def show_tally(self, tally: Tally) -> None:
        self._show(self._level, _figure(tally.level))

    def show_name(self, name: str) -> None:
        """It covers the foot of the frame, and any name that was there."""
        plate = label(f"{name[:12]:^12}", colour="black on bright_cyan")
        self._board.add(Blueprint("backdrop", plate, height=BACKDROP_HEIGHT), at=self._name_at)

    def show_incoming(self, rows: int) -> None:
        self._show(self._meter, _meter(min(rows, ROWS)))

    def _lettering(self, words: str, indent: int, colour: str) -> Shape:
        """With a space at each end, to hide the dots of the field."""
        return bitmap([(x, 0, c) for x, c in enumerate(f" {words} ", indent - 1)], colour=colour)


@cache
def _backdrop() -> Blueprint:
    drawing = "\n".join((" ." * (FIELD_WIDTH // 2)).ljust(_FRAMES_X) + row for row in _FRAMES)
    return Blueprint("backdrop", art(drawing, colours={"+-|.": "grey"}), height=BACKDROP_HEIGHT)


@cache
def _figure(number: int) -> Shape:
    return label(f"{number:>4}")


@cache
def _meter(rows: int) -> Shape:
    """A bar as high as the garbage will be."""
    if not rows:
        return char(" ")
    colour = "bright_white on red" if rows >= _ALARMING_ROWS else "black on yellow"
    return bitmap([(x, y, "^") for y in range(ROWS - rows, ROWS) for x in (0, 1)], colour=colour)
