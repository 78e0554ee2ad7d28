"""What the playouts of one search have taught about moves, wherever in the game they are made.

A move is known by who makes it, and by how often it has been made in the playout: so the third disc in a column is one
move, and the fourth is another. Only a move that passes the turn or ends the game is counted, since any other may have
been refused.
"""

from __future__ import annotations

from collections.abc import Container, Sequence
from random import Random

from age_core import Input

Move = str | Input
_Deed = tuple[int, Move, int]
"""A seat, counted from 0; its move; and how often that has been made before."""


class Hunches:
    def __init__(self) -> None:
        self._totals: dict[_Deed, tuple[float, int]] = {}
        self._finishers: dict[tuple[int, _Deed | None], _Deed] = {}
        """What won at once for a seat, by that seat's move before it; and by None, whatever did so last."""
        self.begin()

    def begin(self) -> None:
        """Start a playout."""
        self._deeds: list[_Deed] = []
        self._counts: dict[Move, int] = {}
        self._latest: dict[int, _Deed] = {}
        self._tried: set[Move] = set()

    def note(self, seat: int, move: Move, *, keeps_turn: bool, wins: bool) -> None:
        if keeps_turn:
            self._tried.add(move)
            return
        deed = seat, move, self._counts.get(move, 0)
        for cause in (seat, self._latest.get(seat)), (seat, None):
            if wins:
                self._finishers[cause] = deed
            elif self._finishers.get(cause) == deed:
                del self._finishers[cause]
        self._deeds.append(deed)
        self._counts[move], self._latest[seat] = deed[2] + 1, deed
        self._tried.clear()

    def learn(self, values: Sequence[float]) -> None:
        """End a playout, with what it was worth to each seat."""
        for deed in self._deeds:
            total, count = self._totals.get(deed, (0.0, 0))
            self._totals[deed] = total + values[deed[0]], count + 1

    def worth(self, seat: int, move: Move) -> float:
        """How playouts with this move have gone. One that has never been made twice is likely to be refused."""
        before = self._counts.get(move, 0)
        total, count = self._totals.get((seat, move, before), (0.0, 0))
        return 0 if (before and not count) or move in self._tried else (total + 1) / (count + 2)

    def urgent(self, seat: int, moves: Container[Move]) -> Move | None:
        """A move that is likely to win at once, or else to take such a move from a rival."""
        for each in (seat, *(rival for rival in self._latest if rival != seat)):
            for cause in self._latest.get(each), None:
                if (deed := self._finishers.get((each, cause))) is not None:
                    _, move, before = deed
                    if self._counts.get(move, 0) == before and move not in self._tried and move in moves:
                        return move
        return None

    def pick(self, seat: int, moves: Sequence[Move], dice: Random) -> Move:
        """The better of two that are drawn at random, so that any move can still be made."""
        return self.urgent(seat, moves) or max(dice.choices(moves, k=2), key=lambda move: self.worth(seat, move))
