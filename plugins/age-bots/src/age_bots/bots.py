"""The two bots. Each imports its work only when it is asked to move, since this is loaded at every start of `age`."""

from __future__ import annotations

import time
from collections.abc import Generator
from random import Random, getstate, setstate
from typing import TYPE_CHECKING, Any

from age_core import AgeError, Input, check_whole

if TYPE_CHECKING:
    from age_core import Playthrough

_MOST_EFFORT = 1_000_000
_BREATH = 0.004  # This is how many seconds a search runs between yields. The clock never affects its choice.


class RandomBot:
    """Make any move that is open, in any game."""

    gives_way = True

    def __init__(self, seed: int = 0) -> None:
        self._seed, self._asked = seed, 0

    def check(self, play: Any) -> None:
        from age_bots.moves import check_it_has_moves

        check_it_has_moves(play)

    def choose(self, play: Any, player: int) -> str | Input | None:
        from age_bots.moves import checked_moves, keyed_moves, open_moves
        from age_core import Playthrough

        if isinstance(play, Playthrough):
            # To list its moves may change a game, by filling a cache. A real-time game has no time for a fork.
            moves = open_moves(play.fork() if play.game.tick is None and hasattr(play.game, "open_moves") else play)
            return _dice(self._seed, play, player).choice(moves) if moves else None
        # A game with secrets tells neither its seed nor its tick.
        self._asked += 1
        moves = checked_moves(play.open_moves or ()) or keyed_moves(play.controls)
        return Random(f"{self._seed} {player} {self._asked} {play.frame()}").choice(moves) if moves else None


class SearchBot:
    """Look ahead in any turn-based game that has no secrets.

    `effort` counts the playouts for one move. With another `seed` it imagines other playouts.
    """

    gives_way = True

    def __init__(self, effort: int = 600, seed: int = 0) -> None:
        self._effort, self._seed = check_whole("effort", effort, 1, _MOST_EFFORT), seed

    def check(self, play: Any) -> None:
        from age_bots.moves import check_it_has_moves
        from age_core import Playthrough

        if not isinstance(play, Playthrough):
            raise AgeError("it cannot play a game with secrets, since it would see them as it looked ahead")
        if play.game.tick is not None:
            raise AgeError("it plays only turn-based games, and this one runs in real time")
        check_it_has_moves(play)

    def choose(self, play: Any, player: int) -> str | Input | None:
        # A game may draw from the module `random`, and must not find that the playouts have.
        thought, dice = self.think(play, player), getstate()
        while True:
            try:
                next(thought)
            except StopIteration as stop:
                setstate(dice)
                move: str | Input | None = stop.value
                return move

    def think(self, play: Any, player: int) -> Generator[None, None, str | Input | None]:
        from age_bots.search import Search

        self.check(play)
        search, breathed = Search(play, player, _dice(self._seed, play, player)), time.perf_counter()
        for _ in search.run(self._effort):
            if time.perf_counter() - breathed > _BREATH:
                yield
                breathed = time.perf_counter()
        return search.best_move()


def _dice(seed: int, play: Playthrough, player: int) -> Random:
    """They depend on nothing that the bot has done before, so a resumed game goes on as it would have."""
    return Random(f"{seed} {player} {play.board.seed} {play.board.ticks}")
