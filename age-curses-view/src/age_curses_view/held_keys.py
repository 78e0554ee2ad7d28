"""Decide whether a key will be followed by its release."""

from __future__ import annotations

from age_core import KeyEvent
from age_curses_view.sequences import Key


class HeldKeys:
    def __init__(self) -> None:
        self.releases_come = False
        """Only once the terminal has said or shown so: a press with no release would repeat for ever."""
        self._names: dict[str, str] = {}  # Shift can change between a press and its release

    def translate(self, key: Key) -> str | KeyEvent | None:
        if key.phase != "typed":
            self.releases_come = True
        if key.phase == "release":
            return KeyEvent("release", self._names.pop(key.code)) if key.code in self._names else None
        if key.phase == "repeat" or not key.name:
            return None
        if not (self.releases_come and key.code):
            return key.name
        self._names[key.code] = key.name
        return KeyEvent("press", key.name)
