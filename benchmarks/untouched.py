"""Tetris's first frame, and its CPU while nobody touches it, beside the first release and the latest."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from benchmarks import twins
from benchmarks.commands import TETRIS, TETRIS_IS_DRAWN
from benchmarks.idling import watch
from benchmarks.report import Row
from benchmarks.side_by_side import ROUNDS, Costs, Sides, at_once, on_one_core, repeated, row
from benchmarks.terminal import Terminal
from benchmarks.timing import best_of

_STARTS = 9
_IDLE_SECONDS = 6  # long enough to take in an automatic save

NOTE = (
    "`age play tetris` in a pseudo-terminal with no sound device, measured as in `release`. Each side has all the "
    f"plugins of its version. The row by the wall clock is the best of {_STARTS}, taking turns."
)


def rows() -> Iterator[Row]:
    for release in (twins.FIRST_RELEASE, twins.RELEASE):
        sides = twins.today(), twins.released(release)
        rounds = repeated(_starts, release)
        best = best_of({str(side): partial(_wait_for_first_frame, side) for side in sides}, _STARTS)
        rounds["Tetris's first frame, ms by the wall clock"] = [list(best.values())]
        with on_one_core():
            rounds["Tetris untouched, CPU ms a second"] = _idling(sides)
        yield from (row(work, each, release=release) for work, each in rounds.items())


def _starts(sides: Sides) -> dict[str, Costs]:
    return {"Tetris's first frame, CPU ms": at_once(_cpu_to_first_frame, sides)}


@contextmanager
def _tetris(side: Path) -> Iterator[Terminal]:
    """At its first frame, with a home of its own."""
    with (
        tempfile.TemporaryDirectory(prefix="age-") as home,
        Terminal("env", f"AGE_HOME={home}", str(side / "bin" / "age"), *TETRIS[1:]) as terminal,
    ):
        terminal.read_until(TETRIS_IS_DRAWN)
        yield terminal


def _idling(sides: Sides) -> list[Costs]:
    """These rounds are mostly waiting, so they all run at once."""
    with ExitStack() as stack:
        games = [stack.enter_context(_tetris(side)) for _ in range(ROUNDS) for side in sides]
        loads = at_once(lambda game: watch(game, _IDLE_SECONDS)[1], games)
    return list(zip(loads[::2], loads[1::2], strict=True))


def _cpu_to_first_frame(side: Path) -> float:
    with _tetris(side) as terminal:
        return terminal.cpu_seconds()


def _wait_for_first_frame(side: Path) -> float:
    started = time.perf_counter()
    with _tetris(side):
        return time.perf_counter() - started
