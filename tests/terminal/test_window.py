"""Small windows, resizes, odd terminals and slow links."""

import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

WALKER = Path(__file__).with_name("walker.py")
EDGE = "+" + "-" * 78 + "+"


def shows_only_a_whole_frame(game):
    columns, rows = game.screen.columns, game.screen.lines
    margin, top = " " * ((columns - 80) // 2), (rows - 25) // 2
    frame, rest = game.lines[top : top + 25], game.lines[:top] + game.lines[top + 25 :]
    sides = all(line.startswith(margin + "|") and len(line) == len(margin) + 80 for line in frame[1:21])
    return frame[0] == frame[21] == margin + EDGE and sides and "end of status" in frame[24] and not any(rest)


def test_a_window_that_starts_small_waits_and_says_what_it_needs(age):
    game = age("play", WALKER, size=(40, 10))
    game.until("80x24")
    game.send("pa")
    game.watch(0.3)
    game.resize(80, 25)
    game.until(lambda: shows_only_a_whole_frame(game))
    assert "PAUSED" in game.text
    assert game.lines[22] == "tick 0 heard 0."


def test_shrinking_pauses_and_growing_brings_everything_back(walker):
    game = walker()
    game.resize(40, 10)
    game.until("40x10")
    game.resize(100, 31)
    game.until(lambda: shows_only_a_whole_frame(game) and "PAUSED" in game.text)


def test_a_small_window_can_be_quit(age):
    game = age("play", WALKER, size=(10, 2))
    game.until("80x24")
    game.send("q")
    assert game.finish() == 0


def test_at_80_by_24_all_three_status_lines_can_be_read(walker):
    game = walker(size=(80, 24))
    game.send("a")
    game.until(lambda: "heard 1." in game.lines[21] and "left@" in game.lines[22] and "end of" in game.lines[23])
    assert game.lines[0] == EDGE


def test_a_storm_of_resizes_leaves_nothing_behind(walker):
    game, chance = walker(), random.Random(0)
    for _ in range(150):
        game.resize(chance.randint(1, 130), chance.randint(1, 45))
        game.read(0.003)
    game.resize(96, 33)
    game.until(lambda: shows_only_a_whole_frame(game))
    assert game.process.poll() is None


@pytest.mark.parametrize(
    ("env", "ink"),
    [
        ({"NO_COLOR": "1"}, "default"),
        ({"TERM": "vt100"}, "default"),
        ({"TERM": "xterm-mono"}, "default"),
        ({"TERM": "screen"}, "brown"),
        ({"TERM": "konsole-256color"}, "brown"),
        *(({"TERM": name}, "brown") for name in ["konsole", "vte", "nsterm", "iTerm.app", "Eterm", "urxvt"]),
        ({"TERM": "xterm", "COLORFGBG": "0;15"}, "default"),
        ({"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0"}, "brown"),
        ({"COLORFGBG": "0;15"}, "af8700"),
    ],
    ids=str,
)
def test_lesser_terminals_are_playable(walker, env, ink):
    game = walker(env=env)
    game.send("d")
    game.until(lambda: game.screen.buffer[9][41][:2] == ("@", ink))
    assert shows_only_a_whole_frame(game)
    game.send("q")
    assert game.finish() == 0
    game.assert_restored()


@pytest.mark.skipif(not shutil.which("tic"), reason="needs ncurses's tic")
def test_a_terminal_that_only_the_system_knows_is_played_if_it_can_be_drawn_on(age, walker, tmp_path):
    source = tmp_path / "source"
    source.write_text(
        "novel|a new one,\n\tcolors#8, cup=\\E[%i%p1%d;%p2%dH$<5>,\nantique|an old one,\n\tcup=\\EY%p1%c%p2%c,\n"
    )
    subprocess.run(["tic", "-o", tmp_path, source], check=True)
    game = walker(env={"TERM": "novel", "TERMINFO": str(tmp_path)})
    game.until(lambda: game.screen.buffer[9][40][:2] == ("@", "brown"))
    assert age("play", "tetris", env={"TERM": "antique", "TERMINFO": str(tmp_path)}).finish() == 2


def test_on_a_light_background_yellow_is_darkened(walker):
    game = walker(answers="light")
    game.until(lambda: game.screen.buffer[9][40][:2] == ("@", "af8700"))


@pytest.mark.parametrize("term", ["dumb", None, "no-such-terminal"])
def test_a_terminal_that_cannot_be_drawn_on_gets_a_message_or_the_text_view(age, term):
    refused = age("play", "tetris", env={"TERM": term})
    assert refused.finish() == 2
    assert b"TERM is" in refused.output
    served = age("play", "pig", env={"TERM": term})
    served.until("roll or hold?")
    served.send("r\n")
    served.until("rolls a 4")
    assert b"\x1b" not in refused.output + served.output


@pytest.mark.parametrize("answers", ["plain", "never"])
def test_when_nothing_is_read_frames_are_dropped_and_keys_still_act(walker, answers):
    game = walker("-o", "noisy=yes", "--tick", "0.005", answers=answers)
    if answers == "plain":  # the view paces itself only once it has had an answer
        game.until(lambda: game.output.count(b"\x1b[6n") > 3)
        game.send("p")
        game.until("PAUSED")
        game.watch(0.2)
        game.send("p")
    before = len(game.output)
    for key in "adad":
        time.sleep(0.4)
        game.send(key)
    time.sleep(0.2)
    game.send("p")
    time.sleep(0.2)
    game.until(lambda: "PAUSED" in game.text and "heard 4." in game.text)
    ticks = [int(each.partition("@")[2]) for each in game.lines[23].split()]
    assert ticks[-1] - ticks[0] > 10  # it went on running, and did not take all four at the end
    # A frame is about 1 kB. A terminal that answers is sent a few; the other, what the system's buffer holds.
    assert len(game.output) - before < (10_000 if answers == "plain" else 100_000)


@pytest.mark.parametrize("words", [["list"], ["run", "tetris", "--json"], ["play", "pig"]], ids=" ".join)
def test_a_closed_pipe_gives_no_traceback(terminal, words):
    shell = terminal("sh", "-c", f"{sys.executable} -m age_core {' '.join(words)} </dev/null | true")
    assert shell.finish() == 0
    assert shell.text.strip() == ""
