"""A real pseudo-terminal, with an emulator for its screen."""

import contextlib
import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte
import pytest

PATIENCE = 20
WALKER = Path(__file__).with_name("walker.py")

# The emulator would print these, or take them for something else.
UNKNOWN_TO_EMULATOR = re.compile(rb"\x1b\[[?<>=]\d*u|\x1b\[\?\d+\$p|\x1b\]11;\?\x1b\\|\x1b\[[\d;]*t")
UNFINISHED = re.compile(rb"\x1b(\[[0-?]*[ -/]*|\][^\\]*)?\Z")
QUESTION_OR_MODE = re.compile(rb"\x1b\[6n|\x1b\[[?<>]\d*u|\x1b\[\?2026\$p|\x1b\]11;\?")


class Terminal:
    """`answers` is "plain", "kitty" (keyboard protocol and synchronized output), "light" (background) or "never"."""

    def __init__(self, command, size, env, answers):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.answers = answers
        self.keyboard_flags = [0]
        self._rest = b""
        self.resize(*size)
        self.modes_at_start = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=env,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    @property
    def text(self):
        return "\n".join(self.lines)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, data):
        data = data.encode() if isinstance(data, str) else data
        while data:  # in one piece if it fits, since a gap would cut a paste in two
            data = data[os.write(self.master, data) :]

    def read(self, timeout=0.02, most=65536):
        if not select.select([self.master], [], [], timeout)[0]:
            return False
        data = os.read(self.master, most)
        self.output += data
        data = self._rest + data
        cut = match.start() if (match := UNFINISHED.search(data)) else len(data)
        data, self._rest = data[:cut], data[cut:]
        self.stream.feed(UNKNOWN_TO_EMULATOR.sub(b"", data))
        for sequence in QUESTION_OR_MODE.findall(data):
            self._answer(sequence)
        return True

    def _answer(self, sequence):
        if sequence == b"\x1b[6n" and self.answers != "never":
            self.send("\x1b[1;1R")
        elif sequence == b"\x1b]11;?" and self.answers == "light":
            self.send("\x1b]11;rgb:ffff/ffff/ffff\x1b\\")
        elif self.answers == "kitty":
            if sequence == b"\x1b[?u":
                self.send(f"\x1b[?{self.keyboard_flags[-1]}u")
            elif sequence == b"\x1b[?2026$p":
                self.send("\x1b[?2026;2$y")
            elif sequence.startswith(b"\x1b[>"):
                self.keyboard_flags.append(int(sequence[3:-1]))
            elif sequence.startswith(b"\x1b[<"):
                self.keyboard_flags.pop()

    def watch(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.read(left)
        self.read(0)  # on a busy machine, the time may have gone with nothing read

    def until(self, wanted):
        """Wait for some text to be on the screen, or for a function to return something true."""
        check = wanted if callable(wanted) else lambda: wanted in self.text
        end = time.monotonic() + PATIENCE
        while not (found := check()):
            assert time.monotonic() < end, f"never saw {wanted!r} in:\n{self.text}"
            self.read()
        return found

    def finish(self):
        """Wait for the program to end, and return its status."""
        self.until(lambda: self.process.poll() is not None)
        while self.master is not None and self.read(0):
            pass
        return self.process.returncode

    def assert_restored(self):
        assert termios.tcgetattr(self.slave) == self.modes_at_start
        assert not self.screen.cursor.hidden
        assert self.screen.cursor.attrs[1:4] == ("default", "default", False)
        assert self.keyboard_flags == [0]
        for mode in (1049, 2004, 1004, 2026, 1000, 1006):
            assert self.output.rfind(b"\x1b[?%dh" % mode) <= self.output.rfind(b"\x1b[?%dl" % mode), mode
        assert pyte.modes.DECAWM in self.screen.mode

    def hang_up(self):
        os.close(self.master)
        self.master = None

    def close(self):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self.slave)
        if self.master is not None:
            self.hang_up()


@pytest.fixture
def terminal(tmp_path):
    """Start a command in a new terminal. An `env` value of None removes the variable."""
    opened = []

    def start(*command, size=(80, 25), env=(), answers="plain"):
        variables = {**os.environ, "TERM": "xterm-256color", "AGE_HOME": str(tmp_path / "home")}
        variables["SSH_TTY"] = "a test"  # So whoever runs the tests hears nothing.
        variables.update({"NO_COLOR": None, "COLORTERM": None, "COLORFGBG": None, **dict(env)})
        variables = {name: value for name, value in variables.items() if value is not None}
        opened.append(Terminal([str(word) for word in command], size, variables, answers))
        return opened[-1]

    yield start
    for each in opened:
        each.close()


@pytest.fixture
def age(terminal):
    return lambda *words, **how: terminal(sys.executable, "-m", "age_core", *words, **how)


@pytest.fixture
def walker(age):
    """Play the game that shows what it hears, and wait for its first frame."""

    def start(*words, **how):
        game = age("play", WALKER, *words, **how)
        game.until("end of status")
        return game

    return start
