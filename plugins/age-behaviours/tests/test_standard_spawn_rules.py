import pytest

from age_core import AgeError, Blueprint, char, movement, spawn_rule

SHOT = Blueprint("shot", char("-"), moves=[movement("straight", dx=1)])
ASH = Blueprint("ash", char("*"))


def gun(name, **arguments):
    return {"spawns": [spawn_rule(name, child=SHOT, offset=(1, 0), **arguments)]}


def test_every_spawns_at_a_steady_beat(scene, pictures):
    assert pictures(scene("G...", G=gun("every", ticks=2)), 4) == ["G...", "G-..", "G.-.", "G-.-"]


def test_every_counts_from_its_own_entitys_arrival(scene, pictures):
    board = scene("G../...", G=gun("every", ticks=2))
    board.step()
    board.add(board.entities[0].blueprint, (0, 1))
    assert pictures(board, 2) == ["G-./G..", "G.-/G-."]


@pytest.mark.parametrize(("probability", "least", "most"), [(0, 0, 0), (0.25, 70, 130), (1, 400, 400)])
def test_chance_spawns_about_as_often_as_it_says(scene, pictures, probability, least, most):
    seen = pictures(scene("G.", border="view", G=gun("chance", probability=probability)), 400)
    assert least <= seen.count("G-") <= most


def test_chance_comes_from_the_seed(scene, pictures):
    a, b, c = (
        pictures(scene("G.", border="view", seed=seed, G=gun("chance", probability=0.5)), 30) for seed in (1, 1, 2)
    )
    assert a == b != c


def test_on_action_answers_only_its_action(scene, pictures):
    board = scene("G...", G=gun("on_action", action="fire"))
    assert pictures(board, actions=["jump", "fire", "fire", None]) == ["G...", "G-..", "G--.", "G.--"]


def test_on_action_rests_for_its_cooldown(scene, pictures):
    board = scene("G....", G=gun("on_action", action="fire", cooldown=2))
    assert pictures(board, actions=["fire"] * 4) == ["G-...", "G.-..", "G..-.", "G-..-"]


def test_on_destroy_leaves_a_child_but_removal_does_not(scene, pictures):
    board = scene("RRR", R={"spawns": [spawn_rule("on_destroy", child=ASH)]})
    board.destroy(board.entities[0])
    board.remove(board.entities[0])
    assert pictures(board) == ["*.R"]


def test_when_spawns_while_its_condition_holds(scene, pictures):
    trail = spawn_rule("when", condition=lambda me, tick: me.x > 1, child=ASH, offset=(-1, 0))
    board = scene("o...", o={"moves": [movement("straight", dx=1)], "spawns": [trail]})
    assert pictures(board, 3) == [".o..", ".*o.", ".**o"]


def test_a_player_shoots_a_rock_to_ash(scene, pictures):
    ship = {"moves": ["player"], **gun("on_action", action="fire")}
    board = scene("G.../...R", ("shot", "R", "destroy"), G=ship, R={"spawns": [spawn_rule("on_destroy", child=ASH)]})
    assert pictures(board, actions=["down", "fire", None, None]) == ["..../G..R", "..../G-.R", "..../G.-R", "..../G..*"]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (spawn_rule("every", ticks=0, child=ASH), "ticks must be at least 1"),
        (spawn_rule("every", ticks=1), "needs the argument 'child'"),
        (spawn_rule("chance", probability=50, child=ASH), "from 0 to 1"),
        (spawn_rule("on_action", action="fire", child=ASH, cooldown=-1), "cooldown must be at least 0"),
        (spawn_rule("on_action", action=None, child=ASH), "given by name"),
        (spawn_rule("on_destroy", child="ash"), "child must be a Blueprint"),
        (spawn_rule("on_destroy", child=ASH, offset=(0.5, 0)), "whole number"),
        (spawn_rule("when", condition=True, child=ASH), "condition must be a function"),
    ],
)
def test_a_bad_argument_is_named(scene, mistake, message):
    with pytest.raises(AgeError, match=message):
        scene("o", o={"spawns": [mistake]})
