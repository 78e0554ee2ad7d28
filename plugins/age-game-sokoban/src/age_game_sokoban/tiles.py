"""How things look. A square is two cells wide and one high, or twice that in a level small enough."""

from __future__ import annotations

from dataclasses import dataclass

from age_core import Blueprint, Shape, label, movement, rect

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
GOLD, GREEN, QUIET = "#f2c14e", "#6fdc8c", "grey"
FLOOR = "white on #23262e"

_WALL = "#39445c on #66758f"
_GOAL = "#ffd0c8 on #6a1c24"
_BOX = "#5c3408 on #e0a030"
_STORED_BOX = "#0b3d1c on #4fc46f"
_KEEPER = "#7fe3ff"


@dataclass(frozen=True)
class Tiles:
    cell: tuple[int, int]
    box: Blueprint
    stored_box: Blueprint
    edge: Blueprint
    legend: dict[str, list[Blueprint]]


def _tiles(cell: tuple[int, int], wall: str, goal: str, box: str, stored_box: str, keeper: str) -> Tiles:
    def look(drawing: str, colour: str) -> Shape:
        return label(drawing, colour=colour, dedent=False)

    steps = {action: (dx * cell[0], dy * cell[1]) for action, (dx, dy) in DIRECTIONS.items()}
    walker = Blueprint("player", look(keeper, _KEEPER), moves=[movement("player", **steps)])
    spot = Blueprint("goal", look(goal, _GOAL), height=-1)
    loose, stored = Blueprint("box", look(box, _BOX)), Blueprint("box", look(stored_box, _STORED_BOX))
    legend = {
        "#": [Blueprint("wall", look(wall, _WALL))],
        "@": [walker],
        "+": [spot, walker],
        "$": [loose],
        "*": [spot, stored],
        ".": [spot],
    }
    return Tiles(cell, loose, stored, Blueprint("wall", rect(*cell, "#"), visible=False), legend)


SMALL = _tiles((2, 1), wall="##", goal="()", box="[]", stored_box="**", keeper="@@")
LARGE = _tiles(
    (4, 2),
    wall="_|__\n___|",
    goal=" ╭╮ \n ╰╯ ",
    box="┌──┐\n└──┘",
    stored_box="╔**╗\n╚══╝",
    keeper="(oo)\n/██\\",
)
