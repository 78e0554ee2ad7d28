"""Whether memory stays flat while entities come and go."""

import gc
import sys
from collections.abc import Iterator

from age_core import Blueprint, Board, char, movement, spawn_rule
from benchmarks.report import Row

_WARM_UP, _TICKS = 1_000, 100_000
_MOST_GROWTH = 10_000  # a leak of one pointer for each entity would be 80 times this

NOTE = (
    "a gun fires in every tick, and each shot despawns beyond the border. "
    "Memory is the size of every object that the garbage collector can reach."
)


def gunnery() -> Board:
    board = Board("view", size=(2, 1))
    shot = Blueprint("shot", char("-"), moves=[movement("straight", dx=1)])
    board.add(Blueprint("gun", char(">"), spawns=[spawn_rule("every", ticks=1, child=shot, offset=(1, 0))]), at=(0, 0))
    return board


def rows() -> Iterator[Row]:
    board = gunnery()
    before = bytes_after(board, _WARM_UP)
    growth = bytes_after(board, _TICKS) - before
    work = f"{_TICKS:,} ticks of spawning and despawning, bytes gained"
    yield Row(work, f"{growth:,}", target=f"flat: under {_MOST_GROWTH:,}", reached=growth < _MOST_GROWTH)


def bytes_after(board: Board, ticks: int) -> int:
    """Counted afterwards, since tracemalloc would make these ticks several times slower."""
    for _ in range(ticks):
        board.step()
    gc.collect()
    sizes, waiting = {}, gc.get_objects()
    while waiting:
        each = waiting.pop()
        if id(each) not in sizes:
            sizes[id(each)] = sys.getsizeof(each)
            waiting += gc.get_referents(each)
    return sum(sizes.values())
