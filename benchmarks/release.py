"""Today's packages beside the latest release's, whose wheels are in tests/released."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import TypeVar

from benchmarks import twins
from benchmarks.commands import TETRIS, TETRIS_IS_DRAWN
from benchmarks.drawing import Painter
from benchmarks.idling import watch
from benchmarks.report import Row, figure
from benchmarks.terminal import Terminal
from benchmarks.timing import best_of
from benchmarks.workloads import WORKLOADS

_LIMIT = 1.05
_ROUNDS, _STARTS, _FRAMES = 5, 15, 100
_IDLE_SECONDS = 6  # long enough to take in an automatic save

NOTE = (
    f"the checkout's wheels beside those of {twins.RELEASE.name}, in two new environments with the same third-party "
    "packages and compiled bytecode. Both sides do the same work at the same time on one core, so that whatever slows "
    "one slows the other, and each is charged its own CPU time. Each round has new processes, and a row shows the "
    f"round with the median ratio. The row by the wall clock is the best of {_STARTS}, taking turns, and is the least "
    "steady."
)

_Side = TypeVar("_Side")
_Result = TypeVar("_Result")

# Today's, and then the release's.
Sides = Sequence[Path]
Costs = Sequence[float]


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory(prefix="age-") as folder:
        sides = twins.install(Path(folder))
        with _on_one_core():
            yield from _repeated(_round, sides, _ROUNDS)
            yield from _repeated(_starts, sides, _ROUNDS)
            yield _row("Tetris untouched, CPU ms a second", _idling(sides))
        best = best_of({str(side): partial(_wait_for_first_frame, side) for side in sides}, _STARTS)
        yield _row("Tetris's first frame, ms by the wall clock", [list(best.values())])


def _row(work: str, rounds: Sequence[Costs]) -> Row:
    today, released = sorted(rounds, key=lambda costs: costs[0] / costs[1])[len(rounds) // 2]
    ratio, beside = today / released, f"{twins.RELEASE.name} {figure(released * 1000)}"
    return Row(work, figure(today * 1000), beside, ratio, "within 5%", ratio <= _LIMIT)


@contextmanager
def _on_one_core() -> Iterator[None]:
    """Processes that start meanwhile share a core, and so the kernel interleaves them every few milliseconds."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def _at_once(work: Callable[[_Side], _Result], sides: Sequence[_Side]) -> list[_Result]:
    with ThreadPoolExecutor(len(sides)) as pool:
        return list(pool.map(work, sides))


def _repeated(measure: Callable[[Sides], dict[str, Costs]], sides: Sides, times: int) -> Iterator[Row]:
    """Each side is started first in every other round."""
    rounds: dict[str, list[Costs]] = {}
    for order in islice(cycle((1, -1)), times):
        for work, costs in measure(sides[::order]).items():
            rounds.setdefault(work, []).append(costs[::order])
    return (_row(work, each) for work, each in rounds.items())


def _round(sides: Sides) -> dict[str, Costs]:
    costs: dict[str, Costs] = {}
    with ExitStack() as stack:
        workers = [stack.enter_context(_worker(side)) for side in sides]
        for work in WORKLOADS:
            _at_once(partial(_ask, work), workers)
            costs[work] = [float(answer) for answer in _at_once(partial(_ask, "go"), workers)]
        painters = [Painter("AGE", 200, stack, python=str(side / "bin" / "python")) for side in sides]
        frames = [[painter.next_frame() / 1000 for painter in painters] for _ in range(_FRAMES)]
        costs["The view draws 200, ms a frame"] = [sum(each) / len(frames) for each in zip(*frames, strict=True)]
    return costs


def _worker(side: Path) -> "subprocess.Popen[str]":
    command = (side / "bin" / "python", "-m", "benchmarks.workloads")
    return subprocess.Popen(command, cwd=twins.ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def _ask(line: str, worker: "subprocess.Popen[str]") -> str:
    assert worker.stdin is not None
    assert worker.stdout is not None
    print(line, file=worker.stdin, flush=True)
    if not (answer := worker.stdout.readline()):
        raise RuntimeError(f"{worker.args!r} ended with status {worker.wait()}")
    return str(answer)


def _starts(sides: Sides) -> dict[str, Costs]:
    return {
        "`age list`, CPU ms": _at_once(_cpu_to_list, sides),
        "Tetris's first frame, CPU ms": _at_once(_cpu_to_first_frame, sides),
    }


def _cpu_to_list(side: Path) -> float:
    with subprocess.Popen((side / "bin" / "age", "list"), stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)  # the total for all children would take in the other side
    if status:
        raise RuntimeError(f"{child.args!r} failed")
    return usage.ru_utime + usage.ru_stime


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
        games = [stack.enter_context(_tetris(side)) for _ in range(_ROUNDS) for side in sides]
        loads = _at_once(lambda game: watch(game, _IDLE_SECONDS)[1], games)
    return list(zip(loads[::2], loads[1::2], strict=True))


def _cpu_to_first_frame(side: Path) -> float:
    with _tetris(side) as terminal:
        return terminal.cpu_seconds()


def _wait_for_first_frame(side: Path) -> float:
    started = time.perf_counter()
    with _tetris(side):
        return time.perf_counter() - started
