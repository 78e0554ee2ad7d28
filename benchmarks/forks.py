"""Forks, beside the latest release's."""

from collections.abc import Iterator
from functools import partial

from benchmarks.report import Row
from benchmarks.side_by_side import costs_of, repeated, row
from benchmarks.workloads import FORKS

NOTE = "forks at tick 200, measured as in `release`."


def rows() -> Iterator[Row]:
    for work, rounds in repeated(partial(costs_of, FORKS)).items():
        yield row(work, rounds, 1 / 3 if "no entities" in work else 1 / 1.5)
