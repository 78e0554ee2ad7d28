from random import Random

import pytest

from age_core import AgeError, Blueprint, art, char, movement, rect, response


def going(dx, dy=0, **more):
    return {"moves": [movement("straight", dx=dx, dy=dy)], **more}


@pytest.mark.parametrize(
    ("name", "blocks"),
    [
        *((name, True) for name in ("block", "stop", "bounce")),
        *((name, False) for name in ("pass", "damage", "destroy", "win", "lose")),
    ],
)
def test_only_block_stop_and_bounce_block(scene, name, blocks):
    board = scene("o#", ("o", "#", name), o=going(1))
    ball = board.entities[0]
    board.step()
    assert ball.x == (0 if blocks else 1)


def test_block_slides_along_and_goes_on(scene, pictures):
    assert pictures(scene("o#/../..", ("o", "#", "block"), o=going(1, 1)), 2) == [".#/o./..", ".#/../.o"]


def test_stop_ends_all_velocity(scene, pictures):
    assert pictures(scene("o#/../..", ("o", "#", "stop"), o=going(1, 1)), 2) == [".#/o./..", ".#/o./.."]


def test_a_ball_turns_round_at_a_wall(scene, pictures):
    assert pictures(scene("o..#", ("o", "#", "bounce"), o=going(1)), 4) == [".o.#", "..o#", "..o#", ".o.#"]


def test_a_ball_comes_straight_back_out_of_a_corner(scene, pictures):
    assert pictures(scene("o./..", ("o", "border", "bounce"), o=going(1, 1)), 3) == ["../.o", "../.o", "o./.."]


def test_a_ball_that_meets_two_bricks_turns_round_once(scene, pictures):
    rule = ("o", "#", "bounce", response("destroy", who="second"))
    assert pictures(scene("##/o./..", rule, o=going(0, -1, shape=rect(2, 1, "o"))), 2) == ["../oo/..", "../../oo"]


@pytest.mark.parametrize(("who", "after"), [("both", "a..b"), ("first", "ab.."), ("second", "..ab")])
def test_who_bounces(scene, pictures, who, after):
    board = scene(".ab.", ("a", "b", response("bounce", who=who)), a=going(1), b=going(-1))
    assert pictures(board, 2) == [".ab.", after]


def test_elasticity_scales_only_the_speed_along_the_normal(scene):
    board = scene("o#/.#", ("o", "#", response("bounce", elasticity=0.5)), o=going(2, 0.25))
    board.step()
    assert board.entities[0].velocity == (-1, 0.25)


def test_any_movement_that_follows_velocity_bounces(scene, pictures):
    class Drift:
        def step(self, me, tick):
            return me.velocity

    board = scene(".o", ("o", "border", "bounce"), o={"moves": [Drift]})
    board.entities[0].velocity = (1, 0)
    assert pictures(board, 2) == [".o", "o."]


@pytest.mark.parametrize(("who", "healths"), [("both", [3, 3]), ("first", [3, 5]), ("second", [5, 3])])
def test_who_is_damaged(scene, who, healths):
    board = scene("ab", ("a", "b", response("damage", amount=2, who=who)), a=going(1, health=5), b={"health": 5})
    board.step()
    assert [each.health for each in board.entities] == healths


def test_damage_wears_a_wall_down(scene, pictures):
    board = scene("oW", ("o", "W", "block", response("damage", who="second")), o=going(1), W={"health": 2})
    assert pictures(board, 3) == ["oW", "o.", ".o"]


@pytest.mark.parametrize(("who", "after"), [("both", ".."), ("first", ".b"), ("second", ".a")])
def test_who_is_destroyed(scene, pictures, who, after):
    assert pictures(scene("ab", ("a", "b", response("destroy", who=who)), a=going(1))) == [after]


@pytest.mark.parametrize("name", ["destroy", "damage", "stop"])
def test_the_border_outlasts_any_response(scene, pictures, name):
    board = scene(".o/o.", ("o", "border", name), o=going(1))
    assert pictures(board, 3)[-1] == (".o/.o" if name == "stop" else "../..")


@pytest.mark.parametrize(("name", "outcome"), [("win", "win"), ("lose", "loss")])
def test_win_and_lose_end_the_game(scene, pictures, name, outcome):
    board = scene("o.", ("o", "border.right", name), o=going(1))
    board.step()
    assert board.outcome is None
    board.step()
    assert board.outcome == outcome


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (response("destroy", who="me"), "who must be one of first, second, both"),
        (response("damage", amount="1"), "amount must be a finite number"),
        (response("bounce", elasticity=2), "from 0 to 1"),
        (response("block", who="first"), "unknown argument 'who'"),
    ],
)
def test_a_bad_argument_is_named(scene, mistake, message):
    with pytest.raises(AgeError, match=message):
        scene("ab", ("a", "b", mistake))


@pytest.mark.parametrize("seed", range(30))
def test_the_order_of_adding_does_not_change_a_crowd_of_bouncing_things(scene, seed):
    random = Random(seed)
    shapes, speeds = [char("o"), rect(2, 2, "#"), art("n n"), art("L\nLL")], [0, 1, 1, -1, 0.5, -1 / 3, 2.5, -30]
    plan = [
        (Blueprint("o", random.choice(shapes), **going(random.choice(speeds), random.choice(speeds))), (x, y))
        for x in range(0, 12, 3)
        for y in range(0, 6, 2)
    ]

    def ending(order):
        board = scene("/".join(["." * 12] * 6), ("o", "o", "bounce"), ("o", "border", "bounce"))
        added = {blueprint: board.add(blueprint, at) for blueprint, at in order}
        for _ in range(30):
            board.step()
        return {blueprint: (entity.x, entity.y, entity.velocity) for blueprint, entity in added.items()}

    assert ending(plan) == ending(plan[::-1]) == ending(random.sample(plan, len(plan)))
