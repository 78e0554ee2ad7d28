"""Go back to an earlier tick quickly: from a checkpoint near it, and not from the start."""

from __future__ import annotations

import bisect

from age_core.engine.memory import Recalled
from age_core.timeline.history import History, checksum
from age_core.timeline.playthrough import Playthrough, revived, snapshot_of


class Checkpoint:
    """A game at one tick. It is empty if the game cannot be copied."""

    def __init__(self, playthrough: Playthrough, history: History) -> None:
        self.ticks = history.ticks
        self._history, self._mark = history, history.mark()
        self._checksum = checksum(playthrough.frame().rich_lines)
        self._snapshot = snapshot_of(playthrough)
        self.is_empty = self._snapshot is None

    def restore(self, recalled: Recalled) -> tuple[Playthrough, History] | None:
        """A new game at that tick, which will recall what was `recalled`; or None, if it would not be true."""
        history = self._history.until(self._mark, recalled)
        playthrough = None if self._snapshot is None else revived(self._snapshot, history)
        # A game that keeps its state in a module is not copied whole, and most often shows it.
        if playthrough is None or checksum(playthrough.frame().rich_lines) != self._checksum:
            return None
        return playthrough, history


class Checkpoints:
    """Some of a game's past, in bounded memory.

    With a `span`, they cover only that many of the latest ticks. Without, they cover all, and grow further apart.
    """

    def __init__(self, spacing: int, *, span: int | None = None, most: int = 512) -> None:
        self._spacing, self._span, self._most = spacing, span, most
        self._kept: list[Checkpoint] = []
        self.due = spacing
        """The tick from which `note` has something to do."""

    def note(self, playthrough: Playthrough, history: History) -> None:
        if history.ticks < self.due:
            return
        checkpoint = Checkpoint(playthrough, history)
        self._kept += [checkpoint] * (not checkpoint.is_empty)
        if self._span is not None:
            del self._kept[: max(0, self._count_until(history.ticks - self._span) - 1)]
        elif len(self._kept) > self._most:
            self._kept, self._spacing = self._kept[::2], self._spacing * 2
        self.due = history.ticks + self._spacing

    def _count_until(self, ticks: int) -> int:
        return bisect.bisect_right(self._kept, ticks, key=lambda each: each.ticks)

    def latest(self, ticks: int) -> Checkpoint | None:
        """The last that is not after a tick."""
        count = self._count_until(ticks)
        return self._kept[count - 1] if count else None

    def forget_after(self, ticks: int) -> None:
        del self._kept[self._count_until(ticks) :]
        self.due = (self._kept[-1].ticks if self._kept else 0) + self._spacing

    def give_up(self) -> None:
        """Copies of this game are not to be trusted."""
        self._kept, self.due = [], 2**63
