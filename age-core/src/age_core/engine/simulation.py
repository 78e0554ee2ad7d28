"""All that a board is, behind the `Board` that a game writes on: its clock, its inputs, its dialogs and its outcome.

A game may keep things of its own on its board, under any name. So the core keeps nothing there, and reads this instead.

A step is of one of three kinds. Under a dialog, only the dialog hears the input. On a plain board, everything moves at
once. On a board that takes turns, what the players control moves first, and the rest afterwards. There are two clocks:
`ticks` counts every step, and `tick.number`, by which timers run, counts only the steps in which time has passed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Literal, cast

from age_core.drawing.frame import Frame, harmless
from age_core.engine.chance import Random
from age_core.engine.cues import Effect, Sound
from age_core.engine.input.dialogs import Dialog, Dialogs
from age_core.engine.input.players import Input, Inputs
from age_core.engine.memory import NAME, Memory
from age_core.engine.rendering.display import Display, Status
from age_core.engine.step import run_others_phase, run_players_phase, run_tick
from age_core.engine.tick import Tick
from age_core.engine.world.events import Event, Handle, Handler
from age_core.engine.world.state import BoardState
from age_core.errors import AgeError
from age_core.limits import MAX_TICKS, Point

Outcome = Literal["win", "loss", "tie"]
Phase = Literal["players", "others"]

_NOTHING_HELD: frozenset[str] = frozenset()


class Simulation:
    def __init__(self, state: BoardState, seed: int, status: Status, memory: Memory) -> None:
        self.state, self.players, self.seed, self.memory = state, state.players, seed, memory
        self.tick = state.tick = Tick(state, Random(seed))
        self.display = Display(state, status)
        self.dialogs = Dialogs()
        self.ticks = 0
        self.outcome: Outcome | None = None
        self.named_winner: int | None = None
        self.action_handlers: dict[str, dict[Handle, Handler]] = {}
        self.before_tick: dict[Handle, Callable[[], object]] = {}

        self.takes_turns = False
        self.phase: Phase | None = None
        self.action_is_free = False
        self.turn_is_owed = False  # A choice in a dialog has cost a turn, which is taken when the last dialog closes.

        # A game says these in a tick, for whoever is running it to take up afterwards.
        self.asked_to_quit = False
        self.undo_note: Literal["", "skip", "clear"] = ""
        self.cues: list[tuple[Sound | Effect, int | None]] = []  # Each comes with the player whom it is for.

        self.music: dict[int | None, Sound] = {}  # It is state, so that it is right after an undo or a resume.
        self._stepping = False

    def clear(self, size: Point, solid: bool, keep_rules: bool) -> None:
        if self.state.freeze.active:
            raise AgeError("a response cannot clear the board: put it off with board.after(0, ...)")
        self.state.clear(size, solid, keep_rules)
        self.tick.shared.clear()
        self.display.clear()
        self.action_handlers = dict(self.action_handlers) if keep_rules else {}
        if not keep_rules:
            self.before_tick, self.display.drawers = {}, {}

    def end(self, outcome: Outcome, winner: int | None) -> None:
        if self.outcome is None:
            self.outcome, self.named_winner = outcome, winner
            if winner is not None:
                self.state.board.winner = winner

    @property
    def winner(self) -> int | None:
        """A game with players may set `board.winner` itself. In one without, that name may be something else."""
        winner = self.state.board.winner
        is_a_player = self.players.added and type(winner) is int and 1 <= winner <= len(self.players.all)
        return winner if is_a_player else self.named_winner

    @property
    def dialog(self) -> Dialog | None:
        """The dialog that has the keys."""
        return self.dialogs.open[0] if self.dialogs.open and self.outcome is None else None

    @property
    def dialog_player(self) -> int | None:
        return None if self.dialog is None else self.dialogs.owners[0]

    @property
    def has_secrets(self) -> bool:
        return self.state.has_secrets

    def name_of(self, player: int) -> str:
        """A name comes from outside, so it is noted as what is recalled is. Player 0 stands for the first person."""
        people = [seat.number for seat in self.players.all if not seat.is_computer]
        name = self.memory.recall(f"{NAME}{player}", None)
        name = self.memory.recall(f"{NAME}0", None) if name is None and [player] == people[:1] else name
        return harmless(name) if name else self.players.all[player - 1].name

    @contextmanager
    def seen_by(self, viewer: int | None) -> Iterator[None]:
        self.display.viewer = viewer if self.state.has_secrets else None
        try:
            yield
        finally:
            self.display.viewer = None

    def open_dialog(self, dialog: Dialog, player: int | None) -> None:
        self.dialogs.add(dialog, player)
        if len(self.dialogs.open) == 1 and not self.dialogs.is_stepping:
            self._announce(dialog)

    def frame(self) -> Frame:
        dialog = self.dialog if self.dialogs.open else None
        if dialog is not None and self.state.has_secrets and self.dialog_player not in (None, self.display.viewer):
            dialog = None
        self.memory.is_read_only = True
        try:
            return self.display.frame(None if dialog is None else dialog.draw, self.state.board.inherits_paper)
        finally:
            self.memory.is_read_only = False

    def quick_codes(self) -> bytearray | None:
        """The play area's characters, if they can be had without making a frame."""
        display = self.display
        return (
            None
            if display.drawers or self.dialogs.open or self.state.has_secrets
            else display.canvas.codes(display.camera)
        )

    def skip_to(self, ticks: int) -> None:
        """Count ticks in which nothing happens. After an undo the count goes on, though the board has gone back."""
        self.ticks, self.display.said, self.asked_to_quit, self.undo_note = ticks, (), False, ""
        self.cues = []

    def step(self, given: Inputs) -> None:
        if self.outcome is not None:
            return
        if self._stepping:
            raise AgeError("step() cannot be called from inside a tick")
        if self.ticks >= MAX_TICKS:
            raise AgeError(f"a run lasts {MAX_TICKS:,} ticks at most")
        state, tick, players = self.state, self.tick, self.players
        if not self.ticks:
            state.names.begin_play()
        if state.names.unchecked:
            state.names.check()
        self.display.said = ()
        if self.cues:
            self.cues = []
        if self.memory.is_expecting:
            self.memory.begin_tick(self.ticks + 1)
        self._stepping = True
        try:
            if callbacks := self.before_tick:
                for handle, callback in tuple(callbacks.items()):
                    if handle in callbacks:
                        callback()
            if self.dialogs.open:
                self._step_dialog(given)
                return
            # Most games have one player, who gives an action by its name. To know that saves 40% of an idle tick.
            is_plain = not players.added and (
                given is None or type(given) is str or not isinstance(given, Input | Mapping)
            )
            people = {} if is_plain else players.sort_out(given, state.board)
            self.ticks += 1
            tick.number += 1
            timers_mark = self._begin_turn() if self.takes_turns else None
            if is_plain:
                state.inputs, tick.action, tick.held = {1: given}, given, _NOTHING_HELD  # type: ignore[dict-item, assignment]
            else:
                state.speaker = players.speaker(state.board)
                state.inputs = players.with_computers(people, state.board)
                tick._show(state.inputs.get(state.speaker))
            if self.action_handlers and (not is_plain or (given is not None and given in self.action_handlers)):
                self._call_action_handlers()
            if self.dialogs.open:
                tick.number -= 1  # An action that opens a dialog costs no time.
            elif timers_mark is None:
                run_tick(state, tick)
            else:
                self._take_turn(timers_mark)
        finally:
            self._stepping, self.phase = False, None
        self.display.canvas.painter.count_tick()

    def _call_action_handlers(self) -> None:
        handlers, state = self.action_handlers, self.state
        for player, given in state.inputs.items():
            action, at, text = (given.action, given.at, given.text) if isinstance(given, Input) else (given, None, None)
            for handle, handler in tuple(handlers[action].items()) if action in handlers else ():
                if self.action_handlers is not handlers:  # An earlier handler has cleared the board.
                    return
                if handle in handle._table:
                    handler(Event(cast("str", action), state.board, None, None, (0, 0), None, at, text, player))

    def _begin_turn(self) -> int:
        """Return a mark among the timers. Those from before it wait for the others' phase."""
        self.phase, self.action_is_free = "players", False
        return self.state.timers.mark()

    def _take_turn(self, timers_mark: int) -> None:
        moved = run_players_phase(self.state, self.tick, timers_mark)
        is_owed, self.turn_is_owed = self.turn_is_owed, False
        if self.action_is_free and not is_owed:
            self.tick.number -= 1
        elif self.outcome is None:  # A player who has reached the goal is not struck there.
            self.phase = "others"
            run_others_phase(self.state, self.tick, moved)

    def _step_dialog(self, given: Inputs) -> None:
        self.ticks += 1
        self.state.inputs, dialogs = {}, self.dialogs
        front = dialogs.open[0]
        dialogs.step(given)
        goes_on = getattr(front, "lets_time_pass", False) is True and (not dialogs.open or dialogs.open[0] is front)
        if (goes_on or (self.turn_is_owed and not dialogs.open)) and self.outcome is None:
            self.tick._show(None)
            self.tick.number += 1
            if self.takes_turns:
                self._take_turn(self._begin_turn())
            else:
                run_tick(self.state, self.tick)
        if dialogs.open and dialogs.open[0] is not front:
            self._announce(dialogs.open[0])

    def _announce(self, dialog: Dialog) -> None:
        """A view with no screen asks a dialog's question. A dialog that asks none is said instead."""
        if not dialog.waiting:
            for line in dialog.prompt().splitlines():
                self.display.say(line, shown=False, to=self.dialogs.owners[0] if self.state.has_secrets else None)
