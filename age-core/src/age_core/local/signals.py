"""Let the signals that end a process unwind the stack first, so that the terminal comes back and the game is kept."""

from __future__ import annotations

import signal
import threading
from types import TracebackType
from typing import Any

# SIGBREAK is Windows's, for Ctrl-Break.
_ENDING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK") if hasattr(signal, name)]

# A signal waits this many seconds at most, since a game that loops for ever must still be stopped.
_LONGEST_HOLD = 1.5


class Terminated(BaseException):
    """A signal asked the process to end."""


class Signals:
    """Inside `with`, such a signal raises `Terminated`. Afterwards the old handlers are put back, and are given it.

    Inside `with signals.hold:` too, these and Ctrl-C wait, so that no tick, save or score is left half made.
    """

    def __init__(self) -> None:
        self.hold = _Hold(self)
        self._previous: dict[int, Any] = {}
        self._ending: int | None = None  # the first signal, which decides how the process ends
        self._waiting: int | None = None
        self._overdue = False
        self._alarm: threading.Timer | None = None

    def __enter__(self) -> Signals:
        is_nested = any(isinstance(getattr(signal.getsignal(number), "__self__", None), Signals) for number in _ENDING)
        if threading.current_thread() is threading.main_thread() and not is_nested:
            # A handler that Python did not install (None) could not be put back.
            numbers = [number for number in _ENDING if signal.getsignal(number) not in (None, signal.SIG_IGN)]
            if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                numbers.append(signal.SIGINT)
            for number in numbers:
                self._previous[number] = signal.signal(number, self._hear)
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: TracebackType | None) -> bool:
        for number, handler in self._previous.items():
            signal.signal(number, handler)
        if error is not None and not (isinstance(error, Terminated) and self._previous):
            return False
        if self._ending is not None:
            signal.raise_signal(self._ending)
        return True

    def _hear(self, number: int, _frame: object) -> None:
        if self.hold.depth and self._waiting is None:
            self._waiting = number
            self._alarm = threading.Timer(_LONGEST_HOLD, self._lose_patience, [number])
            self._alarm.daemon = True
            self._alarm.start()
        elif self._waiting is None or self._overdue:  # Until then more are ignored: a closing terminal sends several.
            self._waiting = self._waiting or number
            self.deliver()

    def _lose_patience(self, number: int) -> None:
        self._overdue = True
        _send_to_main_thread(number)

    def deliver(self) -> None:
        number, self._waiting, self._overdue = self._waiting, None, False
        if self._alarm is not None:
            self._alarm.cancel()
        if number == signal.SIGINT:
            raise KeyboardInterrupt
        if number is not None and self._ending is None:  # A second signal must not cut the clearing up short.
            self._ending = number
            raise Terminated


class _Hold:
    def __init__(self, signals: Signals) -> None:
        self.depth = 0
        self._signals = signals

    def __enter__(self) -> None:
        self.depth += 1

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: TracebackType | None) -> None:
        self.depth -= 1
        if not self.depth:
            try:
                self._signals.deliver()
            except (KeyboardInterrupt, Terminated):
                if error is None:
                    raise


def _send_to_main_thread(number: int) -> None:
    main = threading.main_thread().ident
    if hasattr(signal, "pthread_kill") and main is not None:
        signal.pthread_kill(main, number)  # Only this wakes that thread from a sleep.
    else:
        signal.raise_signal(number)
