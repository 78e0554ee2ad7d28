"""A game of the first release may keep its own things on its board, under names that `Board` has since gained."""

import gymnasium
import pytest

from age_core import Board, run_command

GAME = """
from age_core import Blueprint, Control, Game, char

class Own(Game):
    controls = {"go": Control("space")}

    def setup(self, board):
        board.players, board.dialog, board.screen_size = ["Al", "Bo"], {"guard": "Halt!"}, "large"
        board.turn = board.winner = board.phase = "Al"
        board.input = board.quit = board.tie = board.remember = board.recall = board.become = None
        board.add(Blueprint("guard", char("G")), (0, 0))
        board.after(20, board.win)
"""


@pytest.fixture(params=["0.1", "None"], ids=["real time", "turns"])
def game(request, tmp_path):
    path = tmp_path / "own.py"
    path.write_text(f"{GAME}\n    tick = {request.param}\n")
    return str(path)


def test_it_runs_and_passes_its_check(game):
    assert run_command(["run", game, "--actions", "go*30"]) == 0
    assert run_command(["check", game]) == 0


@pytest.mark.parametrize("kind", ["GameEnv", "PlanesEnv"])
def test_a_bot_can_play_it(game, kind):
    env = gymnasium.make(gymnasium.envs.registration.EnvSpec("Own-v0", f"age_gym:{kind}"), game=game)
    env.reset(seed=0)
    assert any(env.step(1)[2] for _ in range(30))


@pytest.mark.parametrize("name", ["accepts_input", "hides_when_paused", "key_lines", "inherits_paper", "players"])
def test_a_subclass_keeps_its_own_property(name):
    board = type("Mine", (Board,), {name: property(lambda _: "mine")})()
    board.step()
    assert getattr(board, name) == "mine"
