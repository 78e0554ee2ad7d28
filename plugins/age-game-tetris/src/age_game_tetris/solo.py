"""Marathon, sprint and endless: one well, played for points or against the clock."""

import age_sound as sound
from age_core import Board
from age_game_tetris import effects
from age_game_tetris.course import Course, in_a_sentence
from age_game_tetris.falling import declare_pieces
from age_game_tetris.layout import SOLO_LEFT
from age_game_tetris.music import THEME
from age_game_tetris.options import GOALS, Options
from age_game_tetris.scoring import Award
from age_game_tetris.solo_panels import SoloPanels
from age_game_tetris.timing import clock
from age_game_tetris.well import Well


class Solo(Course):
    def __init__(self, board: Board, options: Options, *, practice: bool, ranks_by: str) -> None:
        self._goal = GOALS[options.mode]
        self._ranks_by = ranks_by
        aim = f"clear {self._goal} lines" if self._goal else "last as long as you can"
        self.status = [f"{options.mode.capitalize()}{' practice' if practice else ''}: {aim}"]
        declare_pieces(board)
        board.cue(THEME)
        well = Well(board, options.starting_rows(), SOLO_LEFT)
        super().__init__(board, options, board.random, well, SoloPanels(board, self._goal))

    def _locked(self, award: Award, emptied: list[int]) -> None:
        board = self._board
        if award.points:
            self._panels.show_tally(self.tally)
            self._panels.announce([*award.words, f"+{award.points}"])
            board.say(f"{in_a_sentence(award.words)}: {award.points} points")
        if self._goal and self.tally.lines >= self._goal:
            self.well.collapse(emptied)
            board.cue(sound.WIN)
            board.cue(effects.winning())
            board.win()
        elif emptied:
            board.accepts_input = False
            self.well.flash(emptied, then=self._after_flash)
        else:
            self._deal()

    def _after_flash(self) -> None:
        self._board.accepts_input = True
        self._deal()

    def _go_out(self) -> None:
        self._board.cue(sound.LOSE)
        self._board.cue(effects.topping_out(self.well.left))
        self._board.lose()

    def result(self) -> list[str]:
        tally = self.tally
        figures = {
            "Score": tally.score,
            "Level": tally.level,
            "Lines": tally.lines,
            "Pieces": tally.pieces,
            "Time": clock(self._board.ticks, tenths=True),
        }
        names = sorted(figures, key=lambda name: name.lower() != self._ranks_by)
        return [f"{name:<7}{figures[name]:>9}" for name in names]
