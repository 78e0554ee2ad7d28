"""Saves, scores and settings, through a view that takes its actions from standard input."""

import contextlib
import json
import os
import shlex
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

COUNT = """
@dataclass(frozen=True)
class Options:
    race: bool = False
    practice: bool = False


class Count(Game):
    tick = None
    options = Options()
    controls = {"add": Control("a"), "win": Control("w"), "lose": Control("l")}

    def setup(self, board):
        self.score, self.practice = 0, self.options.practice
        self.mode, self.ranks_by = ("race", "time") if self.options.race else ("plain", "score")
        board.add(Blueprint("dot", char(".")), at=(0, 0))
        board.on_action("add", lambda event: setattr(self, "score", self.score + 1))
        board.on_action("win", lambda event: board.win())
        board.on_action("lose", lambda event: board.lose())

    def status(self):
        return [str(self.score)]


class Piped:
    def __enter__(self): ...
    def __exit__(self, *_): ...
    def draw(self, frame): ...

    def ask(self, question, controls):
        key = __import__("sys").stdin.read(1)
        return next((action for action, control in controls.items() if key in control.keys), None)


@hookimpl
def age_games():
    return {"count": Count}

@hookimpl
def age_views():
    return {"piped": Piped}
"""


@pytest.fixture
def play(age):
    age.install("age-count", COUNT)
    return lambda keys, *words, **how: age("play", "count", "--view", "piped", *words, input=keys, **how)


@pytest.fixture
def home(age):
    (age.folder / "home").mkdir()
    return age.folder / "home"


def column(age, name):
    return [row[name] for row in age("scores", "count", "--json").json]


def test_scores_are_ranked_within_a_mode_and_the_best_can_be_watched(age, play):
    for keys in ("al", "aaaw", "aal"):
        play(keys, "--seed", str(10**30))
    for keys in ("aaaw", "l", "aw"):
        play(keys, "-o", "race=yes")
    rows = age("scores", "--json").json
    ranked = [(row["mode"], row["rank"], row["score"]) for row in rows]
    assert ranked == [("plain", 1, 3), ("plain", 2, 2), ("plain", 3, 1), ("race", 1, 1), ("race", 2, 3)]
    assert rows[0]["seed"] == 10**30
    assert rows[0]["recording"] in age("scores").out
    assert age("replay", rows[0]["recording"], "--verify").status == 0


def test_practice_modded_unfinished_and_unseen_games_are_left_out(age, play):
    play("aw", "-o", "practice=yes")
    play("aw", "--move", "dot=stroll")
    play("aa")
    age("run", "count", "--actions", "add win")
    assert column(age, "score") == []
    age("scores", "cont").assert_refused(2, "Did you mean 'count'?")


def test_games_that_end_at_once_all_keep_their_scores(age, play):
    with ThreadPoolExecutor(6) as pool:
        assert {result.err for result in pool.map(play, ["a" * n + "w" for n in range(6)])} <= {
            "",
            "age: A saved game is waiting: age play count --resume\n",
        }
    assert column(age, "score") == [5, 4, 3, 2, 1, 0]


def test_a_game_is_resumed_and_its_save_goes_when_it_ends(age, play):
    assert "age play count --resume" in play("aa").err
    assert play("a", "--resume").out == "Score 3\n"
    play("aw", "--resume")
    assert column(age, "score") == [4]
    play("", "--resume").assert_refused(2, "no saved game")
    play("", "--resume", "--seed", "1").assert_refused(2, "leave them out")


def test_a_save_is_mentioned_and_outlasts_a_false_start_but_not_a_real_one(play):
    play("a" * 9)
    assert "A saved game is waiting" in play("a").err
    play("aw")
    assert play("", "--resume").out == "Score 9\n"
    play("a" * 6)
    assert play("", "--resume").out == "Score 6\n"


@pytest.mark.parametrize("words", [(), ("--resume",)])
def test_a_damaged_save_is_moved_aside(play, home, words):
    play("aa")
    (save,) = home.glob("saves/*")
    save.write_bytes(damaged := save.read_bytes()[:60])
    assert "moved aside" in play("a", *words).err
    assert [path.read_bytes() for path in home.glob("saves/*.damaged-*")] == [damaged]


def test_a_save_from_a_later_version_is_never_overwritten(play, home):
    play("aa")
    (save,) = home.glob("saves/*")
    save.write_text(newer := json.dumps({"format": 99}))
    play("", "--resume").assert_refused(2, "newer format")
    play("a" * 9)
    assert newer in [path.read_text() for path in home.glob("saves/*")]


