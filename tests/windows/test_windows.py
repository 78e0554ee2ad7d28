"""What differs on Windows. `nox -s windows` runs these on Windows's Python, under Wine."""

import contextlib
import json
import os
import sqlite3
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from age_core.local import writing

AGE = [sys.executable, "-m", "age_core"]
PATIENCE = 120
SHORT_PIG = ["play", "pig", "--seed", "0", "-o", "goal=10"]
TO_THE_END = "r\nr\nh\n" * 100


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "Zo\u00eb's home"
    monkeypatch.setenv("AGE_HOME", str(folder))
    return folder


def age(*words, typed="", status=0):
    done = subprocess.run([*AGE, *map(str, words)], input=typed, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def test_the_headless_commands(tmp_path):
    assert "tetris" in age("list")
    assert "drop" in age("info", "tetris")
    recording, cast = tmp_path / "game.json", tmp_path / "game.cast"
    age("run", "tetris", "--ticks", 50, "--record", recording)
    assert age("replay", recording, "--verify").startswith("Verified")
    age("replay", recording, "--cast", cast)
    assert json.loads(cast.read_text().splitlines()[0])["width"] == 80


def test_a_recording_can_be_thrown_away():
    age("run", "tetris", "--ticks", 5, "--record", os.devnull)


def test_pig_is_saved_resumed_and_ranked(home):
    assert "is saved" in age(*SHORT_PIG, typed="r\nq\n")
    age("play", "pig", "--resume", typed=TO_THE_END)
    assert not list(home.glob("saves/*"))
    (score,) = json.loads(age("scores", "--json"))
    assert age("replay", score["recording"], "--verify").startswith("Verified")


def test_damaged_scores_are_moved_aside_and_a_locked_file_loses_none(home):
    home.mkdir()
    (home / "scores.sqlite").write_bytes(b"not a database" * 100)
    assert "moved aside" in age(*SHORT_PIG, typed=TO_THE_END)
    with contextlib.closing(sqlite3.connect(home / "scores.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        age(*SHORT_PIG, typed=TO_THE_END)
    assert len(json.loads(age("scores", "--json"))) == 2


def test_a_file_is_replaced_once_another_program_lets_it_go(tmp_path, monkeypatch):
    path = tmp_path / "save.json"
    path.write_bytes(b"old")
    with path.open("rb") as reader:
        monkeypatch.setattr(writing.time, "sleep", lambda seconds: reader.close())
        writing.replace_file(path, [b"new"])
        assert reader.closed
    assert path.read_bytes() == b"new"


def test_two_windows_take_turns_at_a_folder(tmp_path, monkeypatch):
    waited = threading.Event()
    monkeypatch.setattr(writing.time, "sleep", lambda seconds: waited.set())
    with writing.locked(tmp_path):
        assert not waited.is_set()
        with writing.locked(tmp_path):
            assert waited.is_set()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("words", [["list"], ["run", "tetris", "--json"], ["play", "pig"]], ids=" ".join)
@pytest.mark.parametrize("unbuffered", ["", "1"], ids=["buffered", "unbuffered"])
def test_a_closed_pipe_is_no_failure(words, unbuffered, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*AGE, *words], input=b"r\n", stdout=writer, stderr=subprocess.PIPE, timeout=PATIENCE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("name", ["SIGINT", "SIGBREAK"])
def test_ctrl_c_and_ctrl_break_save_the_game(home, name):
    source = f"""
import runpy, signal, sys
from age_text_view.view import TextView
answers = ["r"]
TextView._read_answer = lambda self, **_: answers.pop() if answers else signal.raise_signal(signal.{name})
sys.argv = ["age", "play", "pig"]
runpy.run_module("age_core", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", source], input=b"", capture_output=True, timeout=PATIENCE)
    assert done.returncode
    assert b"is saved" in done.stderr
    assert list(home.glob("saves/*.json"))


def test_nul_is_not_taken_for_a_terminal():
    nul = subprocess.DEVNULL
    done = subprocess.run([*AGE, "play", "tetris"], stdin=nul, stdout=nul, stderr=subprocess.PIPE, timeout=PATIENCE)
    assert done.returncode == 2
    assert b"no terminal" in done.stderr


@pytest.mark.parametrize(
    "check",
    [
        "shift_alone_does_not_block_and_other_keys_come",
        "starting_reads_no_answers",
        "tetris_is_played_and_saved_with_a_coarse_clock_stopped",
    ],
)
def test_in_a_console(check):
    command = [sys.executable, Path(__file__).with_name("in_console.py"), check]
    done = subprocess.run(
        command, input="", capture_output=True, text=True, timeout=PATIENCE, creationflags=subprocess.CREATE_NO_WINDOW
    )
    assert done.returncode == 0, done.stderr
