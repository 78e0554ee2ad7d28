import pickle
from random import Random

import pytest

from age_core import AgeError, Blueprint, Board, Control, Game, Playthrough, char, label
from age_sight import Sight

WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Walk:
    def step(self, me, tick):
        return WAYS.get(tick.action, (0, 0))


class Lurk:
    def step(self, me, tick):
        return 0, 0


class Block:
    blocks = True

    def __call__(self, hit):
        pass


FLOOR, HERO = Blueprint("floor", char("."), height=-1), Blueprint("hero", char("@"), moves=[Walk], layer=1)
LEGEND = {
    ".": FLOOR,
    "#": Blueprint("wall", char("#")),
    "@": [FLOOR, HERO],
    "$": [FLOOR, Blueprint("gold", char("$", colour="yellow"))],
    "m": [FLOOR, Blueprint("monster", char("m"), moves=[Lurk])],
}


def lay(board, drawing, **how):
    board.add_level(drawing.split("/"), LEGEND)
    board.collide("hero", "wall", Block)
    return Sight(board, board.find("hero")[0], "wall", **how)


def scene(drawing, **how):
    rows = drawing.split("/")
    board = Board(size=(len(rows[0]), len(rows)))
    return board, lay(board, drawing, **how)


def picture(board, *actions):
    for action in actions:
        board.step(action)
    return "/".join(row[: board.size[0]] for row in board.frame().play_area[: board.size[1]])


def test_a_wall_is_seen_and_hides_what_is_behind_it():
    board, sight = scene("$.@#m.")
    assert picture(board) == "$.@#  "
    assert [sight.sees(board.find(tag)[0]) for tag in ("gold", "wall", "monster")] == [True, True, False]
    assert not sight.sees((-1, 0))


def test_ground_is_remembered_dimly_and_what_travels_is_not():
    board, sight = scene("$m@......", radius=2)
    assert (picture(board), board.frame().colours[1][1]) == ("$m@..    ", "yellow")
    assert (picture(board, "right", "right"), board.frame().colours[1][1]) == ("$...@..  ", "grey")
    assert (sight.sees((0, 0)), sight.has_seen((0, 0)), sight.has_seen((6, 0))) == (False, True, True)
    assert not sight.has_seen((7, 0))


def test_it_is_remembered_as_last_seen_until_it_is_seen_again():
    board, sight = scene("$@...", radius=1)
    board.step("right")
    board.remove(gold := board.find("gold")[0])
    assert (picture(board, None), picture(board, "left"), picture(board, "right")) == ("$.@. ", ".@.. ", "..@. ")
    assert not sight.sees(gold)


def test_a_door_that_opens_is_seen_through_at_once():
    board, sight = scene("@#$")
    board.remove(board.find("wall")[0])
    assert (sight.sees((2, 0)), picture(board)) == (True, "@ $")


def test_walls_that_are_added_after_it_give_nothing_away():
    board, _ = scene("@.$")
    board.add(LEGEND["#"], (1, 0))
    assert picture(board, None) == "@# "


def test_the_radius_can_change():
    board, sight = scene("@...", radius=0)
    assert picture(board) == "@   "
    sight.radius = 2
    assert picture(board) == "@.. "


def test_it_follows_the_camera():
    board = Board(size=(30, 1))
    board.set_screen(9, 1)
    board.follow(lay(board, "@" + "." * 10 + "$" + "." * 18, radius=1).viewer)
    assert picture(board, *["right"] * 14) == ".$..@.   "


def test_wide_tiles_are_laid_from_the_viewer_and_one_cell_makes_one_opaque():
    board = Board(size=(9, 1))
    board.add(Blueprint("floor", label("abcdefghi"), height=-1), (0, 0))
    board.add(LEGEND["#"], (5, 0))
    Sight(board, board.add(HERO, (3, 0)), ["wall"], tile=(2, 1))
    assert picture(board) == "abc@e#g  "


def test_the_memory_has_what_showed_on_top():
    board, _ = scene("..@..", radius=2)
    board.add(Blueprint("rug", char("r"), layer=1), (0, 0))
    board.add(Blueprint("dust", char("d")), (0, 0))
    board.add(Blueprint("trap", char("^"), visible=False), (1, 0))
    assert (picture(board), picture(board, "right", "right")) == ("r.@..", "r...@")


def test_paper_is_darkened_in_memory_and_does_not_show_through_the_dark():
    board, _ = scene("$@...", radius=1, colour="blue")
    board.inherits_paper = True
    board.add(Blueprint("water", label("~~~~~", colour="white on #2040c0"), height=-2), (0, 0))
    board.step("right")
    assert board.frame().cells[1][1:6:4] == (("$", "blue", "#102060"), (" ", "blue", "black"))


def test_clearing_the_board_ends_it():
    board, _ = scene("@#$")
    board.clear()
    board.add_level("@#$", LEGEND)
    assert picture(board, None) == "@#$"


class Cave(Game):
    tick = None
    controls = {way: Control(way) for way in WAYS} | {"undo": Control("u", undoes=True)}

    def setup(self, board):
        self.sight = lay(board, "@..#....$./.#...#.m../...#....#./$....#....", radius=2)


def test_frames_forks_and_pickles_change_nothing():
    watched, blind = Playthrough(Cave), Playthrough(Cave)
    for action in Random(1).choices([*WAYS, "right", "undo"], k=60):
        watched.frame()
        watched = watched.fork()
        watched.step(action)
        blind.step(action)
    assert watched.frame() == blind.frame() == pickle.loads(pickle.dumps(blind)).frame()
    assert watched.doubts() == []


def test_undo_forgets_and_a_fork_keeps_its_memory_to_itself():
    play = Playthrough(Cave)
    before, fork = play.frame(), play.fork()
    play.run("down down down up up up")
    assert (play.game.sight.has_seen((0, 3)), fork.game.sight.has_seen((0, 3))) == (True, False)
    play.run("undo*6")
    assert play.frame() == fork.frame() == before


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"viewer": "hero"}, "a viewer is an entity"),
        ({"opaque": 3}, "a tag or a list of tags"),
        ({"opaque": "walls"}, "wall"),
        ({"radius": -1}, "radius"),
        ({"tile": (0, 1)}, "tile"),
        ({"colour": "gray"}, "grey"),
        ({"colour": "red on blue"}, "one name"),
    ],
)
def test_a_wrong_argument_is_named(wrong, words):
    board, sight = scene("@#")
    with pytest.raises(AgeError, match=words):
        Sight(board, **{"viewer": sight.viewer, "opaque": "wall", **wrong})
