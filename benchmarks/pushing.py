"""How the cost of a push grows with the row."""

from collections.abc import Iterator

from age_core import Blueprint, Board, char, movement
from benchmarks.report import Row, figure
from benchmarks.timing import Step, seconds_a_step

NOTE = (
    "a man at each end of a row of crates, who push it to and fro in turn, so that every crate moves in every tick. "
    "The jammed row has a wall at its far end."
)
LIMIT = 13


def rows() -> Iterator[Row]:
    for work, make in (("Pushing a row of 900 crates", _to_and_fro), ("Pushing a jammed row of 900", _jammed)):
        cost = seconds_a_step({"short": make(90), "long": make(900)}, rounds=11)
        ratio = cost["long"] / cost["short"]
        beside = f"90 crates {figure(cost['short'] * 1e3)}"
        yield Row(f"{work}, ms a tick", figure(cost["long"] * 1e3), beside, ratio, f"at most {LIMIT}", ratio <= LIMIT)


def _row(crates: int, end: str) -> Board:
    board = Board(size=(crates + 3, 1))
    man = Blueprint("man", char("@"), moves=[movement("player", left=(-1, 0), right=(1, 0))])
    legend = {"@": man, "$": Blueprint("crate", char("$")), "#": Blueprint("wall", char("#"))}
    board.add_level("@" + "$" * crates + end, legend)
    board.collide("man", "crate", "push")
    board.collide("crate", "crate", "push")
    board.collide("crate", "wall", "block")
    return board


def _to_and_fro(crates: int) -> Step:
    board = _row(crates, "@")
    return lambda: board.step("left" if board.ticks % 2 else "right")


def _jammed(crates: int) -> Step:
    board = _row(crates, "#")
    return lambda: board.step("right")
