"""The example games can be won, can be lost, and stand up to random play."""

import random
from pathlib import Path

import pytest

from age_core import Input, Playthrough

EXAMPLES = Path(__file__).parents[1] / "examples"
STEPS = {"left": (-2, 0), "right": (2, 0), "up": (0, -1), "down": (0, 1)}


@pytest.mark.parametrize("name", ["snake", "platformer"])
def test_it_is_under_a_hundred_lines(name):
    assert len((EXAMPLES / f"{name}.py").read_text().splitlines()) < 100


def test_the_snake_grows_by_eating_and_dies_at_the_wall():
    snake = Playthrough(EXAMPLES / "snake.py")
    snake.run(".*20")
    assert (snake.game.score, len(snake.board.find("body"))) == (1, 6)
    snake.run("left .*20")
    assert snake.board.outcome == "loss"
    assert snake.board.find("head")[0].x == 76


def test_the_snake_dies_on_its_own_body():
    snake = Playthrough(EXAMPLES / "snake.py")
    snake.run(".*20 up left down")
    assert snake.board.outcome == "loss"


def test_a_runner_who_jumps_at_each_hazard_reaches_the_flag_as_the_level_scrolls():
    game = Playthrough(EXAMPLES / "platformer.py")
    board = game.board
    (hero,) = board.find("hero")
    game.step("right")
    while board.outcome is None and board.ticks < 2000:
        ahead = {each.tag for dx in range(2, 6) for each in board.at(hero.x + dx, hero.y + 1)}
        edge = board.fits(hero, (hero.x + 1, hero.y + 1))
        game.step("jump" if edge or ahead & {"ground", "bug", "spikes"} else None)
    assert board.outcome == "win"
    assert board.camera == (122, 0)


def test_a_runner_who_never_jumps_stops_at_the_first_step():
    game = Playthrough(EXAMPLES / "platformer.py")
    game.run("right .*200")
    assert (game.board.find("hero")[0].x, game.game.score) == (22, 20)


@pytest.mark.parametrize("name", ["breakout", "snake", "platformer"])
@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(2, 20))])
def test_random_play_raises_nothing_and_piles_nothing_up(name, seed):
    chance = random.Random(seed)
    game = Playthrough(EXAMPLES / f"{name}.py", seed=seed)
    most = len(game.board.entities) + 150
    actions = [None, *game.game.controls]
    for _ in range(20_000):
        if game.board.outcome:
            game = Playthrough(type(game.game), seed=chance.randrange(10**6))
        game.step(chance.choice(actions))
        assert game.board.ticks % 100 or len(game.board.entities) <= most
    assert game.doubts() == []


@pytest.mark.parametrize("name", ["pong", "tron"])
def test_a_game_for_two_is_under_fifty_lines(name):
    assert len((EXAMPLES / f"{name}.py").read_text().splitlines()) < 50


@pytest.mark.parametrize(
    ("script", "outcome", "winner"),
    [(".*99", "tie", None), ("up/up .*99", "tie", None), ("up/. .*99", "win", 2), ("./down .*99", "win", 1)],
)
def test_tron_is_a_tie_when_it_is_mirrored_and_is_lost_by_the_first_to_crash(script, outcome, winner):
    game = Playthrough(EXAMPLES / "tron.py")
    game.run(script)
    assert (game.board.outcome, game.board.winner, game.doubts()) == (outcome, winner, [])


@pytest.mark.parametrize("player", [1, 2])
def test_pong_is_won_by_the_player_who_follows_the_ball(player):
    game = Playthrough(EXAMPLES / "pong.py")
    board = game.board
    bat = board.find("bat")[player - 1]
    while board.outcome is None and board.ticks < 20_000:
        gap = next((ball.y - bat.centre[1] for ball in board.find("ball")), 0)
        game.step({player: Input(held=["up"] * (gap < -1) + ["down"] * (gap > 1))})
    assert (board.winner, game.doubts()) == (player, [])
