"""How the cost of the behaviours that look for a target grows with the movers, the targets and the tags."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from age_core import Blueprint, Board, char, movement, spawn_rule
from benchmarks.chase import HEIGHT, WIDTH, Fidget, passages
from benchmarks.report import Row, figure
from benchmarks.timing import best_of

TICKS, REPEATS = 8, 5

NOTE = (
    "200 movers and 200 restless targets on 78 by 20 cells, against 2,000 of each on 260 by 60. The tags have one "
    "chaser each, in a maze with a still target, and the first tick is not counted."
)

DOT = char("o")
MOVERS = {
    "`flee`": Blueprint("mover", DOT, moves=[movement("flee", target="prey")]),
    "`orbit`": Blueprint("mover", DOT, moves=[movement("orbit", target="prey")]),
    "`chase`": Blueprint("mover", DOT, moves=[movement("chase", target="prey", speed=1)]),
    "`chase` after its own tag": Blueprint("mover", DOT, moves=[movement("chase", target="mover", speed=1)]),
    "`ambush`": Blueprint(
        "mover", DOT, spawns=[spawn_rule("ambush", child=Blueprint("shot", DOT), target="prey", radius=0)]
    ),
}


def crowd(mover: Blueprint, count: int, size: tuple[int, int]) -> Board:
    board, random = Board(size=size), Random(1)
    for blueprint in (Blueprint("prey", char("@"), moves=[Fidget]), mover):
        for _ in range(count):
            board.add(blueprint, at=(random.randrange(size[0]), random.randrange(size[1])))
    return board


def maze(tags: int) -> Board:
    board, dug = Board(size=(WIDTH, HEIGHT)), passages()
    wall = Blueprint("wall", char("#"))
    for place in ((x, y) for y in range(HEIGHT) for x in range(WIDTH) if (x, y) not in dug):
        board.add(wall, at=place)
    board.add(Blueprint("prey", char("@")), at=(1, 1))
    for number, place in enumerate(sorted(dug, reverse=True)[:tags]):
        board.add(Blueprint(f"hunter{number}", DOT, moves=[movement("chase", target="prey", speed=1)]), at=place)
        board.collide(f"hunter{number}", "wall", "block")
    return board


def milliseconds_a_tick(make: Callable[[], Board]) -> float:
    board = make()
    board.step()
    started = time.process_time()
    for _ in range(TICKS):
        board.step()
    return (time.process_time() - started) / TICKS * 1000


def compared(work: str, large: Callable[[], Board], base: str, small: Callable[[], Board], limit: float) -> Row:
    trials = {"large": partial(milliseconds_a_tick, large), "small": partial(milliseconds_a_tick, small)}
    best = best_of(trials, REPEATS)
    ratio, beside = best["large"] / best["small"], f"{base} {figure(best['small'])}"
    return Row(f"{work}, ms a tick", figure(best["large"]), beside, ratio, f"at most {limit}", ratio <= limit)


def rows() -> Iterator[Row]:
    yield compared("`chase` with 33 tags", partial(maze, 33), "32 tags", partial(maze, 32), 1.5)
    yield compared("`chase` with 330 tags", partial(maze, 330), "33 tags", partial(maze, 33), 15)
    for name, mover in MOVERS.items():
        many, few = partial(crowd, mover, 2000, (260, 60)), partial(crowd, mover, 200, (78, 20))
        yield compared(f"{name}, 2,000 movers and targets", many, "200", few, 15)
