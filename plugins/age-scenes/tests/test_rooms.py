"""Rooms of four cells by one, so that a picture is a room."""

import pytest

from age_core import AgeError, Blueprint, Board, char, movement, spawn_rule
from age_scenes import Rooms, sequence, walk

HERO = Blueprint("@", char("@"), moves=["player"], layer=1)
SLOW = Blueprint("m", char("m"), moves=[movement("straight", dx=0.5)])
NEST = Blueprint("n", char("n"), spawns=[spawn_rule("every", ticks=3, child=Blueprint("e", char("e")), offset=(1, 0))])


@pytest.fixture
def house(registry):
    def build(drawing, **how):
        rows = drawing.split("/")
        board = Board(size=(len(rows[0]), len(rows)), registry=registry)
        board.set_screen(4, 1)
        board.add_level(rows, {"@": HERO, "m": SLOW, "n": NEST})
        return board, Rooms(board, board.find("@")[0], **how)

    return build


def film(board, actions):
    seen = []
    for action in actions.split():
        board.step(None if action == "." else action)
        seen.append(board.frame().play_area[0].replace(" ", "."))
    return seen


def test_the_camera_flips_in_the_tick_of_the_step_and_the_game_is_told_which_way(house):
    board, rooms = house("..@...../........")
    ways = []
    board.on("entered_room", lambda event: ways.append((event.data, rooms.current)))
    assert film(board, "right right down left up") == ["...@", "@...", "@...", "...@", "...@"]
    assert ways == [("right", (1, 0)), ("down", (1, 1)), ("left", (0, 1)), ("up", (0, 0))]


def test_a_room_goes_on_from_where_it_was_left(house):
    board, _ = house("...@.m..")
    assert film(board, ". . right left . . . right .")[2:] == ["@m..", *["...@"] * 4, "@m..", "@.m."]


def test_nothing_is_spawned_in_a_room_that_is_not_shown(house):
    board, rooms = house("...@.n..")
    film(board, ". . . . right . .")
    assert rooms.find("e") == []
    film(board, ".")
    assert (len(rooms.find("e")), rooms.find("e", (0, 0))) == (1, [])


def test_what_is_added_elsewhere_sleeps_at_once(house):
    board, _ = house("@.......")
    fast = board.add(SLOW, (5, 0), velocity=(1, 0))
    film(board, ". .")
    assert fast.x == 5


def test_what_leaves_the_room_sleeps_and_the_game_is_told_of_that_alone(house):
    board, _ = house("m..m..../@......m")
    board.move(board.find("@")[0], (0, -1))
    left = []
    board.on("left_room", lambda event: left.append(event.first.x))
    film(board, ". . . . down .")
    assert (left, [entity.x for entity in board.find("m")]) == ([4], [2, 4, 7])


def test_some_tags_never_sleep(house):
    board, _ = house("@...m...", always_awake="m")
    film(board, ". . . .")
    assert board.find("m")[0].x == 6


def test_what_the_game_put_to_sleep_is_not_woken(house):
    board, _ = house("m..@....")
    board.find("m")[0].asleep = True
    assert film(board, "right left . . .")[-1] == "m..@"


def test_a_walker_comes_in_from_another_room_and_stays_awake(house):
    board, _ = house("@...m...")
    sequence(board, walk(board.find("m")[0], to=(1, 0), speed=1))
    assert film(board, ". . . . . .")[1:] == ["@..m", "@.m.", "@m..", "@m..", "@.m."]


def test_the_camera_keeps_up_with_a_jump_and_with_a_scene_that_freezes_the_board(house):
    board, rooms = house("@.......")
    assert (rooms.move_hero((5, 0)), board.camera, rooms.move_hero((9, 0))) == (True, (4, 0), False)
    sequence(board, walk(rooms.hero, to=(1, 0), speed=1), freezes=True)
    assert film(board, ". . . .")[-1] == "..@."


def test_it_ends_when_the_board_is_cleared_even_if_rules_are_kept(house):
    board, _ = house("@.......")
    board.clear(keep_rules=True)
    runner = board.add(SLOW, (4, 0))
    film(board, ". .")
    assert runner.x == 5


def test_mistakes_are_named(house):
    with pytest.raises(AgeError, match="6 by 1 is not a whole number of rooms, each a screen of 4 by 1"):
        house("@.....")
    board, rooms = house("@.......")
    with pytest.raises(AgeError, match="hero must be an entity"):
        Rooms(board, "@")
    with pytest.raises(AgeError, match=r"no room \(2, 0\)"):
        rooms.find("@", (2, 0))
