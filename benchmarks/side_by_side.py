"""Have today's packages and a release's do the same work at the same time, on one core."""

import os
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import TypeVar

from benchmarks import twins
from benchmarks.report import Row, figure

ROUNDS = 5
LEVEL = 1.05

_Side = TypeVar("_Side")
_Result = TypeVar("_Result")

# Today's, and then the release's.
Sides = Sequence[Path]
Costs = Sequence[float]


def row(work: str, rounds: Sequence[Costs], limit: float = LEVEL, release: Path = twins.RELEASE) -> Row:
    today, released = sorted(rounds, key=lambda costs: costs[0] / costs[1])[len(rounds) // 2]
    ratio, beside = today / released, f"{release.name} {figure(released * 1000)}"
    target = "within 5%" if limit == LEVEL else f"at most {limit:.3g}"
    return Row(work, figure(today * 1000), beside, ratio, target, ratio <= limit)


@contextmanager
def on_one_core() -> Iterator[None]:
    """Processes that start meanwhile share a core, and so the kernel interleaves them every few milliseconds."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def at_once(work: Callable[[_Side], _Result], sides: Sequence[_Side]) -> list[_Result]:
    with ThreadPoolExecutor(len(sides)) as pool:
        return list(pool.map(work, sides))


def repeated(measure: Callable[[Sides], dict[str, Costs]], release: Path = twins.RELEASE) -> dict[str, list[Costs]]:
    """Each side is started first in every other round."""
    sides = twins.today(), twins.released(release)
    rounds: dict[str, list[Costs]] = {}
    with on_one_core():
        for order in islice(cycle((1, -1)), ROUNDS):
            for work, costs in measure(sides[::order]).items():
                rounds.setdefault(work, []).append(costs[::order])
    return rounds


def costs_of(workloads: Iterable[str], sides: Sides) -> dict[str, Costs]:
    costs: dict[str, Costs] = {}
    with ExitStack() as stack:
        workers = [stack.enter_context(_worker(side)) for side in sides]
        for work in workloads:
            at_once(partial(_ask, work), workers)
            costs[work] = [float(answer) for answer in at_once(partial(_ask, "go"), workers)]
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
