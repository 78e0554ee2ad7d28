"""Memory between real plays, and what a view is asked for."""

import json
import os
import subprocess
import sys

import pytest

from age_core import Control, Game, Registry, Session
from age_core.games.finding import find_game
from age_core.local.file_store import FileStore
from age_core.local.outputs import RecordingSeries

GAME = """
import sys

class Notes(Game):
    tick = None
    controls = {name: Control(name) for name in "abc"}

    def setup(self, board):
        self.board = board
        for name in "abc":
            board.on_action(name, lambda event: board.remember(event.name, board.recall(event.name, 0) + 1))

    def result(self):
        return [" ".join(str(self.board.recall(name, 0)) for name in "abc")]

class Piped:
    def __enter__(self): ...
    def __exit__(self, *_): ...
    def draw(self, frame): ...

    def ask(self, question, controls):
        print(flush=True)
        return sys.stdin.read(1) or None

class Old(Piped):
    def draw(self, frame):
        print(frame.rich_lines[1][:3], frame.rich_colours[1][1])

    def read_key(self, timeout):
        return "q"

age_games = hookimpl(lambda: {"notes": Notes})
age_views = hookimpl(lambda: {"piped": Piped, "old": Old})
age_commands = hookimpl(lambda: {"menu": type("Menu", (), {"configure": print, "run": lambda *_: 7})})
"""
PLAY = ("play", "notes", "--view", "piped")


@pytest.fixture(autouse=True)
def home(age):
    age.install("age-notes", GAME)
    return age.folder / "home"


def remembered(age):
    return age(*PLAY).out.splitlines()[-1]


def test_only_live_play_writes_and_only_live_play_reads(age):
    age(*PLAY, input="aab")
    age(*PLAY, "--record", "r.json", input="a")
    assert age("replay", "r.json", "--verify").status == age("run", "notes", "--actions", "c").status == 0
    assert (remembered(age), json.loads((age.folder / "r.json").read_text())["recalled"]) == (
        "3 1 0",
        {"0": {"a": 2, "b": 1}},
    )


def test_two_windows_that_set_different_keys_both_keep_theirs(age, home):
    env = {**os.environ, "PYTHONPATH": str(age.site), "AGE_HOME": str(home)}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    windows = [subprocess.Popen([sys.executable, "-m", "age_core", *PLAY], env=env, **pipes) for _ in range(2)]
    for window in windows:
        window.stdout.readline()
    for window, keys in zip(windows, (b"aa", b"b"), strict=True):
        window.communicate(keys, timeout=60)
    assert remembered(age) == "2 1 0"


class Counter(Game):
    tick = 0.05
    controls = {"add": Control("a")}

    def setup(self, board):
        board.on_action("add", lambda event: board.remember("count", board.recall("count", 0) + 1))


@pytest.fixture
def new_store(home, monkeypatch):
    monkeypatch.setenv("AGE_HOME", str(home))
    return lambda: FileStore(find_game(Counter, Registry()), RecordingSeries(None))


def test_two_windows_that_add_to_one_count_in_turn_lose_none(new_store):
    stores = [new_store(), new_store()]
    sessions = [Session(Counter, store=store) for store in stores]
    for turn in range(40):
        session = sessions[turn % 2]
        session.feed("a", turn * 0.06)
        session.advance((turn + 1) * 0.06)
        stores[turn % 2].flush()
    assert new_store().recall() == {"count": 40}


def test_a_windows_own_writing_is_not_read_back(new_store):
    store = new_store()
    values = store.recall()
    store.remember({"count": 1})
    store.flush()
    assert (store.recall() is values, values) == (True, {"count": 1})


def test_a_value_that_the_file_has_no_room_for_does_not_keep_out_later_ones(new_store, capsys):
    store = new_store()
    for values in ({"first": "x" * 700_000}, {"second": "x" * 700_000}, {"third": 3}):
        store.remember(values)
        store.flush()
    assert list(new_store().recall()) == ["first", "third"]
    assert "would be over 1 MB" in capsys.readouterr().err


@pytest.mark.parametrize("damage", ["", '{"format": 1, "val', "[]", '{"format": 1, "values": {"a": NaN}}'])
def test_a_damaged_file_is_set_aside_with_a_message(age, home, damage):
    age(*PLAY, input="a")
    (path,) = home.glob("memory/*")
    path.write_text(damage)
    assert "memory is damaged, and has been moved aside" in age(*PLAY, input="b").err
    assert ([each.read_text() for each in home.glob("memory/*.damaged-*")], remembered(age)) == ([damage], "0 1 0")


def test_a_file_from_a_later_version_is_left_alone(age, home):
    age(*PLAY, input="a")
    (path,) = home.glob("memory/*")
    path.write_text('{"format": 99}')
    assert "newer format" in age(*PLAY, input="b").err
    assert path.read_text() == '{"format": 99}'


def test_a_view_that_knows_one_size_is_refused_another(age):
    age("play", age.game("board.set_screen(100, 30)"), "--view", "old").assert_refused(2, "not 80 by 25")


@pytest.mark.parametrize(
    ("settings", "seen"), [("", "|█  #ff0000"), ("ascii = true", "|#  #ff0000"), ("colour = false", "|█  None")]
)
def test_settings_give_any_view_plainer_frames(age, home, settings, seen):
    home.mkdir()
    (home / "config.toml").write_text(settings)
    game = age.game(r'board.add(Blueprint("x", char("\u2588", colour="#ff0000")), (0, 0))')
    assert age("play", game, "--view", "old").out == f"{seen}\n"


def test_a_cast_has_the_real_cells_and_a_pipe_the_stand_ins(age):
    game = age.game(r'board.add(Blueprint("x", char("\u2588", colour="#ff0001 on blue")), (0, 0))')
    assert age("run", game, "--record", "r.json").out.splitlines()[1].startswith("|# ")
    age("replay", "r.json", "--game", game, "--cast", "r.cast")
    assert "\x1b[0;38;2;255;0;1;48;5;4m█" in json.loads((age.folder / "r.cast").read_text().splitlines()[1])[2]


def test_play_with_no_game_runs_a_menu_if_there_is_one(age):
    assert age("play").status == 7
