"""Job control, a terminal that goes away, and programs that call `play()` themselves."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PLAY = shlex.join([sys.executable, "-m", "age_core", "play", str(HERE / "walker.py")])
DRAWING = re.compile(rb"\x1b\[(\?1049|\?25|[\d;]*H|6n)")
PRELUDE = f"import sys; sys.path.insert(0, {str(HERE)!r}); from walker import Walker; import signal, threading\n"


@pytest.mark.parametrize(
    ("answers", "ctrl_z", "command"),
    [("plain", "\x1a", PLAY), ("kitty", "\x1b[122;5u", PLAY), ("plain", "\x1a", f"sh -c {shlex.quote(PLAY + '; :')}")],
    ids=["plain", "kitty", "under a launcher"],
)
def test_ctrl_z_gives_a_usable_shell_and_fg_a_whole_paused_game(terminal, answers, ctrl_z, command):
    shell = terminal("bash", "--norc", "--noediting", env={"PS1": "ready> ", "HISTFILE": "/dev/null"}, answers=answers)
    shell.send(command + "\n")
    shell.until("end of status")
    shell.watch(0.1)
    shell.send(ctrl_z)
    shell.until(lambda: b"ready> " in shell.output.partition(b"Stopped")[2])
    shell.assert_restored()
    shell.send("clear; echo $((6 * 7))\n")
    shell.until("42")
    shell.send("fg\n")
    shell.until(lambda: "PAUSED" in shell.text and "end of status" in shell.text and "@" in shell.text)
    shell.send("pa")
    shell.until("heard 1.")
    shell.send("q")
    shell.until(lambda: b"is saved" in shell.output)
    shell.assert_restored()


@pytest.fixture
def shell(terminal):
    """With its line editor, whose modes a game must not take for the terminal's own, and prompt news of jobs."""
    bash = terminal("bash", "--norc", "-b", env={"PS1": "ready> ", "HISTFILE": "/dev/null"}, answers="kitty")
    bash.until("ready>")
    return bash


def after(shell, keys, wanted):
    """Type, wait for some output, and return all that came."""
    start = len(shell.output)
    shell.send(keys)
    shell.until(lambda: wanted in shell.output[start:])
    return shell.output[start:]


def play_a_little(shell):
    shell.send(f"{PLAY}\n")
    shell.until("end of status")
    shell.send("a")
    shell.until("heard 1.")


def stop(shell, how):
    if how == "SIGSTOP":
        os.killpg(os.tcgetpgrp(shell.master), signal.SIGSTOP)
    after(shell, "\x1a" if how == "Ctrl-Z" else "", b"Stopped")
    after(shell, "echo $((6 * 7))\n", b"42")


def assert_comes_back_paused_and_leaves_cleanly(shell):
    shell.send("fg; stty -a; echo $((7 * 8))\n")
    shell.until(lambda: "PAUSED" in shell.text and "end of status" in shell.text and shell.keyboard_flags[-1])
    modes = after(shell, "q", b"56\r\n")
    assert b" icanon" in modes
    assert b" echo " in modes
    assert shell.keyboard_flags == [0]


@pytest.mark.parametrize("how", ["Ctrl-Z", "SIGSTOP"])
def test_in_the_background_it_draws_nothing_and_fg_brings_it_back_paused(shell, how):
    play_a_little(shell)
    stop(shell, how)
    for _ in range(2):
        assert not DRAWING.search(after(shell, "bg\n", b"Stopped"))
    assert_comes_back_paused_and_leaves_cleanly(shell)


def test_started_in_the_background_it_waits_for_fg(shell):
    assert not DRAWING.search(after(shell, f"{PLAY} &\n", b"Stopped"))
    assert_comes_back_paused_and_leaves_cleanly(shell)


@pytest.mark.parametrize("how", ["Ctrl-Z", "SIGSTOP"])
@pytest.mark.parametrize("bg", [False, True], ids=["stopped", "after bg"])
def test_kill_ends_a_job_and_saves_it(shell, how, bg, tmp_path):
    play_a_little(shell)
    job = os.tcgetpgrp(shell.master)
    stop(shell, how)
    if bg:
        after(shell, "bg\n", b"Stopped")
    after(shell, "kill %1\n", b"is saved")
    shell.until(lambda: has_ended(job))
    assert list(tmp_path.glob("home/saves/*.json"))
    assert not shell.screen.cursor.hidden
    assert shell.keyboard_flags == [0]


def has_ended(process):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(process)], capture_output=True, text=True).stdout
    return state.strip()[:1] in ("", "Z")


