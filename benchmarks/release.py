"""Today's packages beside the latest release's, whose wheels are in tests/released."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks import twins
from benchmarks.drawing import Painter
from benchmarks.report import Row
from benchmarks.side_by_side import Costs, Sides, at_once, costs_of, repeated, row
from benchmarks.workloads import ENGINE

_FRAMES = 100

NOTE = (
    f"the checkout's wheels beside those of {twins.RELEASE.name}, in two new environments with the same third-party "
    "packages and compiled bytecode. Both sides do the same work at the same time on one core, so that whatever slows "
    "one slows the other, and each is charged its own CPU time. Each round has new processes, and a row shows the "
    "round with the median ratio."
)


def rows() -> Iterator[Row]:
    return (row(work, rounds) for work, rounds in repeated(_round).items())


def _round(sides: Sides) -> dict[str, Costs]:
    costs = costs_of(ENGINE, sides)
    with ExitStack() as stack:
        painters = [Painter("AGE", 200, stack, python=str(side / "bin" / "python")) for side in sides]
        frames = [[painter.next_frame() / 1000 for painter in painters] for _ in range(_FRAMES)]
        costs["The view draws 200, ms a frame"] = [sum(each) / len(frames) for each in zip(*frames, strict=True)]
    return {**costs, "`age list`, CPU ms": at_once(_cpu_to_list, sides)}


def _cpu_to_list(side: Path) -> float:
    with subprocess.Popen((side / "bin" / "age", "list"), stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)  # the total for all children would take in the other side
    if status:
        raise RuntimeError(f"{child.args!r} failed")
    return usage.ru_utime + usage.ru_stime
