"""Two windows, signals, locks and careless file names cost the player nothing."""

import contextlib
import functools
import json
import os
import shlex
import signal
import sqlite3
import subprocess
import sys
from dataclasses import replace

import pytest

from age_core import Playthrough, Recording, Registry, Session
from age_core.games.finding import find_game
from age_core.local.file_store import FileStore
from age_core.local.outputs import RecordingSeries

GAME = """
import os, signal, sys

class Count(Game):
    tick, ranks_by = None, os.environ.get("RANKS_BY", "score")
    controls = {"add": Control("a"), "other": Control("o"), "win": Control("w", help="\\x1b[2J")}
    controls |= {"note": Control("n")}

    def setup(self, board):
        self.score, self.board = 0, board
        board.on_action("add", lambda event: setattr(self, "score", self.score + 1))
        board.on_action("win", self.win)
        board.on("never", print)
        board.on_action("note", lambda event: board.remember("noted", True))

    def win(self, event):
        self.board.win()
        if "SIGNAL" in os.environ:
            for _ in range(2):  # as a closing terminal does
                signal.raise_signal(int(os.environ["SIGNAL"]))
        self.score += 100

    def status(self):
        return [str(self.score)]

class Piped:
    def __enter__(self): ...
    def __exit__(self, *_): ...
    def draw(self, frame): ...

    def ask(self, question, controls):
        print(controls["win"].help, flush=True)
        key = sys.stdin.read(1)
        return next((action for action, control in controls.items() if key in control.keys), None)

age_games = hookimpl(lambda: {"count": Count})
age_views = hookimpl(lambda: {"piped": Piped})
"""
PLAY = ("play", "count", "--view", "piped")


@pytest.fixture(autouse=True)
def home(age):
    age.install("age-count", GAME)
    return age.folder / "home"


class Window:
    def __init__(self, age, *words):
        env = {**os.environ, "PYTHONPATH": str(age.site), "AGE_HOME": str(age.folder / "home")}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen([sys.executable, "-m", "age_core", *PLAY, *words], env=env, text=True, **pipes)
        self.process.stdout.readline()

    def quit_after(self, keys):
        return self.process.communicate(keys, timeout=60)[1]


def saved_score(age, *words):
    return age(*PLAY, "--resume", *words).out.splitlines()[-1]


def scores(age):
    return [row["score"] for row in age("scores", "--json").json]


@pytest.mark.parametrize("keys", ["", "a"], ids=["untouched", "behind"])
def test_a_second_window_does_not_take_a_save_back(age, home, keys):
    age(*PLAY, input="aa")
    first, second = Window(age, "--resume"), Window(age, "--resume")
    first.quit_after("aaa")
    assert "is saved" not in second.quit_after(keys)
    assert (saved_score(age), len(list(home.glob("saves/*")))) == ("Score 5", 1)


def test_an_untouched_window_does_not_bring_back_a_game_that_has_ended(age):
    age(*PLAY, input="aa")
    first, second = Window(age, "--resume"), Window(age, "--resume")
    first.quit_after("w")
    second.quit_after("")
    age(*PLAY, "--resume").assert_refused(2, "no saved game")


def test_two_windows_that_both_play_both_keep_their_games(age):
    first, second = Window(age), Window(age)
    first.quit_after("aaa")
    command = shlex.split(second.quit_after("oa").partition("another window has saved. To go on: age ")[2])
    assert (saved_score(age), saved_score(age, *command[3:])) == ("Score 3", "Score 1")
    age(*PLAY, "--resume", input="w")
    assert saved_score(age) == "Score 1"


@pytest.fixture
def window(age, home, monkeypatch):
    """A store in this process, and a session on it whose clock stands still."""
    monkeypatch.setenv("AGE_HOME", str(home))
    source = find_game(str(age.folder / age.write("count.py", GAME)), Registry())

    def open_window(*, resume=False):
        store = FileStore(source, RecordingSeries(None))
        session = Session(source, store=store, resume=store.slot.read(claim=True) if resume else None)
        session.advance(0)
        session.unpause(0)
        return store, lambda *keys: [session.feed(key, 0) for key in keys]

    return open_window


