"""What a release stored must open in every later one. Add to tests/stored; never change what is there."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from age_core import Recording, Registry, Session
from age_core.games.finding import find_game
from age_core.local.file_store import FileStore
from age_core.local.outputs import RecordingSeries

STORED = Path(__file__).with_name("stored")
RECORDINGS = sorted([*STORED.glob("recordings/*.json"), *STORED.glob("behaviours/*.json")])
VERIFY_MANY = Path(__file__).with_name("verify_many.py")


def python(*words, typed="", **env):
    command = [sys.executable, *words]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, env={**os.environ, **env}, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def age(*words, **how):
    return python("-m", "age_core", *words, **how)


def test_every_revision_of_every_game_has_a_recording():
    for game in Registry.discover().offers("game"):
        for revision in range(1, game.factory.revision + 1):
            assert (STORED / "recordings" / f"{game.name}-{revision}.json").exists()


@pytest.mark.parametrize("kind", ["movement", "response", "spawn rule"])
def test_every_behaviour_has_a_recording(kind):
    offers = Registry.discover().offers(kind)
    assert offers
    for offer in offers:
        path = STORED / "behaviours" / f"{kind.replace(' ', '-')}-{offer.name}.json"
        assert path.exists(), f"the {kind} {offer.name!r} needs a recording; see docs/contributing.md"
        assert offer.distribution in json.loads(path.read_text())["versions"], f"{path.name} does not use it"


@pytest.mark.parametrize("hash_seed", ["1", pytest.param("2", marks=pytest.mark.ci)])
def test_every_recording_still_verifies(hash_seed):
    results = json.loads(python(VERIFY_MANY, *RECORDINGS, PYTHONHASHSEED=hash_seed))
    assert len(results) == len(RECORDINGS) > 0
    failed = [
        f"{path}: {said}" for path, (status, said) in results.items() if status or not said.startswith("Verified")
    ]
    assert not failed, "".join(failed)


def test_scores_a_save_and_settings_in_format_1_open_whole(tmp_path):
    home = str(shutil.copytree(STORED / "home-format-1", tmp_path / "home"))
    (score,) = json.loads(age("scores", "--json", AGE_HOME=home))
    assert (score["game"], score["mode"], score["seed"]) == ("pig", "computer,optimal to 100", 0)
    assert age("replay", score["recording"], "--verify").startswith("Verified")
    resumed = age("play", "pig", "--resume", typed="x\nq\n", AGE_HOME=home)
    assert "Player 2 rolls a 1" in resumed
    assert "Player 1: 8" in resumed


def test_a_home_with_moves_memory_a_save_in_format_2_and_the_newer_settings_opens_whole(tmp_path):
    home = str(shutil.copytree(STORED / "home-0.2", tmp_path / "home"))
    (score,) = json.loads(age("scores", "--json", AGE_HOME=home))
    assert (score["game"], score["score"], score["moves"]) == ("pig", 2, 2)
    assert age("replay", score["recording"], "--verify").startswith("Verified")
    resumed = age("play", "sokoban", "--resume", typed="q\n", AGE_HOME=home)
    assert all(words in resumed for words in ("Level 2/", "x = undo", "1 of 37 levels solved"))


def test_memory_in_format_1_opens_whole(tmp_path, monkeypatch):
    home = shutil.copytree(STORED / "memory-format-1", tmp_path / "home")
    monkeypatch.setenv("AGE_HOME", str(home))
    store = FileStore(find_game("showcase", Registry.discover()), RecordingSeries(None))
    every_kind = {"name": "Zoë ♥", "levels": [1, 2.5, -3], "sound": True, "last": None}
    assert store.recall() == {"flowers": 7, "every kind": every_kind}
    session = Session("showcase", options={"scene": "memory"}, store=store)
    assert "in all tours: 7" in str(session.frame())
    session.advance(0)
    session.feed("space", 0)
    session.advance(1)
    session.close()
    assert store.recall() == {"flowers": 8, "every kind": every_kind}


@pytest.mark.parametrize(("game", "shown"), [("pig", "Ann: turn total 0"), ("tetris", "CHRISTOPHER WREN WINS")])
def test_a_recording_has_the_players_names(game, shown):
    session = Session(game, resume=Recording.decode((STORED / "recordings" / f"{game}-2.json").read_bytes()))
    session.advance(0)
    assert shown in str(session.frame())
    assert "Christopher" in str(session.playthrough.frame())
