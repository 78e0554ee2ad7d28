"""Play a game's cues: hand each sound to the listeners, and draw effects over the frames, by the clock."""

from __future__ import annotations

from collections.abc import Callable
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
    began: float
    before: Frame


class CuePlayer:
    def __init__(self) -> None:
        self.listeners: list[Listener] = []
        self.shows_effects, self.is_muted = True, False
        self.running: list[_Running] = []
        self.due: float | None = None
        """When the effects should next move on. It is None while there are none, or the game is stopped."""
        self.faults: list[str] = []
        self._clock = self._told = 0.0  # The clock runs only while effects do. `_told` is when it was last moved on.
        self._flashed = -_SECONDS_BETWEEN_FLASHES
        self._shown: Frame | None = None

    def play(self, timeline: Timeline, now: float) -> None:
        """Take up the cues of the last tick."""
        cue: Any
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
                self.running = [
                    *self.running[1 - _MOST_EFFECTS :],
                    _Running(cue, began, self._shown or timeline.frame()),
                ]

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

    def frame(self, timeline: Timeline) -> Frame:
        """The game's frame, with the effects. Such a frame is kept from the timeline, which compares those it sees."""
        if not self.running:
            self._shown = timeline.frame()
            return self._shown
        display = timeline.take_turn().simulation.display
        display.effects = self._draw
        try:
            self._shown = timeline.board.frame()
        finally:
            display.effects = None
        return self._shown

    def _draw(self, screen: Screen) -> None:
        self.keep(lambda running: self._draws(running, screen))

    def _draws(self, running: _Running, screen: Screen) -> bool:
        try:
            running.effect.draw(screen, max(0, self._clock - running.began), running.before)
        except Exception as error:
            fault = f"the effect {type(running.effect).__name__} has failed, and was left out: {brief(error)}"
            self.faults += [fault] * (fault not in self.faults and len(self.faults) < _MOST_EFFECTS)
            return False
        return True
