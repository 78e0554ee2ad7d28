"""The player steps back and forth through the last half minute. Only going on from there replaces the live game."""

from __future__ import annotations

from age_core.drawing.frame import Frame
from age_core.errors import CannotGoBack
from age_core.games.game import seconds_a_step
from age_core.plugins.protocols import KeyEvent
from age_core.session.base import AT_ONCE
from age_core.session.batches import Batches
from age_core.session.live_game import LiveGame
from age_core.session.modes.mode import Mode, Wish
from age_core.session.overlays import with_top_edge
from age_core.session.strokes import Stroke, understand
from age_core.timeline.cursor import Cursor


class Rewinding(Mode):
    def __init__(self, live: LiveGame) -> None:
        super().__init__(live)
        self._cursor, self._batches = Cursor(live.timeline), Batches()
        self._present = live.timeline.history.ticks
        self._tick = None if live.playthrough.game.tick is None else seconds_a_step(live.playthrough.game)
        self._frame = live.timeline.frame(live.curtain.viewer)
        self._move(0)

    def leave(self, *, to_play: bool) -> None:
        super().leave(to_play=to_play)
        while to_play and self._cursor.is_moving:
            self._move(self._present)
        if to_play and self._cursor.timeline is not self.live.timeline:
            self.live.recorder.practice = True
            self.live.go_on_from(self._cursor.timeline)

    def understand(self, event: KeyEvent, now: float, player: int | None) -> Stroke:
        stroke = understand(event, ("escape", ",", "."), self.live.router.keymap.commands)
        goes_on = stroke.key == "enter" or stroke.command == "pause"
        return Stroke(stroke.kind, "") if goes_on and self._cursor.is_moving else stroke

    def hear(self, stroke: Stroke, now: float, player: int | None) -> Wish:
        live, key, here, present = self.live, stroke.pressed, self._cursor.target, self._present
        leap = max(1, round(0.5 / self._tick)) if self._tick else 1
        places = {"left": here - leap, "right": here + leap, ",": here - 1, ".": here + 1, "home": 0, "end": present}
        places.update(down=here - 10 * leap, up=here + 10 * leap)
        if key in places:
            self._cursor.aim(max(0, present - live.rewind_span, min(places[key], present)))
            self._move(live.rewind_span)
            if self._cursor.target < present and live.playthrough.board.hides_when_paused:
                live.recorder.practice = True  # The board has been studied with the clock stopped.
                live.save()
        return "go on" if key == "enter" else "back" if key == "escape" else None

    def wake(self, now: float) -> Wish:
        self._move(self._batches.begin(now))
        return None

    def _move(self, most: int) -> None:
        """A game that cannot be copied is played again from its start, which may take many wakings."""
        cursor, back = self._cursor, self._present - self._cursor.target
        distance = f"-{back}" if self._tick is None else f"-{back * self._tick:.2f} s"
        self.detail = f"REWIND {distance}   arrows , . move   enter go on, unranked   esc back"
        with self.live.recorder:
            try:
                cursor.move(most)
            except CannotGoBack:
                cursor.aim(self._present)
                self.detail = "NO REWIND: this game does not play the same way twice   esc back"
            self.due = AT_ONCE if cursor.is_moving else None
            if cursor.is_moving:
                done = cursor.timeline.history.ticks / max(1, cursor.target)
                self.detail = f"REWIND {distance}   playing it again: {done:.0%}   esc stop"
            else:
                self._batches.finish()
                self._frame = cursor.timeline.frame(self.live.curtain.viewer)

    def frame(self, viewer: int | None) -> Frame:
        return self._frame if viewer == self.live.curtain.viewer else super().frame(viewer)

    def hidden(self, frame: Frame) -> Frame:
        return super().hidden(frame) if self._cursor.target == self._present else frame

    def screen(self, frame: Frame) -> Frame:
        return with_top_edge(self.hidden(frame), str(self.detail))
