"""Timers, counted in ticks."""

from __future__ import annotations

import heapq
from collections.abc import Callable


class Timer:
    """A call that is waiting, made by `board.after` or `board.every`."""

    __slots__ = ("_callback", "_period")

    def __init__(self, _callback: Callable[[], object], _period: int) -> None:
        self._callback: Callable[[], object] | None = _callback
        self._period = _period

    def cancel(self) -> None:
        """Make no more calls. It is safe to cancel twice, or after the call."""
        self._callback = None


class Timers:
    def __init__(self) -> None:
        self.queue: list[tuple[int, int, Timer]] = []  # a heap, by tick and then by order of creation
        self._made = 0

    def add(self, due: int, callback: Callable[[], object], period: int = 0) -> Timer:
        timer = Timer(callback, period)
        self._made += 1
        heapq.heappush(self.queue, (due, self._made, timer))
        return timer

    def fire_next(self) -> None:
        due, order, timer = heapq.heappop(self.queue)
        if timer._callback is not None:
            if timer._period:
                heapq.heappush(self.queue, (due + timer._period, order, timer))
            timer._callback()
