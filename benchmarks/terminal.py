"""A program in a real pseudo-terminal of 80 by 25."""

from __future__ import annotations

import fcntl
import os
import select
import struct
import subprocess
import termios
import time
from collections.abc import Sequence

COLUMNS, LINES = 80, 25

_WHERE_IS_THE_CURSOR = b"\x1b[6n"
_PATIENCE = 60.0
_ENVIRONMENT = {"TERM": "xterm-256color", "COLUMNS": str(COLUMNS), "LINES": str(LINES)}


class Terminal:
    def __init__(self, *command: str, pass_fds: Sequence[int] = ()) -> None:
        self._master, screen = os.openpty()
        fcntl.ioctl(screen, termios.TIOCSWINSZ, struct.pack("4H", LINES, COLUMNS, 0, 0))
        # Opened apart, since pytermgame makes its input non-blocking and could then no longer write.
        keyboard = os.open(os.ttyname(screen), os.O_RDWR | os.O_NOCTTY)
        inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        self._tail = b""
        self._child = subprocess.Popen(
            command,
            stdin=keyboard,
            stdout=screen,
            env=inherited | _ENVIRONMENT,
            pass_fds=pass_fds,
            start_new_session=True,
        )
        os.close(keyboard)
        os.close(screen)

    def __enter__(self) -> Terminal:
        return self

    def __exit__(self, *_: object) -> None:
        self._child.kill()
        self._child.wait()
        os.close(self._master)

    def type(self, keys: bytes) -> None:
        os.write(self._master, keys)

    def read(self, timeout: float) -> bytes:
        """The next output, or none if `timeout` passes first."""
        if not select.select([self._master], [], [], max(0, timeout))[0]:
            return b""
        try:
            output = os.read(self._master, 65536)
        except OSError:
            raise EOFError(f"{self._child.args!r} ended with status {self._child.wait()}") from None
        recent = self._tail + output
        self._tail = recent[1 - len(_WHERE_IS_THE_CURSOR) :]
        if questions := recent.count(_WHERE_IS_THE_CURSOR):
            self.type(b"\x1b[1;1R" * questions)
        return output

    def read_for(self, seconds: float) -> bytes:
        output, deadline = b"", time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            output += self.read(left)
        return output

    def read_until(self, sign: bytes) -> bytes:
        output, deadline = b"", time.monotonic() + _PATIENCE
        while sign not in output:
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError(f"{self._child.args!r} never wrote {sign!r}")
            output += self.read(left)
        return output

    def cpu_seconds(self) -> float:
        """What the program has used so far, to the nanosecond."""
        return time.clock_gettime(~self._child.pid << 3 | 2)  # Linux's clock_getcpuclockid, which Python lacks
