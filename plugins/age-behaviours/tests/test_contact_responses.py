"""`push`, `carry` and `ledge` with the standard movements. The core's tests have the rules of contact."""

import pytest

from age_core import movement

JUMPER = {"moves": [movement("jump", speed=2), movement("accelerate", dy=0.5, limit=2)]}


def test_a_player_pushes_a_crate_up_to_a_wall(scene):
    board = scene("@c.#", ("@", "c", "push"), ("c", "#", "block"), **{"@": {"moves": ["player"]}})
    for action in ("right", "right", "left"):
        board.step(action)
    assert [each.x for each in board.entities] == [0, 2, 3]


@pytest.mark.parametrize("fall", ["gravity", "accelerate"])
def test_a_lift_raises_a_rider_that_falls(scene, pictures, fall):
    board = scene("././o/L", ("L", "o", "carry"), o={"moves": [fall]}, L={"moves": [movement("straight", dy=-1)]})
    assert pictures(board, 3) == ["./o/L/.", "o/L/./.", "o/L/./."]


@pytest.mark.parametrize("rule", [("=", "o", "carry"), ("o", "=", "ledge")])
def test_landing_ends_a_fall_and_one_can_jump_from_there(scene, pictures, rule):
    board = scene("o/././=/.", rule, o=JUMPER)
    (hero,) = board.find("o")
    assert (pictures(board, 6)[-1], hero.velocity) == ("././o/=/.", (0, 0))
    board.step("jump")
    assert hero.y < 2


@pytest.mark.parametrize(("rule", "after"), [(("=", "o", "carry"), "./=/./o"), (("o", "=", "ledge"), "o/=/./.")])
def test_a_jump_goes_up_through_a_ledge_and_not_through_a_lift(scene, pictures, rule, after):
    board = scene("./=/./o", rule, ("o", "border", "stop"), o=JUMPER)
    board.step("jump")
    assert pictures(board, 8)[-1] == after
