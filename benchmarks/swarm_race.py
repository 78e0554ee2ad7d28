"""Time every engine's swarm in one process, which must have a terminal: `python -m benchmarks.swarm_race COUNT`."""

import json
import sys

from benchmarks import peer_swarms
from benchmarks.age_swarm import board_of
from benchmarks.balls import BareLoop, scattered
from benchmarks.timing import Step, seconds_a_step


def race(count: int) -> dict[str, float]:
    ticks: dict[str, Step] = {"bare loop": BareLoop(count).step, "AGE": board_of(scattered(count)).step}
    if count <= peer_swarms.MOST_PYCOLAB_SPRITES:
        ticks["pycolab sprites"] = peer_swarms.in_pycolab(count)
    ticks["drape"] = peer_swarms.in_a_pycolab_drape(count)
    ticks["pygamelib"] = peer_swarms.in_pygamelib(count)
    ticks["pytermgame"] = peer_swarms.in_pytermgame(count)
    return seconds_a_step(ticks)


if __name__ == "__main__":
    print(json.dumps(race(int(sys.argv[1]))), flush=True)
