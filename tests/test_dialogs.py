"""Games made with age-ui, through a pipe and under `age check`."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

CAVE = re.search(r"```python\n(.*?)```", (Path(__file__).parents[1] / "plugins/age-ui/README.md").read_text(), re.S)[1]


@pytest.fixture
def age(tmp_path):
    def run(command, source, typed=""):
        (tmp_path / "cave.py").write_text(source)
        words = [sys.executable, "-m", "age_core", command, "cave.py"]
        env = {**os.environ, "AGE_HOME": str(tmp_path / "home")}
        return subprocess.run(words, input=typed, capture_output=True, text=True, cwd=tmp_path, env=env, timeout=60)

    return run


def edited(old, new):
    assert old in CAVE
    return CAVE.replace(old, new)


def test_each_dialog_is_answered_through_a_pipe_and_the_status_is_still_followed(age):
    done = age("play", CAVE, "1\nAda\n" + "dig\n" * 5 + "\n")
    lines = [line.rstrip() for line in done.stdout.splitlines()]
    assert done.returncode == 0
    menu = ["The cave", "   1. Play", "   2. Quit", "Which number? [/quit to leave] 1"]
    assert lines[1:7] == [*menu, "Who digs? Ada", "Dig, Ada!"]
    assert lines[lines.index("You dig.") + 1] == "Strength ########--"
    assert lines[lines.index("You strike gold.") + 1] == "Press Enter."
    assert "ui." not in done.stdout
    assert "Who digs? (Ada) \nDig, Ada!" in age("play", CAVE, "\n\nq\n").stdout


def test_a_dialog_can_be_cancelled_or_left(age):
    source = edited("self.begin, default", "self.begin, cancel=lambda: self.begin('nobody'), default")
    assert "Who digs? [/back to cancel] /back\nDig, nobody!" in age("play", source, "1\n/back\nq\n").stdout
    assert "Dig, /back!" in age("play", source, "1\n//back\nq\n").stdout
    done = age("play", source, "/quit\n")
    assert (done.returncode, "Who digs?" in done.stdout) == (0, False)


def test_the_checks_reach_the_game_behind_a_menu(age):
    done = age("check", edited('self.board.remember("name", name)', "1 / 0"))
    assert (done.returncode, "ZeroDivisionError" in done.stdout) == (1, True)


def test_the_checks_do_not_play_on_after_quit_and_take_any_size(age):
    menu = 'board.set_screen(200, 60); ui.menu(board, "The cave", {"Quit": board.quit})'
    source = edited('ui.menu(board, "The cave", {"Play": self.ask_name, "Quit": board.quit})', menu)
    assert age("check", source.replace("self.strength -= 1", "1 / 0")).stdout == "Checked 1: no faults.\n"


@pytest.mark.parametrize("change", ["board.random.random()", "setattr(self, 'score', self.score + 1)"])
def test_the_checks_report_drawing_that_changes_the_game(age, change):
    source = edited("board.on_action(", f"board.on_draw(lambda screen: {change}); board.on_action(")
    done = age("check", source.replace('"You dig."', "self.board.random.random()"))
    assert (done.returncode, "on_draw" in done.stdout) == (1, True)
