"""Monte Carlo tree search, in forks of a game of which it knows nothing.

Each playout forks the game with new dice, follows the most promising moves to a position that it has not met, and plays
on at random. A position's value is the mean of its moves' values, weighted by how often each was tried, for every
player; whoever has the move looks only at their own.

A fork is dear, so each is made to count:

- A position is kept once, however it was reached, so the tree is really a graph.
- A position is settled when its mover can force a win, or when all its moves are settled. It is not searched again.
- The nth playout of each first move has the same dice, so that luck cancels out when they are compared.
- A move that changes nothing, or that leads back to a position of the same turn, is dropped.

A move that draws from the dice has an outcome for each position to which it has led, and is never settled.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import pstdev

from age_bots import trials
from age_bots.judging import Judge, Values
from age_bots.moves import SEEDS, Move, Table
from age_bots.positions import hush, position_of
from age_core import Playthrough

_EXPLORATION = 1.3  # It is in standard deviations of the playouts' values.
_LEAST_DEVIATION = 0.02
_COST_OF_A_LINK = 0.25  # A playout that only links positions which are known has no random part, and counts for less.
_MOST_MOVES = 300


@dataclass(eq=False)
class _Edge:
    move: Move
    visits: int = 0
    is_chance: bool = False
    outcomes: Counter[_Node] = field(default_factory=Counter)

    @property
    def settled(self) -> _Node | None:
        """Where it leads, if the value of that is certain."""
        node = None if self.is_chance else next(iter(self.outcomes), None)
        return node if node is not None and node.moves_left is not None else None

    def value(self, seat: int) -> float:
        return sum(node.values[seat] * count for node, count in self.outcomes.items()) / self.visits


@dataclass(eq=False)
class _Node:
    seat: int
    """Who has the move, counted from 0."""
    edges: list[_Edge]
    values: Values = ()
    first_values: Values = ()
    """Those of the playout that found it."""
    moves_left: int | None = None
    """Once it is settled, how many moves the best play takes to the end."""

    def best_settled(self) -> _Edge | None:
        """It hurries to a good end, and puts off a bad one, but not by moves that only keep the turn."""

        def merit(edge: _Edge) -> tuple[float, float]:
            [node] = edge.outcomes
            value, left = node.values[self.seat], node.moves_left or 0
            return value, left if value == 0 and node.seat != self.seat else -left

        return max((edge for edge in self.edges if edge.settled), key=merit, default=None)

    def update(self) -> None:
        if self.moves_left is not None:
            return
        if not self.edges:  # It is a dead end, which its mover has no reason to enter.
            self.values = [value * (seat != self.seat) for seat, value in enumerate(self.first_values)]
            self.moves_left = 0
            return
        best, open_edges = self.best_settled(), [edge for edge in self.edges if not edge.settled]
        sure = best.settled if best else None
        if sure is not None and (sure.values[self.seat] >= 1 or not open_edges):
            self.values, self.moves_left = sure.values, (sure.moves_left or 0) + 1
            return
        tried = [edge for edge in open_edges if edge.visits]
        weight = 1 + sum(edge.visits for edge in tried)
        self.values = [
            (first + sum(edge.value(seat) * edge.visits for edge in tried)) / weight
            for seat, first in enumerate(self.first_values)
        ]
        if sure is not None and sure.values[self.seat] > self.values[self.seat]:
            self.values = sure.values


class Search:
    def __init__(self, play: Playthrough, player: int, dice: Random) -> None:
        self._play, self._dice, self._first_seed = play, dice, dice.randrange(SEEDS)
        self._table, self._judge = Table(play, player), Judge(play)
        self._horizon, self._reads_screen = _MOST_MOVES, True
        self._messages: list[str] = []
        self._results: list[float] = []
        self._deviation = 0.5
        self._root = self._node_for(play)
        self._root.first_values = self._root.values = self._judge.values(play)
        self._any_move = self._root.edges[0].move if self._root.edges else None
        self._nodes: dict[int, _Node] = {}

    def run(self, effort: int) -> Iterator[None]:
        """It yields after every move that it imagines, and stops early once its choice cannot change."""
        if len(self._root.edges) < 2:
            return
        yield from self._size_up()
        left = float(effort)
        while left > 0 and not self._is_decided(left):
            left -= yield from self._playout()

    def best_move(self) -> Move | None:
        root = self._root
        sure, tried = root.best_settled(), [edge for edge in root.edges if not edge.settled]
        best = max(tried, key=lambda edge: (edge.visits, edge.visits and edge.value(root.seat)), default=None)
        if sure and (
            best is None or sure.value(root.seat) >= (max(best.value(root.seat), 1e-9) if best.visits else 0.5)
        ):
            best = sure
        return best.move if best else self._any_move

    def _is_decided(self, playouts_left: float) -> bool:
        root = self._root
        hopes = sorted(edge.visits for edge in root.edges if not edge.settled or edge.value(root.seat) > 0)
        if root.moves_left is not None:
            return True
        return all(hopes) and (len(hopes) < 2 or hopes[-1] - hopes[-2] > playouts_left)

    def _size_up(self) -> Iterator[None]:
        play, table, seed = self._play, self._table, self._dice.randrange(SEEDS)
        if (yield from trials.is_long(play, table, self._judge, seed)) and self._judge.counts_scores:
            self._horizon = trials.HORIZON  # Many short playouts then tell more than a few that go to the end.
        # To draw the screen can cost as much as all the rest of a playout, so larger games are spared it if possible.
        if hasattr(play.game, "open_moves") or self._horizon == trials.HORIZON:
            self._reads_screen = yield from trials.has_hidden_moves(play, table, seed)
        self._messages = yield from trials.messages_of(play, table, seed)
        self._nodes[self._position_of(play.fork(seed=seed))] = self._root

    def _position_of(self, fork: Playthrough) -> int:
        hush(fork, self._messages)
        return position_of(fork, reads_screen=self._reads_screen)

    def _playout(self) -> Generator[None, None, float]:
        """Return how much of the effort it has used."""
        known = len(self._nodes)
        node, edge = self._root, self._select(self._root)
        fork, dice = self._table.deal(self._play, self._first_seed + edge.visits)
        path: list[tuple[_Node, _Edge, _Node]] = []
        while True:
            child = self._follow(fork, edge, dice)
            yield
            if not edge.is_chance and not edge.visits and self._goes_round(path, node, child):
                node.edges.remove(edge)
                if child is not node or all(each.settled for each in node.edges):
                    break
                edge = self._select(node)  # Nothing has changed, so the fork is still good.
                continue
            path.append((node, edge, child))
            if not child.values:
                yield from self._table.play_on(fork, dice, self._horizon - len(path))
                child.first_values = child.values = self._judge.values(fork)
                self._note(child.values[self._root.seat])
                break
            is_over = len(path) >= self._horizon or any(child is before for before, _, _ in path)
            if is_over or all(each.settled for each in child.edges) or child.moves_left is not None:
                child.update()
                break
            node, edge = child, self._select(child)
        for _, taken, reached in path:
            taken.visits += 1
            taken.outcomes[reached] += 1
        node.update()
        for before, _, _ in reversed(path):
            before.update()
        is_cheap = len(self._nodes) == known and not any(taken.is_chance for _, taken, _ in path)
        return _COST_OF_A_LINK if is_cheap else 1

    def _select(self, node: _Node) -> _Edge:
        edges = [edge for edge in node.edges if not edge.settled]
        rarest, total = min(edges, key=lambda edge: edge.visits), sum(edge.visits for edge in edges)
        # Each first move is owed a few playouts, or one that began with bad luck would never be tried again.
        if not rarest.visits or (node is self._root and rarest.visits**2 * len(edges) < 2 * total):
            return rarest
        reach = _EXPLORATION * self._deviation * math.sqrt(math.log(total))
        return max(edges, key=lambda edge: edge.value(node.seat) + reach / math.sqrt(edge.visits))

    def _follow(self, fork: Playthrough, edge: _Edge, dice: Random) -> _Node:
        """Make a move, and return where it has led. A node that is new has no values yet."""
        if edge.visits:
            self._table.make(fork, edge.move, dice)
            if not edge.is_chance:
                return next(iter(edge.outcomes))
        else:
            before, is_joint = fork.board.random.getstate(), self._table.all_move_at_once(fork)
            self._table.make(fork, edge.move, dice)
            edge.is_chance = is_joint or fork.board.random.getstate() != before
        if fork.board.outcome is not None:
            return _Node(-1, [], moves_left=0)
        if (key := self._position_of(fork)) not in self._nodes:
            self._nodes[key] = self._node_for(fork)
        return self._nodes[key]

    def _node_for(self, fork: Playthrough) -> _Node:
        edges = [_Edge(move) for move in self._table.moves(fork)]
        self._dice.shuffle(edges)
        return _Node(self._table.mover(fork) - 1, edges)

    @staticmethod
    def _goes_round(path: Sequence[tuple[_Node, _Edge, _Node]], node: _Node, child: _Node) -> bool:
        for before, edge, _ in reversed(path):
            if child is node or edge.is_chance or before.seat != node.seat:
                break
            node = before
        return child is node

    def _note(self, value: float) -> None:
        """Scores may vary far less than outcomes do, and the urge to explore must be in proportion."""
        self._results.append(value)
        if self._judge.counts_scores and len(self._results).bit_count() == 1 and len(self._results) >= 16:
            self._deviation = max(_LEAST_DEVIATION, pstdev(self._results))
