"""What is seen round a well. Sparks fly from its walls, and not from within, where they would hide the stack.

Each function imports age-fx for itself, since the first frame has no need of it.
"""

from collections.abc import Sequence

from age_core import Effect
from age_game_tetris.layout import BOARD_WIDTH, FIELD_WIDTH, HIDDEN_ROWS, ROWS
from age_game_tetris.scoring import Award

_SPARKS = ("bright_white", "bright_cyan", "cyan", "blue")
_CONFETTI = ("bright_white", "bright_yellow", "bright_magenta", "bright_cyan")


def winning() -> Effect:
    import age_fx as fx

    return fx.burst((BOARD_WIDTH / 2, HIDDEN_ROWS + 6), count=120, radius=30, colours=_CONFETTI, fall=8, seconds=1.4)


def of_a_clear(left: int, emptied: Sequence[int], award: Award) -> list[Effect]:
    import age_fx as fx

    lines, y = len(emptied), sum(emptied) / len(emptied)
    walls = left - 2, left + FIELD_WIDTH + 1
    sparks = [fx.burst((x, y), count=7 * lines, radius=3 + lines, colours=_SPARKS, fall=1, seconds=0.4) for x in walls]
    return [*sparks, jolt(left)] if lines >= 4 or award.spin else sparks


def jolt(left: int) -> Effect:
    """It has a column to spare on each side, so that the walls are not cut."""
    import age_fx as fx

    return fx.shake(1, area=(left - 3, HIDDEN_ROWS, FIELD_WIDTH + 6, ROWS), seconds=0.2)


def topping_out(left: int) -> Effect:
    import age_fx as fx

    return fx.flash("red", area=(left, HIDDEN_ROWS, FIELD_WIDTH, ROWS), seconds=0.5)
