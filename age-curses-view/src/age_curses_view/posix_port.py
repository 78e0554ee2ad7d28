"""A terminal on Linux, macOS or another Unix. Import this only there."""

from __future__ import annotations

import contextlib
import errno
import os
import select
import signal
import sys
import termios
import threading
import time
import tty
from collections.abc import Iterator

_WATCHED = (signal.SIGWINCH, signal.SIGTSTP, signal.SIGCONT)

# Only the main thread hears signals. Any other must look for a change of size now and then.
_POLL = 0.2


class PosixPort:
    def __init__(self) -> None:
        self.signalled: set[str] = set()
        self._input = sys.stdin.fileno()
        self._output = sys.stdout.fileno()
        self._hears_signals = threading.current_thread() is threading.main_thread()

    @contextlib.contextmanager
    def open(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            # Opened afresh, because making the shared one non-blocking would change it for the shell too.
            with contextlib.suppress(OSError):
                self._output = os.open(os.ttyname(self._output), os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY)
                stack.callback(os.close, self._output)
            self._alarm, self._bell = os.pipe()
            for end in (self._alarm, self._bell):
                os.set_blocking(end, False)
                stack.callback(os.close, end)
            for number in _WATCHED if self._hears_signals else ():
                if signal.getsignal(number) is not None:
                    stack.callback(signal.signal, number, signal.signal(number, self._note_signal))
            yield

    def _note_signal(self, number: int, _frame: object) -> None:
        self.signalled.add(signal.Signals(number).name)
        with contextlib.suppress(BlockingIOError):
            os.write(self._bell, b".")

    def _in_background(self) -> bool:
        """If so, the terminal's keys and modes are another job's, and to touch them would stop this one."""
        try:
            return os.tcgetpgrp(self._input) not in (0, os.getpgrp())
        except OSError:  # it has gone, or is not the terminal that controls this process
            return False

    def wait_for_foreground(self) -> None:
        while self._in_background():
            # The system stops a background job that asks this, and refuses one that no shell could bring back.
            try:
                termios.tcdrain(self._input)
            except termios.error as error:
                if error.args[0] != errno.EINTR:
                    raise EOFError from error
            else:
                time.sleep(_POLL / 4)  # SIGTTOU may be ignored, and then nothing has stopped us
            self.signalled.add("SIGCONT")
            self.signalled.discard("SIGTSTP")

    @contextlib.contextmanager
    def game_modes(self) -> Iterator[None]:
        self.wait_for_foreground()  # until then, the modes are those of the shell's line editor
        with _hang_up_as_eof():
            before, modes = termios.tcgetattr(self._input), termios.tcgetattr(self._input)
        modes[tty.IFLAG] &= ~termios.IXON  # Ctrl-S would freeze the picture while the game went on
        modes[tty.OFLAG] &= ~termios.OPOST
        modes[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN)
        modes[tty.CC][termios.VMIN], modes[tty.CC][termios.VTIME] = 1, 0
        # Ctrl-Z comes as a key, so that the terminal is put back before anything in the job stops. A launcher that
        # stopped first would hand the shell a terminal in our modes.
        modes[tty.CC][termios.VSUSP] = 0xFF if sys.platform != "linux" else 0
        try:
            with _hang_up_as_eof():
                termios.tcsetattr(self._input, termios.TCSANOW, modes)
            yield
        finally:
            if not self._in_background():
                with contextlib.suppress(termios.error):
                    termios.tcsetattr(self._input, termios.TCSANOW, before)

    def size(self) -> tuple[int, int]:
        with _hang_up_as_eof():
            columns, rows = os.get_terminal_size(self._output)
        return columns or 80, rows or 24  # a serial line, or a container's terminal, may say 0

    def write(self, data: bytes) -> int:
        with _hang_up_as_eof():
            try:
                return os.write(self._output, data)
            except BlockingIOError:
                return 0

    def read(self, timeout: float | None, *, or_writable: bool) -> bytes:
        if not self._hears_signals:
            timeout = _POLL if timeout is None else min(timeout, _POLL)
            self.signalled.add("poll")
        readable, _, _ = select.select([self._input, self._alarm], [self._output] * or_writable, [], timeout)
        if self._alarm in readable:
            os.read(self._alarm, 4096)
        if (readable or not self._hears_signals) and self._in_background():
            self.signalled.add("SIGCONT")  # which only the main thread would hear
            return b""
        if self._input not in readable:
            return b""
        with _hang_up_as_eof():
            data = os.read(self._input, 65536)
        if not data:
            raise EOFError
        return data

    def suspend(self, *, whole_job: bool) -> None:
        target = 0 if whole_job else os.getpid()
        if self._hears_signals:
            ours = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            try:
                os.kill(target, signal.SIGTSTP)
            finally:
                signal.signal(signal.SIGTSTP, ours)
        else:
            os.kill(target, signal.SIGTSTP)
            time.sleep(_POLL)  # another thread takes the signal, a moment later


@contextlib.contextmanager
def _hang_up_as_eof() -> Iterator[None]:
    try:
        yield
    except (OSError, termios.error) as error:
        raise EOFError from error
