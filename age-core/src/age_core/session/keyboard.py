"""Turn keys into at most one action a tick."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping

from age_core.model.controls import Control, actions_by_key
from age_core.plugins.protocols import KeyEvent
from age_core.session.settings import Settings

_QUEUE_LENGTH = 5

# A terminal repeats a held key faster than this, and a finger taps slower.
_AUTO_REPEAT_GAP = 0.1


class Keyboard:
    """Presses wait in a short queue, in order. Held keys repeat only while it is empty, and take turns."""

    def __init__(self, controls: Mapping[str, Control], settings: Settings) -> None:
        self.actions = actions_by_key(controls)
        self._controls = controls
        self._settings = settings
        self._queue: deque[str] = deque()
        self._held: dict[str, float] = {}  # when each held key next repeats
        self._last_typed = 0.0

    def hear(self, event: str | KeyEvent, now: float) -> None:
        if isinstance(event, str):
            self._type(event.lower(), now)
        elif event.kind == "press":
            self._press(event.key.lower(), now)
        else:
            self._held.pop(event.key.lower(), None)

    def _type(self, key: str, now: float) -> None:
        """A key from a terminal that reports no releases, so that it may be the terminal's own repeat."""
        action = self.actions.get(key)
        if action is None:
            return
        # A second tap may wait behind the first. More than that would go on acting after the key is let go.
        room = 1 if now - self._last_typed < _AUTO_REPEAT_GAP else 2
        self._last_typed = now
        if list(self._queue)[-room:] != [action] * room:
            self._enqueue(action)

    def _press(self, key: str, now: float) -> None:
        action = self.actions.get(key)
        if action is not None and key not in self._held:
            self._enqueue(action)
            if self._controls[action].repeats:
                self._held[key] = now + self._settings.repeat_delay

    def forget(self) -> None:
        self._queue.clear()
        self._held.clear()

    def next_action(self, now: float) -> str | None:
        if self._queue:
            return self._queue.popleft()
        if self._held:
            key = min(self._held, key=self._held.__getitem__)
            if self._held[key] <= now:
                self._held[key] = max(self._held.pop(key) + self._settings.repeat_interval, now)
                return self.actions[key]
        return None

    def _enqueue(self, action: str) -> None:
        if len(self._queue) < _QUEUE_LENGTH:
            self._queue.append(action)
