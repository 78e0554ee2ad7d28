"""Do long work a little at each waking, so that it can be shown and stopped."""

from __future__ import annotations

LONGEST_WORK = 0.05
_FIRST, _LARGEST = 32, 4096


class Batches:
    """With no clock to watch, it judges a batch by how late the next waking is."""

    def __init__(self) -> None:
        self._size = _FIRST
        self._began: float | None = None

    @property
    def under_way(self) -> bool:
        return self._began is not None

    def begin(self, now: float) -> int:
        """How many ticks to run at this waking."""
        if self._began is not None:
            was_quick = now - self._began < LONGEST_WORK / 2
            self._size = min(self._size * 2, _LARGEST) if was_quick else max(1, self._size * 3 // 4)
        self._began = now
        return self._size

    def finish(self) -> None:
        self._began = None
