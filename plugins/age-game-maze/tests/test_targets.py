"""A character is a tile. The arrow is the player, `g` the ghost, `H` Hound, `c` a corner and `X` the target."""

import pytest

from age_core import Blueprint, Board, label
from age_game_maze.ghosts import CHARACTERS

HOUND, SNARE, PINCER, MOPE = CHARACTERS
HEADINGS = {">": (1, 0), "<": (-1, 0), "^": (0, -1), "v": (0, 1)}


def marked(character, drawing):
    """The drawing, with an X on the ghost's target."""
    rows, board = [list(row) for row in drawing.split()], Board()
    legend = {mark: Blueprint("player", label("@@"), data={"heading": way}) for mark, way in HEADINGS.items()}
    legend["H"] = Blueprint("ghost", label("HH"), data={"leads": True})
    legend["g"], legend["c"] = Blueprint("me", label("gg")), Blueprint("corner", label("cc"))
    board.declare(Blueprint("eyes", label("oo")))
    board.add_level(drawing.split(), legend, cell=(2, 1))
    (me,), (player,) = board.find("me"), board.find("player")
    for corner in board.find("corner"):
        me.data["corner"] = corner.x, corner.y
    x, y = character.aim(me, player, board)
    rows[y][x // 2] = "X"
    return " ".join(map("".join, rows))


def test_hound_aims_at_the_player():
    assert marked(HOUND, "g..>....") == "g..X...."


@pytest.mark.parametrize(
    ("before", "after"),
    [("g.>.....", "g.>...X."), ("g.....<.", "g.X...<."), ("g. .. .. .. .^", "gX .. .. .. .^")],
)
def test_snare_aims_four_tiles_ahead(before, after):
    assert marked(SNARE, before) == after


def test_pincer_aims_at_twice_the_line_from_hound_to_two_tiles_ahead():
    before = """
        .........g
        ..>.......
        .H........
    """
    after = """
        .......X.g
        ..>.......
        .H........
    """
    assert marked(PINCER, before).split() == after.split()


@pytest.mark.parametrize(("before", "after"), [("cg........<", "cg........X"), ("c.g.......<", "X.g.......<")])
def test_mope_aims_at_the_player_until_within_eight_tiles_and_then_at_its_corner(before, after):
    assert marked(MOPE, before) == after
