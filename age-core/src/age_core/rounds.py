"""A game, or a board with no game, in the form that the controller plays."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from age_core.board import Board
from age_core.model.controls import Control
from age_core.model.drawings import printable
from age_core.model.frame import Frame
from age_core.playthrough import Playthrough
from age_core.plugins.registry import summary_of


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

    def frame(self) -> Frame:
        return self.board.frame()

    def result(self) -> Sequence[str]:
        return []


class Round(BareBoard):
    """One playthrough of a game. A `tick` replaces its own, or its pace if it is turn-based."""

    def __init__(self, playthrough: Playthrough, tick: float | None) -> None:
        game = playthrough.game
        super().__init__(playthrough.board, game.tick and (tick or game.tick), game.controls)
        self.playthrough = playthrough
        self.title = playthrough.name
        self.summary = summary_of(type(game))
        self.play_again = game.play_again
        self._pace = tick

    def idle_after(self) -> float | None:
        game = self.playthrough.game
        return None if game.waiting else self._pace or game.pace

    def prompt(self) -> str:
        return printable(self.playthrough.game.prompt())

    def step(self, action: str | None) -> None:
        self.playthrough.step(action)

    def result(self) -> Sequence[str]:
        return [printable(line) for line in self.playthrough.game.result()]
