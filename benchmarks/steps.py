"""Each game's steps, in Gymnasium and in live play, beside the latest release's."""

from collections.abc import Iterator
from functools import partial

from benchmarks.report import Row
from benchmarks.side_by_side import LEVEL, costs_of, repeated, row
from benchmarks.workloads import SOKOBAN_AS_PLANES, STEPS

NOTE = "random actions as in `gym`, measured as in `release`. Live play is a `Session` with a frame after every tick."


def rows() -> Iterator[Row]:
    for work, rounds in repeated(partial(costs_of, STEPS)).items():
        yield row(work, rounds, 1 / 2 if work == SOKOBAN_AS_PLANES else LEVEL)
