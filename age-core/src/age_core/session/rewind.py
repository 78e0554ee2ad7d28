"""Step back and forth through the last half minute of a paused game."""

from __future__ import annotations

from age_core.drawing.frame import Frame
from age_core.games.game import Game, seconds_a_step
from age_core.session.batches import Batches
from age_core.timeline.history import History
from age_core.timeline.playthrough import Playthrough, restarted
from age_core.timeline.seeking import Checkpoint, Checkpoints

_SECONDS, _SECONDS_BETWEEN_CHECKPOINTS = 30, 15
_TURNS = 60


def span_of(game: Game) -> int:
    """How many ticks back a game can be wound."""
    return _TURNS if game.tick is None else max(1, round(_SECONDS / (seconds_a_step(game) or 1)))


def checkpoints_for(game: Game) -> Checkpoints:
    span = span_of(game)
    return Checkpoints(max(10, span * _SECONDS_BETWEEN_CHECKPOINTS // _SECONDS), span=span)


class Rewind:
    """`playthrough` and `history` are the game at the chosen tick, once it is no longer `seeking`."""

    def __init__(self, playthrough: Playthrough, history: History, checkpoints: Checkpoints) -> None:
        self.playthrough, self.history = playthrough, history
        self.frame: Frame = playthrough.frame()
        """Of the last tick that it stopped at."""
        self.is_impossible = False
        """Whether the game has turned out to play differently a second time. It is then back at the present."""
        self._paused, self._present, self._present_frame = playthrough, history, self.frame
        self._checkpoints, self._batches = checkpoints, Batches()
        self._trusted = history.ticks, self.frame  # the earliest tick from which a copy is known to play true
        self._target = history.ticks
        game = playthrough.game
        self._span = span_of(game)
        self._tick = None if game.tick is None else seconds_a_step(game)

    @property
    def ticks_back(self) -> int:
        return self._present.ticks - self._target

    @property
    def seeking(self) -> bool:
        """A game that cannot be copied is played again from its start, which may take a while."""
        return self.history.ticks != self._target

    @property
    def share_done(self) -> float | None:
        return self.history.ticks / self._target if self.seeking else None

    @property
    def distance(self) -> str:
        back = self.ticks_back
        return f"-{back}" if self._tick is None else f"-{back * self._tick:.2f} s"

    def hear(self, key: str) -> None:
        leap = max(1, round(0.5 / self._tick)) if self._tick else 1
        here, present = self._target, self._present.ticks
        places = {"left": here - leap, "right": here + leap, ",": here - 1, ".": here + 1, "home": 0, "end": present}
        places.update(down=here - 10 * leap, up=here + 10 * leap)
        if key in places:
            self._target = max(0, present - self._span, min(places[key], present))
            if self._target < self.history.ticks:
                self._start_before_the_target()
            if self._target - self.history.ticks <= self._span:
                self._run(self._span)

    def work(self, now: float) -> None:
        """Do some of a long seek."""
        self._run(self._batches.begin(now))

    def arrive(self) -> None:
        while self.seeking:
            self._run(self._target)

    def return_to_the_present(self) -> None:
        # A game with state in its module shares that with every copy, so the one that ran last is the true one.
        if self.seeking and self._paused.frame() == self._present_frame:
            self.playthrough, self.history = self._paused, self._present
        self._target = self._present.ticks
        self.arrive()

    def _start_before_the_target(self) -> None:
        recalled = self._present.memory.recalled
        checkpoint = self._checkpoints.latest(self._target)
        restored = checkpoint.restore(recalled) if checkpoint and self._plays_true(checkpoint) else None
        if checkpoint and not restored:
            self._checkpoints.give_up()
        self.playthrough, self.history = restored or restarted(self._present, recalled)

    def _plays_true(self, checkpoint: Checkpoint) -> bool:
        """Try a copy first. One that lacks some of the game's state would leave a recording that does not verify."""
        ticks, frame = self._trusted
        if checkpoint.ticks >= ticks:
            return True
        if (restored := checkpoint.restore(self._present.memory.recalled)) is None:
            return False
        copy, history = restored
        self._trusted = checkpoint.ticks, copy.frame()
        try:
            copy.run(self._present.script_between(checkpoint.ticks, ticks))
        except Exception:  # the game itself ran these ticks without fault
            return False
        return not self._has_strayed(history, ticks) and copy.frame().lines == frame.lines

    def _has_strayed(self, history: History, ticks: int) -> bool:
        known = self._present.checksums
        return history.ticks != ticks or any(known.get(tick, each) != each for tick, each in history.checksums.items())

    def _run(self, most: int) -> None:
        first, last = self.history.ticks, min(self._target, self.history.ticks + most)
        self.playthrough.run(self._present.script_between(first, last))
        if self._has_strayed(self.history, last):
            self.playthrough, self.history, self.frame = self._paused, self._present, self._present_frame
            self._target, self.is_impossible = self._present.ticks, True
        elif not self.seeking:
            self._batches.finish()
            self.frame = self.playthrough.frame()

    def commit(self) -> None:
        """What came after the chosen tick never happened."""
        self._checkpoints.forget_after(self.history.ticks)
        self.history.memory.forget_after(self.history.ticks)
