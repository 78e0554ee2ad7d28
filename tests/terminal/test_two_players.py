"""Two people at one keyboard."""

import json
from pathlib import Path

import pytest

from age_core import Playthrough

TRON = Path(__file__).parents[2] / "examples/tron.py"
UP, DOWN = "\x1b[A", "\x1b[B"


def first_word_of_action(recording):
    return next(word for word in json.loads(recording.read_text())["actions"].split() if word.partition("*")[0] != ".")


@pytest.fixture
def tron(age, tmp_path):
    """Paused just after its banner, so that the keys are in time however busy the machine is. `p` goes on."""
    start = Playthrough(TRON)
    while start.board.dialog:
        start.step()
    start.record(tmp_path / "save.json")
    game = age("play", TRON, "--resume", "--save", tmp_path / "save.json", "--record", tmp_path / "game.json")
    game.until("PAUSED")
    return game


@pytest.mark.parametrize("keys", ["w" + UP, UP + "w"], ids=["left first", "right first"])
def test_mirrored_tron_is_a_tie(tron, tmp_path, keys):
    tron.send("p" + keys)
    tron.until("A TIE")
    tron.send("q")
    tron.finish()
    assert first_word_of_action(tmp_path / "game.json") == "up/up"


def test_hammering_never_drops_or_delays_the_rivals_key(tron, tmp_path):
    tron.send("p" + "wd" * 25 + DOWN + "wd" * 25)
    tron.until("play again")
    tron.send("q")
    tron.finish()
    assert first_word_of_action(tmp_path / "game.json") == "up/down"
