"""Turn keys into at most one action a tick."""

from __future__ import annotations

import math
import unicodedata
from collections import deque
from collections.abc import Container, Mapping

from age_core.model.controls import ENGINE_KEYS, Control, actions_by_key
from age_core.plugins.protocols import KeyEvent
from age_core.session.settings import Settings

_QUEUE_LENGTH = 5

# A terminal repeats a held key faster than this, and a finger taps slower.
_AUTO_REPEAT_GAP = 0.1
# Once a key is surely being held, a hiccup on the line is not taken for a new press.
_SURELY_HELD_AFTER, _HICCUP = 3, 0.25


def understood(event: str | KeyEvent, bound: Container[str]) -> KeyEvent:
    """The event, with the key that it stands for: its own character, or else what its place would mean."""
    if isinstance(event, str):
        return KeyEvent("typed", event.lower())
    key = event.key.lower()
    if event.place and key not in bound and key not in ENGINE_KEYS and not _is_latin_letter(key):
        key = event.place.lower()
    return KeyEvent(event.kind, key)


def _is_latin_letter(key: str) -> bool:
    """Such a key says what it is, wherever a layout puts it."""
    return len(key) == 1 and unicodedata.name(key, "").startswith("LATIN ")


class Keyboard:
    """Presses wait in a short queue, in order. Held keys repeat only while it is empty, and take turns."""

    def __init__(self, controls: Mapping[str, Control], settings: Settings) -> None:
        self.actions = actions_by_key(controls)
        self._controls = controls
        self._settings = settings
        self._queue: deque[str] = deque()
        self._held: list[str] = []  # in the order of pressing
        self._next_repeat: dict[str, float] = {}
        self._last_typed = "", -math.inf
        self._quick_repeats = 0

    @property
    def has_queue(self) -> bool:
        return bool(self._queue)

    def hear(self, event: KeyEvent, now: float, *, accepted: bool = True) -> None:
        """Take a key. If input is not `accepted`, it waits only if its control does."""
        action = self.actions.get(event.key)
        if action is None:
            return
        if event.kind == "release":
            if event.key in self._held:
                self._held.remove(event.key)
                del self._next_repeat[event.key]
            return
        is_new = self._is_new_stroke(action, now) if event.kind == "typed" else self._press(event.key, now)
        if is_new and (accepted or self._controls[action].waits) and len(self._queue) < _QUEUE_LENGTH:
            self._queue.append(action)

    def _is_new_stroke(self, action: str, now: float) -> bool:
        """Judge a key from a terminal that reports no releases, which may be the terminal's own repeat."""
        (last_action, last_time), self._last_typed = self._last_typed, (action, now)
        gap = now - last_time
        is_repeat = action == last_action and gap < (
            _HICCUP if self._quick_repeats >= _SURELY_HELD_AFTER else _AUTO_REPEAT_GAP
        )
        self._quick_repeats = self._quick_repeats + 1 if is_repeat else 0
        if self._controls[action].once:
            return not is_repeat
        # A second tap may wait behind the first. More than that would go on acting after the key is let go.
        room = 1 if gap < _AUTO_REPEAT_GAP else 2
        return list(self._queue)[-room:] != [action] * room

    def _press(self, key: str, now: float) -> bool:
        if key in self._held:
            return False
        if self._controls[self.actions[key]].repeats:
            self._held.append(key)
            self._next_repeat[key] = now + self._settings.repeat_delay
        return True

    def forget(self) -> None:
        self._queue.clear()
        self._held.clear()
        self._next_repeat.clear()

    def next_action(self, now: float, *, accepted: bool = True) -> str | None:
        if not accepted:
            if self._queue:  # one that came just too late for the last tick has no more right to wait
                self._queue = deque(action for action in self._queue if self._controls[action].waits)
            return None
        if self._queue:
            return self._queue.popleft()
        if self._held:
            key = min(filter(self._prevails, self._next_repeat), key=self._next_repeat.__getitem__)
            if self._next_repeat[key] <= now:
                self._next_repeat[key] = max(self._next_repeat.pop(key) + self._settings.repeat_interval, now)
                return self.actions[key]
        return None

    def _prevails(self, key: str) -> bool:
        """Whether no key that was pressed after a held one opposes it."""
        action, controls = self.actions[key], self._controls
        later = (self.actions[each] for each in self._held[self._held.index(key) + 1 :])
        return not any(controls[action].opposes == other or controls[other].opposes == action for other in later)
