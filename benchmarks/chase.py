"""Time one chaser and then fifty in a maze, after a target that moves in every tick.

Run it with `python benchmarks/chase.py`. It needs age-steering.
"""

from __future__ import annotations

import time
from random import Random

from age_core import Blueprint, Board, Entity, Tick, char, movement

WIDTH, HEIGHT = 77, 19
TICKS, REPEATS = 60, 7

Point = tuple[int, int]


class Fidget:
    """Step to and fro, so that no tick can use the last one's search."""

    def step(self, me: Entity, tick: Tick) -> Point:
        return (1 if tick.number % 2 else -1, 0)


def passages() -> set[Point]:
    random, trail, dug = Random(1), [(1, 1)], {(1, 1), (2, 1)}
    while trail:
        x, y = trail[-1]
        rooms = [(x + dx, y + dy) for dx, dy in ((2, 0), (-2, 0), (0, 2), (0, -2))]
        if rooms := [room for room in rooms if 0 < room[0] < WIDTH and 0 < room[1] < HEIGHT and room not in dug]:
            room = random.choice(rooms)
            dug |= {room, ((x + room[0]) // 2, (y + room[1]) // 2)}
            trail.append(room)
        else:
            trail.pop()
    return dug


def milliseconds_a_tick(chasers: int) -> float:
    board, dug = Board(size=(WIDTH, HEIGHT)), passages()
    wall = Blueprint("wall", char("#"))
    for place in ((x, y) for y in range(HEIGHT) for x in range(WIDTH) if (x, y) not in dug):
        board.add(wall, at=place)
    board.add(Blueprint("prey", char("@"), moves=[Fidget]), at=(1, 1))
    hunter = Blueprint("hunter", char("H"), moves=[movement("chase", target="prey", speed=1)])
    for place in sorted(dug, reverse=True)[: chasers * 5 : 5]:  # spread over the far side
        board.add(hunter, at=place)
    board.collide("hunter", "wall", "wrap")  # any response that blocks will do: no chaser walks into a wall
    started = time.perf_counter()
    for _ in range(TICKS):
        board.step()
    return (time.perf_counter() - started) / TICKS * 1000


def measure() -> dict[str, float]:
    """The best of several runs. The times are of whole ticks, the engine's own work included."""
    runs = [(milliseconds_a_tick(1), milliseconds_a_tick(50)) for _ in range(REPEATS)]
    one, fifty = map(min, zip(*runs, strict=True))
    return {"one chaser, ms a tick": one, "fifty chasers, ms a tick": fifty, "ratio": fifty / one}


if __name__ == "__main__":
    for name, figure in measure().items():
        print(f"{name}: {figure:.2f}")
