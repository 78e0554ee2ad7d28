"""The maze, and who may go where in it."""

from __future__ import annotations

from age_core import Blueprint, Board, char, label, movement, rect, response
from age_game_maze.levels import Level
from age_game_maze.timing import SECOND

Point = tuple[int, int]

TILE = (2, 1)
LEFT = 10  # the margin on each side, which holds the score and the lives
PANELS = {"maze": (LEFT, 0, 58, 20), "score": (0, 1, 10, 5), "lives": (0, 12, 10, 4), "level": (69, 1, 9, 5)}
CRUMB = "#f5dcb4"

# ~ is the tunnel, - the door, : the pen, and H the place in it where eyes become a ghost again.
ROWS = """
#############################
#......#......#......#......#
#o####.#.####.#.####.#.####o#
#...........................#
#.##.###.#.#######.#.###.##.#
#.##...#.#....#....#.#...##.#
#.####.#.####.#.####.#.####.#
#........#         #........#
####.###.# ###-### #.###.####
~~~~.###.  #::H::#  .###.~~~~
####.###.# ####### #.###.####
#........#         #........#
#.##.###.###.###.###.###.##.#
#.##...#...... ......#...##.#
#.####.###.###.###.###.####.#
#o...#.....#.....#.....#...o#
#.##.#.###.#.###.#.###.#.##.#
#.##.#.###.#.###.#.###.#.##.#
#...........................#
#############################
""".strip().splitlines()


def place(column: int, row: int) -> Point:
    return LEFT + column * TILE[0], row * TILE[1]


START, FRUIT_PLACE, DOORSTEP = place(14, 13), place(14, 11), place(14, 7)
RIGHT, _TUNNEL_ROW = place(len(ROWS[0]), 9)

PELLET_FORMS = [label("()", colour="bright_white"), label("()", colour="#ffb347")]
_DOT = Blueprint("dot", char("·", colour=CRUMB))
_PELLET = Blueprint("pellet", PELLET_FORMS[0], moves=[movement("cycle", forms=PELLET_FORMS, every=SECOND // 3)])
_PEN = Blueprint("pen", rect(*TILE, ":"), visible=False)
_MOUTH = Blueprint("mouth", rect(LEFT, 1, "#"), visible=False)
_LEGEND = {
    ".": [_DOT],
    "o": [_DOT, _PELLET],
    "~": [Blueprint("tunnel", rect(*TILE, "~"), visible=False)],
    "-": [_PEN, Blueprint("door", rect(*TILE, "─", colour="#ffb3e0"))],
    ":": [_PEN],
    "H": [_PEN, Blueprint("home", rect(*TILE, "H"), visible=False)],
}


def build(board: Board, level: Level) -> None:
    wall = Blueprint("wall", rect(*TILE, "█", colour=level.wall_colour))
    board.add_level(ROWS, {**_LEGEND, "#": wall}, at=(LEFT, 0), cell=TILE)
    for x in (0, RIGHT):
        board.add(_MOUTH, (x, _TUNNEL_ROW))
    for runner in ("player", "ghost", "eyes"):
        board.collide(runner, "wall", "block")
        board.collide(runner, "mouth", "wrap")
    board.collide("player", "door", "block")
    board.collide("ghost", "door", "ledge")  # out, but never in
    for food in ("dot", "pellet", "fruit"):
        board.collide("player", food, response("destroy", who="second"), emit=f"ate_{food}")
    board.collide("ghost", "player", emit="met")
    board.collide("eyes", "home", emit="came_home")