@contextlib.contextmanager
def full_disk(store):
    resource = pytest.importorskip("resource")
    store.flush()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
        store.flush()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_memory_and_a_save_that_met_a_full_disk_are_written_on_leaving(window, capsys):
    store, press = window()
    with full_disk(store):
        press("a", "n")
    assert (store.recall(), window()[0].recall(), window()[0].load()) == ({"noted": True}, {}, None)
    store.flush()
    assert (window()[0].recall(), window()[0].load().actions) == ({"noted": True}, "add note")
    assert capsys.readouterr().err.count("cannot be kept") == 1


@pytest.mark.parametrize("next_game", [[], ["enter", "a"]], ids=["left", "played again"])
def test_a_result_that_met_a_full_disk_is_entered_once_and_takes_only_its_own_save(
    age, home, window, capsys, next_game
):
    store, press = window()
    press("a", "a")
    with full_disk(store):
        press("w")
    assert (scores(age), window()[0].load().actions) == ([], "add*2")
    press(*next_game)
    store.flush()
    store.flush()
    saved = window()[0].load()
    assert (scores(age), len(list(home.glob("recordings/*")))) == ([102], 1)
    assert (saved and saved.actions) == ("add" if next_game else None)


def test_other_play_after_a_rewind_is_kept_though_another_window_has_finished_the_game(window):
    _, press = window()
    press("a", "a", "a", "q")
    (_, first), (_, second) = window(resume=True), window(resume=True)
    first("w")
    second("p", "r", "home", "enter", "o", "q")
    assert window()[0].load().actions == "other"


@pytest.mark.parametrize("order", [(0, 1), (1, 0)], ids=["shorter first", "longer first"])
@pytest.mark.parametrize(
    ("shorter", "longer", "kept"),
    [
        ({}, {}, ["add*2"]),
        ({"edition": 2}, {}, ["add", "add*2"]),
        ({"practice": True}, {}, ["add", "add*2"]),
        ({}, {"practice": True}, ["add*2"]),
    ],
)
def test_a_shorter_game_is_kept_if_it_has_another_edition_or_the_only_practice_mark(
    home, window, order, shorter, longer, kept
):
    store, press = window()
    slots = [window()[0].slot, window()[0].slot]
    press("a", "q")
    game = replace(store.load(), edition=1)
    store.slot.path.unlink()
    games = [replace(game, **shorter), replace(game, actions="add*2", ticks=2, **longer)]
    for place in order:
        slots[place].write(games[place], durably=False)
    assert sorted(Recording.decode(path.read_bytes()).actions for path in home.glob("saves/*.json")) == kept


def test_a_save_that_does_not_fit_the_game_stays_until_it_does(age):
    age(*PLAY, input="aa")
    age.write("site/age_count.py", GAME.replace('"add"', '"plus"'))
    age(*PLAY, "--resume").assert_refused(2, "does not fit", "unknown action 'add'")
    age.write("site/age_count.py", GAME + "\n")
    assert saved_score(age) == "Score 2"


def test_a_named_save_is_apart_and_a_finished_recording_is_not_one(age):
    age(*PLAY, input="a")
    assert "--resume --save mine.json" in age(*PLAY, "--save", "mine.json", input="aa").err
    assert (saved_score(age), saved_score(age, "--save", "mine.json")) == ("Score 1", "Score 2")
    age("run", "count", "--actions", "win", "--record", "won.json")
    os.mkfifo(age.folder / "pipe")
    for words in ([], ["--resume"]):
        age(*PLAY, *words, "--save", "won.json", input="a").assert_refused(2, "not an unfinished game")
        age(*PLAY, *words, "--save", "pipe", input="a").assert_refused(2, "not a plain file")
    assert sorted(path.name for path in age.folder.iterdir()) == ["home", "mine.json", "pipe", "site", "won.json"]


@pytest.mark.parametrize(
    "words",
    [("run", "count", "--record"), (*PLAY, "--record"), (*PLAY, "--save"), ("replay", "r.json", "--cast")],
    ids=" ".join,
)
def test_an_output_replaces_only_its_own_kind(age, words):
    age("run", "count", "--record", "r.json")
    for text in ("import age_core\n", '{"format": 1, "game": "chess"}'):
        (age.folder / "mine").write_text(text)
        age(*words, "mine").assert_refused(2, "mine is not a", "would be overwritten")
        assert (age.folder / "mine").read_text() == text
    (age.folder / "mine").write_text("")
    assert [age(*words, "mine", input="a").status for _ in range(2)] == [0, 0]


