"""The command, in lines, beside plugins that are installed in a folder of the test's own."""

import os
import subprocess
import sys

import pytest

GAMES = '''
from dataclasses import dataclass
from functools import partial
from typing import Literal
from age_core import Control, Game, TextFile, UsageError, hookimpl, option

@dataclass(frozen=True)
class Options:
    rival: Literal["nobody", "robot"] = option("nobody", "who else plays")
    hard: bool = False
    goal: int = option(2, low=1, high=500)
    word: str = ""
    level: TextFile | None = None
    menu_presets = {"Against a robot": {"rival": "robot", "hard": True}, "Misspelt": {"rivel": 1}}

    def __post_init__(self):
        if self.hard and self.rival == "nobody":
            raise ValueError("hard needs a rival")

class Taps(Game):
    """Tap to win."""
    tick = None
    controls = {"tap": Control("t"), "boom": Control("b")}
    options = Options()

    def __init__(self, worth):
        self.worth = worth

    def setup(self, board):
        o = self.options
        if o.word == "rude":
            raise UsageError("mind your language")
        self.board, self.score = board, 0
        board.say(f"playing {o.rival} {o.hard} {o.goal} {o.word!r} {o.level and o.level.text}")
        board.on_action("tap", self.tap)
        board.on_action("boom", lambda event: 1 / 0)

    def tap(self, event):
        self.score += self.worth
        if self.score == self.worth * self.options.goal:
            self.board.win()

class Unmade(Game):
    def __init__(self):
        raise RuntimeError("no parts")

@hookimpl
def age_games():
    return {"taps": partial(Taps, 700), "unmade": Unmade}
'''


@pytest.fixture
def install(tmp_path):
    def write(name, source=GAMES):
        (tmp_path / f"{name}.py").write_text(source)
        (info := tmp_path / f"{name}-1.dist-info").mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[age]\n{name} = {name}\n")

    return write


@pytest.fixture
def python(tmp_path):
    def run(*words, answers=()):
        env = {**os.environ, "PYTHONPATH": str(tmp_path), "AGE_HOME": str(tmp_path / "home")}
        typed = "".join(f"{answer}\n" for answer in answers)
        how = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "timeout": 60}
        done = subprocess.run([sys.executable, *words], input=typed, env=env, cwd=tmp_path, **how)
        assert done.returncode == 0, done.stdout
        return done.stdout

    return run


@pytest.fixture
def menu(install, python):
    install("toys")
    return lambda *answers: python("-m", "age_core", "play", answers=[*answers, "/quit"])


def test_a_game_is_saved_resumed_and_scored_though_its_factory_is_no_class(menu, tmp_path):
    text = menu("taps", "new", "t", "q", "taps", "resume", "t")
    marks = [line.split()[2] for line in text.splitlines() if ". Taps" in line]
    assert marks == ["(Tap", "saved", "1,400"]
    assert "there is no terminal" in text
    assert not list((tmp_path / "home").rglob("menu*"))


def test_a_preset_needs_no_options(menu):
    text = menu("taps", "against", "q")
    assert "playing robot True 2" in text
    assert "Misspelt" not in text


def test_each_kind_of_option_is_set_and_each_refusal_can_be_put_right(menu, tmp_path):
    (tmp_path / "cave.txt").write_text("##")
    values = ["goal", "501", "7", "level", "nowhere.txt", "cave.txt", "word", "rude"]
    combination = ["hard", "start", "", "rival", "robot"]
    text = menu("taps", "options", *values, *combination, "start", "word", "-a=b", "start", "q")
    assert "goal must be a whole number from 1 to 500" in text
    assert "cannot read nowhere.txt" in text
    assert "Change an option first\nhard needs a rival" in text
    assert "mind your language" in text
    assert "playing robot True 7 '-a=b' ##" in text


def test_it_outlives_a_crash_a_constructor_that_raises_and_a_broken_plugin(menu, install):
    install("cracked", "raise ImportError('no glue')")
    text = menu("taps", "new", "b", "unmade", "", "broken", "", "taps", "against", "q")
    for words in ("ZeroDivisionError", "RuntimeError: no parts", "no glue", "playing robot"):
        assert words in text


def test_games_of_one_name_are_told_apart(menu, install):
    install("rivals", GAMES.replace("playing", "copying"))
    text = menu("taps (r", "new", "q", "taps (t", "new", "q")
    assert text.index("copying nobody") < text.index("playing nobody")


def test_with_no_games_it_says_how_to_get_one(python):
    code = "from age_core import Registry; from age_launcher.loop import launch; launch(Registry(), None, debug=False)"
    assert "age-game-tetris, from where you got AGE" in python("-c", code, answers=["quit"])


def test_finding_the_plugin_imports_none_of_the_menu(python):
    code = "import sys, age_launcher; print([m for m in sys.modules if m.startswith(('age_ui', 'age_launcher.'))])"
    assert python("-c", code) == "[]\n"


def test_in_lines_it_does_not_offer_the_arrows_or_the_mouse(python):
    printed = python("-m", "age_core", "menu", "--view", "text", answers=["/quit"])
    assert "Which number?" in printed
    assert "arrows" not in printed
