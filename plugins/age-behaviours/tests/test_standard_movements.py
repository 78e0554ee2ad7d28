import math

import pytest

from age_core import AgeError, Blueprint, Input, char, movement, rect, response, spawn_rule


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


def test_accelerate_gains_speed_up_to_its_limit(scene, pictures):
    board = scene("a.......", a=moves(movement("accelerate", dx=1, dy=0, limit=2)))
    assert pictures(board, 3) == [".a......", "...a....", ".....a.."]


def test_aim_sets_off_towards_the_nearest_target_and_keeps_its_course(scene, pictures):
    board = scene("t...../....../.....t")
    board.add(Blueprint("a", char("a"), moves=[movement("aim", target="t")]), at=(2, 2))
    board.remove(board.find("t")[0])
    assert pictures(board, 3)[-1] == "a...../....../.....t"


def test_steer_keeps_going_and_can_refuse_to_turn_back(scene, pictures):
    board = scene("a.../....", a=moves(movement("steer", initially="right", u_turns=False)))
    assert pictures(board, actions=[None, "left", "down", "left"]) == [
        ".a../....",
        "..a./....",
        "..../..a.",
        "..../.a..",
    ]


def test_steer_can_stop_by_itself(scene, pictures):
    board = scene("a...", a=moves(movement("steer", ticks=2)))
    assert pictures(board, actions=["right", None, None]) == [".a..", "..a.", "..a."]


def test_a_jump_needs_ground_and_comes_down_again(scene):
    jumper = moves(movement("accelerate", dy=1, limit=2), movement("jump", speed=2, grace=0))
    board = scene("././././a", ("a", "border", response("bounce", elasticity=0)), a=jumper)
    heights = []
    for action in ["jump", "jump", "jump", None, None, None, "jump"]:
        board.step(action)
        heights.append(4 - board.find("a")[0].y)
    assert heights == [2, 3, 3, 2, 0, 0, 2]


def test_a_jump_just_after_running_off_an_edge_counts(scene, pictures):
    board = scene(".../a../#..", ("a", "#", "block"), a=moves("player", movement("jump", grace=1)))
    assert pictures(board, actions=["right", "jump"]) == [".../.a./#..", ".a./.../#.."]


@pytest.mark.parametrize(("destroy", "left"), [(False, "."), (True, "x")])
def test_expire_removes_or_destroys(scene, pictures, destroy, left):
    wreck = spawn_rule("on_destroy", child=Blueprint("x", char("x")))
    board = scene("a", a={"moves": [movement("expire", ticks=2, destroy=destroy)], "spawns": [wreck]})
    assert pictures(board, 2) == ["a", left]


class Drift:
    """Another package's movement that keeps to the convention."""

    follows_velocity = True

    def step(self, me, tick):
        last = [each for each in me.movements if getattr(each, "follows_velocity", False)][-1]
        return me.velocity if last is self else (0, 0)


@pytest.mark.parametrize("name", ["straight", "jump", movement("accelerate", dy=0), movement("aim", target="o")])
@pytest.mark.parametrize("order", [1, -1])
def test_the_velocity_counts_once_beside_another_movement_that_follows_it(scene, pictures, name, order):
    board = scene("o....", o=moves(*[name, Drift][::order]))
    board.entities[0].velocity = (1, 0)
    assert pictures(board, 2) == [".o...", "..o.."]


def test_run_follows_the_keys_that_are_held_and_counts_a_tap(scene, pictures):
    held = [Input("right", ["right"]), Input(held=["right", "down"]), None, "left"]
    assert pictures(scene("a../...", a=moves("run")), actions=held) == [".a./...", ".../..a", ".../..a", ".../.a."]


def test_a_leap_is_higher_the_longer_its_key_is_held(scene):
    def height(ticks_held):
        leaper = moves(movement("accelerate", dy=0.25, limit=2), movement("leap", speed=2))
        board = scene("./" * 15 + "a", ("a", "border", response("bounce", elasticity=0)), a=leaper)
        heights = []
        for tick in range(20):
            board.step(Input(None if tick else "jump", ["jump"] * (tick < ticks_held)))
            heights.append(15 - board.find("a")[0].y)
        return max(heights)

    assert [height(ticks) for ticks in (1, 3, 20)] == [3, 6, 9]


@pytest.mark.parametrize("name", ["player", "steer"])
def test_a_movement_that_knows_nothing_of_players_steers_player_2(scene, pictures, name):
    board = scene("a../a..", a=moves(name))
    for entity in board.entities:
        entity.player = board.add_player("Anyone")
    assert pictures(board, actions=[{2: Input("right")}]) == ["a../.a."]
