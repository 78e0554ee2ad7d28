"""What the end of a playout is worth to each player, from 0 to 1."""

from __future__ import annotations

import math
import numbers
from collections.abc import Mapping, Sequence

from age_core import Playthrough

Values = Sequence[float]
"""One for each player, in their order."""

_OUTCOMES = {"win": 1.0, "loss": 0.0}
_WIDTH = 6  # A lead counts almost in proportion up to this many times the usual change, so that risk is not shunned.


def leads_in(play: Playthrough) -> Values | None:
    """How far each player is ahead of the others' mean; or a lone player's score; or None, if the game does not say."""
    if (count := len(play.players)) == 1:
        return [play.game.score]
    report = play.game.report()
    scores = report.get("scores") if isinstance(report, Mapping) else getattr(report, "scores", None)
    if isinstance(scores, list | tuple) and len(scores) == count and all(isinstance(n, numbers.Real) for n in scores):
        return [score - (sum(scores) - score) / (count - 1) for score in scores]
    return None


class Judge:
    """It goes by outcomes alone, until it is shown that scores change."""

    def __init__(self, play: Playthrough) -> None:
        self._count, self._start = len(play.players), leads_in(play)
        self._scale = 0.0

    @property
    def counts_scores(self) -> bool:
        return self._scale > 0

    def notice(self, fork: Playthrough) -> None:
        """Learn from a trial how much scores change."""
        self._scale = max([self._scale, *(_WIDTH * abs(gain) / 2 for gain in self._gains(fork))])

    def values(self, fork: Playthrough) -> Values:
        board, seats = fork.board, range(1, self._count + 1)
        if self._count > 1 and board.outcome in _OUTCOMES and board.winner is not None:
            return [float(seat == board.winner) for seat in seats]
        shared = _OUTCOMES.get(board.outcome or "", 0.5 if self._count == 1 else 1 / self._count)
        if not self.counts_scores or (self._count > 1 and board.outcome is not None):
            return [shared] * self._count
        swings = [math.tanh(gain / self._scale) / 2 for gain in self._gains(fork)]
        if self._count == 1:  # Such a game may always end in the same way, and then only its score matters.
            return [(shared + 0.5 + swings[0]) / 2]
        return [0.5 + 0.9 * swing for swing in swings]

    def _gains(self, fork: Playthrough) -> Values:
        now = leads_in(fork)
        if now is None or self._start is None:
            return [0.0] * self._count
        return [lead - before for lead, before in zip(now, self._start, strict=True)]
