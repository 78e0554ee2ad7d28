"""Monte Carlo tree search, in forks of a game of which it knows nothing.

Each playout forks the game with new dice, follows the most promising moves to a position that it has not met, and plays
on by chance and by hunches. A fork is dear, so each is made to count:

- A position is kept once, however it was reached, so the tree is really a graph. What is proved is not searched again.
- In a short game with no dice, every position of a playout is kept, so that each playout proves something of its end.
- The nth playout of each first move has the same dice, so that luck cancels out when they are compared.
- A move that changes nothing, or that leads back to a position of the same turn, is dropped.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from random import Random
from statistics import pstdev

from age_bots import trials
from age_bots.graph import Edge, Node
from age_bots.hunches import Hunches, Move
from age_bots.judging import Judge
from age_bots.moves import SEEDS, Table
from age_bots.positions import hush, position_of
from age_core import Playthrough

_EXPLORATION = 1.1  # It is in standard deviations of the playouts' values.
_LEAST_DEVIATION = 0.02
_WEIGHT_OF_A_HUNCH = 3  # It is in playouts.
_COST_OF_A_LINK = 0.25  # Where paths often meet, the game is small, and more playouts may well solve it.
_MOST_MOVES = 300
_USUAL_MOVES_KEPT, _MOST_MOVES_KEPT = 12, 16  # To know a position again can cost as much as several moves.
_CLEAR_LEAD, _LEAST_SAMPLE = 2.5, 25  # These are standard errors, and playouts of each move.

_Path = Sequence[tuple[Node, Edge, Node]]


class Search:
    def __init__(self, play: Playthrough, player: int, dice: Random) -> None:
        self._play, self._dice, self._first_seed = play, dice, dice.randrange(SEEDS)
        start = play.fork()  # Even to ask a game for its moves or its scores may change it, by filling a cache.
        self._table, self._judge = Table(play, player), Judge(start)
        self._horizon, self._reads_screen, self._keeps_all = _MOST_MOVES, True, False
        self._messages: list[str] = []
        self._results: list[float] = []
        self._deviation = 0.5
        self._root = self._node_for(start)
        self._root.first_values = self._root.values = self._judge.values(start)
        self._any_move = self._root.edges[0].move if self._root.edges else None
        self._nodes: dict[int, Node] = {}

    def run(self, effort: int) -> Iterator[None]:
        """It yields after every move that it imagines, and stops early once its choice is clear."""
        if len(self._root.edges) < 2:
            return
        yield from self._size_up()
        left = float(effort)
        while left > 0 and not self._is_decided(left):
            left -= yield from self._playout()

    def best_move(self) -> Move | None:
        root = self._root
        sure = root.best_settled()
        best = max(root.open_edges, key=lambda edge: (edge.visits, edge.visits and edge.value(root.seat)), default=None)
        if sure and (
            best is None or sure.value(root.seat) >= (max(best.value(root.seat), 1e-9) if best.visits else 0.5)
        ):
            best = sure
        return best.move if best else self._any_move

    def _is_decided(self, playouts_left: float) -> bool:
        root, seat = self._root, self._root.seat
        if not all(edge.visits for edge in root.edges):  # Even after a win is proved, another move may win at once.
            return False
        hopes = [edge for edge in root.edges if not edge.settled or edge.value(seat) > 0]
        if root.moves_left is not None or len(hopes) < 2:
            return True
        *others, best = sorted(hopes, key=lambda edge: edge.visits)
        if best.visits - others[-1].visits > playouts_left:
            return not self._keeps_all  # There, a proof may yet overturn any lead.
        return self._horizon == trials.HORIZON and all(
            best.outcomes is not None and self._is_clearly_ahead(best, other) for other in others
        )

    def _is_clearly_ahead(self, best: Edge, other: Edge) -> bool:
        lead = best.value(self._root.seat) - other.value(self._root.seat)
        error = self._deviation * math.sqrt(1 / best.visits + 1 / other.visits)
        return best.visits >= _LEAST_SAMPLE and other.visits**2 >= _LEAST_SAMPLE and lead > _CLEAR_LEAD * error

    def _size_up(self) -> Iterator[None]:
        play, table, seed = self._play, self._table, self._dice.randrange(SEEDS)
        self._messages = yield from trials.messages_of(play, table, seed)
        if len(play.players) > 1 and not (yield from trials.has_chance(play, table, seed)):
            table.hunches = Hunches()
        length = yield from trials.length_of(play, table, self._judge, seed)
        self._keeps_all = table.hunches is not None and length <= _USUAL_MOVES_KEPT
        if length > trials.SHORT_GAME and self._judge.counts_scores:
            self._horizon = trials.HORIZON  # Many short playouts then tell more than a few that go to the end.
        # To draw the screen can cost as much as all the rest of a playout, so larger games are spared it if possible.
        if hasattr(play.game, "open_moves") or self._horizon == trials.HORIZON:
            self._reads_screen = yield from trials.has_hidden_moves(play, table, seed)
        self._nodes[self._position_of(play.fork(seed=seed))] = self._root

    def _position_of(self, fork: Playthrough) -> int:
        hush(fork, self._messages)
        return position_of(fork, reads_screen=self._reads_screen)

    def _playout(self) -> Generator[None, None, float]:
        """Return how much of the effort it has used."""
        table = self._table
        if table.hunches is not None:
            table.hunches.begin()  # The first move is chosen before the deal, which would also do this.
        node, edge = self._root, self._select(self._root)
        fork, dice = table.deal(self._play, self._first_seed + edge.visits)
        path: list[tuple[Node, Edge, Node]] = []
        while True:
            child = self._follow(fork, edge, dice)
            yield
            if edge.outcomes is None and not edge.visits and _goes_round(path, node, child):
                node.edges.remove(edge)
                if child is not node or not node.open_edges or (not path and self._is_decided(math.inf)):
                    self._back_up(path, node, fork)
                    return _COST_OF_A_LINK
                edge = self._select(node)  # Nothing has changed, so the fork is still good.
                continue
            path.append((node, edge, child))
            self._keeps_all &= len(path) <= _MOST_MOVES_KEPT
            is_over = len(path) >= self._horizon or any(child is before for before, _, _ in path)
            is_over = is_over or child.moves_left is not None or not child.open_edges
            if not child.values and (is_over or not self._keeps_all):
                yield from table.play_on(fork, dice, self._horizon - len(path))
                child.first_values = child.values = self._judge.values(fork)
                self._note(child.values[self._root.seat])
                break
            if is_over:
                break
            node, edge = child, self._select(child)
        is_a_link = any(not taken.visits and taken.outcomes is None and reached.parents for _, taken, reached in path)
        is_a_link = is_a_link and all(taken.outcomes is None for _, taken, _ in path)
        self._back_up(path, child, fork)
        return _COST_OF_A_LINK if is_a_link else 1

    def _back_up(self, path: _Path, last: Node, fork: Playthrough) -> None:
        values = last.values or self._judge.values(fork)
        for before, taken, reached in path:
            if not reached.values:
                reached.first_values = reached.values = values
            before.count(taken, reached)
        last.update()
        for before, _, _ in reversed(path):
            before.update()
        if self._table.hunches is not None:
            self._table.hunches.learn(values)

    def _select(self, node: Node) -> Edge:
        edges, seat, hunches = node.open_edges, node.seat, self._table.hunches
        rarest, total = min(edges, key=lambda edge: edge.visits), sum(edge.visits for edge in edges)
        # Each first move is owed a few playouts, or one that began with bad luck would never be tried again.
        is_owed = node is self._root and rarest.visits**2 * len(edges) <= 2 * total
        reach = _EXPLORATION * self._deviation * math.sqrt(math.log(total + 1))
        if is_owed or (hunches is None and not rarest.visits):
            return rarest
        if hunches is None:
            return max(edges, key=lambda edge: edge.value(seat) + reach / math.sqrt(edge.visits))
        untried = {edge.move: edge for edge in edges if not edge.visits}
        if (move := hunches.urgent(seat, untried)) is not None:
            return untried[move]

        def promise(edge: Edge) -> float:
            found = edge.visits and edge.value(seat) * edge.visits
            mean = (hunches.worth(seat, edge.move) * _WEIGHT_OF_A_HUNCH + found) / (_WEIGHT_OF_A_HUNCH + edge.visits)
            return mean + reach / math.sqrt(edge.visits + 1)

        return max(edges, key=promise)

    def _follow(self, fork: Playthrough, edge: Edge, dice: Random) -> Node:
        """Make a move, and return where it has led. A node that is new has no values yet."""
        if edge.visits:
            self._table.make(fork, edge.move, dice)
            if edge.child is not None:
                return edge.child
        else:
            before, is_joint = fork.board.random.getstate(), self._table.all_move_at_once(fork)
            self._table.make(fork, edge.move, dice)
            if is_joint or fork.board.random.getstate() != before:
                edge.outcomes = Counter()
        if fork.board.outcome is not None:
            return Node(-1, [], moves_left=0)
        if (key := self._position_of(fork)) not in self._nodes:
            self._nodes[key] = self._node_for(fork)
        return self._nodes[key]

    def _node_for(self, fork: Playthrough) -> Node:
        edges = [Edge(move) for move in self._table.moves(fork)]
        self._dice.shuffle(edges)
        return Node(self._table.mover(fork) - 1, edges)

    def _note(self, value: float) -> None:
        """Scores may vary far less than outcomes do, and the urge to explore must be in proportion."""
        self._results.append(value)
        if self._judge.counts_scores and len(self._results).bit_count() == 1 and len(self._results) >= 16:
            self._deviation = max(_LEAST_DEVIATION, pstdev(self._results))


def _goes_round(path: _Path, node: Node, child: Node) -> bool:
    for before, edge, _ in reversed(path):
        if child is node or edge.outcomes is not None or before.seat != node.seat:
            break
        node = before
    return child is node
