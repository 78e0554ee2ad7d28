"""What a game costs after it has gone on for hours."""

import math
import os
import time
from collections.abc import Iterator

from age_core import Board, Control, Game, Playthrough, Recording, Session
from age_core.games.finding import GameSource
from age_core.local.file_store import FileStore
from age_core.local.outputs import RecordingSeries
from benchmarks import twins
from benchmarks.churn import bytes_after
from benchmarks.report import Row, figure

_TICK = 1 / 60
_HOURS, _SAVES = 5, 12
_RESTARTS, _MOST_GROWTH = 200_000, 50_000

NOTE = (
    f"a game of 60 ticks a second with a key in every tenth tick is resumed after {_HOURS} hours, and driven in real "
    f"time through {_SAVES} autosaves to disk, with the seconds between them skipped. Lateness is by the wall clock, "
    "for the ticks of the fifth of a second after each."
)


class Marathon(Game):
    tick = _TICK
    controls = {"left": Control("left"), "right": Control("right")}

    def setup(self, board: Board) -> None:
        """Only its length matters."""


def rows() -> Iterator[Row]:
    long, short = worst_lateness(_HOURS * 3600), worst_lateness(60)
    released = twins.call(twins.released(twins.RELEASE), worst_lateness, _HOURS * 3600)
    work = f"Autosave after {_HOURS} hours, latest frame, ms"
    beside = f"{twins.RELEASE.name} {figure(released * 1000)}; after a minute {figure(short * 1000)}"
    yield Row(work, figure(long * 1000), beside, long / released, f"under a tick: {_TICK * 1000:.1f}", long < _TICK)
    growth = _growth_from_restarting_a_timer()
    work = f"Restarting a long timer {_RESTARTS:,} times, bytes gained"
    yield Row(work, f"{growth:,}", target=f"flat: under {_MOST_GROWTH:,}", reached=growth < _MOST_GROWTH)


def worst_lateness(seconds: int) -> float:
    source = GameSource("marathon", Marathon, path=f"{os.getpid()}-{seconds}.py")  # Each has a save of its own.
    store = FileStore(source, RecordingSeries(None))
    session = Session(source, store=store, resume=_played_for(seconds))
    now, worst = 0.0, 0.0
    session.advance(now)
    session.unpause(now)
    for _ in range(_SAVES):
        now += 5
        due = time.perf_counter()
        for _ in range(12):
            session.advance(now := now + _TICK * 1.001)
            session.frame()
            worst = max(worst, time.perf_counter() - due)
            due = max(due + _TICK, time.perf_counter())
            time.sleep(max(0, due - time.perf_counter()))
    time.sleep(1)  # The last save may still be on its way, and an old store cannot be asked to wait for it.
    saved = store.load()
    assert saved is not None
    assert saved.ticks > seconds * 60, "it was never saved"
    return worst


def _played_for(seconds: int) -> Recording:
    session = Session(Marathon, seed=0)
    playthrough: Playthrough = session.playthrough
    playthrough.run("left .*9 right .*9 " * math.ceil(seconds * 3))
    return session.recording()


def _growth_from_restarting_a_timer() -> int:
    board = Board()
    timer = board.after(10**6, board.lose)

    def restart() -> None:
        nonlocal timer
        timer.cancel()
        timer = board.after(10**6, board.lose)

    board.every(1, restart)
    before = bytes_after(board, 1000)
    return bytes_after(board, _RESTARTS) - before
