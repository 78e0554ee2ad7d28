"""What a host has said so far, checked, and kept as a frame."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from age_core import COLOURS, AgeError, Control, Frame, harmless
from age_web.join.hearing import Hearing

_MOST_COLUMNS, _MOST_ROWS = 242, 85
_MOST_KEYS = 1000
_STATES = ("waiting", "playing", "paused", "ended")
_ACTION = re.compile("[_-]*[A-Za-z0-9][A-Za-z0-9_-]*")
_SHADE = f"(?:{'|'.join(COLOURS)}|#[0-9a-fA-F]{{6}})"
_COLOUR = re.compile(f"{_SHADE}(?: on {_SHADE})?")


class BadHost(AgeError):
    """It has sent what no host of this version would."""

    def __init__(self, message: str = "the host has sent something that is not sound, and so has been left") -> None:
        super().__init__(message)


class Picture:
    def __init__(self) -> None:
        self.game = ""
        self.ticket = ""
        self.state = "waiting"
        self.features: frozenset[str] = frozenset()
        self.controls: Mapping[str, Control] = {}
        self.delay: int | None = None
        self.takes_wants = self.takes_times = self.has_a_pulse = False
        self.who = ""
        self.uses_m = False
        """Whether the game has a use for the key that would otherwise mute it."""
        self.hearing = Hearing()
        self._characters: list[list[str]] = []
        self._colours: list[list[str | None]] = []

    def hear(self, data: str | bytes) -> bool:
        """Return whether it may have changed what is seen."""
        try:
            message = json.loads(data)
            if message["type"] == "frame":
                self._change(message)
            elif message["type"] == "controls":
                self.state = _STATES[_STATES.index(message["state"])]
                self.features = frozenset(["size", "modifiers", *(each for each in ("text", "mouse") if message[each])])
                self.controls = _controls(message.get("actions", {}))
                self.uses_m = bool(message["text"]) or "m" in message.get("keys", ())
            elif message["type"] == "about":
                self.game, self.ticket = harmless(message["game"])[:100], harmless(message["ticket"])[:100]
                self.takes_wants = "wants" in message.get("offers", ())
                self.takes_times, self.has_a_pulse = "ms" in message.get("offers", ()), message.get("pulse") is True
                self.who = harmless(message.get("name") or message.get("seat") or "")[:30]
            elif message["type"] in Hearing.TYPES:
                self.hearing.hear(message)
            elif message["type"] == "delay":
                self.delay = max(0, min(round(message["ms"]), 99_999))
        except (AgeError, ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
            raise BadHost from None
        return message["type"] not in Hearing.TYPES

    def _change(self, message: dict[str, Any]) -> None:
        if "size" in message:
            width, height = message["size"]
            if not (3 <= width <= _MOST_COLUMNS and 6 <= height <= _MOST_ROWS):
                raise ValueError
            self._characters = [[" "] * width for _ in range(height)]
            self._colours = [[None] * width for _ in range(height)]
        for y, x, text, colour in message["runs"]:
            end = x + len(text)
            if min(x, y) < 0 or end > len(self._characters[y]) or not (colour is None or _COLOUR.fullmatch(colour)):
                raise ValueError
            self._characters[y][x:end], self._colours[y][x:end] = text + "", [colour] * len(text)

    def frame(self, caption: str = "") -> Frame | None:
        """With a `caption`, or else who this is and the delay, at the right of its top edge."""
        if not self._characters:
            return None
        lines, colours = ["".join(row) for row in self._characters], [list(row) for row in self._colours]
        remark = ", ".join(filter(None, [self.who, "" if self.delay is None else f"{self.delay} ms"]))
        words = f" {caption or remark} " if caption or remark else ""
        if words and (start := len(lines[0]) - len(words) - 2) > 0 and (caption or not lines[0][start:-2].strip("-")):
            lines[0] = lines[0][:start] + words + lines[0][-2:]
            colours[0][start:-2] = ["bright_yellow" if caption else "grey"] * len(words)
        return Frame.from_rich(lines, colours)


def _controls(actions: dict[str, list[str]]) -> dict[str, Control]:
    """Checked here, so that a host's fault is not laid to the player's settings."""
    if sum(map(len, actions.values())) > _MOST_KEYS or not all(map(_ACTION.fullmatch, actions)):
        raise ValueError
    controls = {action: Control(*keys) for action, keys in actions.items()}
    keys = [key for each in controls.values() for key in each.keys]
    if len(keys) != len(set(keys)):
        raise ValueError
    return controls
