"""What each thing that a terminal can send means."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple


class Key(NamedTuple):
    name: str
    phase: Literal["typed", "press", "repeat", "release"] = "typed"
    code: str = ""
    """Which physical key it is, if it came in a form that may be followed by a release."""


class Report(NamedTuple):
    """Something that the terminal says of itself."""

    topic: Literal["position", "keyboard flags", "synchronized output", "light background", "focus lost"]
    value: int = 0


_PLAIN = {0: "", 8: "backspace", 9: "tab", 10: "enter", 13: "enter", 27: "escape", 32: "space", 127: "backspace"}
_CONTROL = {3: "ctrl+c", 12: "ctrl+l", 26: "ctrl+z", 28: "ctrl+\\"}
_BY_LETTER = {
    **{"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "M": "enter"},
    **{"P": "f1", "Q": "f2", "R": "f3", "S": "f4"},
}
_BY_NUMBER = {
    **{1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"},
    **{code: f"f{number}" for number, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)},
}
_KEYPAD = dict(
    enumerate([*"0123456789./*-+", "enter", "=", ",", "left", "right", "up", "down", "pageup", "pagedown"], 57399)
)
_PHASES: dict[int, Literal["press", "repeat", "release"]] = {1: "press", 2: "repeat", 3: "release"}
_SHIFT, _CTRL, _COMMANDING = 1, 4, 2 | 4 | 8 | 16 | 32

_KEY_PARAMETERS = re.compile(r"(\d{0,7})(?::(\d{0,7}))?(?::(\d{0,7}))?(?:;(\d{0,3})(?::(\d))?)?(?:;[\d:]*)?")
_BACKGROUND = re.compile(r"11;rgba?:([0-9a-f]{1,4})/([0-9a-f]{1,4})/([0-9a-f]{1,4})", re.IGNORECASE)


def plain_key(code: int) -> str:
    """The name of the key for a character, or "" if it has none."""
    return _PLAIN.get(code) or _CONTROL.get(code) or (chr(code).lower() if 32 < code < 127 else "")


def single_shift(letter: str) -> Key | None:
    """`ESC O letter`: arrows in application cursor mode."""
    return Key(_BY_LETTER[letter]) if letter in _BY_LETTER else None


def control_sequence(parameters: str, final: str) -> Key | Report | None:
    """`ESC [ parameters final`."""
    if final == "R":
        return Report("position")
    if final == "O":
        return Report("focus lost")
    if final == "u" and re.fullmatch(r"\?\d{1,3}", parameters):
        return Report("keyboard flags", int(parameters[1:]))
    if final == "y" and parameters in ("?2026;1$", "?2026;2$"):
        return Report("synchronized output")
    match = _KEY_PARAMETERS.fullmatch(parameters)
    if match is None or final == "M":
        return None
    code, shifted, base, modifiers, phase = (int(each or 0) for each in match.groups())
    if final == "u":
        name = _kitty_name(code, shifted, base, max(modifiers - 1, 0))
    else:
        name = _BY_NUMBER.get(code, "") if final == "~" else _BY_LETTER.get(final, "")
    return Key(name, _PHASES.get(phase, "typed"), f"{code}u" if final == "u" else name)


def _kitty_name(code: int, shifted: int, base: int, modifiers: int) -> str:
    if code > 127 and base:  # on another alphabet's layout, go by the key's place
        code, shifted = base, 0
    if modifiers & _CTRL and 64 < code < 127:
        return _CONTROL.get(code & 31, "")
    if modifiers & _COMMANDING:
        return ""
    if modifiers & _SHIFT:
        code = shifted or (ord("?") if code == ord("/") else code)
    return _KEYPAD.get(code) or plain_key(code)


def command_string(text: str) -> Report | None:
    """`ESC ] text`, which is how the background's colour is told."""
    match = _BACKGROUND.match(text)
    if match is None:
        return None
    red, green, blue = (int(each, 16) / (16 ** len(each) - 1) for each in match.groups())
    return Report("light background", 0.3 * red + 0.6 * green + 0.1 * blue > 0.5)
