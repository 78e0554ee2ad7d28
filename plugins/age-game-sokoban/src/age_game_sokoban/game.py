"""The game as the engine sees it: its keys and options."""

import os

from age_core import Board, Control, Game, Text
from age_game_sokoban.options import Options


class Sokoban(Game):
    """Push every box onto a goal, in our levels or a pack of yours."""

    gives_way = True
    tick = None
    seed = 0
    revision = 2
    older_revisions = (1,)
    options: Options = Options()
    controls = {
        "left": Control("left", "a", repeats=True),
        "right": Control("right", "d", repeats=True),
        "up": Control("up", "w", repeats=True),
        "down": Control("down", "s", repeats=True),
        "undo": Control("u", "z", "backspace", repeats=True, undoes=True, help="take back a move or a restart"),
        "restart": Control("r", help="start the level again"),
        "next": Control("enter", "space", help="go on from a solved level"),
        "menu": Control("m", help="choose a level"),
        "solution": Control("v", help="view your moves, and the known solutions"),
    }

    def setup(self, board: Board) -> None:
        from age_game_sokoban.play import Play  # here, since every `age` command imports this file

        self.options.check(self.revision)
        if self.options.pack is not None:
            self.mode = os.path.basename(self.options.pack.name)
        self._play = Play(board, self.options, self.revision)

    @property
    def waiting(self) -> bool:
        return self._play.waiting

    @property
    def score(self) -> int:
        return self._play.score

    def status(self) -> list[Text]:
        return self._play.status()

    def prompt(self) -> str:
        return self._play.prompt()

    def result(self) -> list[str]:
        return self._play.result()

    def report(self) -> dict[str, object]:
        return self._play.report()
