"""Keep track of which keys are down, and decide whether a key will be followed by its release."""

from __future__ import annotations

from age_core import KeyEvent
from age_curses_view.sequences import ALT_GRAPH, Key


class HeldKeys:
    def __init__(self) -> None:
        self.releases_come = False
        """Only once the terminal has said or shown so: a press with no release would repeat for ever."""
        self._down: dict[str, Key] = {}  # as pressed, since Shift or AltGr can change before the release

    def forget(self) -> None:
        """The keyboard has been elsewhere, and so have any releases."""
        self._down.clear()

    def translate(self, key: Key) -> str | KeyEvent | None:
        if key.phase != "typed":
            self.releases_come = True
        if key.phase == "release":
            pressed = self._down.pop(key.code, None)
            return KeyEvent("release", pressed.name, pressed.place) if pressed and pressed.name else None
        if key.phase == "repeat" and key.code in self._down:
            return None
        if ALT_GRAPH in self._down:  # it is not among the modifiers, and a German `@` is not the `q` that it is on
            key = key._replace(place="")
        is_held = self.releases_come and key.code
        if is_held and (key.name or key.code == ALT_GRAPH):
            self._down[key.code] = key
        if not key.name:
            return None
        if is_held:
            return KeyEvent("press", key.name, key.place)
        return KeyEvent("typed", key.name, key.place) if key.place else key.name
