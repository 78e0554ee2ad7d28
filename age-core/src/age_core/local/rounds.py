"""A game, or a board with no game, in the form that the controller plays."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from age_core.games.board import Board
from age_core.games.playthrough import Playthrough
from age_core.local.keeping import Keeper
from age_core.model.controls import Control
from age_core.model.frame import Frame
from age_core.plugins.registry import summary_of
from age_core.session.screens import with_notice

_SECONDS_OF_NOTICE = 5


class BareBoard:
    """A board with no game round it."""

    title = "board"
    summary = ""
    play_again = False

    def __init__(self, board: Board, tick: float | None, controls: Mapping[str, Control]) -> None:
        self.board = board
        self.tick = tick
        self.controls = controls

    @property
    def outcome(self) -> str | None:
        return self.board.outcome

    def idle_after(self) -> float | None:
        return None

    def prompt(self) -> str:
        return "Your move?"

    def step(self, action: str | None) -> None:
        self.board.step(action)

    def rest(self) -> None:
        """There is nothing to save."""

    def frame(self) -> Frame:
        return self.board.frame()

    def result(self) -> Sequence[str]:
        return []

    def standing(self) -> str:
        return ""


class Round(BareBoard):
    """One playthrough of a game. A `tick` replaces its own, or its pace if it is turn-based."""

    def __init__(
        self, playthrough: Playthrough, keeper: Keeper, tick: float | None, controls: Mapping[str, Control]
    ) -> None:
        game = playthrough.game
        super().__init__(playthrough.board, game.tick and (tick or game.tick), controls)
        self.playthrough = playthrough
        self.title = playthrough.name
        self.summary = summary_of(type(game))
        self.play_again = game.play_again
        self.notice = ""
        """Something to show for the first few seconds."""
        self._keeper = keeper
        self._pace = tick
        self._notice_ends = self.board.ticks + (_SECONDS_OF_NOTICE / self.tick if self.tick else 1)
        self._rank: tuple[int, int] | None = None
        self._closed = False
        if self.outcome is not None:
            self.close()

    def idle_after(self) -> float | None:
        return None if self.playthrough._is_waiting() else self._pace or self.playthrough.game.pace

    def prompt(self) -> str:
        return self.playthrough._prompt()

    def step(self, action: str | None) -> None:
        self.playthrough.step(action)
        if self.outcome is None:
            self._keeper.save_now_and_then(self.playthrough)
        else:
            self.close()

    def rest(self) -> None:
        self._keeper.save(self.playthrough)

    def close(self) -> bool:
        """Keep what should be kept, once. Returns whether the game was saved to go on with."""
        if self._closed:
            return False
        self._closed = True
        self._keeper.record(self.playthrough)
        if self.outcome is None:
            return self._keeper.save(self.playthrough, last=True)
        self._rank = self._keeper.finish(self.playthrough)
        return False

    def frame(self) -> Frame:
        frame = self.playthrough.frame()
        return with_notice(frame, self.notice) if self.notice and self.board.ticks < self._notice_ends else frame

    def result(self) -> Sequence[str]:
        return self.playthrough._result()

    def standing(self) -> str:
        if self._rank is None:
            return ""
        rank, rivals = self._rank
        return f"Rank {rank} of {rivals}" + (": a new best!" if rank == 1 < rivals else "")
