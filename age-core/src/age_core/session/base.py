"""The state machine behind playing and watching.

A session is in one state at a time. An event, such as the pause key or the end of the game, takes it to another, as its
table of transitions says; an event that the table does not list for the state does nothing. Help is a box over any
state that offers it: it stops the clock as it opens, and starts it again if it was running.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar, Literal

from age_core.drawing.frame import Frame
from age_core.engine.cues import Sound
from age_core.plugins.protocols import KeyEvent
from age_core.session.cues import CuePlayer
from age_core.session.settings import Settings
from age_core.session.strokes import Stroke
from age_core.timeline.playthrough import Playthrough

State = Literal["playing", "paused", "rewinding", "ended"]
Event = Literal["pause key", "stop", "go on", "rewind", "back", "end", "again"]
Transitions = Mapping[State, Mapping[Event, State]]

AT_ONCE = float("-inf")


class BaseSession(ABC):
    """Every `now` is in seconds, on any clock that never goes back."""

    _transitions: ClassVar[Transitions]

    def __init__(self, state: State, settings: Settings) -> None:
        self._state, self._cues = state, CuePlayer()
        self._cues.shows_effects = settings.effects
        self._shows_help = self._goes_on_after_help = self._closed = False
        self._now = 0.0  # This is the latest time that it has been told.

    @property
    def mode(self) -> Literal["playing", "paused", "help", "ended"]:
        """`"playing"`, `"paused"`, `"help"` or `"ended"`."""
        return "help" if self._shows_help else "paused" if self._state == "rewinding" else self._state

    @property
    def closed(self) -> bool:
        """Whether the player has left, or the game has failed. It then takes no more notice of keys or time."""
        return self._closed or self.failed

    @property
    @abstractmethod
    def playthrough(self) -> Playthrough: ...

    @property
    @abstractmethod
    def failed(self) -> bool:
        """Whether the game has raised an error."""

    @property
    def wake_at(self) -> float | None:
        """When `advance` next has something to do, which may be in the past; or None, if only a key can matter."""
        if self.closed:
            return None
        due, effects_due = self._next_wake(), self._cues.due
        if effects_due is not None and (due is None or effects_due < due):
            return effects_due
        return self._now if due == AT_ONCE else due

    @property
    def muted(self) -> bool:
        """Whether the player wants silence. The mute key changes it, and so may a driver, which must obey it."""
        return self._cues.is_muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        self._cues.is_muted = muted

    @property
    def shows_effects(self) -> bool:
        """Whether frames show the game's effects. A driver may set it."""
        return self._cues.shows_effects

    @shows_effects.setter
    def shows_effects(self, shows_effects: bool) -> None:
        self._cues.shows_effects = shows_effects
        self._cues.keep(lambda _: shows_effects)

    @property
    def effects_are_running(self) -> bool:
        """Whether any effect has yet to end. The box at the end of a game waits for them."""
        return bool(self._cues.running)

    @property
    @abstractmethod
    def music(self) -> Mapping[int | None, Sound]:
        """The music in force for each player who has their own, and under None for the rest. It stops with the game.

        A driver should hold it where it is while `mode` is not `"playing"`.
        """

    @property
    @abstractmethod
    def viewer(self) -> int | None:
        """In a game with secrets, the player whose screen `frame()` shows; or None, if that is a watcher's."""

    def on_sound(self, listener: Callable[[Sound, int | None], object]) -> None:
        """Call `listener(sound, player)` for each sound but music, as it is cued. With no player, it is for all."""
        self._cues.listeners.append(listener)

    def advance(self, now: float) -> None:
        """Do what is due by `now`. Time that was missed is not made up: to run fast, advance to each `wake_at`."""
        self._now = now
        if self._cues.due is not None:
            self._cues.advance(now)
        if not self.closed and (due := self._next_wake()) is not None and due <= now:
            self._wake(now)

    def feed(self, event: str | KeyEvent, now: float) -> None:
        """Take a key, in either of the forms that `View.read_key` gives."""
        self._feed(event, now, None)

    def _feed(self, event: str | KeyEvent, now: float, player: int | None) -> None:
        self._now = now
        if self.closed:
            return
        stroke = self._understand(KeyEvent("typed", event) if isinstance(event, str) else event, player)
        command = stroke.command if stroke.pressed else ""
        if command == "quit" or stroke.kind == "quit":
            self.close()
        elif stroke.kind == "away":
            self._go_away(now)
        elif command == "mute":
            self._toggle_mute()
        elif self._shows_help:
            self._shows_help = not stroke.pressed
            if stroke.pressed and self._goes_on_after_help:
                self._happen("go on")
        elif command == "help" and self._offers_help():
            self._shows_help, self._goes_on_after_help = True, self._state == "playing"
            self._happen("stop")
        elif command != "pause" or not self._happen("pause key"):
            self._hear(stroke, player)

    def pause(self, now: float) -> None:
        """Stop the clock, and put away the help."""
        if not self.closed:
            self._now, self._shows_help = now, False
            self._happen("stop")

    def unpause(self, now: float) -> None:
        """Go on, if it is paused."""
        if self.mode == "paused":
            self._now = now
            self._happen("go on")

    def close(self) -> None:
        """Leave, as the quit key does. It is safe to close twice."""
        self._closed = True

    @abstractmethod
    def features(self) -> dict[str, list[str]]:
        """What to ask a `View` to provide now, each with the actions that depend on it."""

    @abstractmethod
    def frame(self) -> Frame:
        """What to show now. While nothing changes, it is the same object."""

    def _happen(self, event: Event) -> bool:
        """Return whether the event has led anywhere."""
        state = None if self.closed else self._transitions[self._state].get(event)
        if state is not None:
            self._enter(state)
        return state is not None

    def _toggle_mute(self) -> None:
        self.muted = not self.muted

    def _offers_help(self) -> bool:
        return True

    @abstractmethod
    def _enter(self, state: State) -> None: ...

    @abstractmethod
    def _go_away(self, now: float) -> None:
        """The player cannot see the screen, or reach the keys."""

    @abstractmethod
    def _understand(self, event: KeyEvent, player: int | None) -> Stroke: ...

    @abstractmethod
    def _next_wake(self) -> float | None: ...

    @abstractmethod
    def _wake(self, now: float) -> None: ...

    @abstractmethod
    def _hear(self, stroke: Stroke, player: int | None) -> None:
        """Take a key that is not the engine's."""
