"""The game loop, for a view that draws frames and reads keys."""

from __future__ import annotations

import time
from collections.abc import Callable

from age_core.model.controls import HELP, PAUSE, QUIT
from age_core.model.frame import Frame
from age_core.plugins.protocols import KeyEvent, View
from age_core.session.clock import Clock
from age_core.session.keyboard import Keyboard, RepeatTiming
from age_core.session.playable import Playable
from age_core.session.screens import end_screen, help_screen, pause_screen, with_top_edge

# Keys are read even when a tick is overdue, but a flood of them must not hold the game up.
_MOST_LATE_KEYS = 64

_LAST_LOOK = 1.5


class _Quit(Exception):
    pass


class Loop:
    def __init__(
        self, view: View, game: Playable, timing: RepeatTiming, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._view = view
        self._game = game
        self._now = now
        self._keyboard = Keyboard(game.controls, timing)
        self._shown: Frame | None = None

    def play(self, *, paused: bool = False) -> bool:
        """Play one game. Returns whether the player wants another."""
        try:
            if paused and self._game.outcome is None:
                self._pause()
            if self._game.tick is None:
                self._take_turns()
            else:
                self._keep_time(self._game.tick)
            return self._end()
        except _Quit:
            return False

    def _keep_time(self, period: float) -> None:
        game, keyboard = self._game, self._keyboard
        clock = Clock(period, self._now())
        while game.outcome is None:
            self._show(game.frame())
            late_keys = 0
            while late_keys < _MOST_LATE_KEYS:
                event = self._view.read_key(max(0, clock.due - self._now()))
                if event is not None and self._interrupts(event):
                    clock.restart(self._now())
                elif event is not None:
                    self._note(event)
                if self._now() >= clock.due:
                    if event is None:
                        break
                    late_keys += 1
            clock.advance(self._now())
            game.step(keyboard.next_action(self._now()))

    def _note(self, event: str | KeyEvent) -> None:
        if isinstance(event, str):
            self._keyboard.type(event.lower(), self._now())
        elif event.kind == "press":
            self._keyboard.press(event.key.lower(), self._now())
        else:
            self._keyboard.release(event.key.lower())

    def _take_turns(self) -> None:
        while self._game.outcome is None:
            self._show(self._game.frame())
            delay = self._game.idle_after()
            if delay is None:
                self._game.step(self._await_action())
                continue
            # Keys typed during a computer's turn are dropped: they were not answers to the next question.
            due = self._now() + delay
            self._turn_key(delay)  # once at least, so that a game with no pace can still be left
            while (left := due - self._now()) > 0:
                self._turn_key(left)
            self._game.step(None)

    def _await_action(self) -> str:
        self._game.rest()
        while True:
            action = self._keyboard.actions.get(self._turn_key(None))
            if action is not None:
                return action

    def _turn_key(self, timeout: float | None) -> str:
        event = self._view.read_key(timeout)
        if event == KeyEvent("away") and timeout is None:
            return ""  # nothing is moving, so there is nothing to pause
        return "" if event is None or self._interrupts(event) else key_of(event)

    def _interrupts(self, event: str | KeyEvent) -> bool:
        """Deal with the engine's own keys. Returns whether the game was stopped for a while."""
        key = key_of(event)
        if key == QUIT:
            raise _Quit
        if key == HELP:
            if not self._help():
                self._pause()
        elif key == PAUSE or event == KeyEvent("away"):
            self._pause()
        else:
            return False
        self._keyboard.forget()
        self._show(self._game.frame())
        return True

    def _pause(self) -> None:
        self._game.rest()
        while True:
            self._show(pause_screen(self._game.frame()))
            key = self._await_key()
            if key in (PAUSE, "enter"):
                return
            if key == HELP:
                self._help()

    def _help(self) -> bool:
        """Show the help. Returns False if the player went away while it was up."""
        self._game.rest()
        self._show(help_screen(self._game.frame(), self._game))
        return bool(self._await_key())

    def _end(self) -> bool:
        if not self._game.play_again:
            frame, standing = self._game.frame(), self._game.standing()
            self._show(with_top_edge(frame, standing) if standing else frame)
            due = self._now() + _LAST_LOOK
            while (left := due - self._now()) > 0 and key_of(self._view.read_key(left)) != QUIT:
                pass
            return False
        self._show(end_screen(self._game.frame(), self._game))
        # Not one of the game's own keys, which a player may still be hammering.
        while (key := self._await_key()) != "enter" and (key != "r" or key in self._keyboard.actions):
            pass
        return True

    def _await_key(self) -> str:
        """The next key pressed, or "" if the player goes away."""
        while True:
            event = self._view.read_key(None)
            key = key_of(event)
            if key == QUIT:
                raise _Quit
            if key or event == KeyEvent("away"):
                return key

    def _show(self, frame: Frame) -> None:
        if frame is not self._shown:
            self._shown = frame
            self._view.draw(frame)


def key_of(event: str | KeyEvent | None) -> str:
    """The key that was typed or pressed, or "" if the event is of another kind."""
    if isinstance(event, KeyEvent):
        return event.key.lower() if event.kind == "press" else ""
    return (event or "").lower()
