"""Watch a recording: pause, step, change speed and seek."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Protocol

from age_core.model.controls import HELP, PAUSE, QUIT
from age_core.model.frame import Frame
from age_core.plugins.protocols import KeyEvent, View
from age_core.session.loop import key_of
from age_core.session.screens import boxed, with_top_edge

_SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32)
_SEEK_SECONDS = 5
_SHORTEST_WAIT = 1 / 60
_LONGEST_WORK = 0.05  # a long seek stops this often, to show where it is and to hear keys

_KEYS = {
    "space": "pause, or go on",
    ", .": "one tick back, or on",
    "left right": f"{_SEEK_SECONDS} seconds back, or on",
    "down up": "slower, or faster",
    "home end": "the start, or the end",
    "0 to 9": "that many tenths of the way",
    QUIT: "quit",
}


class Tape(Protocol):
    """A game that can only be run forward, or begun again."""

    length: int

    @property
    def ticks(self) -> int: ...

    def restart(self) -> None: ...

    def step(self) -> None: ...

    def frame(self) -> Frame: ...


class Playback:
    def __init__(self, view: View, tape: Tape, tick: float, now: Callable[[], float] = time.monotonic) -> None:
        self._view = view
        self._tape = tape
        self._tick = tick or _SHORTEST_WAIT  # a turn-based game may have no pace
        self._now = now
        self._position = 0.0  # in ticks: where the tape should be
        self._speed = _SPEEDS.index(1)
        self._paused = False
        self._helping = False
        self._worked = 0.0

    def watch(self) -> None:
        while True:
            arrived = self._wind()
            self._view.draw(self._picture(arrived))
            running = arrived and not (self._paused or self._helping) and self._position < self._tape.length
            period = self._tick / _SPEEDS[self._speed]
            wait = max(_SHORTEST_WAIT, (1 - self._position % 1) * period) if running else None if arrived else 0
            began = self._now()
            event = self._view.read_key(wait)
            if running and wait is not None:
                # Never more than was meant, so that a stall is not made up for.
                self._position += min(self._now() - began + self._worked, wait + _LONGEST_WORK) / period
            while event is not None:  # every waiting key first, so that ten seeks back cost one run
                if key_of(event) == QUIT:
                    return
                self._obey(event)
                event = self._view.read_key(0)

    def _wind(self) -> bool:
        """Go towards the position for a while. Returns whether the tape is there."""
        tape, began = self._tape, self._now()
        self._position = max(0, min(self._position, tape.length))
        target = int(self._position)
        if target < tape.ticks:
            tape.restart()
        while tape.ticks < target and self._now() - began < _LONGEST_WORK:
            tape.step()
        self._worked = self._now() - began
        return tape.ticks == target

    def _obey(self, event: str | KeyEvent) -> None:
        key, length = key_of(event), self._tape.length
        leap = max(1, round(_SEEK_SECONDS / self._tick))
        here = int(max(0, min(self._position, length)))
        places = {"left": here - leap, "right": here + leap, ",": here - 1, ".": here + 1, "home": 0, "end": length}
        places.update({str(tenth): length * tenth // 10 for tenth in range(10)})
        if key and (self._helping or key == HELP):
            self._helping = not self._helping
        elif key in places:
            self._position = places[key]
            self._paused = self._paused or key in (",", ".")
        elif key in ("up", "+", "=", "down", "-"):
            self._speed = max(0, min(self._speed + (-1 if key in ("down", "-") else 1), len(_SPEEDS) - 1))
        elif key in ("space", PAUSE):
            self._paused = not self._paused
        elif event == KeyEvent("away"):
            self._paused = True

    def _picture(self, arrived: bool) -> Frame:
        tape = self._tape
        state = "END" if tape.ticks == tape.length else "PAUSED" if self._paused else "REPLAY"
        state = state if arrived else "SEEKING"
        caption = f"{state}  tick {tape.ticks}/{tape.length}  x{_SPEEDS[self._speed]}  {HELP} keys  {QUIT} quit"
        frame = with_top_edge(tape.frame(), caption)
        if self._helping:
            return boxed(frame, "REPLAY KEYS", "bright_cyan", [f"{key:>10}  {use:27}" for key, use in _KEYS.items()])
        return frame
