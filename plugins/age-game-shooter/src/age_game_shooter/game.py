"""The game as the engine sees it. Every start of `age` imports this, so the rest waits for `setup`."""

from dataclasses import dataclass
from typing import Literal

from age_core import Board, Control, Game, option
from age_game_shooter.tally import BOSS_WAVE, SECOND, Tally


@dataclass(frozen=True)
class Options:
    difficulty: Literal["easy", "normal", "hard"] = option("normal", "how fast the enemy flies and fires")
    wave: int = option(1, "for practice: the wave to start at; 6 is the boss", low=1, high=BOSS_WAVE)


class Shooter(Game):
    """Fly through five waves of raiders and destroy their mothership."""

    tick = 1 / SECOND
    border = "view"
    controls = {
        "up": Control("up", "w", repeats=True),
        "down": Control("down", "s", repeats=True),
        "left": Control("left", "a", repeats=True),
        "right": Control("right", "d", repeats=True),
        "fire": Control("space", "f", help="start or stop firing"),
    }
    options: Options = Options()
    state: Tally

    def setup(self, board: Board) -> None:
        from age_game_shooter.difficulty import DIFFICULTIES
        from age_game_shooter.mission import Mission

        self.mode = self.options.difficulty
        self.practice = self.options.wave > 1
        difficulty = DIFFICULTIES[self.mode]
        self.state = Tally(wave=self.options.wave, shield=difficulty.shield)
        self._mission = Mission(board, self.state, difficulty)

    def status(self) -> list[str]:
        state, pilot = self.state, self._mission.pilot
        wave = "BOSS" if state.wave == BOSS_WAVE else f"{state.wave}/{BOSS_WAVE - 1}"
        mode = self.mode.capitalize() + (" practice" if self.practice else "")
        shield = ")" * state.shield or "-"
        trigger = "Firing: space stops" if pilot.firing else "SPACE starts firing"
        return [
            f"Score {state.score:<6}  Lives {state.lives}   Shield {shield:<3}  Wave {wave}   {mode}",
            f"Weapon {pilot.weapon:<31}{trigger}",
            self._mission.advice,
        ]

    def result(self) -> list[str]:
        state = self.state
        if self._mission.won:
            return ["The mothership is destroyed", f"Score {state.score}"]
        where = "at the mothership" if state.wave == BOSS_WAVE else f"in wave {state.wave}"
        return [f"Shot down {where}", f"Score {state.score}"]
