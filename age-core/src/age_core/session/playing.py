"""Games played one after another, until the player leaves."""

from __future__ import annotations

import math
from collections.abc import Callable, Container, Mapping, Sequence
from typing import Literal

from age_core.games.finding import GameLike, find_game
from age_core.games.game import Game, random_seed, seconds_a_step
from age_core.games.instances import GameInstance
from age_core.games.playthrough import Playthrough
from age_core.model.controls import Control
from age_core.model.errors import AgeError, UsageError, unknown
from age_core.model.frame import Frame, printable
from age_core.model.limits import check_seconds
from age_core.plugins.protocols import KeyEvent
from age_core.plugins.registry import Registry, installed, summary_of
from age_core.recording.format import Recording
from age_core.recording.recorder import Recorder
from age_core.recording.replay import Replay
from age_core.session import screens
from age_core.session.base import AT_ONCE, BaseSession, Mode, key_of
from age_core.session.keyboard import Keyboard
from age_core.session.settings import Settings
from age_core.session.store import Autosave, Score, Store, Unranked, score_of

_SECONDS_OF_NOTICE = 5
_SECONDS_OF_QUIET = 1
_SECONDS_OF_LAST_LOOK = 1.5


class Session(BaseSession):
    """Play, with its pause, help and end screens, as a state machine that reads no clock and touches no terminal.

    A driver calls `advance` with the time, shows `frame()`, waits until `wake_at` or a key, gives any key to `feed`,
    and goes round until `closed`. Times are in seconds, on any clock that never goes back.

    `game`, `options` and `mods` are as for `Playthrough`. With no `seed` each game has its own, or a new one. `tick`
    replaces the game's, or its pace. Saves and scores go to `store`. To `resume` a recording is to run it, telling
    `progress` the share done, and go on from its end, paused, with its options and mods.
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
        tick: float | None = None,
        store: Store | None = None,
        resume: Recording | None = None,
        progress: Callable[[float], object] | None = None,
        registry: Registry | None = None,
        _settings: Settings | None = None,
    ) -> None:
        super().__init__("playing" if resume is None else "paused")
        self._registry = registry or installed()
        self._source = find_game(game, self._registry)
        self._instance = GameInstance(game) if isinstance(game, Game) else None
        if self._instance is not None:
            self._source = self._source._replace(make=self._instance.fresh)
        self.warnings = []
        self._seed, self._options, self._mods = seed, options, mods
        self._tick = None if tick is None else check_seconds("tick", tick)
        self._settings = _settings or Settings()
        self._store = store
        if resume is None:
            self._new_game()
        elif options or mods:
            raise AgeError("a game that is resumed has the options and mods of its recording: leave them out")
        else:
            with self._new_recorder() as recorder:
                replay = Replay(resume, self._source, self._registry, recorder)
                replay.run(progress)
            recorder.practice = resume.practice
            recorder.history.script()  # now, so that the first save has little to write
            self._options, self._mods = replay.options, resume.mods  # another game is of the same kind
            self._take_up(replay.playthrough)
        if resume is None and self._controls != self._playthrough.controls:
            self.notice = "Your own keys are in force: ? shows them"
        self._autosave = Autosave(store, resumed_at=None if resume is None else resume.ticks)

    def _new_recorder(self) -> Recorder:
        self._recorder = Recorder(None if self._store is None else self._store.crash)
        return self._recorder

    def _new_game(self) -> None:
        game = self._source.make()
        seed = self._seed
        if seed is None:
            seed = game.seed if hasattr(getattr(game, "seed", None), "__index__") else "random"
        with self._new_recorder() as recorder:
            playthrough = Playthrough(
                self._source._replace(make=lambda: game),
                seed=random_seed() if seed is None or seed == "random" else seed,
                options=self._options,
                mods=self._mods,
                registry=self._registry,
                _history=recorder.history,
            )
        self._take_up(playthrough)

    def _take_up(self, playthrough: Playthrough) -> None:
        self._playthrough = playthrough
        self._controls = self._settings.rebind(playthrough.name, playthrough.controls)
        self._keyboard = Keyboard(self._controls, self._settings)
        own_tick = playthrough.game.tick
        self._period: float | None = None if own_tick is None else self._tick or own_tick
        if self._period is not None and not math.isclose(self._period, own_tick, rel_tol=0.005):
            self._recorder.practice = True
        self._due: float | None = AT_ONCE  # the clock starts when the driver first tells the time
        self._started = self._finished = False
        self._standing = ""
        self._hammered_at = -math.inf
        self._shown: tuple[Frame, Mode, str, Frame] | None = None
        self.notice = ""
        self._notice_ends = playthrough.board.ticks + (_SECONDS_OF_NOTICE / self._period if self._period else 1)

    # What a driver can ask

    @property
    def playthrough(self) -> Playthrough:
        """The game in play. Each new game is a new object."""
        return self._playthrough

    @property
    def controls(self) -> Mapping[str, Control]:
        """The game's controls, with the keys that are in force."""
        return self._controls

    @property
    def failed(self) -> bool:
        """Whether the game has raised an error."""
        return self._recorder.failed

    def question(self) -> str | None:
        """The prompt of a turn-based game that is waiting for a person to `act`, or None if it is not."""
        with self._recorder:
            asks = self._mode == "playing" and not self.closed and self._playthrough.waiting
            return printable(self._playthrough.game.prompt()) if asks else None

    def result(self) -> list[str]:
        """The game's own lines on how it stands."""
        with self._recorder:
            return [printable(line) for line in self._playthrough.game.result()]

    def recording(self) -> Recording:
        """The game in play, so far."""
        return self._recorder.recording()

    def frame(self) -> Frame:
        """What to show now. While nothing changes, it is the same object."""
        with self._recorder:
            board = self._playthrough.frame()
        notice = self.notice if self._playthrough.board.ticks < self._notice_ends else ""
        if self._mode == "playing" and not notice:
            return board
        if self._shown is None or self._shown[0] is not board or self._shown[1:3] != (self._mode, notice):
            self._shown = board, self._mode, notice, self._screen_over(screens.with_notice(board, notice))
        return self._shown[3]

    def _screen_over(self, frame: Frame) -> Frame:
        game = self._playthrough.game
        if self._mode in ("paused", "help") and self._playthrough.board.hides_when_paused:
            frame = screens.blanked(frame)
        if self._mode == "paused":
            return screens.pause_screen(frame)
        if self._mode == "help":
            return screens.help_screen(frame, self._playthrough.name, summary_of(type(game)), self._controls)
        if self._mode == "ended" and game.play_again:
            return screens.end_screen(frame, self._playthrough.board.outcome, self.result(), self._standing)
        if self._mode == "ended" and self._standing:
            return screens.with_top_edge(frame, self._standing)
        return frame

    # What a driver can do

    def act(self, action: str | None, now: float) -> None:
        """Take a turn with no keys: an action's name answers the `question`, and None hurries a computer's turn."""
        if action is not None and action not in self._controls:
            raise UsageError(unknown("action", action, self._controls))
        self._start(now)
        is_persons_turn = self._due is None
        if self._mode == "playing" and self._period is None and not self.closed and is_persons_turn == bool(action):
            self._step(action, now)

    def feed(self, event: str | KeyEvent, now: float) -> None:
        """Take a key, in either of the forms that `View.read_key` gives."""
        self._start(now)
        super().feed(event, now)

    def close(self) -> None:
        """Leave, as the quit key does, and save an unfinished game. After a crash the last sound save stays."""
        if not self.closed:
            if self._playthrough.board.outcome is None:
                self._autosave.save(self._recorder, last=True)
            else:
                self._finish()
        if self._instance is not None and not self._closed:
            self._instance.put_down()
        super().close()

    # Keys

    def _bound_keys(self) -> Container[str]:
        return self._keyboard.actions

    def _hear(self, event: KeyEvent, now: float) -> None:
        accepted = self._playthrough.board.accepts_input
        if self._mode == "paused":
            if key_of(event) == "enter":
                self.unpause(now)
        elif self._mode == "ended":
            if self._asks_for_another(key_of(event), now) and self._playthrough.game.play_again:
                self._new_game()
                self._mode = "playing"
                self._start(now)
        elif self._period is not None:
            self._keyboard.hear(event, now, accepted=accepted)
        elif event.kind != "release" and (self._due is None or not accepted):
            # Otherwise it came in a computer's turn, and was not an answer to the next question.
            self._keyboard.hear(event, now, accepted=self._due is None)
            self._keyboard.hear(KeyEvent("release", event.key), now)  # nothing repeats by itself here
            if self._due is None and self._keyboard.has_queue:
                self._step(self._keyboard.next_action(now), now)

    def _asks_for_another(self, key: str, now: float) -> bool:
        """A player may still be hammering the game's own keys, so one of those counts only after a quiet moment."""
        if key not in self._keyboard.actions:
            return key in ("enter", "r")
        last, self._hammered_at = self._hammered_at, now
        return key == "enter" and now - last >= _SECONDS_OF_QUIET

    def _go_away(self, now: float) -> None:
        if self._mode == "help" or self._due is not None:  # a game that waits for a person has nothing to pause
            self.pause(now)

    def _offers_help(self) -> bool:
        return self._mode != "ended"

    # Time

    def _next_wake(self) -> float | None:
        return self._due

    def _start(self, now: float) -> None:
        if not self._started and not self.closed:
            self._started = True
            self._change_mode("ended" if self._playthrough.board.outcome else self._mode, now)

    def _change_mode(self, mode: Mode, now: float) -> None:
        self._mode, self._due = mode, None
        self._keyboard.forget()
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
        elif self._mode == "ended":
            self.close()
        else:
            accepted = self._playthrough.board.accepts_input if self._period else self._playthrough.waiting
            self._step(self._keyboard.next_action(now, accepted=accepted), now)

    def _step(self, action: str | None, now: float) -> None:
        with self._recorder:
            self._playthrough.step(action)
        if self._playthrough.board.outcome is not None:
            self._change_mode("ended", now)
        else:
            self._autosave.now_and_then(self._recorder, now)
            self._schedule(now)

    def _schedule(self, now: float) -> None:
        """Set when the next step is due."""
        if self._period is not None:
            # Keep the beat through small delays. After a stall, start a new one, and do not race to catch up.
            beat = now if self._due is None else self._due + self._period
            self._due = beat if beat > now else now + self._period
            return
        with self._recorder:
            if self._playthrough.waiting:
                self._due = now if self._keyboard.has_queue else None
            else:
                self._due = now + (self._tick or seconds_a_step(self._playthrough.game))
        if self._due is None:
            self._autosave.save(self._recorder)

    def _finish(self) -> None:
        if not self._finished:
            self._finished = True
            self._autosave.forget()
            if self._store is not None:
                recording = self.recording()
                rank = self._store.finish(recording, self._score(recording))
                self._standing = "Practice: not ranked" if recording.practice else screens.rank_in_words(rank)

    def _score(self, recording: Recording) -> Score | None:
        with self._recorder:
            try:
                return score_of(self._playthrough.game, recording)
            except Unranked as reason:
                self.warnings.append(f"the game is not ranked: {reason}")
                return None
