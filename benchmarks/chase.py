"""Time one chaser and then fifty in a maze, after a target that moves in every tick."""

from __future__ import annotations

import time
from collections.abc import Iterator
from functools import partial
from random import Random

from age_core import Blueprint, Board, Entity, Tick, char, movement
from benchmarks.report import Row, figure
from benchmarks.timing import best_of

WIDTH, HEIGHT = 77, 19
TICKS, REPEATS = 60, 7

NOTE = "whole ticks in a maze, with age-steering's `chase` after a target that never rests."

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


def maze(chasers: int) -> Board:
    board, dug = Board(size=(WIDTH, HEIGHT)), passages()
    wall = Blueprint("wall", char("#"))
    for place in ((x, y) for y in range(HEIGHT) for x in range(WIDTH) if (x, y) not in dug):
        board.add(wall, at=place)
    board.add(Blueprint("prey", char("@"), moves=[Fidget]), at=(1, 1))
    hunter = Blueprint("hunter", char("H"), moves=[movement("chase", target="prey", speed=1)])
    for place in sorted(dug, reverse=True)[: chasers * 5 : 5]:  # spread over the far side
        board.add(hunter, at=place)
    board.collide("hunter", "wall", "wrap")  # any response that blocks will do: no chaser walks into a wall
    return board


def milliseconds_a_tick(chasers: int) -> float:
    board = maze(chasers)
    started = time.process_time()
    for _ in range(TICKS):
        board.step()
    return (time.process_time() - started) / TICKS * 1000


def rows() -> Iterator[Row]:
    best = best_of({"one": partial(milliseconds_a_tick, 1), "fifty": partial(milliseconds_a_tick, 50)}, REPEATS)
    one, fifty = best["one"], best["fifty"]
    yield Row("Fifty chasers in a maze, ms a tick", figure(fifty), f"one chaser {figure(one)}", fifty / one)
