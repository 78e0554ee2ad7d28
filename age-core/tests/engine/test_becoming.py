"""`board.become`."""

import pytest

from age_core import AgeError, Blueprint, char, movement, rect, response, spawn_rule

MOTH = Blueprint("moth", rect(2, 1, "M"), moves=[movement("coast", dx=1)], health=3, data={"wings": 2, "name": "?"})
STONE = Blueprint("stone", char("s"))


def test_it_takes_the_tag_shape_and_behaviours_and_keeps_its_place_player_and_data(scene, picture, pictures):
    board = scene(".g...", g=(-1, 0))
    (grub,) = board.entities
    grub.player, grub.data["name"] = 1, "Io"
    assert picture(board) == ".g..."
    assert board.become(grub, MOTH)
    assert [picture(board), *pictures(board)] == [".MM..", "..MM."]
    assert (grub.tag, grub.blueprint, grub.health, grub.player) == ("moth", MOTH, 3, 1)
    assert grub.data == {"name": "Io", "wings": 2}
    assert (board.find("g"), board.find("moth")) == ([], [grub])


def test_old_movements_and_spawn_rules_stop_and_new_ones_start(scene, pictures):
    board = scene(">..")
    (me,) = board.entities
    board.become(me, Blueprint("hen", char("H"), spawns=[spawn_rule("lay", child=STONE, offset=(2, 0))]))
    assert pictures(board) == ["H.s"]
    board.become(me, Blueprint("pie", char("P")))
    assert (pictures(board), len(board.entities), me.velocity) == (["P.s"], 2, (0, 0))


def test_it_meets_things_under_the_rules_of_its_new_tag(scene, pictures):
    board = scene("g..#.", [("g", "#", "kill"), ("moth", "#", "block")])
    board.become(board.entities[0], MOTH)
    assert pictures(board, 3)[-1] == ".MM#."


@pytest.mark.parametrize("row", ["g#", "#g"])
def test_nothing_changes_if_it_would_not_fit(scene, picture, row):
    board = scene(row, [("moth", "#", "block")])
    (grub,) = board.find("g")
    assert not board.become(grub, MOTH)
    assert (picture(board), grub.tag, grub.data) == (row, "g", {})


def test_it_keeps_its_age_among_its_new_kind(scene):
    board = scene("gs", s=STONE)
    board.become(board.entities[0], STONE)
    assert [each.x for each in board.find("stone")] == [0, 1]


def test_it_can_change_height(scene, picture):
    board = scene("g#", [("moth", "#", "block")])
    board.become(board.entities[0], Blueprint("moth", MOTH.shape, height=1))
    assert picture(board) == "MM"


def test_coming_to_overlap_is_a_hit_but_going_on_overlapping_is_not(scene, hits):
    board = scene("g*")
    seen, big = hits(board, "big", "*"), Blueprint("big", rect(2, 1, "B"))
    for _ in range(2):
        board.become(board.entities[0], big)
        board.step()
    assert seen == [(1, (0, 0))]


def test_a_hit_that_was_due_to_its_old_tag_is_dropped(scene, pictures):
    board = scene("*", [("*", "moth", "kill")])
    board.become(board.add(Blueprint("moth", char("m")), (0, 0)), STONE)
    assert pictures(board) == ["s"]


def test_mistakes_are_named(scene):
    board = scene(">#", [(">", "#", response("call", function=lambda hit: hit.board.become(hit.second, STONE)))])
    mover, wall = board.entities
    with pytest.raises(AgeError, match="'stone'"):
        board.become(wall, "stone")
    with pytest.raises(AgeError, match="is not an entity"):
        board.become(STONE, STONE)
    with pytest.raises(AgeError, match=r"a response cannot .* board\.after"):
        board.step()
    board.remove(mover)
    with pytest.raises(AgeError, match="is not on the board"):
        board.become(mover, STONE)
