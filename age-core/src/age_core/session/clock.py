"""When the next tick is due."""

from __future__ import annotations


class Clock:
    def __init__(self, period: float, now: float) -> None:
        self.period = period
        self.due = now + period

    def restart(self, now: float) -> None:
        self.due = now + self.period

    def advance(self, now: float) -> None:
        """Keep the beat through small delays. After a stall, start a new one, and do not race to catch up."""
        self.due += self.period
        if self.due <= now:
            self.restart(now)