@pytest.mark.skipif(not shutil.which("screen"), reason="needs GNU screen")
@pytest.mark.parametrize("altscreen", ["off", "on"])
def test_in_gnu_screen_ctrl_z_and_quitting_leave_a_clean_screen(terminal, tmp_path, tmp_path_factory, altscreen):
    settings = tmp_path / "screenrc"
    settings.write_text(f"altscreen {altscreen}\nstartup_message off\nautodetach off\ndeflogin off\n")
    env = {"SCREENDIR": str(tmp_path_factory.mktemp("s")), "STY": None, "PS1": "ready> ", "HISTFILE": "/dev/null"}
    shell = terminal("screen", "-S", "age", "-c", settings, "bash", "--norc", env=env)
    try:
        shell.until("ready>")
        shell.send("echo $((6 * 7))th line\n")
        play_a_little(shell)
        for key, message in [("\x1a", "Stopped"), ("q", "is saved")]:
            shell.send(key)
            shell.until(lambda message=message: "ready>" in shell.text.partition(message)[2])
            assert not re.search(r"\||\+--|end of status", shell.text), shell.text
            assert ("42th line" in shell.text) == (altscreen == "on")
            shell.until(lambda: not shell.screen.cursor.hidden)
            if key != "q":
                shell.send("fg\n")
                shell.until(lambda: "PAUSED" in shell.text and "end of status" in shell.text)
    finally:
        subprocess.run(["screen", "-S", "age", "-X", "quit"], env={**os.environ, "SCREENDIR": env["SCREENDIR"]})


def test_after_being_stopped_with_no_warning_it_draws_everything_again(walker):
    game = walker()
    game.process.send_signal(signal.SIGSTOP)
    game.watch(0.2)
    game.screen.erase_in_display(2)
    game.process.send_signal(signal.SIGCONT)
    game.until(lambda: "PAUSED" in game.text and "end of status" in game.text)


@pytest.mark.parametrize("keys", ["", "p", "e"], ids=["playing", "paused", "over"])
@pytest.mark.parametrize("prelude", ["", "signal.signal(signal.SIGHUP, signal.SIG_IGN)"], ids=["", "nohup"])
def test_when_the_terminal_goes_the_process_ends(terminal, keys, prelude, tmp_path):
    errors = tmp_path / "errors"
    game = terminal(
        sys.executable, "-c", f"{PRELUDE}{prelude}\nsys.stderr = open({str(errors)!r}, 'w')\nWalker().play()"
    )
    game.until("end of status")
    game.send(keys)
    game.watch(0.2)
    game.hang_up()
    game.process.wait(10)
    assert "Traceback" not in errors.read_text()


PROGRAM = """
numbers = [signal.Signals["SIG" + name] for name in "INT TERM HUP QUIT WINCH TSTP CONT".split()]
def mine(*_): print("mine")
for number in numbers:
    signal.signal(number, mine)
game = Walker()
game.play()
print("between")
thread = threading.Thread(target=game.play)
thread.start()
thread.join()
print("handlers back:", all(signal.getsignal(number) is mine for number in numbers))
"""


def test_a_program_plays_twice_once_from_a_thread_and_keeps_its_handlers(terminal):
    program = terminal(sys.executable, "-c", PRELUDE + PROGRAM)
    program.until("end of status")
    program.process.terminate()
    program.until(lambda: b"end of status" in program.output.partition(b"between")[2])
    assert b"mine" in program.output
    program.resize(40, 10)
    program.until("40x10")
    program.send("q")
    assert program.finish() == 0
    assert b"handlers back: True" in program.output
    program.assert_restored()


def test_a_program_that_ends_while_a_daemon_thread_plays_gives_the_terminal_back(terminal):
    source = "threading.Thread(target=Walker().play, daemon=True).start(); threading.Event().wait()"
    program = terminal(sys.executable, "-c", PRELUDE + source)
    program.until("end of status")
    program.send("p")
    program.until("q quit")
    program.send("\x03")
    program.finish()
    program.assert_restored()


def test_a_board_with_no_game_goes(terminal):
    source = """from age_core import *
board = Board()
board.add(Blueprint("me", char("@"), moves=["player"]), (0, 0))
board.go(tick=0.02)"""
    program = terminal(sys.executable, "-c", source)
    program.until("|@")
    program.send("\x1b[C")
    program.until("| @")
    program.send("q")
    assert program.finish() == 0


def test_nothing_imports_a_unix_module_until_it_opens_a_unix_terminal():
    source = """
import importlib, pkgutil, sys
import blessed  # it chooses by platform
sys.modules.update(dict.fromkeys(["termios", "tty", "fcntl", "pty", "resource", "curses"]))
import age_core, age_curses_view
for package in (age_core, age_curses_view):
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        if not module.name.endswith(("__main__", "posix_port", "windows_port")):
            importlib.import_module(module.name)
assert not age_core.Registry.discover().broken
"""
    subprocess.run([sys.executable, "-c", source], check=True)


@pytest.mark.parametrize("call", ["Walker().play()", "import age_core; age_core.Board().go()"])
def test_ctrl_c_ends_a_script_as_it_ends_the_command(terminal, call):
    program = terminal(sys.executable, "-c", PRELUDE + call)
    program.until("+---")
    program.send("\x03")
    assert program.finish() == 130
    assert b"Traceback" not in program.output
    program.assert_restored()


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM)])
def test_one_signal_stops_a_game_that_loops_for_ever(terminal, tmp_path, number, status):
    stuck = tmp_path / "stuck"
    loop = f"def loop(self):\n    open({str(stuck)!r}, 'w').close()\n    while True: pass\n"
    program = terminal(sys.executable, "-c", f"{PRELUDE}{loop}Walker.listen = loop\nWalker().play()")
    program.until(stuck.exists)
    program.process.send_signal(number)
    assert program.finish() == status
    program.assert_restored()
