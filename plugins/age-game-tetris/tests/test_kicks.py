"""Every kick of the Super Rotation System, each forced by filling cells that the earlier ones need."""

import pytest

from age_core import Blueprint, label

USUAL_KICKS = {
    "0R": [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    "R0": [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    "R2": [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    "2R": [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    "2L": [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    "L2": [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    "L0": [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    "0L": [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
}
I_KICKS = {
    "0R": [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
    "R0": [(0, 0), (2, 0), (-1, 0), (2, -1), (-1, 2)],
    "R2": [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
    "2R": [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
    "2L": [(0, 0), (2, 0), (-1, 0), (2, -1), (-1, 2)],
    "L2": [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
    "L0": [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
    "0L": [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
}
FACINGS = "0R2L"
FORMS = {
    "I": ["..../####", "..#/..#/..#/..#", "..../..../####", ".#/.#/.#/.#"],
    "J": ["#../###", ".##/.#./.#.", ".../###/..#", ".#./.#./##."],
    "L": ["..#/###", ".#./.#./.##", ".../###/#..", "##./.#./.#."],
    "S": [".##/##.", ".#./.##/..#", ".../.##/##.", "#../##./.#."],
    "T": [".#./###", ".#./.##/.#.", ".../###/.#.", ".#./##./.#."],
    "Z": ["##./.##", "..#/.##/.#.", ".../##./.##", ".#./##./#.."],
}
BLOCK = Blueprint("block", label("[]"))


def form(letter, facing, kick=(0, 0)):
    """The cells of a piece whose box is at column 3, row 8 before the kick."""
    rows = FORMS[letter][FACINGS.index(facing)].split("/")
    return {(3 + x + kick[0], 8 + y + kick[1]) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"}


def tries(letter, turn):
    return [form(letter, turn[1], kick) for kick in (I_KICKS if letter == "I" else USUAL_KICKS)[turn]]


def obstacles(letter, turn, index):
    """For each earlier kick, the cells that can be filled to stop it."""
    places = tries(letter, turn)
    return [earlier - places[index] - form(letter, turn[0]) for earlier in places[:index]]


# A T can never use some kicks, because an earlier one fits wherever they do.
CASES = [(c, turn, index) for c in FORMS for turn in I_KICKS for index in range(5) if all(obstacles(c, turn, index))]


def turned_among(play, letter, turn, filled):
    game = play(letter)
    start, end = map(FACINGS.index, turn)
    game.run("soft*8" + " cw" * start)
    assert game.cells() == form(letter, turn[0])
    left, top = game.board.find("wall")[0].x + 2, game.board.camera[1]
    for column, row in sorted(filled):
        game.board.add(BLOCK, at=(left + 2 * column, top + row))
    game.step("cw" if end == (start + 1) % 4 else "ccw")
    return game.cells()


def test_the_cases_cover_both_tables():
    assert len({(letter == "I", turn, index) for letter, turn, index in CASES}) == 2 * 8 * 5


@pytest.mark.parametrize(("letter", "turn", "index"), CASES)
def test_a_turn_takes_the_first_kick_that_fits(play, letter, turn, index):
    filled = {min(cells) for cells in obstacles(letter, turn, index)}
    assert turned_among(play, letter, turn, filled) == tries(letter, turn)[index]


@pytest.mark.parametrize("letter", FORMS)
def test_a_turn_with_no_room_does_nothing(play, letter):
    start = form(letter, "0")
    assert turned_among(play, letter, "0R", set().union(*tries(letter, "0R")) - start) == start


def test_o_does_not_turn(play):
    game = play("O")
    game.run("cw cw ccw")
    assert game.cells() == {(4, 0), (5, 0), (4, 1), (5, 1)}


def test_a_piece_kicks_off_the_wall(play):
    game = play("I")
    game.run("cw left*9 ccw")
    assert game.cells() == {(0, 1), (1, 1), (2, 1), (3, 1)}


@pytest.mark.parametrize("field", [None, "#########. " * 20])
@pytest.mark.parametrize("turn", ["cw", "ccw"])
def test_turning_a_fresh_i_at_the_top_does_not_end_the_game(play, field, turn):
    game = play("I", field)
    game.step(turn)
    assert len({column for column, _ in game.cells()}) == 1
    assert game.board.outcome is None
