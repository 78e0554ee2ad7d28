"""A terminal on Windows, wholly through blessed."""

from __future__ import annotations

import contextlib
import sys

import blessed

_POLL = 0.2


class WindowsPort:
    def __init__(self) -> None:
        self.signalled: set[str] = set()
        self._terminal = blessed.Terminal()

    def open(self) -> contextlib.AbstractContextManager[object]:
        return contextlib.nullcontext()

    def game_modes(self) -> contextlib.AbstractContextManager[object]:
        return self._terminal.cbreak()

    def wait_for_foreground(self) -> None:
        """Windows has no job control."""

    def size(self) -> tuple[int, int]:
        return self._terminal.width, self._terminal.height

    def write(self, data: bytes) -> int:
        assert sys.__stdout__ is not None
        sys.__stdout__.buffer.write(data.replace(b"\n", b"\x1b[B"))  # the console's line feed also returns
        sys.__stdout__.buffer.flush()
        return len(data)

    def read(self, timeout: float | None, *, or_writable: bool) -> bytes:
        self.signalled.add("poll")
        waiting = self._terminal.kbhit(_POLL if timeout is None else min(timeout, _POLL))
        return self._terminal.flushinp().encode(errors="ignore") if waiting else b""

    def suspend(self, *, whole_job: bool) -> None:
        """Windows has no job control."""
