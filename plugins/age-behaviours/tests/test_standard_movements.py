import math

import pytest

from age_core import AgeError, movement, rect


def moves(*movements):
    return {"moves": movements}


def test_straight_keeps_fractions(scene, pictures):
    board = scene("o../...", o=moves(movement("straight", dx=1, dy=0.5)))
    assert pictures(board, 2) == [".o./...", ".../..o"]


def test_straight_follows_its_own_entitys_velocity(scene, pictures):
    board = scene(".o./.o.", o=moves(movement("straight", dx=1)))
    board.entities[0].velocity = (-1, 0)
    assert pictures(board) == ["o../..o"]


def test_two_straights_add_up_once(scene, pictures):
    assert pictures(scene("o......", o=moves(movement("straight", dx=1), movement("straight", dx=2)))) == ["...o..."]


@pytest.mark.parametrize(
    ("toward", "after"),
    [("down", ".../.../.o."), ("up", ".o./.../..."), ("left", ".../o../..."), ("right", ".../..o/...")],
)
def test_gravity_pulls_each_way(scene, pictures, toward, after):
    board = scene(".../.o./...", o=moves(movement("gravity", toward=toward, speed=0.5)))
    assert pictures(board, 2) == [".../.o./...", after]


def test_player_takes_the_step_of_each_action(scene, pictures):
    board = scene("P...", P=moves(movement("player", dash=(2, 0), back=(-1, 0))))
    assert pictures(board, actions=["dash", None, "back", "right"]) == ["..P.", "..P.", ".P..", ".P.."]


def test_a_bare_player_has_four_directions_and_never_leaves(scene, pictures):
    board = scene("P./..", border="view", P=moves("player"))
    assert pictures(board, actions=["up", "right", "down", "left"]) == ["P./..", ".P/..", "../.P", "../P."]


def test_cycle_goes_round_its_forms(scene, pictures):
    board = scene("a", a=moves(movement("cycle", forms=["a", "b", "c"], every=2)))
    assert "".join(pictures(board, 7)) == "abbccaa"


def test_cycle_waits_for_a_form_that_does_not_fit(scene, pictures):
    board = scene("a#", ("a", "#", "block"), a=moves(movement("cycle", forms=["a", rect(2, 1, "b"), "c"])))
    assert pictures(board, 2) == ["a#", "a#"]
    board.remove(board.find("#")[0])
    assert pictures(board, 3) == ["bb", "c.", "a."]


def test_cycle_tries_its_kicks(scene, pictures):
    assert pictures(scene(".a", a=moves(movement("cycle", forms=["a", "bb"], kicks=[(0, 0), (-1, 0)])))) == ["bb"]


def test_all_four_movements_combine(scene, pictures):
    everything = moves("player", "gravity", movement("straight", dx=1), movement("cycle", forms="ab"))
    assert pictures(scene("a.../..../....", a=everything), actions=["right", "up"]) == [
        "..../..b./....",
        "..../...a/....",
    ]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (movement("straight", dx=math.nan), "'straight': dx must be a finite number"),
        (movement("straight", speed=1), "unknown argument 'speed'.*dx, dy"),
        (movement("gravity", toward="north"), "one of down, up, left, right"),
        (movement("gravity", speed=1001), "at most 1,000"),
        (movement("player", left=-1), "left must be a step"),
        (movement("cycle", forms=[]), "one or more shapes"),
        (movement("cycle", forms="ab", every=0), "every must be at least 1"),
        (movement("cycle", forms="ab", kicks=1), "kicks must be a list"),
        (movement("cycle", forms="ab", kicks=[]), "kicks must be a list"),
    ],
)
def test_a_bad_argument_is_named(scene, mistake, message):
    with pytest.raises(AgeError, match=message):
        scene("o", o=moves(mistake))