@pytest.mark.parametrize("damage", [lambda data: b"rubbish" * 99, lambda data: data[:5000], lambda data: data[:50]])
def test_a_damaged_score_file_is_moved_aside(age, play, home, damage):
    play("aw")
    scores = home / "scores.sqlite"
    scores.write_bytes(damaged := damage(scores.read_bytes()))
    assert "moved aside" in play("aaw").err
    assert [path.read_bytes() for path in home.glob("*.damaged-*")] == [damaged]
    assert column(age, "score") == [2]


def test_a_score_file_from_a_later_version_is_left_alone(play, home):
    play("aw")
    database = sqlite3.connect(home / "scores.sqlite")
    database.execute("PRAGMA user_version = 99")
    database.close()
    before = (home / "scores.sqlite").read_bytes()
    assert "newer format" in play("aaw").err
    assert (home / "scores.sqlite").read_bytes() == before


def test_on_a_full_disk_the_game_plays_warns_once_and_harms_nothing(play, home):
    resource = pytest.importorskip("resource")
    play("aw")
    play("aa")
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    result = play("aaaaaaw", "--resume", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)))
    assert (result.status, result.out, result.err.count("warning")) == (0, "Score 8\n", 1)
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


def test_a_home_that_cannot_be_written_costs_one_warning(age, play):
    (age.folder / "home").write_text("not a folder")
    result = play("aaaaaaw")
    assert (result.status, result.out, result.err.count("warning")) == (0, "Score 6\n", 1)


def test_keys_are_rebound_however_the_file_was_saved(play, home):
    (home / "config.toml").write_bytes(b'\xef\xbb\xbf[Keys.Count]\r\nADD = ["X", "L"]\r\nlose = "Z"\r\n')
    assert play("xlz").out == "Score 2\n"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[keys.count]\nad = "x"', "unknown action 'ad'. Did you mean 'add'?"),
        ('[keys.count]\nadd = "spcae"', "Did you mean 'space'?"),
        ('[keys.count]\nadd = "Ctrl+C"', "kept by the terminal"),
        ('[keys.count]\nadd = "w"', "'win' is left with no key"),
        ('[keys.count]\nadd = "x"\nwin = "x"', "both 'add' and 'win'"),
        ('[keys."\\u001b[2J"]\nadd = []', "[keys.?[2j] add"),
        ("colur = true", "Did you mean 'colour'?"),
        ("[repeat]\ndelay = 170", "seconds"),
        ("colour = ", "config.toml: "),
    ],
)
def test_a_wrong_setting_is_named(play, home, text, said):
    (home / "config.toml").write_text(text)
    play("w").assert_refused(2, said)


def test_the_scores_give_a_true_clock_and_a_command_that_can_be_pasted(age):
    age.install("age-count", COUNT)
    age.write("my count.py", COUNT)
    age("play", "my count.py", "--view", "piped", input="w")
    with contextlib.closing(sqlite3.connect(age.folder / "home/scores.sqlite", isolation_level=None)) as database:
        database.execute("UPDATE scores SET seconds = 59.999, moves = NULL")
    table = age("scores").out
    assert " 1:00.00 " in table
    assert age(*shlex.split(table.partition("Watch the best: age")[2]), "--verify").status == 0


SUBCLASS = """from age_count import Count
class Mine(Count):
    {}
if __name__ == "__main__":
    Mine().play(view="piped")
"""


@pytest.mark.parametrize("member", ["def result(self)", "def prompt(self)", "@property\n    def waiting(self)"])
def test_a_crash_between_ticks_leaves_a_recording_that_reproduces_it(age, play, member):
    game = age.write("mine.py", SUBCLASS.format(f"{member}: return 1 / 0 if self.score == 2 else '?'"))
    crash = age("play", game, "--view", "piped", "--record", "r.json", input="aa")
    assert (crash.status, "ZeroDivisionError" in crash.err) == (1, True)
    age("replay", "r.json", "--verify", "--game", game).assert_refused(1, "ZeroDivisionError", "at tick 2")


def test_a_score_written_as_a_method_is_refused(age, play):
    age("run", age.write("mine.py", SUBCLASS.format("def score(self): return 1"))).assert_refused(1, "@property")


@pytest.mark.parametrize(("parameters", "scores"), [("self", [1]), ("self, handicap=0", [])])
def test_a_script_keeps_scores_unless_its_game_takes_arguments(age, play, parameters, scores):
    game = age.write("mine.py", SUBCLASS.format(f"def __init__({parameters}): self.made = True"))
    env = {**os.environ, "PYTHONPATH": str(age.site), "AGE_HOME": str(age.folder / "home")}
    subprocess.run([sys.executable, game], cwd=age.folder, env=env, input=b"aw", check=True)
    assert [row["score"] for row in age("scores", game, "--json").json] == scores
