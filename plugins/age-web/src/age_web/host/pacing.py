"""Undo what an uneven network does to one guest: to the rhythm of their keys, and to what counts as silence.

A key that is held for three ticks must act for three, though its press and its release may take different times to
come. So a guest says when each happened, by its own clock, and each is passed on a fixed time after that. The time is
that of the quickest recent key, and as much more as the round trip has lately varied. On a steady line nothing waits.
"""

from __future__ import annotations

import math
from collections import deque

from age_web import protocol
from age_web.protocol import Key

_LEAST_UNEVENNESS, _MOST_UNEVENNESS = 0.012, 0.08
_LONGEST_WAIT = 0.25
_MOST_ALLOWANCE = 1
_MOST_HELD = 32


class Pacing:
    """All times are in seconds, and `now` is on the host's clock."""

    def __init__(self) -> None:
        self._trips: deque[float] = deque(maxlen=24)
        self._lags: deque[float] = deque(maxlen=16)  # Each is a key's journey, and the gap between the two clocks.
        self._held: set[str] = set()
        self._lag, self._last_due = 0.0, -math.inf

    def note_trip(self, seconds: float) -> None:
        self._trips.append(seconds)

    @property
    def patience(self) -> float:
        """How long a ping may go unanswered before the game stops. A line that is only slow is allowed longer."""
        return protocol.SECONDS_TO_FALTER + min(max([*self._trips][-4:], default=0), _MOST_ALLOWANCE)

    def due(self, key: Key, now: float) -> float:
        """When to pass on a key that has just come. Keys keep their order."""
        due, event = now, key.event
        if key.milliseconds is not None:
            lag = now - key.milliseconds / 1000
            self._lags = deque([*(each for each in self._lags if abs(each - lag) < 1), lag], 16)  # A clock may jump.
            if not self._held:  # While a key is down the wait must not change, or so would the length of the hold.
                self._lag = max(lag, min(self._lags) + self._unevenness)
            due = now + min(max(0, self._lag - lag), _LONGEST_WAIT)
        if event.kind == "press" and event.at is None and len(self._held) < _MOST_HELD:
            self._held.add(event.key)
        elif event.kind == "release":
            self._held.discard(event.key)
        elif event.kind == "away":
            self._held.clear()
        self._last_due = max(due, self._last_due)
        return self._last_due

    @property
    def _unevenness(self) -> float:
        """The slowest trip is left out, since one stall says little of the next key."""
        trips = sorted(self._trips)[:-1]
        spread = trips[-1] - trips[0] if trips else 0
        return min(spread, _MOST_UNEVENNESS) if spread > _LEAST_UNEVENNESS else 0
