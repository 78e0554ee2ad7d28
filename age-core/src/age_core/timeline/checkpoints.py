"""Snapshots of some of a game's past, in bounded memory. They are only a cache: any may be dropped."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from age_core.timeline.history import Mark, Step

if TYPE_CHECKING:
    from age_core.timeline.copier.sharing import Share
    from age_core.timeline.copier.snapshot import Snapshot


class Checkpoint(NamedTuple):
    """A game at one tick."""

    ticks: int
    mark: Mark | None
    """With none, it was taken as an undo played ticks again, and only another undo can start from it."""
    last_step: Step | None = None
    share: Share | None = None
    snapshot: Snapshot | None = None
    doubt: str = ""
    """Why the snapshot is missing, or may not be exact."""
    outline: int | None = None
    """What a game that is played again is compared with, where there is such a doubt."""


class Checkpoints:
    def __init__(self, kept: dict[int, Checkpoint]) -> None:
        self.kept = kept
        self.due: float = math.inf
        """The tick at which the next is to be taken. A game with undo takes them by its moves instead."""
        self._spacing, self._most = math.inf, 64

    def keep(self, spacing: int, most: int, first: int = 0) -> None:
        """Take one every `spacing` ticks, but none before tick `first`. One at tick 0 notes how the modules began."""
        last = self.kept[max(self.kept)]
        self._spacing, self._most, self.due = spacing, most, max(first, last.ticks + spacing if last.share else 0)

    def add(self, checkpoint: Checkpoint) -> None:
        """If there are then too many, drop the one whose neighbours are closest, for its distance from this one."""
        kept, now = self.kept, checkpoint.ticks
        kept[now], self.due = checkpoint, now + self._spacing
        if len(kept) > self._most:
            ticks = sorted(kept)
            threes = zip(ticks, ticks[1:], ticks[2:], strict=False)
            del kept[
                min(((after - before) / abs(now - tick), tick) for before, tick, after in threes if tick != now)[1]
            ]

    def latest(self, tick: int) -> Checkpoint:
        """The last from which the recorded inputs can be played on to a tick."""
        return self.kept[max(ticks for ticks, checkpoint in self.kept.items() if ticks <= tick and checkpoint.mark)]

    def until(self, tick: int) -> Checkpoints:
        return Checkpoints({ticks: checkpoint for ticks, checkpoint in self.kept.items() if ticks <= tick})
