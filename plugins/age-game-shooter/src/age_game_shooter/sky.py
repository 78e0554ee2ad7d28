"""Stars behind the fight, and clouds in front of it."""

from age_core import Blueprint, Board, art, bitmap, char, movement, spawn_rule
from age_game_shooter.effects import CLOUD, FAR, NEAR
from age_game_shooter.placing import add_if_it_fits

_CLOUDS = (
    """
         .:::::..
     .::::%%%%:::::.
    ':::%%%%%%%%::::::'
       '':::::::''
    """,
    """
       ..::::.  .::.
    .:::%%%%::::%%:::.
      ''::::::::::''
    """,
)
CLOUDS = [
    Blueprint(
        "nebula",
        art(drawing, colour=edge, colours={"%": heart}),
        height=CLOUD,
        moves=[movement("straight", dx=-0.5)],
    )
    for drawing, edge, heart in zip(_CLOUDS, ("magenta", "blue"), ("bright_magenta", "bright_blue"), strict=True)
]


def add_stars(board: Board) -> None:
    """Each layer is a sheet of stars as wide as the screen, since one entity costs far less than twenty."""
    width, rows = board.size[0] - 1, board.size[1]
    renewals = []
    for height, mark, colour, gap, ticks_a_cell in ((FAR, ".", "grey", 3, 10), (NEAR, "'", "white", 9, 3)):
        stars = [(x, int(board.random.random() * rows), mark) for x in range(0, width, gap)]
        drift = movement("straight", dx=-1 / ticks_a_cell)
        sheet = Blueprint("stars", bitmap(stars, colour=colour), height=height, moves=[drift])
        add_if_it_fits(board, sheet, (0, 0))
        add_if_it_fits(board, sheet, (width, 0))
        renewals.append(spawn_rule("every", ticks=width * ticks_a_cell, child=sheet))
    board.add(Blueprint("sky", char(" "), height=FAR, visible=False, spawns=renewals), at=(width, 0))
