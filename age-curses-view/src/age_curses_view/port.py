"""The operating system's side of a terminal."""

from __future__ import annotations

import sys
from contextlib import AbstractContextManager
from typing import Protocol

from age_core import UsageError


class Port(Protocol):
    """Every method raises `EOFError` once the terminal has gone."""

    signalled: set[str]
    """The names of the job-control and resize signals that have come, for the view to take.

    A port that cannot hear a resize adds "poll" each time that it reads.
    """

    def open(self) -> AbstractContextManager[object]: ...

    def game_modes(self) -> AbstractContextManager[object]:
        """Keys come at once and are not echoed; a line feed goes straight down. It waits for the foreground."""

    def wait_for_foreground(self) -> None:
        """While the terminal is another job's, stay stopped."""

    def size(self) -> tuple[int, int]: ...

    def write(self, data: bytes) -> int:
        """Write as much as goes without waiting, and return how much that was."""

    def read(self, timeout: float | None, *, or_writable: bool) -> bytes:
        """Wait for input, a signal or room to write, and return the input."""

    def suspend(self, *, whole_job: bool) -> None:
        """Stop this process, or its whole job as Ctrl-Z does, and return on being continued."""


def open_port() -> Port:
    if not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("there is no terminal to play in. To run a game without one, use `age run`.")
    if sys.platform == "win32":
        from age_curses_view.windows_port import WindowsPort

        return WindowsPort()
    from age_curses_view.posix_port import PosixPort

    return PosixPort()
