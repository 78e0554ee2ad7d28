"""File descriptor 2, to which sound libraries write as they look for a device, and so would spoil a game's screen."""

from __future__ import annotations

import contextlib
import os
import threading
from collections.abc import Iterator

from age_core import AgeError


class _Stderr:
    def __init__(self) -> None:
        self._turn, self._saved = threading.Lock(), list[int]()

    @contextlib.contextmanager
    def hushed(self, unless: threading.Event | None) -> Iterator[None]:
        """Once `unless` is set it raises, since whoever set that may already have reclaimed the descriptor."""
        with self._turn:
            if unless is not None and unless.is_set():
                raise AgeError("the speaker is closed")
            with contextlib.suppress(OSError), open(os.devnull, "wb") as nowhere:
                self._saved.append(os.dup(2))
                os.dup2(nowhere.fileno(), 2)
            try:
                yield
            finally:
                self._restore()

    def reclaim(self, patience: float) -> None:
        """Have it back within `patience` seconds, even if a search is stuck, since the program has things to say."""
        if self._turn.acquire(timeout=patience):
            self._turn.release()
        else:
            self._restore()

    def _restore(self) -> None:
        with contextlib.suppress(IndexError):
            os.dup2(saved := self._saved.pop(), 2)
            os.close(saved)


STDERR = _Stderr()
