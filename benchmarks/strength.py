"""How well the bot `search` plays: python -m benchmarks.strength [--games N] [--effort N] [MATCH ...]

It takes hours in full, and so is no part of `python -m benchmarks`. Game n has seed n, and the bot has the first
seat in even games. Its moves depend on no clock, so the counts are the same on any machine.
"""

from __future__ import annotations

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from age_core import Board, Control, Event, Game, Input, Playthrough, Registry
from age_game_pig.rules import Die, Match, Player
from age_game_pig.strategies import STRATEGIES

Rival = Callable[[Playthrough, int], Any]

_FOUR = Path(__file__).parents[1] / "examples/four.py"
_LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class _ForTwo(Game):
    tick = None

    def setup(self, board: Board) -> None:
        self.board = board
        board.turn = board.add_player("One")
        board.add_player("Two")
        self.begin()
        for action in self.controls:
            board.on_action(action, self.act)

    def begin(self) -> None:
        raise NotImplementedError

    def act(self, event: Event) -> None:
        raise NotImplementedError


class Noughts(_ForTwo):
    """It has a control for each square, ignores one that is taken, and tells a bot nothing."""

    controls = {f"s{square}": Control(str(square + 1)) for square in range(9)}

    def begin(self) -> None:
        self.marks = "0" * 9

    def act(self, event: Event) -> None:
        square, me = int(event.name[1]), event.player or 1
        if self.marks[square] == "0":
            self.marks, self.board.turn = _marked(self.marks, square, me), 3 - me
            if _has_a_line(self.marks):
                self.board.win(player=me)
            elif "0" not in self.marks:
                self.board.tie()


class Nim(_ForTwo):
    """Heaps of 3, 4 and 5. Whoever takes the last stick wins, which the first player can force."""

    controls = {f"h{n // 5}-{n % 5 + 1}": Control("abcdefghijklmno"[n]) for n in range(15)}

    def begin(self) -> None:
        self.heaps = [3, 4, 5]

    def act(self, event: Event) -> None:
        heap, count, me = int(event.name[1]), int(event.name[3]), event.player or 1
        if count <= self.heaps[heap]:
            self.heaps[heap] -= count
            self.board.turn = 3 - me
            if not any(self.heaps):
                self.board.win(player=me)


class BarePig(_ForTwo):
    """Pig's own rules, without the panels, which are most of the cost of a move."""

    controls = {"roll": Control("r"), "hold": Control("h")}

    def begin(self) -> None:
        self.state = Match([Player("One", None), Player("Two", None)], Die(self.board.random), 100)

    def act(self, event: Event) -> None:
        (self.state.hold if event.name == "hold" else self.state.roll)()
        self.board.turn = self.state.current + 1
        if self.state.winner is not None:
            self.board.win(player=self.board.turn)

    def report(self) -> dict[str, list[int]]:
        return {"scores": [player.score for player in self.state.players]}


def _marked(marks: str, square: int, player: int) -> str:
    return f"{marks[:square]}{player}{marks[square + 1 :]}"


def _has_a_line(marks: str) -> bool:
    return any(marks[a] == marks[b] == marks[c] != "0" for a, b, c in _LINES)


@cache
def _worths(marks: str, player: int) -> dict[int, int]:
    """What each open square brings with perfect play: 1, 0 or -1."""
    afters = {square: _marked(marks, square, player) for square in range(9) if marks[square] == "0"}
    return {
        square: 1 if _has_a_line(after) else -max(_worths(after, 3 - player).values(), default=0)
        for square, after in afters.items()
    }


def _any_best(play: Playthrough, worths: dict[Any, int]) -> Any:
    best = [move for move, worth in worths.items() if worth == max(worths.values())]
    return Random(f"{play.board.seed} {play.board.ticks}").choice(best)


def _perfect_noughts(play: Playthrough, player: int) -> str:
    return f"s{_any_best(play, _worths(play.game.marks, player))}"


def _perfect_nim(play: Playthrough, player: int) -> Any:
    heaps = play.game.heaps
    total = heaps[0] ^ heaps[1] ^ heaps[2]
    takes = [(heap, count) for heap, size in enumerate(heaps) for count in range(1, size + 1)]
    return _any_best(play, {f"h{h}-{count}": int(heaps[h] ^ total == heaps[h] - count) for h, count in takes})


def _perfect_pig(play: Playthrough, player: int) -> str:
    return "hold" if STRATEGIES["optimal"].holds(play.game.state.position) else "roll"


def _two_ahead(play: Playthrough, player: int) -> Any:
    """It wins if it can, and otherwise makes any move after which it cannot be beaten at once."""

    def sequels(before: Playthrough) -> Iterator[tuple[Input, Playthrough]]:
        for move in before.game.open_moves():
            after = before.fork()
            after.step(move)
            yield move, after

    worths = {
        move: 1 if after.board.winner else -any(last.board.winner for _, last in sequels(after))
        for move, after in sequels(play)
    }
    return _any_best(play, worths)


class Pairing(NamedTuple):
    game: Any
    rival: Rival | None
    """None stands for the bot `random`."""
    target: str


MATCHES = {
    "four-random": Pairing(_FOUR, None, "wins 95%"),
    "four-two-ahead": Pairing(_FOUR, _two_ahead, "wins most"),
    "noughts-random": Pairing(Noughts, None, "never loses"),
    "noughts-perfect": Pairing(Noughts, _perfect_noughts, "never loses"),
    "nim-perfect": Pairing(Nim, _perfect_nim, "wins half, which is all that it can"),
    "pig-random": Pairing(BarePig, None, "wins 90%"),
    "pig-perfect": Pairing(BarePig, _perfect_pig, "wins 55% at most"),
}


def row(name: str, games: int, arguments: dict[str, int]) -> str:
    (game, rival, target), registry = MATCHES[name], Registry.discover()
    bot = registry.lookup("bot", "search").factory(**arguments)
    rival = rival or registry.lookup("bot", "random").factory().choose
    results, moves, seconds = Counter[str](), 0, 0.0
    for seed in range(games):
        play, seat = Playthrough(game, seed=seed, registry=registry), 1 + seed % 2
        while play.board.outcome is None:
            if play.board.turn == seat:
                start = time.process_time()
                play.step(bot.choose(play, seat))
                moves, seconds = moves + 1, seconds + time.process_time() - start
            else:
                play.step(rival(play, 3 - seat))
        results[{None: "tied", seat: "won"}.get(play.board.winner, "lost")] += 1
    counts = " | ".join(str(results[result]) for result in ("won", "tied", "lost"))
    return f"| {name} | {counts} | {seconds / moves:.2f} | {target} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength", description="Play `search` against rivals.")
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=f"play only these, of: {', '.join(MATCHES)}")
    parser.add_argument("--games", type=int, default=100, metavar="N", help="in each match (default: 100)")
    parser.add_argument("--effort", type=int, metavar="N", help="in place of the bot's default")
    given = parser.parse_args()
    if given.games < 1 or not MATCHES.keys() >= set(given.matches):
        parser.error(f"play one game or more, of: {', '.join(MATCHES)}")
    print("| match | won | tied | lost | CPU seconds a move | target |\n| --- | --- | --- | --- | --- | --- |")
    for name in given.matches or MATCHES:
        print(row(name, given.games, {"effort": given.effort} if given.effort else {}), flush=True)


if __name__ == "__main__":
    main()
