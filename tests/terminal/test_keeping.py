"""Resume, scores, settings and replays, as a player meets them."""

import json
import re
import signal
import subprocess
import sys

import pyte
import pytest

from age_core import Playthrough


def tick_of(game):
    return int(re.search(r"tick (\d+)", game.lines[22])[1])


def test_a_game_comes_back_at_the_very_tick_paused(walker):
    game = walker()
    game.send("a")
    game.until("heard 1.")
    game.send("p")
    game.until("q quit")
    game.watch(0.1)
    left = game.text
    game.send("q")
    assert game.finish() == 0
    fresh = walker()
    fresh.until("A saved game is waiting")
    fresh.send("q")
    fresh.finish()
    resumed = walker("--resume")
    resumed.until(lambda: resumed.text == left)


@pytest.mark.parametrize("ending", ["ctrl-c", "sigterm", "hang-up"])
def test_however_it_is_left_the_game_is_saved(walker, ending):
    game = walker()
    game.send("a")
    game.until("heard 1.")
    {"ctrl-c": lambda: game.send("\x03"), "sigterm": game.process.terminate, "hang-up": game.hang_up}[ending]()
    game.process.wait(10) if ending == "hang-up" else game.finish()
    assert "heard 1." in walker("--resume").text


def test_a_killed_game_was_saved_as_it_went(walker, tmp_path):
    game = walker()
    game.until(lambda: list(tmp_path.glob("home/saves/*.json")))
    game.process.send_signal(signal.SIGKILL)
    assert 0 < tick_of(walker("--resume")) <= 10 / 0.05


def test_the_end_shows_the_rank_and_each_game_is_recorded(walker, tmp_path):
    game = walker("--record", tmp_path / "r.json")
    game.send("e")
    game.until("Rank 1 of 1")
    game.send("\r")
    game.until(lambda: "Rank" not in game.text)
    game.send("ade")
    game.until("Rank 1 of 2: a new best!")
    assert [json.loads((tmp_path / name).read_text())["outcome"] for name in ("r.json", "r-2.json")] == ["loss"] * 2


def test_settings_change_the_keys_the_help_and_the_colour(walker, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/config.toml").write_text('colour = false\n[keys.walker]\nleft = "H"\n')
    game = walker()
    assert game.screen.buffer[9][40][:2] == ("@", "default")
    game.send("ah")
    game.until("heard 1.")
    game.send("?")
    game.until(" h  left")


@pytest.fixture
def recording(tmp_path):
    game = Playthrough("tetris")
    game.run("left*3 drop .*400 cw drop .*400 hold drop .*400")
    game.record(tmp_path / "r.json")
    return tmp_path / "r.json", game.frame()


def test_a_replay_pauses_steps_seeks_and_changes_speed(age, recording):
    path, last = recording
    game = age("replay", path)
    game.until("REPLAY")
    game.send(" ")
    for keys, caption in [("5", "PAUSED  tick 604/1208"), ("..", "tick 606/"), (",", "tick 605/"), ("\x1b[D", " 305/")]:
        game.send(keys)
        game.until(caption)
    game.send("\x1b[A\x1b[A\x1b[A\x1b[A ")
    game.until("END  tick 1208/1208  x16")
    game.until(lambda: game.lines[1:] == [line.rstrip() for line in last.lines[1:]])
    game.send("q")
    assert game.finish() == 0
    game.assert_restored()


def test_a_cast_ends_on_the_last_frame(recording, tmp_path):
    path, last = recording
    subprocess.run([sys.executable, "-m", "age_core", "replay", path, "--cast", tmp_path / "r.cast"], check=True)
    screen = pyte.Screen(80, 30)
    events = (tmp_path / "r.cast").read_text().splitlines()[1:]
    pyte.Stream(screen).feed("".join(json.loads(event)[2] for event in events))
    assert tuple(screen.display[:25]) == last.lines
    assert (screen.cursor.x, screen.cursor.y, screen.cursor.hidden) == (0, 25, False)


SLOW = """
import os, time
from age_core import Game

class Slow(Game):
    def setup(self, board):
        board.every(1, lambda: time.sleep(float(os.environ.get("DAWDLE", 0))))

    def status(self):
        return ["ready"]
"""


def test_a_long_restore_shows_progress_and_ctrl_c_leaves_the_save_whole(age, tmp_path):
    path = tmp_path / "slow.py"
    path.write_text(SLOW)
    game = age("play", path, "--tick", "0.01")
    game.until("ready")
    game.watch(0.5)
    game.send("q")
    game.finish()
    (save,) = tmp_path.glob("home/saves/*.json")
    saved = save.read_bytes()
    game = age("play", path, "--resume", env={"DAWDLE": "0.6"})
    game.until("Restoring the game: ")
    game.send("\x03")
    assert game.finish() == 130
    assert save.read_bytes() == saved
