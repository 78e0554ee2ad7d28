"""Watch a recording: pause, step, change speed and seek."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from age_core.drawing.frame import Frame
from age_core.engine.cues import Sound
from age_core.engine.input.players import Players
from age_core.games.finding import GameLike
from age_core.limits import PLAY_HEIGHT, PLAY_WIDTH
from age_core.plugins.protocols import KeyEvent
from age_core.plugins.registry import Registry, installed
from age_core.session.base import AT_ONCE, BaseSession, State, Transitions
from age_core.session.batches import LONGEST_WORK, Batches
from age_core.session.keymap import Keymap
from age_core.session.overlays import boxed, with_notice, with_top_edge
from age_core.session.settings import Settings
from age_core.session.strokes import Stroke, understand
from age_core.timeline.cursor import Cursor
from age_core.timeline.playthrough import Playthrough
from age_core.timeline.recording import Recording
from age_core.timeline.replay import Replay, game_of

_SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32)
_SEEK_SECONDS = 5
_SHORTEST_WAIT = 1 / 60
_TICKS_BETWEEN_CHECKPOINTS, _MOST_CHECKPOINTS = 100, 256
_EXCUSE = "An older AGE undid a move wrongly, so this differs from what was played"

_TRANSITIONS: Transitions = {
    "playing": {"pause key": "paused", "stop": "paused", "end": "ended"},
    "paused": {"pause key": "playing", "go on": "playing", "end": "ended"},
    "ended": {"again": "playing", "back": "paused"},
}

_KEYS = {
    "space": "pause, or go on",
    ", .": "one tick back, or on",
    "left right": f"{_SEEK_SECONDS} seconds back, or on",
    "down up": "slower, or faster",
    "home end": "the start, or the end",
    "0 to 9": "that many tenths of the way",
    "escape": "stop a long seek",
}


class ReplaySession(BaseSession):
    """A recording being watched. It is driven just as a `Session` is, and its keys pause, seek and change speed.

    `game` is needed only if the recording's is not an installed one. A frame that differs from the recording's raises
    `AgeError`.
    """

    _transitions: ClassVar = _TRANSITIONS

    def __init__(
        self,
        recording: Recording,
        game: GameLike | None = None,
        *,
        registry: Registry | None = None,
        _settings: Settings | None = None,
    ) -> None:
        super().__init__("playing", _settings := _settings or Settings())
        registry = registry or installed()
        self._replay = Replay(recording, game_of(recording, registry, game), registry)
        self._replay.timeline.checkpoints.keep(_TICKS_BETWEEN_CHECKPOINTS, _MOST_CHECKPOINTS)
        self._cursor = Cursor(self._replay.timeline)
        self._keymap = Keymap("", {}, Players().all, _settings)
        self._tick = self._replay.tick or _SHORTEST_WAIT  # a turn-based game may have no pace
        self._hint = f"{self._keymap.first_key('help')} keys  {self._keymap.first_key('quit')} quit"
        self._speed = _SPEEDS.index(1)
        self._position = 0.0  # in ticks: where the replay should be
        self._position_at: float | None = None  # the time at which that was so, while it is running
        self._goes_on_from_the_end = True  # whether a seek back from there plays, or is paused
        self._batches = Batches()
        self._board = self._replay.frame()
        self._board_at = AT_ONCE
        self._seek_is_long = False
        self._failed = False
        self._viewer: int | None = None
        self._shown: tuple[Frame, str, bool, Frame] | None = None

    @property
    def playthrough(self) -> Playthrough:
        """The game, at the tick that the replay has reached. Going back makes a new object."""
        playthrough: Playthrough = self._cursor.timeline.owner
        return playthrough

    @property
    def failed(self) -> bool:
        """Whether the game has raised an error, or has differed from the recording."""
        return self._failed

    @property
    def music(self) -> Mapping[int | None, Sound]:
        is_heard = _SPEEDS[self._speed] == 1 and self._state != "ended" and not (self.closed or self._seek_is_long)
        return self._cursor.timeline.simulation.music if is_heard else {}

    @property
    def viewer(self) -> int | None:
        """In a game with secrets, the player whose eyes it is watched through, if any. The key `v` changes it."""
        return self._viewer

    def features(self) -> dict[str, list[str]]:
        """What to ask a `View` to provide."""
        return {} if self.playthrough.board._simulation.display.size == (PLAY_WIDTH, PLAY_HEIGHT) else {"size": []}

    def frame(self) -> Frame:
        """What to show now. While nothing changes, it is the same object."""
        if self._shown is not None and not (self._has_arrived() or self._seek_is_long):
            return self._shown[3]  # a short seek shows nothing on the way
        if self._has_arrived():
            self._board = self._cues.frame(self._cursor.timeline, self._viewer)
        names = {"playing": "REPLAY", "paused": "PAUSED", "ended": "END"}
        state = names[self._state] if self._has_arrived() else "SEEKING"
        hint = "muted  " * self.muted + "esc stop  " * (not self._has_arrived()) + self._hint
        if (simulation := self._cursor.timeline.simulation).has_secrets:
            hint = f"v eyes: {simulation.name_of(self._viewer) if self._viewer else 'a watcher'}  {hint}"
        caption = f"{state}  tick {self._ticks}/{self._replay.length}  x{_SPEEDS[self._speed]}  {hint}"
        if self._shown is None or self._shown[0] is not self._board or self._shown[1:3] != (caption, self._shows_help):
            frame = with_top_edge(with_notice(self._board, _EXCUSE if self._replay.excuse else ""), caption)
            if self._shows_help:
                keys = _KEYS | {self._keymap.first_key(command): command for command in ("mute", "quit")}
                rows = [f"{key:>10}  {use:27}" for key, use in keys.items()]
                frame = boxed(frame, "REPLAY KEYS", "bright_cyan", rows)
            self._shown = self._board, caption, self._shows_help, frame
        return self._shown[3]

    @property
    def _ticks(self) -> int:
        return self._cursor.timeline.history.ticks

    def _has_arrived(self) -> bool:
        return self._ticks == int(self._position) and not self._cursor.is_moving

    def _period(self) -> float:
        return self._tick / _SPEEDS[self._speed]

    def _next_wake(self) -> float | None:
        if not self._has_arrived():
            return AT_ONCE
        if self._state != "playing":
            return None
        if self._position_at is None:
            return AT_ONCE
        return self._position_at + max(_SHORTEST_WAIT, (1 - self._position % 1) * self._period())

    def _wake(self, now: float) -> None:
        self._count_time(now)
        try:
            self._wind(now)
        except (Exception, SystemExit):
            self._failed = True
            raise
        running = self._has_arrived() and self._state == "playing"
        self._position_at = now if running else None
        self._notice_the_end()

    def _notice_the_end(self) -> None:
        is_at_the_end = self._replay.finished and self._ticks == self._replay.ticks
        if is_at_the_end and self._has_arrived() and self._state != "ended":
            self._goes_on_from_the_end = self._state == "playing" or (self._shows_help and self._goes_on_after_help)
            self._happen("end")

    def _count_time(self, now: float) -> None:
        due = self._next_wake()
        if self._position_at is not None and due is not None and self._has_arrived():
            # Never much more than was meant, so that a stall is not made up for.
            passed = min(now, due + LONGEST_WORK) - self._position_at
            self._position = min(self._position + passed / self._period() + 1e-9, self._replay.length)
            self._position_at = now

    def _wind(self, now: float) -> None:
        """Go towards the position: through the past by the cursor, and beyond that by the recording."""
        replay, cursor, target = self._replay, self._cursor, int(self._position)
        if self._board_at == AT_ONCE:  # It is the first waking, and these are the cues of `setup`.
            self._cues.play(cursor.timeline, now)
        if not self._batches.under_way:
            self._board_at = now
        most, is_running = self._batches.begin(now), self._position_at is not None
        if is_running and _SPEEDS[self._speed] == 1:
            for tick in range(self._ticks + 1, target + 1):
                self._go_towards(tick, most)
                self._cues.play(cursor.timeline, now)
        elif target != self._ticks:
            self._cues.keep(lambda _: False)
        self._go_towards(target, most)
        self._position = min(self._position, replay.length)
        if self._has_arrived():
            self._batches.finish()
        if self._has_arrived() or now - self._board_at >= LONGEST_WORK:
            self._board, self._board_at = cursor.timeline.frame(self._viewer), now
            self._seek_is_long = not self._has_arrived()

    def _go_towards(self, tick: int, most: int) -> None:
        self._cursor.aim(tick)
        self._cursor.move(most)
        for _ in range(min(most, tick - self._replay.ticks)):
            if not self._replay.finished:
                self._replay.step()

    def _enter(self, state: State) -> None:
        self._state, self._position_at, self._cues.due = state, None, None
        if state != "paused":
            self._cues.go(self._now)
        if state == "paused":
            self._notice_the_end()

    def _understand(self, event: KeyEvent, player: int | None) -> Stroke:
        own = set(",.+=-0123456789") - self._keymap.commands.keys()
        return understand(event, own | {"escape"} if self._seek_is_long else own, self._keymap.commands)

    def _go_away(self, now: float) -> None:
        self._goes_on_from_the_end = self._goes_on_after_help = False
        self._happen("stop")

    def _hear(self, stroke: Stroke, player: int | None) -> None:
        key, length, here = stroke.pressed, self._replay.length, int(self._position)
        leap = max(1, round(_SEEK_SECONDS / self._tick))
        places = {"left": here - leap, "right": here + leap, ",": here - 1, ".": here + 1, "home": 0, "end": length}
        places.update({str(tenth): length * tenth // 10 for tenth in range(10)})
        if key in places:
            self._position, self._position_at = max(0, min(places[key], length)), None
            self._happen("again" if self._goes_on_from_the_end else "back")
            if key in (",", "."):
                self._happen("stop")
            if self._state == "paused":
                self._notice_the_end()
        elif key == "v" and (simulation := self._cursor.timeline.simulation).has_secrets:
            self._viewer = ((self._viewer or 0) + 1) % (len(simulation.players.all) + 1) or None
        elif key == "escape" and self._seek_is_long:
            self._position = self._ticks
            self._happen("stop")
            self._wake(self._now)
        elif key in ("up", "+", "=", "down", "-"):
            self._count_time(self._now)
            self._speed = max(0, min(self._speed + (-1 if key in ("down", "-") else 1), len(_SPEEDS) - 1))
        elif (key == "space" or (key and stroke.command == "pause")) and not self._happen("pause key"):
            self._goes_on_from_the_end = not self._goes_on_from_the_end
