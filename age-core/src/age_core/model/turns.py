"""A tick in two phases: what the players control moves first, and then all the rest."""

from __future__ import annotations

from typing import Literal

from age_core.model.behaviours import Tick
from age_core.model.state import BoardState
from age_core.model.step import run_others_phase, run_players_phase

Phase = Literal["players", "others"]


class Turns:
    def __init__(self) -> None:
        self.phase: Phase | None = None
        self.is_free = False
        self.is_owed = False  # by a dialog
        self._timers_mark = 0

    def begin(self, state: BoardState) -> None:
        """Before the action's handlers."""
        self.phase, self.is_free, self._timers_mark = "players", False, state.timers.mark()

    def run(self, state: BoardState, tick: Tick) -> bool:
        """After them. Returns whether time has passed."""
        done = run_players_phase(state, tick, self._timers_mark)
        is_owed, self.is_owed = self.is_owed, False
        if self.is_free and not is_owed:
            return False
        if state.board._outcome is None:  # one who has reached the goal is not struck there
            self.phase = "others"
            run_others_phase(state, tick, done)
        return True
