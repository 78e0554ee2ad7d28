"""Writing that must not hold up a tick, as a long game or a slow disk would."""

from __future__ import annotations

import threading
from collections.abc import Callable


class Background:
    """Runs jobs one at a time. Of those that come while one is running, only the latest is run."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._next: Callable[[], object] | None = None
        self._thread: threading.Thread | None = None

    def submit(self, job: Callable[[], object]) -> None:
        with self._lock:
            self._next = job
            if self._thread is None or not self._thread.is_alive():
                self._thread = threading.Thread(target=self._work, name="age-writer")
                self._thread.start()

    def _work(self) -> None:
        while True:
            with self._lock:
                job, self._next = self._next, None
                if job is None:
                    self._thread = None
                    return
            job()

    def wait(self) -> None:
        if (thread := self._thread) is not None:
            thread.join()
