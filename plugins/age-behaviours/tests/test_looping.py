"""`loop`, by itself and with `ride` and `cycle`; and a `cycle` that runs once."""

from random import Random

import pytest

from age_core import Blueprint, Board, art, char, label, movement, rect


def looping(shape, dx=0, dy=0, also=()):
    return Blueprint("o", shape, moves=[*also, movement("straight", dx=dx, dy=dy), "loop"])


def test_what_goes_out_by_one_edge_comes_in_by_the_other(scene, pictures):
    board = scene("...o..", border="view", o=looping(label("abc"), 1))
    assert pictures(board, 4) == ["c...ab", "bc...a", "abc...", ".abc.."]


@pytest.mark.parametrize("seed", range(16))
def test_any_shape_at_any_speed_covers_what_it_would_on_a_torus(registry, seed):
    chance = Random(seed)
    size = width, height = chance.randint(1, 30), chance.randint(1, 12)
    shape = rect(chance.randint(1, chance.choice([4, 70])), chance.randint(1, 4), "o")
    dx, dy = (chance.choice([0, 0.25, -0.5, 1, -1, 3, -7, 45]) for _ in "xy")
    x, y = chance.randint(-50, 50), chance.randint(-20, 20)
    board = Board("view", size, registry=registry)
    entity = board.add(looping(shape, dx, dy), at=(x, y))
    for tick in range(1, 150):
        board.step()
        expected = {((x + int(dx * tick) + i) % width, (y + int(dy * tick) + j) % height) for i, j, *_ in shape.cells}
        assert {(i, j) for i, j in entity.cells if 0 <= i < width and 0 <= j < height} == expected
    assert entity.alive


@pytest.mark.parametrize("order", [1, -1])
def test_a_cycle_keeps_its_time_and_shows_at_both_edges(scene, pictures, order):
    moves = [movement("cycle", forms=["abc", "ABC"], every=2), "loop", movement("straight", dx=1)][::order]
    board = scene("..o..", border="view", o=Blueprint("o", art("abc"), moves=moves))
    assert pictures(board, 30) == [
        (("abc", "ABC")[tick // 2 % 2].ljust(5, ".") * 2)[-(2 + tick) % 5 :][:5] for tick in range(1, 31)
    ]


def test_the_part_that_has_come_round_is_blocked_as_any_other(scene, pictures):
    board = scene(".#..o..", ("o", "#", "block"), border="view", o=looping(label("abc"), 1))
    assert pictures(board, 3) == ["c#...ab"] * 3


def test_a_rider_stays_on_a_log_as_that_jumps_back_across_the_board(scene, pictures):
    board = scene("......o...", border="view", o=looping(label("======"), 1))
    board.step()
    board.add(Blueprint("r", char("r")), at=(2, 0))
    board.collide("r", "o", "ride")
    assert pictures(board, 4) == ["===r....==", "====r....=", "=====r....", ".=====r..."]


def test_a_shape_that_is_recoloured_at_the_edge_loses_its_copies_afterwards(scene, pictures):
    board = scene("..................o./" + "/".join(["." * 20] * 8), border="view", o=looping(label("abc"), 1, 0.4))
    (entity,) = board.entities
    for _ in range(10):
        board.step()
        board.reshape(entity, entity.shape.coloured("red"))
    assert (entity.x, entity.y, entity.shape) == (8, 4, label("abc", colour="red"))


def test_on_a_board_too_wide_for_copies_it_jumps_when_half_out(registry):
    board = Board("view", (600, 20), registry=registry)
    entity = board.add(looping(label("abc"), 1), at=(597, 9))
    for _ in range(4):
        board.step()
    assert entity.cells == [(1, 9), (2, 9), (3, 9)]


def test_what_the_border_holds_in_stays_in_and_goes_on_cycling(scene, pictures):
    board = scene("o..", o=looping(art("ab"), 1, also=[movement("cycle", forms=["ab", "AB"])]))
    assert pictures(board, 3) == [".AB", ".ab", ".AB"]


def test_a_cycle_that_runs_once_stays_in_its_last_form(scene, pictures):
    board = scene("a", a={"moves": [movement("cycle", forms=["a", "b", "c"], every=2, once=True)]})
    assert "".join(pictures(board, 9)) == "abbcccccc"


def test_a_cycle_that_runs_once_waits_for_room_for_its_last_form(scene, pictures):
    board = scene("a#", ("a", "#", "block"), a={"moves": [movement("cycle", forms=["a", "bb"], once=True)]})
    assert pictures(board, 2) == ["a#", "a#"]
    board.remove(*board.find("#"))
    assert pictures(board, 3) == ["bb"] * 3
