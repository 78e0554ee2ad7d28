"""Real kitty and xterm on an X server of their own, with keys pressed by xdotool. Run by `nox -s terminals`."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

PATIENCE = 20
WATCHED = Path(__file__).with_name("watched.py")
PACKAGE_OF = {"Xvfb": "xvfb", "kitty": "kitty", "xterm": "xterm", "xdotool": "xdotool", "setxkbmap": "x11-xkb-utils"}
COMMANDS = {
    "kitty": "kitty --config NONE -o remember_window_size=no -o initial_window_width={}c -o initial_window_height={}c",
    "xterm": "xterm -geometry {}x{} -e",
}

# X's key codes, which name a place whatever the layout.
ROWS = {"1234567890-=": 10, "qwertyuiop[]": 24, "asdfghjkl;'`": 38, "\\zxcvbnm,./": 51, "<": 94}
CODES = {key: code for row, first in ROWS.items() for code, key in enumerate(row, first)}
CODES |= {"shift": 50, "ctrl": 37, "alt": 64, "altgr": 108, "capslock": 66, "numlock": 77}
CODES |= {f"kp{key}": code for code, key in enumerate("789-456+1230.", 79)} | {"kp*": 63, "kp/": 106, "kpenter": 104}


def stop(process):
    process.terminate()
    process.wait()


class Desktop:
    def __init__(self, display):
        self.env = {**os.environ, "DISPLAY": display, "LC_ALL": "C.UTF-8", "LIBGL_ALWAYS_SOFTWARE": "1"}
        self.env.pop("WAYLAND_DISPLAY", None)

    def run(self, *command):
        done = subprocess.run(list(map(str, command)), env=self.env, capture_output=True, check=True, timeout=PATIENCE)
        return done.stdout.decode()

    def _keys(self, verb, strokes):
        chords = ("+".join(str(CODES.get(key, key)) for key in each.split()) for each in strokes)
        self.run("xdotool", verb, *chords)

    def tap(self, *strokes):
        """A stroke is keys with spaces between, as "shift /": US places, names from CODES, or X's, as "Left"."""
        self._keys("key", strokes)

    def hold(self, *strokes):
        self._keys("keydown", strokes)

    def let_go(self, *strokes):
        self._keys("keyup", strokes)


class Window:
    def __init__(self, desktop, process, shown):
        self.desktop, self.process, self._shown = desktop, process, shown
        self.tap, self.hold, self.let_go = desktop.tap, desktop.hold, desktop.let_go

    @property
    def text(self):
        """The newest frame that the view was given."""
        return self._shown.read_text() if self._shown.exists() else ""

    def until(self, wanted):
        """Wait for some text to be in the frame, or for a function to return something true."""
        check = wanted if callable(wanted) else lambda: wanted in self.text
        end = time.monotonic() + PATIENCE
        while not (found := check()):
            assert time.monotonic() < end, f"never saw {wanted!r} in:\n{self.text}"
            time.sleep(0.01)
        return found

    def focus(self):
        found = self.desktop.run("xdotool", "search", "--sync", "--onlyvisible", "--pid", self.process.pid)
        self.desktop.run("xdotool", "windowfocus", "--sync", found.split()[0])

    def click(self, column, row, *, size, button):
        """Click in the middle of a cell of this window, which has the focus and is `size` cells large."""
        facts = self.desktop.run("xdotool", "getwindowfocus", "getwindowgeometry", "--shell")
        place = {name: int(value) for name, value in (line.split("=") for line in facts.split())}
        x, y = int((column + 0.5) * place["WIDTH"] / size[0]), int((row + 0.5) * place["HEIGHT"] / size[1])
        self.desktop.run("xdotool", "mousemove", "--window", place["WINDOW"], x, y, "click", button)

    def finish(self):
        """Wait for `age` to end, and return its status."""
        self.until(lambda: self.process.poll() is not None)
        return int(self._shown.with_suffix(".status").read_text())


@pytest.fixture
def desktop():
    """A new X server for each test, so that no held key or lock is left over."""
    if missing := [program for program in PACKAGE_OF if not shutil.which(program)]:
        packages = " ".join(map(PACKAGE_OF.get, missing))
        pytest.exit(f"these tests need {', '.join(missing)} on PATH. On Debian: apt install {packages}", returncode=1)
    # Without -noreset, the layout would be forgotten as soon as setxkbmap had left.
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            desktop = Desktop(f":{number}")
            desktop.tap("shift")  # the first key that is faked brings a layout of its own, so it must come before ours
            yield desktop
        finally:
            stop(server)


@pytest.fixture
def window(desktop, tmp_path):
    """Run `age` in a new "kitty" or "xterm", wait for its first frame, and give it the focus."""
    opened = []

    def start(terminal, *words, layout="us", size=(80, 25), options=()):
        desktop.run("setxkbmap", layout)
        shown = tmp_path / f"window{len(opened)}.txt"
        program, *usual = COMMANDS[terminal].format(*size).split()
        command = [program, *options, *usual, sys.executable, WATCHED, shown, *words]
        process = subprocess.Popen(command, env={**desktop.env, "AGE_HOME": str(tmp_path / "home")})
        opened.append(game := Window(desktop, process, shown))
        game.until(lambda: game.text)
        game.focus()
        return game

    yield start
    for each in opened:
        stop(each.process)
