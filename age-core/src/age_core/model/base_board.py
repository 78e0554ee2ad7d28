"""The board as a game sees it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from age_core.model.behaviours import Tick
from age_core.model.chance import Random
from age_core.model.dialogs import Dialog, Dialogs
from age_core.model.display import Display, Status
from age_core.model.edits import Edits
from age_core.model.entity import Entity
from age_core.model.errors import AgeError, brief, unknown
from age_core.model.events import Event, Handler, Timer
from age_core.model.factory import BehaviourFactory
from age_core.model.frame import Frame
from age_core.model.limits import (
    MAX_SCREEN,
    MAX_SIDE,
    MAX_TICKS,
    Point,
    check_pair,
    check_point,
    check_seed,
    check_whole,
)
from age_core.model.memory import Memory
from age_core.model.overridable import overridable
from age_core.model.players import Input, InputLike, Inputs, Player
from age_core.model.screen import Screen
from age_core.model.state import BoardState
from age_core.model.step import run_tick
from age_core.model.turns import Phase, Turns

if TYPE_CHECKING:
    from age_core.games.board import Board

Outcome = Literal["win", "loss", "tie"]
_NOTHING_HELD: frozenset[str] = frozenset()
_Callback = TypeVar("_Callback", bound=Callable[..., object])


class BaseBoard(Edits):
    """All of `Board` but its ties to plugins and to playing."""

    # The defaults are the class's, so that they never overwrite what a subclass has under one of these names.
    turn: int | None
    """Once there are players, set it to say whose move it is. The keyboard and plain scripts speak for them."""
    winner: int | None = None
    """The player who has won, if one was named."""
    accepts_input: bool = True
    """While it is false, a player's key presses wait for their turn. Scripts and bots take no notice."""
    hides_when_paused: bool = False
    """Whether the pause and help screens blank the play area, so that it cannot be studied while the clock stands."""
    key_lines: tuple[int, ...] = ()
    """Which status lines, from 0, list a shared keyboard's keys. Over a network each player sees their own there."""
    inherits_paper: bool = False
    """Whether a cell that has no paper shows the paper of what is under it, as a figure on coloured ground should."""

    def __init__(
        self,
        border: str,
        size: Point,
        seed: int,
        factory: BehaviourFactory,
        status: Status,
        memory: Memory,
        edition: int,
    ) -> None:
        solid, size = _is_solid(border), _checked_size(size)
        seed = check_seed(seed)
        self.random = Random(seed)
        self._seed = seed
        self._state = BoardState(cast("Board", self), size, solid, factory, edition)
        self._tick = Tick(self._state, self.random)
        self._display = Display(self._state, status)
        self._dialogs = Dialogs()
        self._game_memory = memory
        self._ticks_stood = 0  # under dialogs, and in free actions
        self._asked_to_quit = False
        self._undo_note = ""
        self._turn_order: Turns | None = None
        self._outcome: Outcome | None = None
        self._named_winner: int | None = None
        self._stepping = False
        self._action_handlers: dict[str, list[Handler]] = {}
        self._before_tick: tuple[Callable[[], object], ...] = ()
        self._add_mod_rules()

    @property
    def seed(self) -> int:
        """What `random` was seeded with."""
        return self._seed

    @overridable
    def edition(self) -> int:
        """The number of the engine's rules: the newest, or that of the recording that is being played."""
        return self._state.edition

    @property
    def ticks(self) -> int:
        """How many ticks have begun: those under a dialog too, and those of free actions."""
        return self._tick.number + self._ticks_stood

    @property
    def action(self) -> str | None:
        """The action of this tick, or of the last one: player 1's, or that of the player whose turn it was."""
        given = self._state.inputs.get(self._state.speaker)
        return given.action if isinstance(given, Input) else given

    @overridable
    def players(self) -> Sequence[Player]:
        """All who play, in order. A game that adds none has one."""
        return tuple(self._state.players.all)

    @property
    def outcome(self) -> Outcome | None:
        """`None` while the game goes on, then `"win"`, `"loss"` or `"tie"`."""
        return self._outcome

    def clear(self, *, border: str | None = None, size: Point | None = None) -> None:
        """Start afresh, as for a new level, with another `border` or `size` if given.

        Entities go quietly, and with them all rules, handlers, `on_draw` callbacks, timers, waiting events, shared
        behaviour data, the last line said and the camera's setting. The tick count, the random generator, the players,
        the dialogs and the known names stay.
        """
        state = self._state
        if state.freeze.active:
            raise AgeError("a response cannot clear the board: put it off with board.after(0, ...)")
        solid = state.solid if border is None else _is_solid(border)
        state.clear(state.size if size is None else _checked_size(size), solid)
        self._tick.shared.clear()
        self._tick._forms = {}
        self._display.clear()
        self._action_handlers, self._before_tick = {}, ()
        self._add_mod_rules()

    def _add_mod_rules(self) -> None:
        state = self._state
        for _, (first, second), behaviour, _ in state.factory.mods.rules:
            state.rules.add(first, second, [state.factory.make(behaviour)], None)

    def add_player(
        self,
        name: str,
        *,
        keys: Mapping[str, str | Sequence[str]] | None = None,
        computer: bool | Callable[[], InputLike] = False,
    ) -> int:
        """In `setup`, add a player and return their number, from 1.

        `keys` are theirs for each action, on a shared keyboard. A `computer` takes none: give a function, and it is
        asked for that player's action or `Input` at the start of each tick; or give True, and move it yourself.
        """
        if self.ticks:
            raise AgeError(f"it is too late to add {brief(name)}: players are added before the first tick")
        vars(self).setdefault("turn", None)  # only now, since a game with no players may have its own
        return self._state.players.add(name, keys, computer)

    # Events and timers

    def on(self, event: str, handler: Handler, *, tag: str | None = None) -> None:
        """Call `handler` for each such event, or only for those whose first entity has `tag`."""
        self._state.names.mention("event", event)
        if tag is not None:
            self._state.names.mention("tag", tag)
        if self._state.events.unheard.get(event) == self._state.ticks_counted:
            self._state.names.doubt(f"the event {event!r} was emitted before it had a handler, and so was lost.")
        self._state.events.handlers.setdefault(event, []).append((_callable(handler), tag))

    def on_action(self, action: str, handler: Handler) -> None:
        """Call `handler` at the very start of each tick, once for each player who takes this action, in order."""
        self._state.names.mention("action", action)
        self._action_handlers.setdefault(action, []).append(_callable(handler))

    def before_tick(self, callback: Callable[[], object]) -> None:
        """Call `callback()` just before each tick, even one under a dialog, with the board as a frame would show it.

        It is for keeping a history, which an `on_draw` callback must not do. It lasts until `clear`.
        """
        self._before_tick += (_callable(callback),)

    def after(self, ticks: int, callback: Callable[[], object]) -> Timer:
        """Call `callback()` once, `ticks` from now. With 0 it is called later in this tick."""
        return self._state.timers.add(self._tick.number + check_whole("ticks", ticks, 0), _callable(callback))

    def every(self, ticks: int, callback: Callable[[], object]) -> Timer:
        """Call `callback()` each time that `ticks` have passed."""
        period = check_whole("ticks", ticks, 1)
        return self._state.timers.add(self._tick.number + period, _callable(callback), period)

    def win(self, *, player: int | None = None) -> None:
        """End the game as won, by a `player` if given, once this tick is over. The first outcome stands."""
        self._set_outcome("win", None if player is None else self._state.players.check(player))

    def lose(self, *, winner: int | None = None) -> None:
        """End the game as lost, once this tick is over; `winner` is a computer that has beaten every person."""
        players = self._state.players
        is_lone_players_rival = winner == 2 and len(players.all) == 1  # who needs no adding
        self._set_outcome("loss", winner if winner is None or is_lone_players_rival else players.check(winner))

    def tie(self) -> None:
        """End the game with no winner, once this tick is over."""
        self._set_outcome("tie", None)

    def _set_outcome(self, outcome: Outcome, winner: int | None) -> None:
        if self._outcome is None:
            self._outcome, self._named_winner = outcome, winner
            if winner is not None:
                self.winner = winner

    # Time

    def step(self, action: Inputs = None) -> None:
        """Run one tick, with an action's name, an `Input`, or `{player: Input}`. After the end, it does nothing."""
        state, tick = self._state, self._tick
        if self._outcome is not None:
            return
        if self._stepping:
            raise AgeError("step() cannot be called from inside a tick")
        begun = tick.number + self._ticks_stood
        if begun >= MAX_TICKS:
            raise AgeError(f"a run lasts {MAX_TICKS:,} ticks at most")
        if not begun:
            state.names.begin_play()
        if state.names.unchecked:
            state.names.check()
        self._display.said = ()
        if self._game_memory.is_expecting:
            self._game_memory.begin_tick(begun + 1)
        if self._before_tick:
            self._call_before_tick()
        if self._dialogs.open:
            self._step_dialog(action)
            return
        players = state.players
        is_plain = not players.added and (
            action is None or type(action) is str or not isinstance(action, Input | Mapping)
        )
        people = {} if is_plain else players.sort_out(action, self)
        tick.number += 1
        self._stepping, turns = True, self._turn_order
        if turns is not None:
            turns.begin(state)
        try:
            if is_plain:  # as most games have it, and quickly
                state.inputs, tick.action, tick.held = {1: action}, action, _NOTHING_HELD  # type: ignore[dict-item, assignment]
            else:
                state.speaker = players.speaker(self)
                state.inputs = players.with_computers(people, self)
                tick._show(state.inputs.get(state.speaker))
            if self._action_handlers and (not is_plain or (action is not None and action in self._action_handlers)):
                self._call_action_handlers()
            if turns is None and not self._dialogs.open:
                run_tick(state, tick)
            # An action that opens a dialog costs no time: the board stands still from this tick on.
            elif turns is None or self._dialogs.open or not turns.run(state, tick):
                tick.number -= 1
                self._ticks_stood += 1
        finally:
            self._stepping = False
            if turns is not None:
                turns.phase = None
        self._display.canvas.painter.count_tick()

    def _call_before_tick(self) -> None:
        self._stepping = True
        try:
            for callback in self._before_tick:
                callback()
        finally:
            self._stepping = False

    def _step_dialog(self, given: Inputs) -> None:
        self._ticks_stood += 1
        self._state.inputs = {}
        self._stepping, front = True, self._dialogs.open[0]
        try:
            self._dialogs.step(given)
            turns = self._turn_order
            if turns is not None and turns.is_owed and not self._dialogs.open and self._outcome is None:
                self._pay_turn(turns)
        finally:
            self._stepping = False
        if self._dialogs.open and self._dialogs.open[0] is not front:
            self._announce(self._dialogs.open[0])

    def _pay_turn(self, turns: Turns) -> None:
        """The tick that has closed the last dialog goes on, as one with no action."""
        state, tick = self._state, self._tick
        tick._show(None)
        tick.number, self._ticks_stood = tick.number + 1, self._ticks_stood - 1
        turns.begin(state)
        try:
            if not turns.run(state, tick):
                tick.number, self._ticks_stood = tick.number - 1, self._ticks_stood + 1
        finally:
            turns.phase = None

    def _announce(self, dialog: Dialog) -> None:
        """A view with no screen asks a dialog's question. One that asks none is told of in this way."""
        if not dialog.waiting:
            for line in dialog.prompt().splitlines():
                self._display.say(line, shown=False)

    def _call_action_handlers(self) -> None:
        handlers, state = self._action_handlers, self._state
        for player, given in state.inputs.items():
            action, at, text = (given.action, given.at, given.text) if isinstance(given, Input) else (given, None, None)
            for handler in tuple(handlers[action]) if action in handlers else ():
                if self._action_handlers is not handlers:  # an earlier one has cleared the board
                    return
                handler(Event(cast("str", action), state.board, None, None, (0, 0), None, at, text, player))

    def take_turns(self) -> None:
        """From the next tick on, what the players control moves first, and its events are handled; then the rest."""
        self._turn_order = self._turn_order or Turns()

    def free_action(self) -> None:
        """Say that this tick's action costs no turn: the others stay still, and so do timers and `tick.number`.

        Call it from an action's handler, or from that of an event in the players' phase. Later it is too late.
        """
        if self._turn_order is None:
            raise AgeError("an action can be free only if the others move after it: call board.take_turns() first")
        self._turn_order.is_free = True

    def spend_turn(self) -> None:
        """Say that what was chosen in a dialog costs a turn. The others move in the tick that closes the last one."""
        if self._turn_order is None:
            raise AgeError("a turn can be spent only if the board takes turns: call board.take_turns() first")
        self._turn_order.is_owed = True

    @overridable
    def phase(self) -> Phase | None:
        """In a tick that is taken in turns, `"players"` and then `"others"`; so a handler knows who bumped whom."""
        return None if self._turn_order is None else self._turn_order.phase

    def quit(self) -> None:
        """Leave, as the player's quit key does, once this tick is over. A run with no player takes no notice."""
        self._asked_to_quit = True

    def skip_undo(self) -> None:
        """Say that this tick's action is no move, as when it is refused. An undo then takes back the one before."""
        self._undo_note = self._undo_note or "skip"

    def clear_undo(self) -> None:
        """Say that nothing up to the end of this tick can be taken back, as when a level begins."""
        self._undo_note = "clear"

    # Memory

    def remember(self, key: str, value: Any) -> None:
        """Keep a JSON value for later plays of this game. Only live play writes it to disk."""
        if self._game_memory.is_stale(key):
            self._state.names.doubt(
                f"{key!r} had changed since it was recalled: recall it again just before remembering."
            )
        self._game_memory.remember(key, value)

    def recall(self, key: str, default: Any = None) -> Any:
        """A copy of what was remembered, in this play or an earlier one. A run with no player starts with nothing."""
        return self._game_memory.recall(key, default)

    # What is shown

    def set_screen(self, width: int, height: int) -> None:
        """In `setup`, set the size of the play area, up to 240 by 80. The board's own size stays as it is."""
        if self.ticks:
            raise AgeError("it is too late to set the screen's size: do it before the first tick")
        if self._dialogs.open:
            raise AgeError("set the screen's size before opening a dialog, which is laid out to fit it")
        columns, rows = MAX_SCREEN
        self._display.resize(
            (check_whole("a screen's width", width, 1, columns), check_whole("a screen's height", height, 1, rows))
        )

    @overridable
    def screen_size(self) -> Point:
        """The play area's width and height."""
        return self._display.size

    def on_draw(self, callback: Callable[[Screen], object]) -> None:
        """Call `callback(screen)` whenever a frame is wanted, to draw over the entities. It must change nothing."""
        self._display.drawers.append(_callable(callback))

    def open_dialog(self, dialog: Dialog) -> None:
        """Stop the board, and give the keys to a dialog until it is closed. If another is open, it waits its turn.

        If an action's handler opens it, the board does not move in that tick. Timers, and `tick.number`, stand still.
        """
        self._dialogs.add(dialog)
        if len(self._dialogs.open) == 1 and not self._dialogs.is_stepping:
            self._announce(dialog)

    def close_dialog(self, dialog: Dialog) -> None:
        """Put a dialog away. It is safe to close one twice."""
        self._dialogs.remove(dialog)

    @overridable
    def dialog(self) -> Dialog | None:
        """The dialog that has the keys, if any."""
        return self._front_dialog()

    def _front_dialog(self) -> Dialog | None:
        return self._dialogs.open[0] if self._dialogs.open and self._outcome is None else None

    def say(self, text: str, *, shown: bool = True) -> None:
        """Narrate one line. The text view prints it; on the screen, the latest `shown` takes a free status line."""
        self._display.say(text, shown=shown)

    @property
    def camera(self) -> Point:
        """The board cell at the top left of the play area. It never shows beyond the board."""
        return self._display.camera

    @camera.setter
    def camera(self, corner: Point) -> None:
        self._display.corner, self._display.followed = check_point("the camera", corner), None

    def follow(self, entity: Entity) -> None:
        """Keep the camera centred on an entity, until `camera` is set."""
        self._display.followed = self._own(entity)

    def frame(self) -> Frame:
        """The screen as it now stands."""
        dialog = self._front_dialog() if self._dialogs.open else None
        self._game_memory.is_read_only = True
        try:
            return self._display.frame(None if dialog is None else dialog.draw, self.inherits_paper)
        finally:
            self._game_memory.is_read_only = False


def _is_solid(border: str) -> bool:
    if border not in ("solid", "view"):
        raise AgeError(unknown("border", border, ("solid", "view")))
    return border == "solid"


def _checked_size(size: Point) -> Point:
    width, height = check_pair("a board's size", size)
    return check_whole("a board's width", width, 1, MAX_SIDE), check_whole("a board's height", height, 1, MAX_SIDE)


def _callable(callback: _Callback) -> _Callback:
    if not callable(callback):
        raise AgeError(f"{brief(callback)} cannot be called: pass the function itself, with no brackets after it")
    return callback
