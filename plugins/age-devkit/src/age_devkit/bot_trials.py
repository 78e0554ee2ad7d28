"""Seat a bot at small games, in a session, which knows all that a bot must not do."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import closing
from typing import Any

from age_core import Board, Control, Event, Game, Offer, Registry, Session, UsageError

_MOVES = 6
_MOST_WAKINGS = 100_000


class _Race(Game):
    tick: float | None = None
    controls = {"left": Control("left"), "right": Control("right")}

    def setup(self, board: Board) -> None:
        self.board, self.scores = board, [0, 0]
        board.turn = board.add_player("One")
        board.add_player("Two")
        for action in self.controls:
            board.on_action(action, self.move)

    def move(self, event: Event) -> None:
        player = event.player or 1
        self.scores[player - 1] += 2 if event.name == "left" else self.board.random.randint(1, 3)
        if self.scores[player - 1] >= _MOVES:
            self.board.win(player=player)
        self.board.turn = 3 - player

    def status(self) -> list[str]:
        return [str(self.scores)]


class _TimedRace(_Race):
    tick = 0.1


class _SecretRace(_Race):
    def setup(self, board: Board) -> None:
        super().setup(board)
        board.keep_secrets()


def bot_fault(offer: Offer, arguments: Mapping[str, Any], registry: Registry, doubts: list[str]) -> str | None:
    """Whatever a session raises is let through. A bot with a `check` may refuse any of the games."""
    if not callable(getattr(offer.factory(**arguments), "choose", None)):
        return "it is not a bot: it lacks choose()"
    given = ",".join(f"{name}={value}" for name, value in arguments.items())
    call, has_played = f"{offer.qualified_name}:{given}".rstrip(":"), False
    for game in (_Race, _TimedRace, _SecretRace):
        try:
            session = Session(game, seed=0, bots=[f"1={call}", f"2={call}"], registry=registry)
        except UsageError:
            continue
        with closing(session):
            has_played = True
            for second in range(_MOST_WAKINGS):
                session.advance(second)
                if session.playthrough.board.outcome or session.playthrough.board.ticks >= _MOVES:
                    break
    if not has_played:
        doubts.append("it refuses each of the sample games, so its moves were not checked")
    return None
