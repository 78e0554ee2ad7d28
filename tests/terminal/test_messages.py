"""What the player is told, once the screen is back."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

WALKER = Path(__file__).with_name("walker.py")
MISSPELT = ("run", "tetris", "--move", "piece=straihgt")


def test_a_long_error_breaks_between_words_on_a_terminal_and_nowhere_else(age):
    piped = subprocess.run([sys.executable, "-m", "age_core", *MISSPELT], capture_output=True, text=True).stderr
    assert piped.count("\n") == 1
    shown = age(*MISSPELT, size=(37, 25))
    assert shown.finish() == 2
    assert shown.text.split() == piped.split()


def test_a_warning_that_was_held_back_breaks_between_words(walker, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/recordings").write_text("in the way")
    game = walker()
    game.send("e")
    game.until("GAME OVER")
    game.send("q")
    game.finish()
    warning = game.output[game.output.index(b"age: warning") :]
    assert len(warning.splitlines()[0]) <= 80 < len(warning)


@pytest.mark.parametrize(("key", "status", "words"), [("q", 0, ["play", "--resume"]), ("!", 1, ["replay", "--game"])])
def test_a_suggested_command_can_be_pasted_whatever_the_path(age, tmp_path, key, status, words):
    path = tmp_path / "Zoë's games" / "walker.py"
    path.parent.mkdir()
    path.write_bytes(WALKER.read_bytes())
    game = age("play", path, env={"PYTHONUTF8": "1"})
    game.until("end of status")
    game.send("a")
    game.until("heard 1.")
    game.send(key)
    assert game.finish() == status
    command = shlex.split(game.output.decode().splitlines()[-1])
    assert command[0] == "age"
    assert {str(path), *words} <= set(command)
