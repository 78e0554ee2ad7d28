"""Games played one after another, until the player leaves.

A session is what a driver sees. The game in play is a `LiveGame`. Keys, time and drawing go to the object of the
present mode, which may answer with an event; the table below says which mode that leads to.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import ClassVar, Literal

from age_core.drawing.frame import Frame, harmless, printable
from age_core.engine.cues import Sound
from age_core.engine.input.controls import Control
from age_core.engine.input.dialogs import DIALOG_CONTROLS
from age_core.engine.input.players import Input, as_input, check_input
from age_core.games.finding import GameLike
from age_core.limits import check_seconds
from age_core.plugins.protocols import KeyEvent
from age_core.plugins.registry import Registry, installed, summary_of
from age_core.session import overlays, screens
from age_core.session.base import AT_ONCE, BaseSession, State, Transitions
from age_core.session.live_game import LiveGame
from age_core.session.modes.ended import Ended, result_of
from age_core.session.modes.mode import Mode, Wish
from age_core.session.modes.paused import Paused
from age_core.session.modes.playing import Playing
from age_core.session.modes.rewinding import Rewinding
from age_core.session.settings import Settings
from age_core.session.store import Autosave, Store
from age_core.session.strokes import Stroke
from age_core.timeline.bots import seat_bots
from age_core.timeline.playthrough import Playthrough
from age_core.timeline.recording import Recording

_MODES: dict[State, type[Mode]] = {"playing": Playing, "paused": Paused, "rewinding": Rewinding, "ended": Ended}
_TRANSITIONS: Transitions = {
    "playing": {"pause key": "paused", "stop": "paused", "end": "ended"},
    "paused": {"pause key": "playing", "go on": "playing", "rewind": "rewinding"},
    "rewinding": {"pause key": "playing", "go on": "playing", "back": "paused"},
    "ended": {"again": "playing"},
}


class Session(BaseSession):
    """Play, with its pause, help and end screens, as a state machine that reads no clock and touches no terminal.

    A driver calls `advance` with the time, shows `frame()`, waits until `wake_at` or a key, gives any key to `feed`,
    and goes round until `closed`. Times are in seconds, on any clock that never goes back.

    `game`, `options` and `mods` are as for `Playthrough`. With no `seed` each game has its own, or a new one.
    Saves and scores go to `store`. To `resume` a recording is to run it, telling `progress` the share done, and go on
    from its end, paused, with its options and mods. Each of `bots` is as `--bot` takes it, such as `"2=search"`.
    """

    _transitions: ClassVar = _TRANSITIONS

    def __init__(
        self,
        game: GameLike,
        *,
        seed: int | Literal["random"] | None = None,
        options: Mapping[str, object] | None = None,
        mods: Sequence[str] = (),
        bots: Sequence[str] = (),
        store: Store | None = None,
        resume: Recording | None = None,
        progress: Callable[[float], object] | None = None,
        registry: Registry | None = None,
        _settings: Settings | None = None,
        _tick: float | None = None,
    ) -> None:
        super().__init__("playing" if resume is None else "paused", _settings := _settings or Settings())
        self._live = live = LiveGame(game, registry or installed(), store, _settings, self._cues)
        live.seed, live.options, live.mods, live.bot_texts = seed, options, mods, bots
        live.tick = None if _tick is None else check_seconds("tick", _tick)
        if resume is None:
            live.start_new()
            takes_turns = live.timeline.simulation.players.in_turn(live.playthrough.board) is not None
            live.notice = screens.advice_on_keys(live.router.keymap, takes_turns=takes_turns)
        else:
            live.resume(resume, progress)
        live.autosave = Autosave(store, resumed=resume)
        self._current = _MODES[self._state](live)
        self._started = False  # The clock starts when the driver first tells the time.
        self._shown: dict[object, tuple[Frame, object, Frame]] = {}

    # What a driver can ask

    @property
    def notice(self) -> str:
        """A line to show for the first few seconds of this game. A driver may set it."""
        return self._live.notice

    @notice.setter
    def notice(self, notice: str) -> None:
        self._live.notice = notice

    @property
    def warnings(self) -> list[str]:
        """What the player should be told afterwards, such as why a result was not ranked."""
        return self._live.warnings

    @warnings.setter
    def warnings(self, warnings: list[str]) -> None:
        self._live.warnings = self._cues.faults = warnings

    @property
    def draws_boxes(self) -> bool:
        """A driver that words the pause, help and end screens itself turns it off. Each end then offers a new game."""
        return self._live.draws_boxes

    @draws_boxes.setter
    def draws_boxes(self, draws_boxes: bool) -> None:
        self._live.draws_boxes = draws_boxes

    @property
    def offers_rewind(self) -> bool:
        """Whether `r` would wind the game back, once it is paused."""
        return self._live.offers_rewind

    @property
    def is_rewinding(self) -> bool:
        """Whether the player is looking back through the game. Its `mode` is then `"paused"`."""
        return self._state == "rewinding"

    @property
    def playthrough(self) -> Playthrough:
        """The game in play. Each new game is a new object."""
        return self._live.playthrough

    @property
    def controls(self) -> Mapping[str, Control]:
        """The game's controls, with the keys that are in force; or those of a dialog, while one is open."""
        return self._live.router.controls

    def features(self) -> dict[str, list[str]]:
        """What to ask a `View` to provide now, each with the actions that depend on it."""
        return self._live.router.features

    @property
    def failed(self) -> bool:
        """Whether the game has raised an error."""
        return self._live.recorder.failed

    @property
    def music(self) -> Mapping[int | None, Sound]:
        return {} if self._state == "ended" or self.closed else self._live.timeline.simulation.music

    def question(self) -> str | None:
        """The prompt of a dialog or a turn-based game that is waiting for a person to `act`, or None if it is not."""
        live = self._live
        with live.recorder, live.timeline.simulation.seen_by(self.viewer):
            asks = self._state == "playing" and not self.closed and not self.curtain and live.playthrough.waiting
            asks = asks and not (live.bots and self._started and not getattr(self._current, "waiting", True))
            if asks and (dialog := live.timeline.simulation.dialog) is not None:
                return "\n".join(map(harmless, dialog.prompt().split("\n")))
            return "\n".join(map(printable, str(live.playthrough.game.prompt()).split("\n"))) if asks else None

    def result(self) -> list[str]:
        """The game's own lines on how it stands. If it has none, and has ended between players, who won."""
        return [printable(line) for line in result_of(self._live)]

    def ending(self) -> list[str]:
        """Once the game has ended, and its last effects too: the title of the box at the end, and then its lines."""
        return self._current.words() if isinstance(self._current, Ended) and not self._cues.running else []

    def recording(self) -> Recording:
        """The game in play, so far."""
        return self._live.recorder.recording()

    @property
    def viewer(self) -> int | None:
        return self._live.curtain.viewer

    @property
    def curtain(self) -> int | None:
        """In a game with secrets, the player who should now take the shared keyboard and press Enter, if any."""
        return self._live.curtain.holder if self._live.curtain.is_down else None

    def frame(self) -> Frame:
        """What to show now. While nothing changes, it is the same object."""
        live = self._live
        if live.curtain.holder is None:
            return self.frame_for(None)
        frame = self.frame_for(self.viewer)
        if self._state != "playing":
            return frame
        name, own_keys = live.timeline.simulation.name_of(live.curtain.holder), live.router.keymap.own
        return self._kept("curtain", frame, self.curtain, lambda: live.curtain.over(frame, name, own_keys))

    def frame_for(self, player: int | None) -> Frame:
        """What to show a player who has a screen to themselves, or a watcher. With no secrets, all get one object."""
        live, mode = self._live, self._current
        player = player if player is not None and live.timeline.simulation.has_secrets else None
        board, notice = mode.frame(player), live.notice
        if notice and (self._state == "rewinding" or live.timeline.simulation.ticks >= live.notice_ends):
            notice = ""
        if self._state == "playing" and not (notice := str(mode.detail or notice)):
            return board
        return self._with_screen(board, player, notice)

    def _with_screen(self, board: Frame, player: int | None, notice: str) -> Frame:
        live, mode = self._live, self._current

        def make() -> Frame:
            frame, about = overlays.with_notice(board, notice), summary_of(type(live.playthrough.game))
            if not live.draws_boxes and self._state != "rewinding":
                return mode.hidden(frame) if self._state == "paused" else frame
            if self._shows_help:
                return screens.help_screen(mode.hidden(frame), live.playthrough.name, about, live.router.keymap)
            return mode.screen(frame)

        details = mode, mode.detail, self._shows_help, notice, self.muted, bool(self._cues.running)
        return self._kept(player, board, details, make)

    def _kept(self, key: object, under: Frame, details: object, make: Callable[[], Frame]) -> Frame:
        if (shown := self._shown.get(key)) is None or shown[0] is not under or shown[1] != details:
            shown = self._shown[key] = under, details, make()
        return shown[2]

    # What a driver can do

    def act(self, action: str | Input | None, now: float) -> None:
        """Take a turn with no keys: an action answers the `question`, and None hurries a computer's turn."""
        check_input(as_input(action), {**self._live.playthrough.controls, **DIALOG_CONTROLS})
        self._start(now)
        mode = self._current
        if self.closed or self.curtain or not isinstance(mode, Playing):
            return
        if action is None and self._live.bots and not mode.waiting and mode.due is not None:
            self._grant(mode.wake(max(now, mode.due)))
        elif (self._live.period is None or mode.waiting) and mode.waiting == (action is not None):
            self._grant(mode.step({self.viewer: action} if self.viewer and action else action, now))

    def feed(self, event: str | KeyEvent, now: float, *, player: int | None = None) -> None:
        """Take a key, in either of the forms that `View.read_key` gives.

        It is from the shared keyboard; or from one that a `player` has to themselves, which has the game's `controls`.
        """
        self._start(now)
        self._live.guests.note_hosts_key(event)
        self._feed(event, now, None if player is None else self._live.timeline.simulation.players.check(player))

    def feed_guest(self, event: KeyEvent, now: float, player: int) -> bool:
        """Take a key from a player at another machine, and return whether the game, in play, has a use for it.

        A guest has the game's own keys, whatever the settings, and none of the engine's. Nor can one quit by a menu.
        """
        self._start(now)
        player = self._live.timeline.simulation.players.check(player)
        if self.closed or self._state != "playing" or event.kind in ("away", "quit"):
            return False
        stroke = self._live.router.understand(event, player, is_guest=True)
        if stroke.is_bound:
            self._live.guests.note_key(stroke, player)
            self._hear(stroke, player)
        return stroke.is_bound

    @property
    def bots(self) -> Mapping[int, str]:
        """The bot that plays each seat which has one."""
        return {seat: seated.call for seat, seated in self._live.bots.items()}

    def set_bot(self, player: int, bot: str) -> None:
        """Give a seat to a bot, or with `"none"` to a person. A game that has begun is then no longer ranked."""
        live = self._live
        seat_bots(live.timeline, [f"{player}={bot}"])  # A bot that refuses here does not count as a crash of the game.
        live.seat([*(text for text in live.bot_texts if text.partition("=")[0] != str(player)), f"{player}={bot}"])
        live.recorder.practice |= live.timeline.history.ticks > 0
        if self._started and self._state == "playing":
            self._enter("playing")

    def set_names(self, names: Mapping[int, str]) -> None:
        """Say who is in each seat, by its number, from the next tick on. A name that cannot be shown raises `AgeError`.

        A game that has had no tick is set up again with them, as a new `playthrough`.
        """
        self._live.rename(names)
        if self._started and self._live.is_new:
            self._enter(self._state)

    def set_guests(self, players: Collection[int]) -> None:
        """Say that the game is hosted, and which players are guests. Their results are not the host's best scores.

        A hosted game always offers another. It has no box at its end, since keys differ between people: see `ending`.
        """
        self._live.guest_seats = frozenset(players)

    def play_again(self, now: float) -> None:
        """Start another game, if this one has ended and offers that."""
        if self._state == "ended" and self._live.plays_again and not self.closed:
            self._now = now
            self._live.keep_memory()
            self._live.start_new()
            self._happen("again")

    def close(self) -> None:
        """Leave, as the quit key does, and save an unfinished game. After a crash the last sound save stays."""
        live = self._live
        if not self.closed and live.playthrough.board.outcome is None:
            live.save(last=True)
        elif not self.closed and self._state != "ended":
            Ended(live).enter(self._now)
        if not self.failed:
            live.keep_memory()
        live.close()
        super().close()

    # The state machine

    def _start(self, now: float) -> None:
        self._now = now
        if not self._started and not self.closed:
            self._enter(self._state)

    def _enter(self, state: State) -> None:
        self._current.leave(to_play=state == "playing")
        self._state = "ended" if self._live.playthrough.board.outcome else state
        self._current, self._started = _MODES[self._state](self._live), True
        if self._live.is_new and self._state != "paused":  # The cues of its `setup` have waited until now.
            self._live.is_new = False
            with self._live.recorder:
                self._cues.play(self._live.timeline, self._now)
        self._current.enter(self._now)

    def _toggle_mute(self) -> None:
        super()._toggle_mute()
        if self._state == "playing":
            self._live.notify("Sound is off" if self.muted else "Sound is on")

    def _grant(self, wish: Wish) -> None:
        if wish == "quit" or wish == "quit unsaved":
            self._closed = wish == "quit unsaved"
            self.close()
        elif wish == "again":
            self.play_again(self._now)
        elif wish is not None:
            self._happen(wish)

    def _understand(self, event: KeyEvent, player: int | None) -> Stroke:
        return self._current.understand(event, self._now, player or self.viewer)

    def _hear(self, stroke: Stroke, player: int | None) -> None:
        if player is None and self._state == "playing" and self._live.curtain.hear(stroke, self._now):
            self._live.router.forget()
        else:
            self._grant(self._current.hear(stroke, self._now, player or self.viewer))

    def _go_away(self, now: float) -> None:
        if isinstance(self._current, Playing) and self._current.waiting:  # There is no clock to stop.
            self._live.router.forget()
            self._current.due = None
        else:
            self.pause(now)

    def _offers_help(self) -> bool:
        return self._state != "ended"

    def _next_wake(self) -> float | None:
        return self._current.due if self._started else AT_ONCE

    def _wake(self, now: float) -> None:
        if self._started:
            self._grant(self._current.wake(now))
        else:
            self._start(now)
