"""The game as the engine sees it. Every start of `age` imports this, so the rest waits for `setup`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from age_core import Board, Control, Game, UsageError, option
from age_game_shooter.timing import BOSS_WAVE, SECOND

if TYPE_CHECKING:
    from age_game_shooter.tally import Tally

_FIRE = Control("space", "f", help="start or stop firing")
_CONTROLS_OF_REVISION_1 = {
    "up": Control("up", "w", repeats=True),
    "down": Control("down", "s", repeats=True),
    "left": Control("left", "a", repeats=True),
    "right": Control("right", "d", repeats=True),
    "fire": _FIRE,
}


@dataclass(frozen=True)
class Options:
    difficulty: Literal["easy", "normal", "hard"] = option("normal", "how fast the enemy flies and fires")
    wave: int = option(1, "for practice: the wave to start at; 6 is the boss", low=1, high=BOSS_WAVE)
    players: int = option(1, "how many pilots fly together", low=1, high=2)


class Shooter(Game):
    """Fly through five waves of raiders and destroy their mothership."""

    tick = 1 / SECOND
    border = "view"
    revision = 2
    older_revisions = (1,)
    controls = {
        "up": Control("up", "w", holds=True, opposes="down"),
        "down": Control("down", "s", holds=True),
        "left": Control("left", "a", holds=True, opposes="right"),
        "right": Control("right", "d", holds=True),
        "fire": _FIRE,
    }
    options: Options = Options()
    state: "Tally"

    def setup(self, board: Board) -> None:
        from age_game_shooter.difficulty import DIFFICULTIES
        from age_game_shooter.mission import Mission
        from age_game_shooter.tally import Reserves, Tally, TallyForTwo

        board.set_panels({"sky": (0, 0, *board.screen_size)})

        self.mode = self.options.difficulty
        self.practice = self.options.wave > 1
        difficulty = DIFFICULTIES[self.mode]
        if self.revision < 2:
            if self.options.players > 1:
                raise UsageError("two players need revision 2 of the shooter's rules, and this is revision 1")
            self.controls = _CONTROLS_OF_REVISION_1
        if self.options.players == 1:
            self.state = Tally(self.options.wave, difficulty.shield)
        else:
            board.add_player("Pilot 1", keys={"up": "w", "down": "s", "left": "a", "right": "d", "fire": _FIRE.keys})
            board.add_player("Pilot 2", keys={**{way: way for way in ("up", "down", "left", "right")}, "fire": "enter"})
            self.state = TallyForTwo(self.options.wave, difficulty.shield, second=Reserves(difficulty.shield))
        self._mission = Mission(board, self.state, difficulty, self.revision)

    def status(self) -> list[str]:
        state, pilots = self.state, self._mission.crew.pilots
        wave = "BOSS" if state.wave == BOSS_WAVE else f"{state.wave}/{BOSS_WAVE - 1}"
        if len(pilots) > 1:
            return [
                f"{self._standing(1):<56}{f'Score {state.score}':>24}",
                f"{self._standing(2):<56}{f'{self.mode.capitalize()}   Wave {wave}':>24}",
                self._mission.advice,
            ]
        mode = self.mode.capitalize() + (" practice" if self.practice else "")
        shield = ")" * state.shield or "-"
        trigger = "Firing: space stops" if pilots[0].firing else "SPACE starts firing"
        return [
            f"Score {state.score:<6}  Lives {state.lives}   Shield {shield:<3}  Wave {wave}   {mode}",
            f"Weapon {pilots[0].weapon:<31}{trigger}",
            self._mission.advice,
        ]

    def _standing(self, number: int) -> str:
        """The status line of one of two pilots. It names no key, since the keys are others over a network."""
        pilot, back = self._mission.crew.pilots[number - 1], self._mission.next_regrouping
        if pilot.is_out:
            return f"Pilot {number}  Shot down" + (f": back {back}" if back else "")
        gun = pilot.weapon if pilot.firing else "Not firing"
        return f"Pilot {number}  Lives {pilot.reserves.lives}  Shield {')' * pilot.reserves.shield or '-':<3}  {gun}"

    def result(self) -> list[str]:
        state = self.state
        if self._mission.won:
            return ["The mothership is destroyed", f"Score {state.score}"]
        where = "at the mothership" if state.wave == BOSS_WAVE else f"in wave {state.wave}"
        return [f"Shot down {where}", f"Score {state.score}"]
