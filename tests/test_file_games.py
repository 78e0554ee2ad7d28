"""Games in single files, run on the installed behaviours."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[1] / "examples/breakout.py"
CONTRACT = Path(__file__).parent / "games/contract_breakout.py"


def python(*words):
    return subprocess.run([sys.executable, *words], input="", capture_output=True, text=True, timeout=60)


def run(game, *words):
    done = python("-m", "age_core", "run", game, "--json", *words)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def places(result, tag):
    return [(each["x"], each["y"]) for each in result["entities"] if each["tag"] == tag]


def test_the_example_is_under_sixty_lines():
    assert len(EXAMPLE.read_text().splitlines()) < 60


@pytest.mark.parametrize("game", [EXAMPLE, CONTRACT], ids=lambda path: path.stem)
def test_breakout_scores_for_each_brick_and_is_lost_when_the_bat_stays_away(game):
    start, end = run(game), run(game, "--actions", "left*5000")

    broken = len(places(start, "brick")) - len(places(end, "brick"))
    assert broken > 0
    assert end["state"] == {"score": 10 * broken}
    assert end["frame"][22].rstrip() == f"Score {10 * broken}"
    assert end["outcome"] == "loss"
    assert end["tick"] < 5000


def test_the_contract_game_moves_as_it_is_written():
    result = run(CONTRACT, "--actions", "left left . right")

    assert (result["game"], result["seed"], result["tick"], result["outcome"]) == ("contract_breakout", 0, 4, None)
    assert places(result, "bat") == [(33, 18)]
    assert places(result, "ball") == [(41, 15)]
    assert result["frame"][19] == "|" + (" " * 33 + "=" * 9).ljust(78) + "|"


def test_the_example_started_as_a_script_with_no_terminal_says_so():
    done = python(EXAMPLE)

    assert done.returncode == 2
    assert "age run" in done.stderr


@pytest.mark.parametrize("words", [["list"], ["run", "tetris"], ["run", EXAMPLE]], ids=["list", "tetris", "file"])
def test_commands_that_need_no_terminal_do_not_pay_for_blessed(words):
    done = python("-X", "importtime", "-m", "age_core", *words)

    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "pluggy" in imported
    assert "blessed" not in imported
    assert ("age_core.timeline.timeline" in imported) == (words != ["list"])  # No plugin needs it just to be found.
