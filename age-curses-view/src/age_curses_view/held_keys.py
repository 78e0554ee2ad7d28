"""Keep track of which keys are down, and decide whether a key will be followed by its release."""

from __future__ import annotations

from dataclasses import replace

from age_core import KeyEvent
from age_curses_view.sequences import ALT_GRAPH, Key


class HeldKeys:
    def __init__(self) -> None:
        self.releases_come = False
        """Only once the terminal has said or shown so: a press with no release would repeat for ever."""
        self.features: frozenset[str] = frozenset()
        """What the view is providing. Without `"text"` and `"modifiers"`, a key is only its plain name."""
        self._down: dict[str, KeyEvent] = {}  # as pressed, since Shift or AltGr can change before the release

    def forget(self) -> None:
        """The keyboard has been elsewhere, and so have any releases."""
        self._down.clear()

    def translate(self, key: Key) -> str | KeyEvent | None:
        if key.phase != "typed":
            self.releases_come = True
        if key.phase == "release":
            pressed = self._down.pop(key.code, None)
            return KeyEvent("release", pressed.key, pressed.place) if pressed and pressed.key else None
        name = key.chord if key.chord and "modifiers" in self.features else key.name
        typed = key.typed if "text" in self.features else ""
        text = "" if typed == name else typed
        if key.phase == "repeat" and key.code in self._down:
            # The core repeats actions, but not text. It is a press again, so that a key that is held stays held.
            pressed = self._down[key.code]
            return replace(pressed, text="" if typed == pressed.key else typed) if typed else None
        # AltGr is not among the modifiers, and a German `@` is not the `q` that it is on.
        place = "" if ALT_GRAPH in self._down else key.place
        if self.releases_come and key.code and (name or key.code == ALT_GRAPH):
            self._down[key.code] = KeyEvent("press", name, place, text)
            return self._down[key.code] if name else None
        if text or (name and place):  # text from an input method has no key
            return KeyEvent("typed", name, place, text)
        return name or None
