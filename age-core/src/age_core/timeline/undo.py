"""Take back a move, by going back to a snapshot and playing again the ticks that still stand."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from age_core.engine.input.players import Inputs

if TYPE_CHECKING:
    from age_core.timeline.snapshots import Snapshot

_Game = TypeVar("_Game")

_TICKS_BETWEEN_SNAPSHOTS = 16
_MOST_SNAPSHOTS = 64


@dataclass(eq=False, slots=True)
class Step:
    """One tick that has not been taken back. They are linked backward, so that copies of a game share their past."""

    before: Step | None
    inputs: Inputs
    ticks: int
    """What `board.ticks` was as it began."""
    recalls: list[str | None]
    """What the game recalled in it, which may since have changed."""
    number: int
    is_a_move: bool = False
    is_a_floor: bool = False
    """Whether nothing up to here can be taken back."""
    snapshot: Snapshot | None = None
    """The game as it was before this tick."""


class UndoLog:
    def __init__(self, setup_recalls: list[str | None]) -> None:
        self.setup_recalls = setup_recalls
        self.last: Step | None = None
        self._with_snapshots: tuple[Step, ...] = ()

    def begin(self, inputs: Inputs, ticks: int, take_snapshot: Callable[[], Snapshot | None]) -> Step:
        self.last = step = Step(self.last, inputs, ticks, [], 0 if self.last is None else self.last.number + 1)
        self.keep_up(step, take_snapshot)
        return step

    def keep_up(self, step: Step, take_snapshot: Callable[[], Snapshot | None]) -> None:
        """Just before a step is played, for the first time or again. Older snapshots are thinned out."""
        if step.snapshot is None and not step.number % _TICKS_BETWEEN_SNAPSHOTS:
            step.snapshot = take_snapshot()
            kept = sorted((*self._with_snapshots, step), key=lambda each: each.number)
            if len(kept) > _MOST_SNAPSHOTS:
                for each in kept[1 : _MOST_SNAPSHOTS // 2 : 2]:
                    each.snapshot = None
            self._with_snapshots = tuple(each for each in kept if each.snapshot is not None)

    def take_back(self, revive: Callable[[Snapshot], _Game | None]) -> tuple[_Game | None, list[Step]] | None:
        """Drop the last move, and all that came of it. Returns None if there is none.

        Otherwise it returns where to start from, which is None for a new game, and the steps to play from there.
        """
        move = self.last
        while move is not None and not (move.is_a_move or move.is_a_floor):
            move = move.before
        if move is None or move.is_a_floor:
            return None
        self.last, start, steps = move.before, move, []
        while (game := revive(start.snapshot) if start.snapshot else None) is None and start.before is not None:
            start = start.before
            steps.append(start)
        self._with_snapshots = tuple(each for each in self._with_snapshots if each.number < move.number)
        return game, steps[::-1]
