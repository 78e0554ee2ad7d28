"""Sight must cost what its radius covers, and not what the board holds."""

from collections.abc import Iterator
from itertools import cycle

from age_core import Blueprint, Board, label, movement
from age_sight import Sight
from benchmarks.report import Row, figure
from benchmarks.timing import Step, seconds_a_step

NOTE = (
    "CPU time for a turn and its frame. A hero with a radius of 8 tiles, each two cells wide, paces a hall of pillars "
    "with the camera following, on 80 by 24 cells and on 800 by 240. Every tile is an entity, and nearly all of "
    "each board is already remembered."
)

_LEGEND = {".": Blueprint("floor", label(". "), height=-1), "#": Blueprint("wall", label("##"))}
_HERO = Blueprint("hero", label("@ "), moves=[movement("player", left=(-2, 0), right=(2, 0))])


def rows() -> Iterator[Row]:
    small, large = seconds_a_step({"small": _turn(80, 24), "large": _turn(800, 240)}).values()
    work, beside = "Sight on 100 times the area, ms a turn and its frame", f"the small board {figure(small * 1000)}"
    yield Row(work, figure(large * 1000), beside, large / small, "at most 1.5", large <= 1.5 * small)


def _turn(width: int, height: int) -> Step:
    board = Board(size=(width, height))
    drawing = ["".join("#" if x % 4 == y % 4 == 1 else "." for x in range(width // 2)) for y in range(height)]
    board.set_screen(60, 20)  # so that the camera moves on both
    board.add_level(drawing, _LEGEND, cell=(2, 1))
    hero = board.add(_HERO, (0, 0))
    sight = Sight(board, hero, "wall", radius=8, tile=(2, 1))
    board.take_turns()
    board.follow(hero)
    stops = [(x, y) for y in range(3, height, 4) for x in range(6, width, 16)]
    for x, y in [*stops, (44, 12)]:
        board.move(hero, (x - hero.x, y - hero.y))
        board.step()
    assert sight.has_seen((width - 8, height - 3))
    actions = cycle(["left"] * 4 + ["right"] * 4)

    def turn() -> None:
        board.step(next(actions))
        board.frame()

    return turn
