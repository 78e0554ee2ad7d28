"""A place in a timeline's past. It moves a little at a time, so that a long seek can be shown and stopped."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from age_core.timeline.timeline import Timeline


class Cursor:
    def __init__(self, present: Timeline) -> None:
        self.present = self.timeline = present
        """`timeline` is the game where the cursor is. Moving it never changes the game at the `present`."""
        self.target = present.history.ticks
        self._journey: Iterator[Timeline] | None = None

    @property
    def is_moving(self) -> bool:
        return self._journey is not None

    def aim(self, tick: int) -> None:
        """A tick that is not in the past means the present."""
        if tick >= self.present.history.ticks:
            self.timeline, self._journey = self.present, None
        elif tick != self.target or self.timeline is self.present:
            self._journey = self.present.seek(tick, self.timeline)
        self.target = tick

    def move(self, most: int) -> None:
        """Play at most this many ticks towards the target. Raises `CannotGoBack`."""
        journey, self._journey, played = self._journey, None, 0
        for self.timeline in itertools.islice(journey or (), most + 2):
            played += 1
        if played == most + 2:
            self._journey = journey
