"""The positions that a search has met, the moves between them, and what each is worth.

A position has a value for every player, and whoever has the move looks only at their own. It is settled when its mover
can force a win, or when all its moves are settled. Until then its value is a mean of its moves' values, in which those
that were tried most count for most. A move that draws from the dice has an outcome for each position to which it has
led, and is never settled.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from age_bots.hunches import Move
from age_bots.judging import Values


@dataclass(eq=False, slots=True)
class Edge:
    move: Move
    visits: int = 0
    child: Node | None = None
    """Where it leads, if it has been tried and draws no dice."""
    outcomes: Counter[Node] | None = None
    """Where it has led, if it draws from the dice."""

    @property
    def settled(self) -> Node | None:
        """Where it leads, if the value of that is certain."""
        return self.child if self.child is not None and self.child.moves_left is not None else None

    def value(self, seat: int) -> float:
        if self.child is not None:
            return self.child.values[seat]
        return sum(node.values[seat] * count for node, count in (self.outcomes or {}).items()) / self.visits


@dataclass(eq=False, slots=True)
class Node:
    seat: int
    """Who has the move, counted from 0."""
    edges: list[Edge]
    values: Values = ()
    first_values: Values = ()
    """Those of the playout that found it."""
    moves_left: int | None = None
    """Once it is settled, how many moves the best play takes to the end."""
    parents: list[Node] = field(default_factory=list)

    @property
    def open_edges(self) -> list[Edge]:
        return [edge for edge in self.edges if not edge.settled]

    def count(self, edge: Edge, reached: Node) -> None:
        edge.visits += 1
        if edge.outcomes is not None:
            edge.outcomes[reached] += 1
        elif edge.child is None:
            edge.child = reached
            reached.parents.append(self)

    def best_settled(self) -> Edge | None:
        """It hurries to a good end, and puts off a bad one, but not by moves that only keep the turn."""

        def merit(edge: Edge) -> tuple[float, float]:
            assert edge.child is not None
            value, left = edge.child.values[self.seat], edge.child.moves_left or 0
            return value, left if value == 0 and edge.child.seat != self.seat else -left

        return max((edge for edge in self.edges if edge.settled), key=merit, default=None)

    def update(self) -> None:
        """Weigh its moves again. If that settles it, do the same for every position that leads to it."""
        stale = [self]
        while stale:
            if (node := stale.pop()).moves_left is None:
                node._weigh()
                stale += node.parents if node.moves_left is not None else ()

    def _weigh(self) -> None:
        if not self.edges:  # It is a dead end, which its mover has no reason to enter.
            self.values = [value * (seat != self.seat) for seat, value in enumerate(self.first_values)]
            self.moves_left = 0
            return
        best, open_edges = self.best_settled(), self.open_edges
        sure = best.settled if best else None
        if sure is not None and (sure.values[self.seat] >= 1 or not open_edges):
            self.values, self.moves_left = sure.values, (sure.moves_left or 0) + 1
            return
        # Where there are dice, a plain mean is used, since the best move so far may only have been lucky.
        weights = [(edge, edge.visits ** (2 if edge.child else 1)) for edge in open_edges if edge.visits]
        total = 1 + sum(weight for _, weight in weights)
        self.values = [
            (first + sum(edge.value(seat) * weight for edge, weight in weights)) / total
            for seat, first in enumerate(self.first_values)
        ]
        if sure is not None and sure.values[self.seat] > self.values[self.seat]:
            self.values = sure.values
