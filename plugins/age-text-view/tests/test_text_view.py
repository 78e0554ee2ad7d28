import os
import subprocess
import sys
from pathlib import Path

import pytest

NIM = str(Path(__file__).with_name("nim.py"))
QUESTION = "How many? [1 = one, 2 = two]"


@pytest.fixture
def play(tmp_path):
    def run(typed, *words, game=NIM):
        command = [sys.executable, "-m", "age_core", "play", game, *words]
        env = {**os.environ, "AGE_HOME": str(tmp_path)}
        done = subprocess.run(command, input=typed, capture_output=True, timeout=60, env=env)
        return done.returncode, done.stdout.decode("ascii").splitlines(), done.stderr.decode()

    return run


def test_it_is_chosen_for_a_pipe_and_holds_the_whole_dialogue(play):
    turn = [f"{QUESTION} 2", "You take 2.?[2J", "I take 1.?[2J"]
    assert play(b"2\n2\n") == (0, ["6 sticks", *turn, *turn, "0 left."], "")


def test_a_silent_game_is_followed_by_its_status(play):
    _, lines, _ = play(b"2\nq\n", "-o", "speaks=no")
    assert lines[:4] == ["6 sticks", f"{QUESTION} 2", "4 sticks", "3 sticks"]


@pytest.mark.parametrize("answer", [b"2\n", b" 2 \n", b"TWO\n", b"two\r\n", b"\xef\xbb\xbf2\n", b"2"])
def test_an_answer_is_a_key_or_a_name_however_it_is_typed(play, answer):
    assert "You take 2.?[2J" in play(answer)[1]


@pytest.mark.parametrize("answer", [b"three", b"", b"1 2", b"\xff\xfe", b"\x1b[A", b"1" * 10_000], ids=range(6))
def test_another_answer_gets_one_hint_and_costs_no_turn(play, answer):
    status, lines, _ = play(answer + b"\n2\n2\n")
    assert lines[2] == "Please type 1 or one (take one), 2 or two, or q to quit."
    assert (status, lines[3], lines[-1]) == (0, f"{QUESTION} 2", "0 left.")
    assert "\x1b" not in "".join(lines)


def test_input_that_ends_early_is_a_failure_that_shows_how_things_stood(play):
    status, lines, error = play(b"1\n")
    assert (status, lines[-1]) == (1, "4 left.")
    assert "input ended" in error


def test_quitting_is_not_a_failure(play):
    status, lines, _ = play(b"Q\n")
    assert (status, lines[-1]) == (0, "6 left.")


def test_a_real_time_game_is_refused(play, tmp_path):
    game = tmp_path / "fast.py"
    game.write_text("from age_core import Game\nclass Fast(Game):\n    def setup(self, board): pass\n")
    status, lines, error = play(b"", "--view", "text", game=str(game))
    assert (status, lines) == (2, [])
    assert "age run" in error
