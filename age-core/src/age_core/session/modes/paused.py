"""The game is stopped."""

from __future__ import annotations

from age_core.drawing.frame import Frame
from age_core.session import screens
from age_core.session.modes.mode import Mode, Wish
from age_core.session.strokes import Stroke


class Paused(Mode):
    def hear(self, stroke: Stroke, now: float, player: int | None) -> Wish:
        if stroke.pressed == "r" and self.live.offers_rewind:
            return "rewind"
        return "go on" if stroke.pressed == "enter" else None

    def screen(self, frame: Frame) -> Frame:
        live = self.live
        return screens.pause_screen(
            self.hidden(frame), live.router.keymap, rewinds=live.offers_rewind, muted=live.cues.is_muted
        )
