"""Real characters, 24-bit colour and other sizes of screen."""

import subprocess
import sys
from pathlib import Path

import pytest

POSTER = Path(__file__).with_name("poster.py")


@pytest.fixture
def poster(age):
    def start(*words, env=(), wait_for="end of status", **how):
        plain = {"LC_ALL": None, "LC_CTYPE": None, "LANG": "C.UTF-8", "WT_SESSION": None, "TMUX": None}
        game = age("play", POSTER, *words, env={**plain, **dict(env)}, **how)
        game.until(wait_for)
        return game

    return start


@pytest.mark.parametrize(
    ("env", "seen"),
    [({}, "┌é█"), ({"LANG": "xx_YY.utf8"}, "┌é█"), ({"LANG": "C"}, "+e#"), ({"LC_ALL": "POSIX"}, "+e#")],
)
def test_the_locale_chooses_between_real_characters_and_stand_ins(poster, env, seen):
    game = poster(env=env)
    assert game.lines[1][1:4] == seen
    assert game.output.isascii() == seen.isascii()


@pytest.mark.parametrize(
    ("env", "ink"),
    [
        ({"COLORTERM": "truecolor"}, "ff8800"),
        ({}, "ff8700"),
        ({"TERM": "screen-256color", "COLORTERM": "truecolor"}, "ff8700"),
        ({"TERM": "linux"}, "brown"),
        ({"COLORTERM": "truecolor", "NO_COLOR": "1"}, "default"),
    ],
)
def test_colour_is_brought_down_to_what_the_terminal_has(poster, env, ink):
    assert poster(env=env).screen.buffer[1][1].fg == ink


def test_on_a_light_background_pale_ink_is_darkened_unless_it_has_paper(poster):
    cells = poster(env={"COLORTERM": "truecolor", "COLORFGBG": "0;15"}).screen.buffer
    assert max(bytes.fromhex(cells[2][1].fg)) < 170
    assert cells[3][1][1:3] == ("102030", "f0e0d0")


def test_drawn_text_cannot_act_on_the_terminal_and_an_idle_game_writes_nothing(poster):
    game = poster()
    assert game.lines[4].startswith("|a?]0;title??2J???z ")
    assert not [each for each in ("\x1b]0", "\x07", "\x9b", "\x0e", "\u202e") if each.encode() in game.output]
    game.watch(0.2)
    before = game.output
    game.watch(0.3)
    assert game.output == before


def test_a_status_line_in_the_bottom_edge_keeps_its_colours_and_letters(poster):
    game = poster(size=(80, 24))
    assert game.lines[21].startswith("+- hot née")
    assert [game.screen.buffer[21][x].fg for x in (1, 3, 4, 5, 7)] == ["default", "red", "red", "red", "default"]


def test_a_large_screen_says_what_it_needs_and_takes_clicks_once_it_has_room(poster):
    game = poster("-o", "width=120", "-o", "height=40", wait_for="Needs 122x44")
    game.resize(132, 49)
    game.until("end of status")
    game.send("p\x1b[<0;126;43M")
    game.until("poked (119, 39)")


def test_a_small_screen_fits_a_small_window(poster):
    game = poster("-o", "width=40", "-o", "height=10", size=(42, 15))
    game.send("\x1b[<0;2;2M")
    game.until("poked (0, 0)")


@pytest.mark.parametrize("no_colour", [None, "1"])
def test_age_run_has_colour_on_a_terminal_unless_it_is_refused(age, no_colour):
    run = age("run", POSTER, "--ticks", "1", env={"NO_COLOR": no_colour}, size=(80, 40))
    assert run.finish() == 0
    assert "pair" in run.text
    assert (b"\x1b[" in run.output) == (no_colour is None)


def test_age_run_gives_a_pipe_plain_ascii():
    output = subprocess.check_output([sys.executable, "-m", "age_core", "run", POSTER, "--ticks", "1"])
    assert b"+e#" in output
    assert output.isascii()
    assert b"\x1b" not in output
