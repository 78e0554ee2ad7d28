"""The game as the engine sees it: its keys and options, and the mode that they choose."""

from typing import TYPE_CHECKING

from age_core import Board, Control, Game
from age_game_tetris.layout import BOARD_HEIGHT, BOARD_WIDTH, HIDDEN_ROWS
from age_game_tetris.options import Options
from age_game_tetris.scoring import Tally
from age_game_tetris.timing import TICKS_A_SECOND

if TYPE_CHECKING:
    from age_game_tetris.solo import Solo
    from age_game_tetris.versus import Versus


class Tetris(Game):
    """Fit the falling pieces together to clear lines."""

    revision, older_revisions = 2, (1,)  # Revision 1 does not show people's names.
    tick = 1 / TICKS_A_SECOND
    size = (BOARD_WIDTH, BOARD_HEIGHT)
    controls = {
        "left": Control("left", "a", repeats=True, opposes="right", help="move left"),
        "right": Control("right", "d", repeats=True, help="move right"),
        "soft": Control("down", "s", repeats=True, buffered=False, help="soft drop", label="down"),
        "drop": Control("space", once=True, buffered=False, help="hard drop"),
        "cw": Control("up", "x", "w", once=True, help="turn clockwise", label="turn"),
        "ccw": Control("z", once=True, help="turn anticlockwise", label="turn back"),
        "hold": Control("c", once=True, help="hold the piece for later"),
    }
    options: Options = Options()
    state: Tally

    def setup(self, board: Board) -> None:
        options = self.options
        self.mode = options.mode
        self.practice = bool(options.queue) or options.field is not None
        self.ranks_by = "time" if self.mode in ("sprint", "versus") else "score"
        board.hides_when_paused = True
        board.camera = (0, HIDDEN_ROWS)

        # Every `age` command imports this file, so a mode's code waits until that mode is played.
        self._mode: Solo | Versus
        if options.mode == "versus":
            from age_game_tetris import versus

            self._mode = versus.Versus(board, options, shows_names=self.revision > 1)
            if options.rival == "computer":
                self.mode = f"versus {options.skill}"
            else:
                self.practice = True  # beating an unknown rival measures nothing
        else:
            from age_game_tetris import solo

            self._mode = solo.Solo(board, options, practice=self.practice, ranks_by=self.ranks_by)
        self.state = self._mode.tally

    def status(self) -> list[str]:
        return self._mode.status

    def result(self) -> list[str]:
        return self._mode.result()

    def report(self) -> dict[str, object]:
        return self._mode.report()
