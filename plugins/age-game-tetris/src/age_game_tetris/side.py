"""One player's well in versus, which sends garbage and takes it."""

from collections.abc import Callable
from copy import copy

from age_core import Board
from age_game_tetris import effects, sounds
from age_game_tetris.course import Course, in_a_sentence
from age_game_tetris.garbage import Incoming, attack
from age_game_tetris.layout import VERSUS_LEFTS
from age_game_tetris.options import Options
from age_game_tetris.scoring import Award
from age_game_tetris.side_panels import SidePanels
from age_game_tetris.well import Well

_MOST_WAITING = 3  # enough for a hold and a half turn


class Side(Course):
    """It never touches its rival. It calls `tell` when it has rows in `outgoing`, or `is_out`."""

    _panels: SidePanels

    def __init__(self, board: Board, options: Options, player: int, tell: Callable[[], None]) -> None:
        self.name = board.players[player - 1].name
        self.incoming = Incoming(board.seed)
        self.outgoing = 0
        self.attack = 0  # all the rows that it has earned, whether they cancelled or were sent
        self.is_out = False
        self._tell = tell
        self._waiting: list[str] = []
        left = VERSUS_LEFTS[player - 1]
        well = Well(board, options.starting_rows(), left, player)
        # With a copy of the generator each, both get the same pieces however fast they play.
        super().__init__(board, options, copy(board.random), well, SidePanels(board, left))

    def rename(self, name: str) -> None:
        if name != self.name:
            self.name = name
            self._panels.show_name(name)

    def receive(self, rows: int) -> None:
        self.incoming.add(rows)
        self._panels.show_incoming(len(self.incoming))

    def _turn_or_hold(self, action: str) -> None:
        # `board.accepts_input` would hold up the rival too, so what is pressed during a flash waits here.
        if self.piece is not None:
            super()._turn_or_hold(action)
        elif len(self._waiting) < _MOST_WAITING:
            self._waiting.append(action)

    def _after_flash(self) -> None:
        self._deal()
        waiting, self._waiting = self._waiting, []
        for action in waiting:
            super()._turn_or_hold(action)

    def _locked(self, award: Award, emptied: list[int]) -> None:
        if award.words:
            self._strike(award)
        if emptied:
            self.well.flash(emptied, then=self._after_flash)
        elif not self.incoming:
            self._deal()
        elif self.well.rise(self.incoming.take()):
            self._cue(sounds.GARBAGE)
            self._board.cue(effects.jolt(self.well.left))
            self._deal()
        else:
            self._go_out()
        self._panels.show_incoming(len(self.incoming))

    def _strike(self, award: Award) -> None:
        rows = attack(award)
        cancelled = self.incoming.cancel(rows)
        self.attack += rows
        self.outgoing = rows - cancelled
        counts = {"CANCELLED": cancelled, "SENT": self.outgoing}
        words = [*award.words, *(f"{word} {count}" for word, count in counts.items() if count)]
        self._panels.announce(words)
        self._panels.show_tally(self.tally)
        self._board.say(f"{self.name}: {in_a_sentence(words)}")
        if self.outgoing:
            self._tell()

    def _go_out(self) -> None:
        self.is_out = True
        self.well.grey_out()
        self._board.cue(effects.topping_out(self.well.left))
        self._tell()

    def report(self) -> dict[str, object]:
        return {**super().report(), "incoming": len(self.incoming)}
