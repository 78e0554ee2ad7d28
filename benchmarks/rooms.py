"""A tick among rooms must cost what the hero's room holds, and not what the world does."""

from collections.abc import Iterator
from itertools import product

from age_core import Blueprint, Board, char, movement
from age_scenes import Rooms
from benchmarks.report import Row, figure
from benchmarks.timing import Step, seconds_a_step

NOTE = "CPU time for a tick and its frame, in 1 room and in 100. Each has 20 monsters that bounce between 40 walls."

_WALL = Blueprint("wall", char("#"))
_MONSTER = Blueprint("monster", char("m"), moves=[movement("straight", dx=0.5)])
_ROOM = ["#" + "m".center(76, ".") + "#"] * 20


def rows() -> Iterator[Row]:
    small, large = seconds_a_step({"small": _tick(1), "large": _tick(10)}).values()
    work, beside = "100 rooms, ms a tick and its frame", f"one room {figure(small * 1000)}"
    yield Row(work, figure(large * 1000), beside, large / small, "at most 1.5", large <= 1.5 * small)


def _tick(side: int) -> Step:
    board = Board(size=(78 * side, 20 * side))
    for column, row in product(range(side), repeat=2):
        board.add_level(_ROOM, {"#": _WALL, "m": _MONSTER}, at=(78 * column, 20 * row))
    board.collide("monster", "wall", "bounce")
    Rooms(board, board.add(Blueprint("hero", char("@")), (5, 5)))

    def tick() -> None:
        board.step()
        board.frame()

    return tick
