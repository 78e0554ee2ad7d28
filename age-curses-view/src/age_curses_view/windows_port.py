"""A console on Windows 10 or later. Import this only there.

It calls the system itself. blessed waits for answers as it starts, and blocks after a key that has no character.
"""

from __future__ import annotations

import contextlib
import ctypes
import msvcrt
import os
import sys
from collections.abc import Iterator
from ctypes import wintypes

from age_core import UsageError

assert sys.platform == "win32"  # for mypy

# A wait hears neither Ctrl-C nor every resize.
_POLL = 0.2

_CTRL_C_IS_A_SIGNAL, _LINES, _ECHO, _KEYS_AS_SEQUENCES = 0x1, 0x2, 0x4, 0x200
_OBEY_CONTROLS, _OBEY_SEQUENCES = 0x1, 0x4
_KEY_EVENT = 1
# For a console that leaves these keys as they are, though it was asked for sequences.
_ARROWS = {0x25: "\x1b[D", 0x26: "\x1b[A", 0x27: "\x1b[C", 0x28: "\x1b[B"}

_kernel = ctypes.WinDLL("kernel32")
_timers = ctypes.WinDLL("winmm")


class _Event(ctypes.Structure):
    """An INPUT_RECORD, as it is laid out for a key."""

    _fields_ = [
        ("kind", wintypes.WORD),
        ("down", wintypes.BOOL),
        ("repeats", wintypes.WORD),
        ("key", wintypes.WORD),
        ("scan_code", wintypes.WORD),
        ("character", wintypes.WORD),
        ("modifiers", wintypes.DWORD),
    ]


class WindowsPort:
    def __init__(self) -> None:
        self.signalled: set[str] = set()
        self._output = sys.stdout.fileno()
        self._keyboard = wintypes.HANDLE(msvcrt.get_osfhandle(sys.stdin.fileno()))
        self._screen = wintypes.HANDLE(msvcrt.get_osfhandle(self._output))

    @contextlib.contextmanager
    def open(self) -> Iterator[None]:
        _timers.timeBeginPeriod(1)  # or else every wait is rounded up to 15.6 ms
        try:
            yield
        finally:
            _timers.timeEndPeriod(1)

    @contextlib.contextmanager
    def game_modes(self) -> Iterator[None]:
        with (
            _mode(self._keyboard, on=_CTRL_C_IS_A_SIGNAL | _KEYS_AS_SEQUENCES, off=_LINES | _ECHO),
            _mode(self._screen, on=_OBEY_CONTROLS | _OBEY_SEQUENCES),
        ):
            yield

    def wait_for_foreground(self) -> None:
        """Windows has no job control."""

    def size(self) -> tuple[int, int]:
        try:
            columns, rows = os.get_terminal_size(self._output)
        except OSError as error:
            raise EOFError from error
        return columns, rows

    def write(self, data: bytes) -> int:
        rest = data.replace(b"\n", b"\x1b[B")  # the console's line feed also returns
        try:
            while rest:
                rest = rest[os.write(self._output, rest) :]
        except OSError as error:
            raise EOFError from error
        return len(data)

    def read(self, timeout: float | None, *, or_writable: bool) -> bytes:
        self.signalled.add("poll")
        seconds = _POLL if timeout is None else min(timeout, _POLL)
        _kernel.WaitForSingleObject(self._keyboard, int(seconds * 1000 + 0.999))
        count = wintypes.DWORD()
        if not _kernel.GetNumberOfConsoleInputEvents(self._keyboard, ctypes.byref(count)):
            raise EOFError
        if not count.value:
            return b""
        # Events, and not text: to read text after Shift alone would wait for another key.
        events = (_Event * count.value)()
        if not _kernel.ReadConsoleInputW(self._keyboard, events, count, ctypes.byref(count)):
            raise EOFError
        return "".join(map(_typed, events[: count.value])).encode(errors="ignore")

    def suspend(self, *, whole_job: bool) -> None:
        """Windows has no job control."""


def _typed(event: _Event) -> str:
    if event.kind != _KEY_EVENT or not event.down:
        return ""
    return chr(event.character) if event.character else _ARROWS.get(event.key, "")


@contextlib.contextmanager
def _mode(handle: wintypes.HANDLE, *, on: int, off: int = 0) -> Iterator[None]:
    before = wintypes.DWORD()
    if not _kernel.GetConsoleMode(handle, ctypes.byref(before)):  # NUL passes for a terminal
        raise UsageError("there is no terminal to play in. To run a game without one, use `age run`.")
    try:
        if not _kernel.SetConsoleMode(handle, before.value & ~off | on):
            raise UsageError("this console cannot be drawn on. Use Windows Terminal, or turn off the legacy console.")
        yield
    finally:
        _kernel.SetConsoleMode(handle, before)
