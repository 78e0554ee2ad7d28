"""What a host pays for screens that differ, and for watchers who share one."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from age_core import Blueprint, Board, Control, Frame, Game, Session, char, label
from age_web.host.guest import Encoder
from age_web.host.match import COUNTDOWN, Match
from age_web.host.screens import Screens
from age_web.protocol import Hello
from benchmarks.report import Row, figure
from benchmarks.timing import best_of

_PLAYERS, _WATCHERS, _BALLS, _CARDS, _TICKS = 8, 50, 40, 5, 40

NOTE = (
    f"A host's CPU time to make and encode all that its guests are sent after a tick, with no sockets. {_BALLS} balls "
    f"move in the open, and each player has {_CARDS} cards. One frame is the same game with no secrets and one guest."
)


@dataclass(frozen=True)
class _Options:
    players: int = _PLAYERS
    secrets: bool = True


class _Table(Game):
    tick = 0.02
    controls = {"wait": Control("space")}
    options: _Options = _Options()

    def setup(self, board: Board) -> None:
        if self.options.secrets:
            board.keep_secrets()
        for number in range(self.options.players):
            player = board.add_player(f"Seat {number}")
            for card in range(_CARDS):
                look = Blueprint("card", label(f"[{player}{card}]", colour="bright_white"), height=1)
                board.add(look, (5 * card, 19), seen_by=player if self.options.secrets else None)
        ball = Blueprint("ball", char("o", colour="orange"), moves=["straight"])
        for cell in board.random.sample(range(78 * 20), _BALLS):
            board.add(ball, (cell % 78, cell // 78), velocity=(board.random.choice([-1, 1]), 1))
        board.collide("ball", "border", "bounce")


def rows() -> Iterator[Row]:
    cases = {
        "one": (1, False, 0),
        "open": (_PLAYERS, False, 0),
        "secret": (_PLAYERS, True, 0),
        "watched": (_PLAYERS, True, _WATCHERS),
    }
    costs = best_of({name: partial(_seconds_a_tick, *case) for name, case in cases.items()}, 9)
    one, added = costs["one"], costs["watched"] - costs["secret"]
    for work, cost, most in (
        (f"{_PLAYERS} players with no secrets", costs["open"], 2),
        (f"{_PLAYERS} players with secrets", costs["secret"], _PLAYERS),
        (f"{_WATCHERS} watchers added to them", added, 2),
    ):
        beside = f"one frame {figure(one * 1000)}"
        yield Row(f"{work}, ms a tick", figure(cost * 1000), beside, cost / one, f"at most {most}", cost <= most * one)


def _seconds_a_tick(players: int, secrets: bool, watchers: int) -> float:
    session = Session(_Table, seed=1, options={"players": players, "secrets": secrets})
    match, encoder, spent = Match(session, 0), Encoder(), 0.0
    screens = Screens(match, "", [])
    guests = [match.arrive(number, Hello("", "", "", False), 0)[0] for number in range(players + watchers)]
    sent: list[Frame | None] = [None] * len(guests)
    match.advance(COUNTDOWN)
    for _ in range(_TICKS):
        session.advance(session.wake_at or 0)
        began = time.process_time()
        session.frame()  # The core's driver asks for this, to see if anything has changed.
        for number, scene in enumerate(screens.scenes(guests)):
            encoder.change(sent[number], scene.frame)
            sent[number] = scene.frame
        spent += time.process_time() - began
    return spent / _TICKS
