"""Play a game's cues: hand each sound to the listeners, and draw effects over the frames, by the clock."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from age_core.drawing.frame import Frame
from age_core.drawing.screen import Screen
from age_core.engine.cues import Effect, Sound
from age_core.errors import brief
from age_core.timeline.timeline import Timeline

Listener = Callable[[Sound, "int | None"], object]

_MOST_EFFECTS = 64
_SHORTEST_FRAME, _LONGEST_FRAME = 1 / 30, 0.5
_SECONDS_BETWEEN_FLASHES = 0.4


class _Running(NamedTuple):
    effect: Effect
    to: int | None
    began: float
    before: dict[int | None, Frame]
    """What each viewer was last shown."""


class CuePlayer:
    def __init__(self) -> None:
        self.listeners: list[Listener] = []
        self.shows_effects, self.is_muted = True, False
        self.running: list[_Running] = []
        self.due: float | None = None
        """When the effects should next move on. It is None while there are none, or the game is stopped."""
        self.count = 0
        """How many ticks have had cues. A driver need look at the music again only when this or the frame changes."""
        self.faults: list[str] = []
        self._clock = self._told = 0.0  # The clock runs only while effects do. `_told` is when it was last moved on.
        self._flashed = -_SECONDS_BETWEEN_FLASHES
        self.shown: dict[int | None, Frame] = {}

    def play(self, timeline: Timeline, now: float) -> None:
        """Take up the cues of the last tick."""
        cue: Any
        self.count += 1
        for cue, to in timeline.simulation.cues:
            if hasattr(cue, "wav"):
                for listener in () if cue.is_music else self.listeners:
                    listener(cue, to)
            elif self.shows_effects:
                if getattr(cue, "flashes", False):
                    if 0 <= now - self._flashed < _SECONDS_BETWEEN_FLASHES:
                        continue
                    self._flashed = now
                self.go(now, is_new=True)
                began = self._clock + now - self._told
                self.running = [*self.running[1 - _MOST_EFFECTS :], _Running(cue, to, began, {**self.shown})]

    def go(self, now: float, *, is_new: bool = False) -> None:
        if self.due is None and (self.running or is_new):
            self._told, self.due = now, now + _SHORTEST_FRAME

    def advance(self, now: float) -> None:
        """If this is late, as when a terminal is slow, the effects' frames are spaced out and leave time for ticks."""
        if self.due is not None and now >= self.due - _SHORTEST_FRAME / 8:
            self._clock, self._told = self._clock + now - self._told, now
            self.due = now + min(max(_SHORTEST_FRAME, 3 * (now - self.due)), _LONGEST_FRAME)
            self.keep(lambda running: self._clock - running.began < running.effect.seconds)

    def keep(self, wanted: Callable[[_Running], object]) -> None:
        self.running = [*filter(wanted, self.running)]
        self.due = self.due if self.running else None

    def frame(self, timeline: Timeline, viewer: int | None) -> Frame:
        """There is a `viewer` only in a game with secrets."""
        if not self.running:
            self.shown[viewer] = frame = timeline.frame(viewer)
            return frame
        for running in self.running:
            running.before[viewer] = running.before.get(viewer) or timeline.frame(viewer)
        simulation = timeline.take_turn().simulation
        own = [running for running in self.running if running.to in (None, viewer) or not simulation.has_secrets]
        simulation.display.effects = partial(self._draw, own, viewer)
        try:
            self.shown[viewer] = frame = timeline.frame(viewer)
        finally:
            simulation.display.effects = None
        return frame

    def _draw(self, own: list[_Running], viewer: int | None, screen: Screen) -> None:
        for method, running in product(("draw_under", "draw"), own):
            if hasattr(running.effect, method):
                self._call(running, method, screen, running.before[viewer])

    def _call(self, running: _Running, method: str, screen: Screen, before: Frame) -> None:
        try:
            getattr(running.effect, method)(screen, max(0, self._clock - running.began), before)
        except Exception as error:
            fault = f"the effect {type(running.effect).__name__} has failed, and was left out: {brief(error)}"
            if fault not in self.faults and len(self.faults) < _MOST_EFFECTS:
                self.faults.append(fault)
            self.keep(lambda other: other is not running)
