"""What every mode can be asked, with the answers of a game that is stopped."""

from __future__ import annotations

from typing import Literal

from age_core.drawing.frame import Frame
from age_core.plugins.protocols import KeyEvent
from age_core.session import overlays
from age_core.session.base import Event
from age_core.session.live_game import LiveGame
from age_core.session.strokes import Stroke, understand

Wish = Event | Literal["quit", "quit unsaved"] | None
"""What a mode asks of its session, once it has heard a key or been woken."""


class Mode:
    due: float | None = None
    """When it wants to be woken."""
    detail: object = None
    """All that its screen depends on, but for the game's frame."""

    def __init__(self, live: LiveGame) -> None:
        self.live = live

    def enter(self, now: float) -> None:
        self.live.cues.due = None
        self.live.save()

    def leave(self, *, to_play: bool) -> None:
        self.live.router.forget()

    def understand(self, event: KeyEvent, now: float, player: int | None) -> Stroke:
        """While the game is stopped its keys are the engine's again, so that help and quit can always be had."""
        stroke = self.live.router.understand(event, player)
        return understand(event, (), self.live.router.keymap.commands) if stroke.is_bound else stroke

    def hear(self, stroke: Stroke, now: float, player: int | None) -> Wish:
        return None

    def wake(self, now: float) -> Wish:
        return None

    def frame(self, viewer: int | None) -> Frame:
        with self.live.recorder:
            return self.live.cues.frame(self.live.timeline, viewer)

    def hidden(self, frame: Frame) -> Frame:
        """A game that is played against the clock may not be studied while that is stopped."""
        return overlays.blanked(frame) if self.live.playthrough.board.hides_when_paused else frame

    def screen(self, frame: Frame) -> Frame:
        """The game's frame, with the mode's own box or caption over it."""
        return frame
