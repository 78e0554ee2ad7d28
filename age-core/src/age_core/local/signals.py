"""Let the signals that end a process unwind the stack first, so that the terminal comes back."""

from __future__ import annotations

import contextlib
import signal
import threading
from collections.abc import Iterator

_ENDING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]


class Terminated(BaseException):
    """A signal asked the process to end."""


@contextlib.contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Raise `Terminated` on such a signal. Afterwards put the old handlers back, and pass the signal on to them."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []

    def unwind(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # a second must not cut the clearing up short
            raise Terminated

    # A handler that Python did not install (None) could not be put back.
    previous = {number: signal.getsignal(number) for number in _ENDING}
    previous = {number: handler for number, handler in previous.items() if handler not in (None, signal.SIG_IGN)}
    try:
        for number in previous:
            signal.signal(number, unwind)
        yield
    except Terminated:
        pass
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
    if received:
        signal.raise_signal(received[0])
