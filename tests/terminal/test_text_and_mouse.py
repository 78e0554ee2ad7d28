"""What the view gives only to a game that asks: text, pastes, clicks, Shift and Ctrl."""

import shlex
import signal
import sys
from pathlib import Path

import pytest

NOTEPAD = Path(__file__).with_name("notepad.py")
MOUSE_ON, MOUSE_OFF = b"\x1b[?1000h", b"\x1b[?1000l"


def mouse_is_on(game):
    return game.output.rfind(MOUSE_ON) > game.output.rfind(MOUSE_OFF)


@pytest.fixture
def notepad(age):
    def start(**how):
        game = age("play", NOTEPAD, **how)
        game.until("0 in 0.")
        return game

    return start


def test_text_keeps_its_case_and_takes_the_engines_keys(notepad):
    game = notepad()
    game.send("qp? AЯé\x18\r\x1b[Z")
    game.until("[cut submit cut]")
    assert ascii("qp? AЯé") in game.text


def test_in_kitty_text_is_asked_for_and_a_held_letter_repeats(notepad):
    game = notepad(answers="kitty")
    game.until(lambda: game.keyboard_flags == [0, 31])
    game.send("\x1b[97;65;65u" + "\x1b[97;65:2;65u" * 2 + "\x1b[97;65:3u\x1b[13u")
    game.until("[submit]")
    assert "'AAA'" in game.text


@pytest.mark.parametrize(
    ("first", "gap", "rest"),
    [("\x1b[200~" + "a" * 300, 0.6, "\rq\r\x1b[201~"), ("a" * 300, 0.05, "\rq\r")],
    ids=["marked", "flood"],
)
def test_a_paste_is_one_text_and_never_commands_even_with_a_gap(notepad, first, gap, rest):
    game = notepad()
    game.send(first)
    game.watch(gap)
    game.send(rest)
    game.until("303 in 1.")
    game.send("\x18")
    game.until("[cut]")


def test_a_paste_that_is_too_long_is_refused(notepad):
    game = notepad()
    game.send("\x1b[200~" + "a" * 3000 + "\x1b[201~")
    game.until("over the limit")
    game.send("b")
    game.until("1 in 1.")


@pytest.mark.parametrize(("size", "left", "top"), [((80, 25), 0, 0), ((80, 24), 0, 0), ((100, 35), 10, 5)])
def test_a_click_gives_its_cell_wherever_the_frame_is(notepad, size, left, top):
    game = notepad(size=size)
    game.send(f"\x1b[<0;{left + 2};{top + 2}M\x1b[<0;{left + 2};{top + 2}m")
    game.send(f"\x1b[<0;1;1M\x1b[<0;{left + 2};{top + 22}M\x1b[<0;{left + 2};{top + 23}M")  # not in the play area
    game.send(b'\x1b[M"' + bytes([32 + left + 79, 32 + top + 21]))
    game.until("[dig(0, 0) flag(77, 19)]")


def test_tetris_leaves_the_mouse_alone(age):
    game = age("play", "tetris")
    game.until("+--")
    game.send("q")
    assert (game.finish(), b"\x1b[?1000" in game.output) == (0, False)


@pytest.mark.parametrize("how", ["quit", "crash", "too small", "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_the_mouse_is_off_again_however_the_game_ends(notepad, how):
    game = notepad()
    assert mouse_is_on(game)
    if how == "crash":
        game.send("\x1bOP")
    elif how.startswith("SIG"):
        game.process.send_signal(getattr(signal, how))
    else:
        game.send("\x1b") if how == "quit" else game.resize(40, 10)
        game.until("PAUSED" if how == "quit" else "too small")
        game.send("q")
    game.finish()
    game.assert_restored()


def test_the_mouse_is_off_after_ctrl_z_and_on_after_fg(terminal):
    shell = terminal("bash", "--norc", "--noediting", env={"PS1": "ready> ", "HISTFILE": "/dev/null"})
    shell.send(shlex.join([sys.executable, "-m", "age_core", "play", str(NOTEPAD)]) + "\n")
    shell.until("0 in 0.")
    shell.send("\x1a")
    shell.until(lambda: b"ready> " in shell.output.partition(b"Stopped")[2])
    assert not mouse_is_on(shell)
    shell.send("fg\n")
    shell.until("PAUSED")
    assert mouse_is_on(shell)
    shell.send("q")
    shell.until(lambda: not mouse_is_on(shell))


def test_a_window_that_is_too_small_quits_though_the_settings_move_q(walker, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/config.toml").write_text('[engine.keys]\nquit = "f10"\n')
    game = walker()
    game.send("p")
    game.until("f10 quit")
    game.resize(40, 10)
    game.until("too small")
    game.send("q")
    assert game.finish() == 0


WITH_AN_OLD_VIEW = """
from age_core import Control
from age_curses_view.view import CursesView
from notepad import Notepad
del CursesView.provide
if {unbind_mouse}:
    Notepad.controls.update(dig=Control("f3"), flag=Control("f4"), cut=Control("f5"))
Notepad().play()
"""


@pytest.fixture
def old_view(terminal):
    def start(**how):
        return terminal(sys.executable, "-c", WITH_AN_OLD_VIEW.format(**how), env={"PYTHONPATH": str(NOTEPAD.parent)})

    return start


def test_a_view_with_no_provide_is_refused_a_game_that_needs_clicks(old_view):
    game = old_view(unbind_mouse=False)
    assert game.finish() == 2
    assert b"needs the mouse for 'dig'" in game.output
    game.assert_restored()


def test_a_view_with_no_provide_still_plays_a_text_game(old_view):
    game = old_view(unbind_mouse=True)
    game.until("0 in 0.")
    game.send("q p")
    game.until("'q p'")


ASKING_TWICE = """
from age_curses_view.view import CursesView
with CursesView() as view:
    view.provide({"mouse", "text", "telepathy"})
    first = view.read_key(None)
    provided = view.provide({"modifiers", "telepathy"})
    second = view.read_key(None)
print(first.text, *provided, second.key, repr(second.text))
"""


def test_the_latest_features_that_were_asked_for_stand(terminal):
    game = terminal(sys.executable, "-c", ASKING_TWICE, answers="kitty")
    game.until(lambda: mouse_is_on(game) and game.keyboard_flags == [0, 31])
    game.send("\x1b[104:72;2;72u")
    game.until(lambda: not mouse_is_on(game) and game.keyboard_flags == [0, 15])
    game.send("\x1b[106:74;2;74u")
    game.finish()
    assert b"H modifiers shift+j ''" in game.output
    game.assert_restored()
