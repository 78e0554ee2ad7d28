"""A host knows only the game's own keys, so a guest's `[keys.GAME]` settings are applied at this end."""

from __future__ import annotations

from collections.abc import Mapping

from age_core import Control, KeyEvent, controls_in_force
from age_web.protocol import CLICKS


class OwnKeys:
    def __init__(self) -> None:
        self.features: frozenset[str] = frozenset()
        """What the settings need of the view."""
        self._controls: Mapping[str, Control] = {}
        self._meanings: dict[str, str] = {}  # the key to send; "" for one that the settings have unbound
        self._down: dict[str, str] = {}

    def follow(self, game: str, controls: Mapping[str, Control]) -> None:
        if controls == self._controls:
            return
        self._controls, own = controls, controls_in_force(game, controls) if controls else {}  # none, in a pause
        self._meanings = {key: "" for control in controls.values() for key in control.keys}
        for action, control in own.items():
            usual = controls[action].keys
            plain = next((key for key in usual if key not in (*CLICKS, "text")), "")
            for key in control.keys:
                self._meanings[key] = key if key in usual else plain or (usual[0] if key in CLICKS else "")
        self.features = frozenset(["mouse"] if any(self._meanings.get(each) for each in CLICKS) else [])

    def is_mute_key(self, event: KeyEvent) -> bool:
        """Whether it is `m`, which the settings have left free. Where letters are not Latin, it goes by its place."""
        key = event.key.lower().removeprefix("shift+")
        is_m = key == "m" or (event.place == "m" and not key.isascii())
        return is_m and not any(self._meanings.get(name) for name in ("m", key, event.key))

    def for_host(self, event: KeyEvent) -> KeyEvent:
        key = f"shift+{event.key.lower()}" if len(event.key) == 1 and event.key.isupper() else event.key
        bare = key.removeprefix("shift+")
        names = key, bare, "" if bare.isascii() or "text" in self._meanings else event.place
        name = next((each for each in names if each in self._meanings), None)
        meaning = None if name is None or self._meanings[name] == name else self._meanings[name]
        # A dialog may open between a press and its release.
        if event.kind == "release":
            meaning = self._down.pop(bare, None)
        elif event.kind == "press" and meaning is not None:
            self._down[bare] = meaning
        if meaning is None:
            return event
        if not meaning:  # it may still be text
            return KeyEvent(event.kind, text=event.text or (event.key if len(event.key) == 1 else ""))
        return KeyEvent(event.kind, meaning, at=event.at if meaning in CLICKS else None)
