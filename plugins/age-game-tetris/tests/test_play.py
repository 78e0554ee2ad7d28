"""Dealing, hold, the ghost, the modes and the end."""

import random

import pytest

from age_core import Blueprint, movement
from age_game_tetris import falling
from age_game_tetris.bag import Bag


def test_pieces_come_in_shuffled_bags_of_seven_after_the_queue():
    bag = Bag(random.Random(1), "TT")
    dealt = "".join(bag.deal() for _ in range(72))
    bags = [dealt[start : start + 7] for start in range(2, 72, 7)]
    assert dealt[:2] == "TT"
    assert all(sorted(each) == sorted("IJLOSTZ") for each in bags)
    assert len(set(bags)) == 10


def test_the_seed_decides_the_pieces(play):
    assert play(seed=1).state == play(seed=1).state != play(seed=2).state


def test_the_five_previews_are_what_comes(play):
    game = play()
    promised, came = game.state["next"], []
    for _ in range(5):
        game.step("drop")
        came.append(game.state["piece"])
    assert came == promised


def test_hold_works_once_for_each_piece_and_gives_it_back_as_new(play):
    game = play("TOI")
    fresh = game.cells()
    game.run("cw left soft hold hold")
    assert (game.state["piece"], game.state["hold"]) == ("O", "T")
    game.run("drop hold")
    assert (game.state["piece"], game.state["hold"]) == ("T", "I")
    assert game.cells() == fresh


@pytest.mark.parametrize(("rows", "top"), [(18, 0), (19, -1), (20, -2)])
def test_a_new_piece_comes_down_as_far_as_is_free(play, rows, top):
    assert play("T", "#########. " * rows).top() == top


def test_the_ghost_shows_where_a_drop_would_land(play):
    game = play("L", "###.......")
    game.run("cw left*3")
    assert game.cells("ghost") == {(1, 16), (1, 17), (1, 18), (2, 18)}
    assert game.board.find("ghost")[0].height != game.board.find("piece")[0].height
    game.step("drop")
    assert game.stack == [".L........", ".L........", ".LL.......", "###......."]


def test_locking_wholly_above_the_field_ends_the_game(play):
    game = play("O", "#########. " * 20)
    game.run("left*4 drop")
    assert game.board.outcome == "loss"


def test_a_new_piece_that_overlaps_the_stack_ends_the_game(play):
    game = play("OO", "#########. " * 19)
    game.step("drop")
    assert game.stack[0] == "....OO...."
    assert game.board.outcome == "loss"


@pytest.mark.parametrize(
    ("mode", "outcome", "lines", "ranks_by"),
    [("sprint", "win", 40, "time"), ("marathon", "win", 150, "score"), ("endless", None, 160, "score")],
)
def test_each_mode_has_its_goal(play, mode, outcome, lines, ranks_by):
    game = play("O" * 400, mode=mode)
    game.run("left*4 drop right*4 drop left*2 drop right*2 drop drop .*18 " * 80)
    assert (game.board.outcome, game.state["lines"]) == (outcome, lines)
    assert (game.game.mode, game.game.ranks_by) == (mode, ranks_by)
    assert game.game.result()[0].lower().startswith(ranks_by)


def test_the_panels_show_the_figures(play):
    game = play("T", level=3, mode="sprint")
    game.run("drop .*125")
    screen = " ".join(str(game.frame()).split())
    for figure in ("SCORE 36", "LEVEL 3", "LINES 0/40", "TIME 0:02"):
        assert figure in screen


class Wander:
    def step(self, me, tick):
        return tick.random.randint(-3, 3), tick.random.choice([-1, 0, 0, 1, 1])


@pytest.mark.parametrize(
    "moves",
    [[], [Wander], [Wander, "gravity"], [movement("gravity", toward="up")], [movement("straight", dx=0.3, dy=1)]],
)
def test_the_game_goes_on_whatever_moves_the_piece(playthrough, monkeypatch, moves):
    monkeypatch.setattr(
        falling, "_piece", lambda letter, _: Blueprint("piece", falling.piece_shape(letter, 0), moves=moves)
    )
    game, chance = playthrough("tetris"), random.Random(0)
    for _ in range(2000):
        game.step(chance.choice(list(game.game.controls)))
    state, blocks = game.game.report(), game.board.find("block")
    assert len({cell for each in blocks for cell in each.cells}) == 2 * len(blocks)
    assert len({each.x % 2 for each in blocks}) <= 1
    assert len(blocks) + 10 * state["lines"] - 4 * state["pieces"] in (0, 4)


def test_a_destroyed_piece_is_followed_by_the_next(play):
    game = play("TO")
    game.board.destroy(game.board.find("piece")[0])
    game.step("cw")
    assert game.state["piece"] == "O"
