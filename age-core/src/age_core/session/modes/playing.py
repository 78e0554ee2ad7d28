"""The game runs: by the clock, or turn by turn."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Generator, Mapping

from age_core.engine.input.players import Input, Inputs
from age_core.errors import CannotGoBack
from age_core.games.game import seconds_a_step
from age_core.plugins.protocols import KeyEvent
from age_core.session.modes.mode import Mode, Wish
from age_core.session.strokes import Stroke
from age_core.timeline.bots import Meddled, asked_now, thinking

_SECONDS_BETWEEN_RENEWALS = 0.25


class Playing(Mode):
    waiting = False
    """Whether the game cannot go on until a person acts."""
    _thought: Generator[None, None, dict[int, Input]] | None = None
    _bots_moves: dict[int, Input] = {}
    _bots_move_at = _renew_at = -math.inf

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
        if self._thought is not None and not self._think(now):
            return None
        moves, self._bots_moves = self._bots_moves, {}
        with self.live.recorder:
            inputs = self.live.router.next_inputs(now, waiting=self.waiting)
        if moves and self.live.router.dialog is None:
            inputs = {**(inputs if isinstance(inputs, Mapping) else {}), **moves}
        return self.step(moves if moves and self.live.router.dialog else inputs, now)

    def _think(self, now: float) -> bool:
        """Let the bots think a little. Return whether it is time for a tick."""
        assert self._thought is not None
        live = self.live
        try:
            while next(self._thought) is None and live.period is not None:  # A real-time game cannot go on without it.
                pass
        except StopIteration as stop:
            self._thought, self._bots_moves, self.detail = None, stop.value, None
        except Meddled:
            live.recorder.failed = True  # The last sound save stays.
            raise
        else:
            self.detail = f"{' and '.join(live.players[seat - 1].name for seat in self._asked)} is thinking..."
            return False
        if live.period is None and not self._bots_moves and self._is_open_to_people():
            self.waiting, self.due = True, live.router.next_due(now)
            return False
        self.due = max(now, self._bots_move_at) if live.period is None else self.due
        return live.period is not None or now >= self._bots_move_at

    def _is_open_to_people(self) -> bool:
        simulation = self.live.timeline.simulation
        has_a_mover = simulation.dialog_player or simulation.players.in_turn(simulation.state.board)
        return not has_a_mover and not all(player.is_computer for player in self.live.players)

    def step(self, inputs: Inputs, now: float) -> Wish:
        live = self.live
        timeline = live.timeline
        # To look at the store costs a quarter of an idle tick, so a game that has yet to recall looks less often.
        if timeline.history.memory.times_recalled or live.period is None or now >= self._renew_at:
            self._renew_at = now + _SECONDS_BETWEEN_RENEWALS
            live.renew_memory()
        was_in_a_dialog = live.router.dialog is not None
        with live.recorder:
            try:
                live.playthrough.step(inputs)
            except CannotGoBack as error:
                if not timeline.is_settled:  # The game's own code has failed to fork something.
                    raise
                live.notify("This game cannot take that back")
                live.warnings[:] = dict.fromkeys([*live.warnings, str(error)])
            else:
                if timeline.simulation.cues:
                    live.cues.play(timeline, now)
            simulation = timeline.simulation
            if was_in_a_dialog or simulation.dialogs.open:
                live.router.follow_dialog(now)
            if live.curtain.holder is not None:
                live.curtain.follow(simulation, now)
        if simulation.memory.unsaved:
            live.keep_memory()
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
        self._asked = asked_now(live.timeline, live.bots) if live.bots else []
        self._thought = thinking(live.timeline, live.bots, self._asked) if self._asked else None
        if (
            self._asked and self.waiting
        ):  # Its move comes no sooner than a computer's would, so that it can be followed.
            self.waiting, self.due = False, now
            self._bots_move_at = now + (live.tick or seconds_a_step(live.playthrough.game))
        if self.due is None or (self._asked and period is None):
            live.save()
