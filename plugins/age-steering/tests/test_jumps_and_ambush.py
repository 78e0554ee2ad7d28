import pytest

from age_core import Blueprint, char, movement, spawn_rule

RIGHT = {"moves": [movement("wave", dx=1, amplitude=0)]}


@pytest.mark.parametrize("pair", [("o", "border"), ("border", "o")])
def test_wrap_crosses_the_board(scene, pictures, pair):
    assert pictures(scene(".o.", (*pair, "wrap"), o=RIGHT), 3) == ["..o", "o..", ".o."]


def test_wrap_lands_inside_a_frame_of_walls(scene, pictures):
    assert pictures(scene("#..o#", ("o", "#", "wrap"), o=RIGHT), 2) == ["#o..#", "#.o.#"]


def test_wrap_takes_a_corner_on_both_axes(scene, pictures):
    board = scene(".../..o", ("o", "border", "wrap"), o={"moves": [movement("wave", dx=1, dy=1, amplitude=0)]})
    assert pictures(board, 1) == ["o../..."]


@pytest.mark.parametrize("response", ["wrap", "teleport"])
def test_an_entity_destroyed_in_the_same_hit_does_not_jump(scene, pictures, response):
    class Destroy:
        blocks = False

        def __call__(self, hit):
            hit.board.destroy(hit.first)

    assert pictures(scene("..o", ("o", "border", response, Destroy), o=RIGHT), 1) == ["..."]


def test_teleport_lands_on_an_empty_place(scene, pictures):
    assert pictures(scene("oTTT", ("o", "T", "teleport"), o=RIGHT), 1) == ["oTTT"]


def test_an_ambush_waits_for_its_target_and_then_rests(scene):
    rule = spawn_rule("ambush", child=Blueprint("bee", char("b")), target="o", radius=3, cooldown=2)
    board = scene("o....N...", o=RIGHT, N={"spawns": [rule]})
    assert [board.step() or len(board.find("bee")) for _ in range(5)] == [0, 1, 1, 1, 2]
