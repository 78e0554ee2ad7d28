"""Real games in a real terminal, heard through a PulseAudio server that each test starts for itself."""

import contextlib
import itertools
import os
import shutil
import time
from array import array
from pathlib import Path

import pytest
from benchmarks.null_sink import PROGRAMS, RATE, NullSink

from age_game_tetris.music import THEME

GAME = """
import age_sound as sound
from age_core import Control, Game

class Mute:
    is_music = False
    __hash__ = None

    def wav(self):
        raise ValueError("no sound in me")

class Chimes(Game):
    tick = None
    controls = {name: Control(name[0]) for name in ("beep", "drone", "long", "wrong")}

    def setup(self, board):
        cues = {
            "beep": sound.tune("a4"),
            "drone": sound.music(sound.tune("o5 e1")),
            "long": sound.tune("t20 a1&1&1"),
            "wrong": Mute(),
        }
        for name, cue in cues.items():
            board.on_action(name, lambda event, cue=cue: board.cue(cue))
        self.board = board

    def status(self):
        return [f"{self.board.ticks} chimes"]
"""


@pytest.fixture
def nowhere():
    """A sink that has not been started, so that there is no device."""
    with contextlib.closing(NullSink()) as sink:
        yield sink


@pytest.fixture
def sink(nowhere):
    if not all(map(shutil.which, PROGRAMS)):
        (pytest.fail if os.environ.get("AGE_NO_SKIPS") else pytest.skip)("NOT CHECKED, for want of PulseAudio")
    nowhere.start()
    return nowhere


@pytest.fixture
def chimes(age, nowhere, tmp_path):
    def start(*words, **variables):
        (tmp_path / "chimes.py").write_text(GAME)
        game = age("play", tmp_path / "chimes.py", *words, env=nowhere.environment | variables)
        game.until(" chimes")
        return game

    return start


def hear(game, sink, keys, seconds=0.3):
    """Press some keys, and return that many seconds of what is then heard, with any silence left out."""
    since = time.monotonic()
    game.send(keys)
    game.until(lambda: len(samples := sink.samples(since)) - samples.count(0) > seconds * RATE)
    return [sample for sample in sink.samples(since) if sample]


def hertz(samples):
    """By the usual time from one rise to the next, which a gap on a busy machine does not change."""
    rises = [at for at, (one, other) in enumerate(itertools.pairwise(samples)) if one < 0 <= other]
    return RATE * 10 / sorted(later - then for then, later in zip(rises, rises[10:], strict=False))[len(rises) // 2]


def falls_silent(game, sink):
    game.until(lambda: len(last := sink.samples()[-RATE // 2 :]) >= RATE // 2 and not any(last))


def stays_silent(game, sink, keys):
    since = time.monotonic()
    game.send(keys)
    game.watch(1.5)
    return not any(sink.samples(since))


def wakings(game):
    tasks = Path(f"/proc/{game.process.pid}/task").glob("*/status")
    return [line for task in tasks for line in task.read_text().splitlines() if "ctxt_switches" in line]


def test_tetris_plays_its_music_sample_for_sample_and_pausing_stops_every_thread(age, sink):
    game = age("play", "tetris", env=sink.environment)
    game.until("Marathon")
    hear(game, sink, "", seconds=2)
    music, heard = THEME.wav()[44:], sink.samples().tobytes()
    found = [music[start : start + 200] in heard for start in range(2000, 2 * RATE, 2000)]
    assert sum(found) > 0.7 * len(found)  # A busy machine may leave gaps.
    game.send("p")
    falls_silent(game, sink)
    game.until(lambda: wakings(game) == (game.watch(1) or wakings(game)))
    assert array("h", hear(game, sink, "p"))[500:550].tobytes() not in music[: RATE // 2]  # It does not start again.
    game.send("q")
    assert game.finish() == 0
    game.assert_restored()


def test_a_sound_is_heard_at_its_pitch_and_at_the_players_volume(chimes, sink, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/config.toml").write_text("[volume]\nsounds = 0.5\nmusic = 0.25")
    game = chimes()
    beep = hear(game, sink, "wb")
    falls_silent(game, sink)
    drone = hear(game, sink, "d")
    assert (hertz(beep), hertz(drone)) == pytest.approx((440, 659.3), rel=0.005)
    assert (max(beep), max(drone)) == pytest.approx((4096, 2048), abs=5)


def test_mute_cuts_off_a_long_sound_and_is_remembered(chimes, sink):
    game = chimes()
    hear(game, sink, "dl")
    game.send("m")
    falls_silent(game, sink)
    game.send("q")
    game.finish()
    game = chimes()
    assert stays_silent(game, sink, "db")
    assert hertz(hear(game, sink, "m")) == pytest.approx(659.3, rel=0.005)


@pytest.mark.parametrize(("words", "variables"), [(["--mute"], {}), ([], {"SSH_CONNECTION": "::1 1 ::1 22"})])
def test_it_is_silent_when_asked_and_over_ssh(chimes, sink, words, variables):
    game = chimes(*words, **variables)
    assert stays_silent(game, sink, "db")
    game.until("2 chimes")


def test_a_resumed_game_has_its_music_and_none_of_its_old_sounds(chimes, sink):
    game = chimes("--mute")
    game.send("ldq")
    game.finish()
    game = chimes("--resume")
    assert stays_silent(game, sink, "")
    assert max(hear(game, sink, "p")) == pytest.approx(8191, abs=5)


def test_with_no_device_nothing_is_written_over_the_game(chimes):
    game = chimes()
    game.send("db")
    game.until("2 chimes")
    game.watch(1.5)
    game.send("q")
    assert game.finish() == 0
    assert b"ALSA" not in game.output
    assert b"--resume" in game.output


def test_a_device_may_go_and_come_back_in_play(chimes, sink):
    game = chimes()
    hear(game, sink, "d")
    game.until("1 chimes")
    before = len(game.output)
    sink.stop()
    game.watch(4)
    assert len(game.output) == before
    game.send("b")
    game.until("2 chimes")
    sink.start()
    assert hertz(hear(game, sink, "")) == pytest.approx(659.3, rel=0.005)
    sink.stop()
    game.send("q")
    assert game.finish() == 0


def test_age_sound_plays_a_tune_to_its_end(age, sink):
    assert age("sound", "o3 a2", "--wave", "triangle", env=sink.environment).finish() == 0
    heard = [sample for sample in sink.samples() if sample]
    assert (hertz(heard), len(heard) / RATE) == pytest.approx((220, 1), rel=0.05)


def test_age_sound_says_if_there_is_no_device(age, nowhere):
    program = age("sound", "coin", env=nowhere.environment)
    assert program.finish() == 2
    assert program.text.startswith("age: this machine has no sound device")
