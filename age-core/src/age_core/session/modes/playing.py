"""The game runs: by the clock, or turn by turn."""

from __future__ import annotations

import contextlib

from age_core.engine.input.players import Inputs
from age_core.errors import CannotGoBack
from age_core.games.game import seconds_a_step
from age_core.plugins.protocols import KeyEvent
from age_core.session.modes.mode import Mode, Wish
from age_core.session.strokes import Stroke


class Playing(Mode):
    waiting = False
    """Whether the game cannot go on until a person acts."""

    def enter(self, now: float) -> None:
        self.live.save()
        self.live.cues.go(now)
        self._schedule(now)

    def understand(self, event: KeyEvent, now: float, player: int | None) -> Stroke:
        return self.live.router.understand(event, player)

    def hear(self, stroke: Stroke, now: float, player: int | None) -> Wish:
        if not stroke.is_bound:
            return None
        live = self.live
        if stroke.pressed:
            live.cues.keep(lambda running: not getattr(running.effect, "ends_at_a_key", False))
        with live.recorder:
            advice = live.router.hear(stroke, player, now, waiting=self.waiting)
            if self.waiting:
                self.due = live.router.next_due(now)
        if advice:
            live.notify(advice)
        return self.wake(now) if self.waiting and self.due is not None and self.due <= now else None

    def wake(self, now: float) -> Wish:
        with self.live.recorder:
            inputs = self.live.router.next_inputs(now, waiting=self.waiting)
        return self.step(inputs, now)

    def step(self, inputs: Inputs, now: float) -> Wish:
        live = self.live
        live.renew_memory()
        was_in_a_dialog = live.router.dialog is not None
        with live.recorder:
            try:
                live.playthrough.step(inputs)
            except CannotGoBack as error:
                if not live.timeline.is_settled:  # The game's own code has failed to fork something.
                    raise
                live.notify("This game cannot take that back")
                live.warnings[:] = dict.fromkeys([*live.warnings, str(error)])
            else:
                live.cues.play(live.timeline, now)
            live.router.follow_dialog(now)
            live.curtain.follow(live.timeline.simulation, now)
        live.keep_memory()
        simulation = live.timeline.simulation
        wants_to_quit, simulation.asked_to_quit = simulation.asked_to_quit, False
        if wants_to_quit and not live.guests.may_have_caused(inputs):
            # The save from just before, with the menu still open, is the one to come back to.
            return "quit unsaved" if was_in_a_dialog and simulation.outcome is None else "quit"
        if simulation.outcome is not None:
            return "end"
        if wants_to_quit:
            self._refuse_to_quit(takes_back=was_in_a_dialog)
        live.autosave.now_and_then(live.recorder, now)
        self._schedule(now)
        return None

    def _refuse_to_quit(self, *, takes_back: bool) -> None:
        """If the guest's tick is taken back, the menu from which they chose is still open."""
        live = self.live
        if takes_back and live.can_rewind:
            with live.recorder, contextlib.suppress(CannotGoBack):
                *_, before = live.timeline.seek(live.timeline.history.ticks - 1)
                live.go_on_from(before)
        live.notify("Only the host can close the game")

    def _schedule(self, now: float) -> None:
        """Set when the next step is due."""
        live, period = self.live, self.live.period
        was_waiting, self.waiting = self.waiting, False
        if period is None or live.router.dialog is not None:
            with live.recorder:
                self.waiting = live.playthrough.waiting
                if self.waiting:
                    self.due = live.router.next_due(now)
                elif period is None:
                    self.due = now + (live.tick or seconds_a_step(live.playthrough.game))
        if period is not None and not self.waiting:
            # Keep the beat through small delays. After a stall, start a new one, and do not race to catch up.
            beat = now if self.due is None or was_waiting else self.due + period
            self.due = beat if beat > now else now + period
        if self.due is None:
            live.save()
