import os
import subprocess
import sys
from random import Random

import pytest


@pytest.fixture
def pipe(tmp_path):
    def run(answers, *arguments):
        command = [sys.executable, "-m", "age_core", "play", "pig", *arguments]
        environment = {**os.environ, "AGE_HOME": str(tmp_path)}
        return subprocess.run(command, input=answers, capture_output=True, text=True, env=environment, timeout=60)

    return run


def test_a_whole_game_follows_the_seed(pipe):
    die, scores, seat, answers, expected = Random(0), [0, 0], 1, [], []
    while max(scores) < 100:
        seat, total = 1 - seat, 0
        name = f"Player {seat + 1}"
        expected.append(f"{name} to play. Turn total 0, score {scores[seat]}.")
        while total < 20:
            answers.append("r")
            face = die.randint(1, 6)
            if face == 1:
                expected.append(f"{name} rolls a 1 and loses {total or 'the turn'}. Score {scores[seat]}.")
                break
            total += face
            expected.append(f"{name} rolls a {face}. Turn total {total}, score {scores[seat]}.")
        else:
            answers.append("h")
            scores[seat] += total
            expected.append(f"{name} holds and banks {total}. Score {scores[seat]}.")
    expected.append(f"{name} wins!")
    expected += [f"Player {n}: {score}{' (winner)' * (score >= 100)}" for n, score in enumerate(scores, 1)]

    done = pipe("\n".join(answers) + "\n")

    assert (done.returncode, done.stderr) == (0, "")
    assert "Seed 0. Use --seed random" in done.stdout
    assert done.stdout.count("roll or hold?") == len(answers)
    lines = done.stdout.splitlines()
    assert [line for line in lines if line.startswith("Player") and "roll or hold?" not in line] == expected


def test_input_that_ends_early_leaves_the_scores(pipe):
    done = pipe("r\nr\nr\nr\nr\nh\n")
    assert done.returncode == 1
    assert "Player 1: 0\nPlayer 2: 8\n" in done.stdout


def test_two_computers_need_no_input(pipe):
    done = pipe("", "-o", "players=computer,optimal")
    assert done.returncode == 0
    assert done.stdout.count("(winner)") == 1
