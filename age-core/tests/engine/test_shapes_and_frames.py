"""Shapes, levels, the camera and the status lines: what ends up on the screen."""

import pytest

from age_core import AgeError, Blueprint, Board, Game, Playthrough, Registry, art, bitmap, char, label, rect

WALL = Blueprint("wall", char("#"))


def status_lines(lines):
    class Talker(Game):
        def setup(self, board):
            pass

        def status(self):
            return lines

    return [line.rstrip() for line in Playthrough(Talker, registry=Registry()).frame().lines[22:]]


def test_the_screen_is_a_frame_round_the_play_area_and_three_lines(board):
    board.add(WALL, (0, 0))
    board.add(WALL, (77, 19))
    edge, gap = "+" + "-" * 78 + "+", " " * 77
    assert str(board.frame()).split("\n") == [
        edge,
        f"|#{gap}|",
        *[f"| {gap}|"] * 18,
        f"|{gap}#|",
        edge,
        *[" " * 80] * 3,
    ]


def test_four_ways_to_make_one_shape():
    drawn = art("""
        ##
        ##
    """)
    assert drawn == art("##\r\n##") == rect(2, 2, "#") == bitmap([(x, y, "#") for x in (0, 1) for y in (0, 1)])


def test_art_is_transparent_where_a_label_is_not(scene, picture):
    board = scene("###/###")
    board.add(Blueprint("text", art("a b")), (0, 0))
    board.add(Blueprint("text", label("a b")), (0, 1))
    assert picture(board) == "a#b/a.b"


def test_the_highest_shows_and_among_equals_the_newest(scene, picture):
    board = scene(".")
    added = [board.add(Blueprint(c, char(c), height=height), (0, 0)) for c, height in [("a", 1), ("b", 1), ("c", 0)]]
    assert [each.tag for each in board.at(0, 0)] == ["b", "a", "c"]
    assert picture(board) == "b"
    board.remove(added[1])
    assert picture(board) == "a"
    added[0].visible = False
    assert picture(board) == "c"


def test_colours_reach_the_frame(board):
    board.add(Blueprint("flag", art("ab", colour="red", colours={"b": "white on blue"})), (0, 0))
    assert board.frame().colours[1][:4] == (None, "red", "white on blue", None)


@pytest.mark.parametrize("drawing", ["#.\n #", "\ufeff#.\r\n.#\r\n", "\n    #\n     #\n    "])
def test_a_level_is_drawn_as_text(scene, picture, drawing):
    board = scene(".../...")
    board.add_level(drawing, {"#": WALL}, at=(1, 0))
    assert picture(board) == ".#./..#"


def test_a_mark_that_is_not_in_the_legend_is_refused_by_its_place(board):
    with pytest.raises(AgeError, match="line 2, column 3 of the level has 'x'"):
        board.add_level("#\n..x", {"#": WALL})
    assert board.entities == []


def test_the_camera_picks_the_part_shown_and_stays_on_the_board():
    board = Board(size=(200, 50), registry=Registry())
    hero = board.add(WALL, (100, 30))
    assert "#" not in str(board.frame())
    board.camera = (100, 30)
    assert board.frame().lines[1][1] == "#"
    board.follow(hero)
    assert board.frame().lines[11][40] == "#"
    board.move(hero, (99, 19))
    assert board.camera == (122, 30)
    assert board.frame().lines[20][78] == "#"


def test_a_status_line_is_only_ever_text():
    assert status_lines(["\x1b[2Jhi\x07\x9b", "a\nb\té", "x" * 99]) == ["?[2Jhi??", "a b ?", "x" * 80]


@pytest.mark.parametrize(("lines", "message"), [(["a"] * 4, "gave 4 lines"), (None, "list of lines, not None")])
def test_a_status_that_cannot_be_shown_is_refused(lines, message):
    with pytest.raises(AgeError, match=message):
        status_lines(lines)


def test_narration_is_said_once_and_stays_on_the_screen(board):
    board.say("Hello\x1b")
    assert board.frame().said == ("Hello?",)
    board.step()
    assert (board.frame().said, board.frame().lines[22].rstrip()) == ((), "Hello?")
