"""How the cost of a tick grows with the movers, and with what stands still."""

import gc
import tracemalloc
from collections.abc import Callable, Iterator
from itertools import product

from age_core import Blueprint, Board, char
from benchmarks.age_swarm import board_of
from benchmarks.balls import Ball, scattered
from benchmarks.report import Row, figure
from benchmarks.timing import seconds_a_step

NOTE = (
    "200 balls on 78 by 20 cells against 2,000 on 260 by 60. The 50 movers run in lanes between rows of still "
    "entities that would block them, so they take the same paths with and without."
)


def rows() -> Iterator[Row]:
    cost = seconds_a_step({"few": _few().step, "many": _many().step}, seconds=0.2)
    yield _compared("Ten times the movers and area, ms a tick", cost["many"] * 1e3, "200 movers", cost["few"] * 1e3, 13)
    yield _compared("Ten times the movers and area, kB", _kilobytes(_many), "200 movers", _kilobytes(_few), 13)
    cost = seconds_a_step({"alone": lanes(walled=False).step, "among": lanes(walled=True).step}, rounds=11)
    yield _compared("50 movers among 10,000 still, ms a tick", cost["among"] * 1e3, "alone", cost["alone"] * 1e3, 1.3)


def _compared(work: str, cost: float, base_name: str, base: float, limit: float) -> Row:
    return Row(work, figure(cost), f"{base_name} {figure(base)}", cost / base, f"at most {limit}", cost / base <= limit)


def _few() -> Board:
    return board_of(scattered(200))


def _many() -> Board:
    return board_of(scattered(2000, 260, 60), (260, 60))


def lanes(*, walled: bool) -> Board:
    width, height = 200, 100
    board = board_of((Ball(2 * y, y, 1, 0) for y in range(0, height, 2)), (width, height))
    rock = Blueprint("rock", char("#"))
    board.declare(rock)
    board.collide("ball", "rock", "bounce")
    if walled:
        for place in product(range(width), range(1, height, 2)):
            board.add(rock, at=place)
    return board


def _kilobytes(make: Callable[[], Board]) -> float:
    """What a board holds once it is under way."""
    tracemalloc.start()
    board = make()
    for _ in range(10):
        board.step()
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held / 1000
