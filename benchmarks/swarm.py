"""Ticks a second for the swarm, in AGE and in its peers."""

import json
import sys
from collections.abc import Iterator

from benchmarks.report import Row, figure
from benchmarks.terminal import Terminal

NOTE = (
    "balls bounce off the walls and each other in 78 by 20 cells; CPU time, best of interleaved rounds. "
    "The peers move balls in turn and reverse one that is blocked, while AGE uses `straight` and `bounce`. "
    "pycolab's sprites can end up overlapping, and there cannot be 600 of them."
)


def rows() -> Iterator[Row]:
    for count in (20, 200, 600):
        rates = _ticks_a_second(count)
        age, bare, drape = rates.pop("AGE"), rates.pop("bare loop"), rates.pop("drape")
        peers = ", ".join(f"{name} {figure(rates[name])}" for name in sorted(rates, key=lambda name: -rates[name]))
        lead = age / max(rates.values())
        target, reached = ("twice the best", lead >= 2) if count == 200 else ("ahead of all", lead > 1)
        yield Row(f"Swarm of {count}, ticks a second", figure(age), peers, lead, target, reached)
        by_hand = f"bare loop {figure(bare)}, one pycolab drape {figure(drape)}"
        work = f"Swarm of {count}, beside collisions written by hand"
        goal = ("at least 0.1", age / bare >= 0.1) if count == 200 else ("", None)
        yield Row(work, figure(age), by_hand, age / bare, *goal)


def _ticks_a_second(count: int) -> dict[str, float]:
    with Terminal(sys.executable, "-m", "benchmarks.swarm_race", str(count)) as terminal:
        output = terminal.read_until(b"}")
    costs = json.loads(output[output.rindex(b"{") : output.rindex(b"}") + 1])
    return {name: 1 / seconds for name, seconds in costs.items()}
