"""The game as the engine sees it: its keys and options."""

from dataclasses import dataclass

from age_core import Board, Control, Game, Text, option
from age_game_maze.timing import SECOND


@dataclass(frozen=True)
class Options:
    level: int = option(1, "the level to start at", low=1, high=99)


class Maze(Game):
    """Midnight Snack: eat every dot, and keep ahead of four ghosts."""

    gives_way = True
    tick = 1 / SECOND
    options: Options = Options()
    controls = {
        "left": Control("left", "a", "h"),
        "right": Control("right", "d", "l"),
        "up": Control("up", "w", "k"),
        "down": Control("down", "s", "j"),
    }

    def setup(self, board: Board) -> None:
        from age_game_maze.play import Play  # here, since every `age` command imports this file

        if self.options.level > 1:
            self.mode = f"from level {self.options.level}"
        self._play = Play(board, self.options.level)

    @property
    def score(self) -> int:
        return self._play.score

    def status(self) -> list[Text]:
        return self._play.status()

    def result(self) -> list[str]:
        return self._play.result()

    def report(self) -> dict[str, object]:
        return self._play.report()