def test_a_program_cannot_record_over_its_source_either(age):
    path = age.folder / age.game("pass")
    with pytest.raises(ValueError, match="would be overwritten"):
        Playthrough(path).record(path)


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM)])
def test_a_signal_in_the_winning_tick_waits_for_the_result(age, monkeypatch, number, status):
    monkeypatch.setenv("SIGNAL", str(number.value))
    heed = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job inherits it ignored
    assert age(*PLAY, input="aw", preexec_fn=heed).status == status
    assert scores(age) == [101]


def test_a_result_that_meets_a_lock_is_entered_later_and_once(age, home):
    age(*PLAY, input="w")
    with contextlib.closing(sqlite3.connect(home / "scores.sqlite", isolation_level=None)) as database:
        database.execute("BEGIN EXCLUSIVE")
        assert "will be entered later" in age(*PLAY, input="aw").err
    (pending,) = home.glob("pending-scores/*")
    content = pending.read_bytes()
    assert scores(age) == [101, 100]
    pending.write_bytes(content)
    assert scores(age) == [101, 100]


@pytest.mark.parametrize("change", ["seconds = 'nan'", "score = 9e999", "seed = 'x'", "mode = CAST(x'ff' AS TEXT)"])
def test_a_bad_row_is_left_out_and_condemns_no_other(age, home, change):
    age(*PLAY, input="w")
    with contextlib.closing(sqlite3.connect(home / "scores.sqlite", isolation_level=None)) as database:
        database.execute(f"UPDATE scores SET {change}")
    assert "1 of the rows" in age(*PLAY, input="aw").err
    assert (scores(age), list(home.glob("*.damaged-*"))) == ([101], [])


@pytest.mark.parametrize("length", [0, 1])
def test_a_score_file_that_is_cut_to_nothing_is_noticed(age, home, length):
    age(*PLAY, input="w")
    os.truncate(home / "scores.sqlite", length)
    assert "moved aside" in age("scores").err


def test_a_turn_based_race_is_ranked_and_shown_by_moves_old_results_too(age, home, monkeypatch):
    monkeypatch.setenv("RANKS_BY", "time")
    age(*PLAY, input="aaw")
    with contextlib.closing(sqlite3.connect(home / "scores.sqlite", isolation_level=None)) as database:
        database.execute("ALTER TABLE scores DROP COLUMN moves")
    assert [row["moves"] for row in age("scores", "--json").json] == [3]
    age(*PLAY, input="aw")
    heading, _, *rows, _ = age("scores").out.splitlines()
    assert (heading, [row.split()[2] for row in rows]) == ("count, by moves", ["2", "3"])


def test_only_an_author_hears_of_an_event_that_did_not_happen(age):
    calls = [PLAY, (*PLAY, "--debug"), ("run", "count")]
    assert ["unknown event" in age(*words).err for words in calls] == [False, True, True]


def test_a_mod_on_a_tag_that_comes_later_names_the_cure(age):
    age("run", "count", "--move", "ghost=stroll").assert_refused(2, "unknown tag 'ghost'", "board.declare()")


def test_no_escape_sequence_reaches_the_terminal(age):
    age("run", "count", "--record", "r.json")
    recording = json.loads((age.folder / "r.json").read_text())
    recording.update(versions={"age-core": "\x1b[2J\x9b"}, checksums={"0": "0"})
    (age.folder / "r.json").write_text(json.dumps(recording))
    age.install("age-odd", 'age_games = hookimpl(lambda: {"odd": type("Odd", (Game,), {"__doc__": "\\x1b[2J"})})')
    (age.site / "age_odd-1.2.dist-info/METADATA").write_text("Name: age-\x1b[2J\nVersion: \x1b[2J\n")
    for words in (("replay", "r.json", "--verify", "--debug"), PLAY, ("list",), ("info", "count")):
        said = "".join(age(*words)[1:])
        assert ("?[2J" in said, "\x1b" in said or "\x9b" in said) == (True, False), words


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("words", [("run", "count"), ("list",), ("--version",), ("list", "--help")], ids=" ".join)
def test_a_full_output_is_one_clean_line(age, words):
    with open("/dev/full", "w") as full:
        assert age(*words, stdout=full)[::2] == (1, "age: cannot write the output: No space left on device\n")
