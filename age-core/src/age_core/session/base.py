"""The state machine behind playing and watching: its modes, and the engine's own keys."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Literal

from age_core.drawing.frame import Frame
from age_core.plugins.protocols import KeyEvent
from age_core.session.strokes import Stroke

Mode = Literal["playing", "paused", "help", "ended"]

AT_ONCE = float("-inf")


class BaseSession(ABC):
    """Every `now` is in seconds, on any clock that never goes back."""

    def __init__(self, mode: Mode) -> None:
        self._mode: Mode = mode
        self._under_help: Mode = mode
        self._closed = False
        self._now = 0.0  # the latest time that it has been told

    @property
    def mode(self) -> Mode:
        """`"playing"`, `"paused"`, `"help"` or `"ended"`."""
        return self._mode

    @property
    def closed(self) -> bool:
        """Whether the player has left, or the game has failed. It then takes no more notice of keys or time."""
        return self._closed or self.failed

    @property
    @abstractmethod
    def failed(self) -> bool:
        """Whether the game has raised an error."""

    @property
    def wake_at(self) -> float | None:
        """When `advance` next has something to do, which may be in the past; or None, if only a key can matter."""
        due = None if self.closed else self._next_wake()
        return self._now if due == AT_ONCE else due

    def advance(self, now: float) -> None:
        """Do what is due by `now`. Time that was missed is not made up: to run fast, advance to each `wake_at`."""
        self._now = now
        if not self.closed and (due := self._next_wake()) is not None and due <= now:
            self._wake(now)

    def feed(self, event: str | KeyEvent, now: float) -> None:
        """Take a key, in either of the forms that `View.read_key` gives."""
        self._feed(event, now, None)

    def _feed(self, event: str | KeyEvent, now: float, player: int | None) -> None:
        self._now = now
        if self.closed:
            return
        stroke = self._understand(KeyEvent("typed", event) if isinstance(event, str) else event, now, player)
        command, mode = stroke.command if stroke.pressed else "", self._mode
        if command == "quit" or stroke.kind == "quit":
            self.close()
        elif stroke.kind == "away":
            self._go_away(now)
        elif mode == "help":
            if stroke.pressed:
                self._change_mode(self._under_help, now)
        elif command == "help" and self._offers_help():
            self._under_help = mode
            self._change_mode("help", now)
        elif command == "pause" and mode != "ended":
            self._change_mode("playing" if mode == "paused" else "paused", now)
        else:
            self._hear(stroke, now, player)

    def pause(self, now: float) -> None:
        """Stop the clock, and put away the help."""
        if self._mode in ("playing", "help") and not self.closed:
            has_ended = self._mode == "help" and self._under_help == "ended"
            self._change_mode("ended" if has_ended else "paused", now)

    def unpause(self, now: float) -> None:
        """Go on, if it is paused."""
        if self._mode == "paused" and not self.closed:
            self._change_mode("playing", now)

    def close(self) -> None:
        """Leave, as the quit key does. It is safe to close twice."""
        self._closed = True

    @abstractmethod
    def features(self) -> dict[str, list[str]]:
        """What to ask a `View` to provide now, each with the actions that depend on it."""

    @abstractmethod
    def frame(self) -> Frame:
        """What to show now. While nothing changes, it is the same object."""

    def _change_mode(self, mode: Mode, now: float) -> None:
        self._mode = mode

    @abstractmethod
    def _go_away(self, now: float) -> None:
        """The player cannot see the screen, or reach the keys."""

    @abstractmethod
    def _understand(self, event: KeyEvent, now: float, player: int | None) -> Stroke: ...

    def _offers_help(self) -> bool:
        return True

    @abstractmethod
    def _next_wake(self) -> float | None: ...

    @abstractmethod
    def _wake(self, now: float) -> None: ...

    @abstractmethod
    def _hear(self, stroke: Stroke, now: float, player: int | None) -> None:
        """A key that is not the engine's, in any mode but help."""
