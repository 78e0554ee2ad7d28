"""How the cost of the behaviours that look for a target grows with the movers, the targets and the tags."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import mean

from age_core import Blueprint, Board, Entity, Tick, char, movement, spawn_rule
from benchmarks import twins
from benchmarks.chase import HEIGHT, WIDTH, Fidget, passages
from benchmarks.report import Row, figure
from benchmarks.timing import best_of

TICKS, REPEATS = 8, 5
_LIMIT = 13

NOTE = (
    "200 movers and 200 restless targets on 78 by 20 cells, against 2,000 of each on 260 by 60. The tags have one "
    "chaser each, in a maze with a still target, and the first tick is not counted. For `aim`, each mover fires a "
    "shot in every tick, which aims as it appears and is gone by the next."
)


class Volley:
    def spawn(self, me: Entity, tick: Tick) -> list[tuple[Blueprint, tuple[int, int]]]:
        return [(SHOT, (0, 0))]


DOT = char("o")
SHOT = Blueprint("shot", DOT, moves=[movement("aim", target="prey")])
MOVERS = {
    "`aim`": Blueprint("mover", DOT, spawns=[Volley]),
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
    board.declare(SHOT)
    board.on("spawned", lambda event: board.remove(event.first))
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


def milliseconds_a_tick(make: Callable[[], Board], ticks: int = TICKS) -> float:
    board = make()
    board.step()
    started = time.process_time()
    for _ in range(ticks):
        board.step()
    return (time.process_time() - started) / ticks * 1000


def compared(work: str, large: Callable[[], Board], base: str, small: Callable[[], Board], limit: float) -> Row:
    trials = {"large": partial(milliseconds_a_tick, large), "small": partial(milliseconds_a_tick, small)}
    best = best_of(trials, REPEATS)
    ratio, beside = best["large"] / best["small"], f"{base} {figure(best['small'])}"
    return Row(f"{work}, ms a tick", figure(best["large"]), beside, ratio, f"at most {limit}", ratio <= limit)


def rows() -> Iterator[Row]:
    yield compared("`chase` with 33 tags", partial(maze, 33), "32 tags", partial(maze, 32), 1.5)
    yield compared("`chase` with 330 tags", partial(maze, 330), "33 tags", partial(maze, 33), 15)
    for name in MOVERS:
        many, few = twins.call(twins.today(), costs_of_crowds, name, TICKS // 2, REPEATS)
        then_many, then_few = twins.call(
            twins.released(twins.RELEASE), costs_of_crowds, name, 1, 2
        )  # It is far slower.
        beside = f"200 {figure(few)}; {twins.RELEASE.name} {figure(then_many)} and {figure(then_few)}"
        work, ratio = f"{name}, 2,000 movers and targets, ms a tick", many / few
        yield Row(work, figure(many), beside, ratio, f"at most {_LIMIT}", ratio <= _LIMIT)


def costs_of_crowds(name: str, ticks: int, repeats: int) -> tuple[float, float]:
    """A large crowd's, and a small one's. Each trial of the small is ten boards, so that both meet as much noise."""
    many, few = partial(crowd, MOVERS[name], 2000, (260, 60)), partial(crowd, MOVERS[name], 200, (78, 20))
    trials: dict[str, Callable[[], float]] = {
        "many": partial(milliseconds_a_tick, many, ticks),
        "few": lambda: mean(milliseconds_a_tick(few, ticks) for _ in range(10)),
    }
    best = best_of(trials, repeats)
    return best["many"], best["few"]
