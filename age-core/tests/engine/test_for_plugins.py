"""The small tools that the core exports, so that no plugin needs a copy of its own."""

import math
from fractions import Fraction

import pytest

from age_core import AgeError, Board, BoardFacts, Text, check_number, with_box, with_text


def screen(width, height):
    board = Board(size=(width, height))
    board.set_screen(width, height)
    return board.frame()


def test_a_box_is_in_the_middle_or_low_down_and_its_lines_keep_their_colours():
    body = [Text("a", Text("b", colour="#ff0000"))]
    box = [" +-- HI --+ ", " |   ab   | ", " +--------+ "]
    gap = " " * 12
    assert with_box(screen(12, 5), "HI", "cyan", body).play_area == [gap, *box, gap]
    low = with_box(screen(12, 5), "HI", "cyan", body, low=True)
    assert low.play_area == [gap, gap, *box]
    assert low.cells[4][6:8] == (("a", None, None), ("b", "#ff0000", None))
    assert (low.colours[4][2], low.colours[4][7]) == ("cyan", "bright_red")


def test_a_small_screen_grows_for_a_box_but_not_beyond_the_standard_one():
    assert with_box(screen(2, 1), "HI", "cyan", ["ab"]).play_area == ["+-- HI --+", "|   ab   |", "+--------+"]
    huge = with_box(screen(2, 1), "HI", "cyan", ["x" * 200, ""] * 40)
    assert [line.count("x") for line in huge.lines] == [0, *[72] * 23, 0]
    assert {len(line) for line in huge.lines} == {80}


def test_text_is_cut_off_at_the_edges_and_cannot_act_on_a_terminal():
    frame = screen(3, 1)
    assert with_text(frame, -1, 1, "ab\x1bcdefg").lines[1] == "b?cde"
    assert with_text(frame, 3, 0, "e\u0301fg").rich_lines[0] == "+--éf"
    assert [with_text(frame, x, y, "ab") for x, y in [(9, 0), (-9, 0), (0, -1), (0, 9)]] == [frame] * 4


def test_a_game_cannot_hide_the_facts_of_its_board():
    board = Board(_edition=1)
    facts, leave = BoardFacts(board), board.quit
    board.edition, board.quit = "deluxe", None
    board.collide("wall", "ball", emit="hit")
    assert (facts.edition, facts.has_quit, facts.rules) == (1, False, [("wall", "ball")])
    leave()
    board.clear()
    assert (facts.has_quit, facts.rules) == (True, [])


def test_a_number_of_any_kind_comes_back_as_a_plain_one():
    assert [repr(check_number("n", given, 0, 1)) for given in (1, 0.0, Fraction(1, 2))] == ["1", "0.0", "0.5"]


@pytest.mark.parametrize("arguments", [("1",), (None,), (math.nan,), (-math.inf,), (2, 0, 1), (-1, 0, 1)])
def test_a_wrong_number_is_refused_by_name(arguments):
    with pytest.raises(AgeError, match="luck must be a"):
        check_number("luck", *arguments)
