"""Games played one after another, until the player leaves."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from age_core.drawing.frame import Frame, harmless, printable
from age_core.engine.input.controls import Control
from age_core.engine.input.dialogs import DIALOG_CONTROLS
from age_core.engine.input.players import Input, Inputs, Players, as_input, check_input
from age_core.games.finding import GameLike
from age_core.games.game import seconds_a_step
from age_core.limits import check_seconds
from age_core.plugins.protocols import KeyEvent
from age_core.plugins.registry import Registry, installed, summary_of
from age_core.session import overlays, screens
from age_core.session.base import AT_ONCE, BaseSession, Mode
from age_core.session.game_over import GameOver
from age_core.session.guests import Guests
from age_core.session.rewind import Rewind
from age_core.session.router import Router
from age_core.session.settings import Settings
from age_core.session.starter import GameStarter
from age_core.session.store import Autosave, Store
from age_core.session.strokes import Stroke, understand
from age_core.timeline.playthrough import Playthrough
from age_core.timeline.recording import Recording

_REWIND_KEYS = ("escape", ",", ".")
_SECONDS_OF_NOTICE = 5
_SECONDS_OF_QUIET = 1
_SECONDS_OF_LAST_LOOK = 1.5


class Session(BaseSession):
    """Play, with its pause, help and end screens, as a state machine that reads no clock and touches no terminal.

    A driver calls `advance` with the time, shows `frame()`, waits until `wake_at` or a key, gives any key to `feed`,
    and goes round until `closed`. Times are in seconds, on any clock that never goes back.

    `game`, `options` and `mods` are as for `Playthrough`. With no `seed` each game has its own, or a new one.
    Saves and scores go to `store`. To `resume` a recording is to run it, telling `progress` the share done, and go on
    from its end, paused, with its options and mods.
    """

    notice: str
    """A line to show for the first few seconds of this game. A driver may set it."""
    warnings: list[str]
    """What the player should be told afterwards, such as why a result was not ranked."""

    def __init__(
        self,
        game: GameLike,
        *,
        seed: int | Literal["random"] | None = None,
        options: Mapping[str, object] | None = None,
        mods: Sequence[str] = (),
        store: Store | None = None,
        resume: Recording | None = None,
        progress: Callable[[float], object] | None = None,
        registry: Registry | None = None,
        _settings: Settings | None = None,
        _tick: float | None = None,
    ) -> None:
        super().__init__("playing" if resume is None else "paused")
        self.warnings = []
        self._tick = None if _tick is None else check_seconds("tick", _tick)  # `--tick`, in place of the game's
        self._settings = _settings or Settings()
        self._store = store
        self._guests = Guests()
        self._starter = GameStarter(game, seed, options, mods, registry or installed(), store)
        self._take_up(self._starter.new() if resume is None else self._starter.resumed(resume, progress))
        if resume is None:
            self.notice = screens.advice_on_keys(
                self._keymap, takes_turns=self._players.in_turn(self._playthrough.board) is not None
            )
        self._autosave = Autosave(store, resumed=resume)

    @property
    def _players(self) -> Players:
        return self._playthrough.board._simulation.players  # an undo makes a new board

    def _take_up(self, playthrough: Playthrough) -> None:
        self._playthrough, self._recorder = playthrough, self._starter.recorder
        self._router = Router(playthrough, self._settings)
        self._keymap = self._router.keymap
        own_tick = playthrough.game.tick
        self._period: float | None = None if own_tick is None else self._tick or own_tick
        if self._period is not None and not math.isclose(self._period, own_tick, rel_tol=0.005):
            self._recorder.practice = True
        self._due: float | None = AT_ONCE  # the clock starts when the driver first tells the time
        self._game_over = GameOver(playthrough, self._recorder)
        self._started = self._waiting = self._guests.spoke_last = False
        playthrough.board._simulation.asked_to_quit = False  # a saved game may have ended on one
        self._starter.keep_memory()
        self._rewind: Rewind | None = None
        self._hammered_at = -math.inf
        self._shown: tuple[Frame, Mode, str, Frame] | None = None
        self._notify("")

    def _notify(self, notice: str) -> None:
        self.notice = notice
        self._notice_ends = self._playthrough.board.ticks + (_SECONDS_OF_NOTICE / self._period if self._period else 1)

    # What a driver can ask

    @property
    def playthrough(self) -> Playthrough:
        """The game in play. Each new game is a new object."""
        return self._playthrough

    @property
    def controls(self) -> Mapping[str, Control]:
        """The game's controls, with the keys that are in force; or those of a dialog, while one is open."""
        return self._router.controls

    def features(self) -> dict[str, list[str]]:
        """What to ask a `View` to provide now, each with the actions that depend on it."""
        return self._router.features

    @property
    def failed(self) -> bool:
        """Whether the game has raised an error."""
        return self._starter.recorder.failed  # which may be that of a game that failed to start

    def question(self) -> str | None:
        """The prompt of a dialog or a turn-based game that is waiting for a person to `act`, or None if it is not."""
        with self._recorder:
            asks = self._mode == "playing" and not self.closed and self._playthrough.waiting
            if asks and (dialog := self._playthrough.board._simulation.dialog) is not None:
                return "\n".join(map(harmless, dialog.prompt().split("\n")))
            return "\n".join(map(printable, str(self._playthrough.game.prompt()).split("\n"))) if asks else None

    def result(self) -> list[str]:
        """The game's own lines on how it stands. If it has none, and has ended between players, who won."""
        return self._game_over.result()

    def recording(self) -> Recording:
        """The game in play, so far."""
        return self._starter.recorder.recording()

    def frame(self) -> Frame:
        """What to show now. While nothing changes, it is the same object."""
        with self._recorder:
            board = self._playthrough.frame() if self._rewind is None else self._rewind.frame
        notice = self.notice if self._rewind is None and self._playthrough.board.ticks < self._notice_ends else ""
        if self._mode == "playing" and not notice:
            return board
        if self._shown is None or self._shown[0] is not board or self._shown[1:3] != (self._mode, notice):
            self._shown = board, self._mode, notice, self._screen_over(overlays.with_notice(board, notice))
        return self._shown[3]

    def _screen_over(self, frame: Frame) -> Frame:
        game = self._playthrough.game
        is_wound_back = self._rewind is not None and self._rewind.playthrough is not self._playthrough
        if self._mode in ("paused", "help") and self._playthrough.board.hides_when_paused and not is_wound_back:
            frame = overlays.blanked(frame)
        if self._mode == "paused" and self._rewind is not None:
            return screens.rewind_screen(frame, self._rewind)
        if self._mode == "paused":
            return screens.pause_screen(frame, self._keymap, rewinds=self._can_rewind())
        if self._mode == "help":
            return screens.help_screen(frame, self._playthrough.name, summary_of(type(game)), self._keymap)
        return self._game_over.screen(frame, self._keymap) if self._mode == "ended" else frame

    # What a driver can do

    def act(self, action: str | Input | None, now: float) -> None:
        """Take a turn with no keys: an action answers the `question`, and None hurries a computer's turn."""
        check_input(as_input(action), {**self._playthrough.controls, **DIALOG_CONTROLS})
        self._start(now)
        is_ready = self._mode == "playing" and (self._period is None or self._waiting) and not self.closed
        if is_ready and self._waiting == (action is not None):
            self._step(action, now)

    def feed(self, event: str | KeyEvent, now: float, *, player: int | None = None) -> None:
        """Take a key, in either of the forms that `View.read_key` gives.

        It is from the shared keyboard; or from one that a `player` has to themselves, which has the game's `controls`.
        """
        self._start(now)
        self._guests.note_hosts_key(event)
        self._feed(event, now, None if player is None else self._players.check(player))

    def feed_guest(self, event: KeyEvent, now: float, player: int) -> bool:
        """Take a key from a player at another machine, and return whether the game, in play, has a use for it.

        A guest has the game's own keys, whatever the settings, and none of the engine's. Nor can one quit by a menu.
        """
        self._start(now)
        self._now, player = now, self._players.check(player)
        if self.closed or self._mode != "playing" or event.kind in ("away", "quit"):
            return False
        stroke = self._router.understand(event, player, is_guest=True)
        if stroke.is_bound:
            self._guests.note_key(stroke, player)
            self._hear(stroke, now, player)
        return stroke.is_bound

    def play_again(self, now: float) -> None:
        """Start another game, if this one has ended and offers that."""
        if self._mode == "ended" and self._playthrough.game.play_again and not self.closed:
            self._starter.keep_memory()
            self._take_up(self._starter.new())
            self._mode = "playing"
            self._start(now)

    def close(self) -> None:
        """Leave, as the quit key does, and save an unfinished game. After a crash the last sound save stays."""
        if not self.closed:
            self._leave_rewind(at_the_present=True)
            if self._playthrough.board.outcome is None:
                self._autosave.save(self._recorder, last=True)
            else:
                self._finish()
        if not self.failed:
            self._starter.keep_memory()
        self._starter.close()
        super().close()

    # Keys

    def _understand(self, event: KeyEvent, now: float, player: int | None) -> Stroke:
        """While the game is stopped its keys are the engine's again, so that help and quit can always be had."""
        if self._rewind is not None and self._mode == "paused":
            stroke = understand(event, _REWIND_KEYS, self._keymap.commands)
            goes_on = stroke.key == "enter" or stroke.command == "pause"
            return Stroke(stroke.kind, "") if goes_on and self._rewind.seeking else stroke
        stroke = self._router.understand(event, player)
        if self._mode == "playing" or not stroke.is_bound:
            return stroke
        if self._mode == "ended" and stroke.pressed:
            # A player may still be hammering the game's own keys, so one of those counts only after a quiet moment.
            last, self._hammered_at = self._hammered_at, now
            if now - last < _SECONDS_OF_QUIET or stroke.key == "r":
                return Stroke(stroke.kind, "")
        return understand(event, (), self._keymap.commands)

    def _hear(self, stroke: Stroke, now: float, player: int | None) -> None:
        if self._mode == "paused" and stroke.pressed == "enter":
            self.unpause(now)
        elif self._mode == "paused" and stroke.pressed:
            self._wind(stroke.pressed)
        elif self._mode == "ended" and stroke.pressed in ("enter", "r"):
            self.play_again(now)
        elif self._mode == "ended" and stroke.pressed in ("tab", "escape") and self._playthrough.game.play_again:
            self._game_over.box_is_away, self._shown = not self._game_over.box_is_away, None
        elif self._mode == "playing" and stroke.is_bound:
            with self._recorder:
                advice = self._router.hear(stroke, player, now, waiting=self._waiting)
                if self._waiting:
                    self._due = self._router.next_due(now)
            if advice:
                self._notify(advice)
            if self._waiting and self._due is not None and self._due <= now:
                self._wake(now)

    def _can_rewind(self) -> bool:
        history = self._recorder.history
        is_whole = history.ticks == self._playthrough.board.ticks > 0
        return is_whole and history.start is not None and history.start.can_be_made_again

    def _wind(self, key: str) -> None:
        if self._rewind is None:
            if key == "r" and self._can_rewind():
                with self._recorder:
                    self._rewind = Rewind(self._playthrough, self._recorder.history, self._starter.checkpoints)
                self._shown = None
        elif key == "escape":
            self._leave_rewind(at_the_present=True)
        else:
            with self._recorder:
                self._rewind.hear(key)
            self._shown = None
            if self._rewind.ticks_back and self._playthrough.board.hides_when_paused:
                self._recorder.practice = True  # the board has been studied with the clock stopped
                self._autosave.save(self._recorder)

    def _leave_rewind(self, *, at_the_present: bool) -> None:
        rewind, self._rewind, self._shown = self._rewind, None, None
        if rewind is not None and rewind.playthrough is not self._playthrough:
            with self._recorder:
                if at_the_present:
                    rewind.return_to_the_present()
                rewind.arrive()
            self._take_up(self._starter.rewound(rewind))
            self._started, self._due = True, None

    def _go_away(self, now: float) -> None:
        if self._mode == "help" or not self._waiting:
            self.pause(now)
        else:  # a game that waits for a person has nothing to pause
            self._router.forget()
            self._due = None

    def _offers_help(self) -> bool:
        return self._mode != "ended"

    # Time

    def _next_wake(self) -> float | None:
        return AT_ONCE if self._rewind is not None and self._rewind.seeking else self._due

    def _start(self, now: float) -> None:
        if not self._started and not self.closed:
            self._started = True
            self._change_mode("ended" if self._playthrough.board.outcome else self._mode, now)

    def _change_mode(self, mode: Mode, now: float) -> None:
        if mode == "playing":
            self._leave_rewind(at_the_present=False)
            self._autosave.save(self._recorder)
        self._mode, self._due, self._waiting = mode, None, False
        self._router.forget()
        if mode == "playing":
            self._schedule(now)
        elif mode == "ended":
            self._hammered_at = now
            self._finish()
            if not self._playthrough.game.play_again:
                self._due = now + _SECONDS_OF_LAST_LOOK
        else:
            self._autosave.save(self._recorder)

    def _wake(self, now: float) -> None:
        if not self._started:
            self._start(now)
        elif self._rewind is not None:
            with self._recorder:
                self._rewind.work(now)
            self._shown = None
        elif self._mode == "ended":
            self.close()
        else:
            with self._recorder:
                inputs = self._router.next_inputs(now, waiting=self._waiting)
            self._step(inputs, now)

    def _step(self, action: Inputs, now: float) -> None:
        history, checkpoints = self._recorder.history, self._starter.checkpoints
        self._starter.renew_memory()
        was_in_a_dialog = self._router.dialog is not None
        with self._recorder:
            self._playthrough.step(action)
            self._router.follow_dialog(now)
            if history.ticks >= checkpoints.due and self._can_rewind():
                checkpoints.note(self._playthrough, history)
        if history.memory.unsaved:
            self._starter.keep_memory()
        simulation = self._playthrough.board._simulation
        wants_to_quit, simulation.asked_to_quit = simulation.asked_to_quit, False
        is_a_guests = wants_to_quit and self._guests.may_have_caused(action)
        if is_a_guests and self._playthrough.board.outcome is None:
            self._refuse_to_quit(now, takes_back=was_in_a_dialog)
        elif wants_to_quit and not is_a_guests:
            # The save from just before, with the menu still open, is the one to come back to.
            self._closed = was_in_a_dialog and self._playthrough.board.outcome is None
            self.close()
        elif self._playthrough.board.outcome is not None:
            self._change_mode("ended", now)
        else:
            self._autosave.now_and_then(self._recorder, now)
            self._schedule(now)

    def _refuse_to_quit(self, now: float, *, takes_back: bool) -> None:
        """If the tick is taken back, the menu from which it was chosen is still open."""
        if takes_back and self._can_rewind():
            was_practice = self._recorder.practice
            with self._recorder:
                self._rewind = Rewind(self._playthrough, self._recorder.history, self._starter.checkpoints)
                self._rewind.hear(",")
            self._leave_rewind(at_the_present=False)
            self._recorder.practice = was_practice
        self._notify("Only the host can close the game")
        self._schedule(now)

    def _schedule(self, now: float) -> None:
        """Set when the next step is due."""
        was_waiting = self._waiting
        self._waiting = False
        if self._period is None or self._router.dialog is not None:
            with self._recorder:
                self._waiting = self._playthrough.waiting
                if self._waiting:
                    self._due = self._router.next_due(now)
                elif self._period is None:
                    self._due = now + (self._tick or seconds_a_step(self._playthrough.game))
        if self._period is not None and not self._waiting:
            # Keep the beat through small delays. After a stall, start a new one, and do not race to catch up.
            beat = now if self._due is None or was_waiting else self._due + self._period
            self._due = beat if beat > now else now + self._period
        if self._due is None:
            self._autosave.save(self._recorder)

    def _finish(self) -> None:
        if not self._game_over.is_entered:
            self._game_over.is_entered = True
            self._autosave.forget()
            if self._store is not None:
                recording = self.recording()
                self._starter.earlier_bests()
                self._game_over.rank(recording, self._store, self.warnings.append)
