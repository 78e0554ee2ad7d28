"""Step back and forth through the last half minute of a paused game."""

from __future__ import annotations

from age_core.games.game import Game, seconds_a_step
from age_core.games.history import History
from age_core.games.playthrough import Playthrough, restarted
from age_core.recording.seeking import Checkpoints

_SECONDS, _SECONDS_BETWEEN_CHECKPOINTS = 30, 5
_TURNS = 60


def span_of(game: Game) -> int:
    """How many ticks back a game can be wound."""
    return _TURNS if game.tick is None else max(1, round(_SECONDS / (seconds_a_step(game) or 1)))


def checkpoints_for(game: Game) -> Checkpoints:
    span = span_of(game)
    return Checkpoints(max(10, span * _SECONDS_BETWEEN_CHECKPOINTS // _SECONDS), span=span)


class Rewind:
    """`playthrough` and `history` are the game at the chosen tick. The game that was paused is left as it is."""

    def __init__(self, playthrough: Playthrough, history: History, checkpoints: Checkpoints) -> None:
        self.playthrough, self.history = playthrough, history
        self._present = history
        self._checkpoints = checkpoints
        self._earliest = max(0, history.ticks - span_of(playthrough.game))
        game = playthrough.game
        self._tick = None if game.tick is None else seconds_a_step(game)

    @property
    def ticks_back(self) -> int:
        return self._present.ticks - self.history.ticks

    @property
    def distance(self) -> str:
        back = self.ticks_back
        return f"-{back}" if self._tick is None else f"-{back * self._tick:.2f} s"

    def hear(self, key: str) -> None:
        leap = max(1, round(0.5 / self._tick)) if self._tick else 1
        here, present = self.history.ticks, self._present.ticks
        places = {"left": here - leap, "right": here + leap, ",": here - 1, ".": here + 1, "home": 0, "end": present}
        places.update(down=here - 10 * leap, up=here + 10 * leap)
        if key in places:
            self.go_to(places[key])

    def go_to(self, ticks: int) -> None:
        ticks = max(self._earliest, min(ticks, self._present.ticks))
        if ticks < self.history.ticks:
            recalled = self._present.memory.recalled
            checkpoint = self._checkpoints.latest(ticks)
            restored = checkpoint.restore(recalled) if checkpoint else None
            if checkpoint and not restored:
                self._checkpoints.give_up()
            self.playthrough, self.history = restored or restarted(self._present, recalled)
        if ticks > self.history.ticks:
            self.playthrough.run(self._present.script_between(self.history.ticks, ticks))

    def commit(self) -> None:
        """What came after the chosen tick never happened."""
        self._checkpoints.forget_after(self.history.ticks)
        self.history.memory.forget_after(self.history.ticks)
