"""What each thing that a terminal can send means."""

from __future__ import annotations

import re
import sys
from typing import Literal, NamedTuple

from age_curses_view.places import place_of, with_shift

Phase = Literal["typed", "press", "repeat", "release"]


class Key(NamedTuple):
    name: str
    phase: Phase = "typed"
    code: str = ""
    """Which physical key it is, if it came in a form that may be followed by a release."""
    place: str = ""
    """What a US keyboard gives there, if that is known and is something else."""
    text: str = ""
    """What it types, if that is not plain from its name."""
    chord: str = ""
    """Its name with Shift or Ctrl, such as `shift+h`, if one is down and a game could bind the two together."""

    @property
    def typed(self) -> str:
        return self.text or (self.name if len(self.name) == 1 else "")


class Click(NamedTuple):
    """A press of a button, at a column and row of the window, from 0."""

    name: str
    at: tuple[int, int]


class Paste(NamedTuple):
    text: str


class Report(NamedTuple):
    """Something that the terminal says of itself."""

    topic: Literal["position", "keyboard flags", "synchronized output", "light background", "focus lost"]
    value: int = 0
    key: Key | None = None
    """The key that sends the same bytes, and is what was meant if nobody had asked."""


Heard = Key | Click | Paste | Report

ALT_GRAPH = "57453u"

_PLAIN = {0: "", 8: "backspace", 9: "tab", 10: "enter", 13: "enter", 27: "escape", 32: "space", 127: "backspace"}
_CONTROL = {3: "ctrl+c", 12: "ctrl+l", 26: "ctrl+z", 28: "ctrl+\\"}
# Ctrl with one of these is the same byte as Backspace, Tab or Enter, or is the view's own.
_KEPT_WITH_CTRL = tuple("chijlmz")
_BY_LETTER = {
    **{"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "Z": "tab"},
    **{"P": "f1", "Q": "f2", "R": "f3", "S": "f4"},
    **{"a": "up", "b": "down", "c": "right", "d": "left"},  # rxvt's, with Shift or Ctrl
}
_APPLICATION_KEYPAD = {
    **dict(zip("jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True)),
    **{"M": "enter", "I": "tab", " ": "space"},
}
_AFTER_NUMBER = "~$^@"  # rxvt has the last three for Shift, Ctrl and both
_BY_NUMBER = {
    **{1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"},
    **{code: f"f{number}" for number, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)},
}
_KEYPAD = {
    **dict(enumerate([*"0123456789./*-+", "enter", "=", ",", "left", "right", "up", "down"], 57399)),
    **dict(enumerate(["pageup", "pagedown", "home", "end", "insert", "delete"], 57421)),
}
# Shift and Num Lock give a keypad key another number, even between its press and its release.
_KEYPAD_BEGIN = 57427
_SAME_KEY = {code: 57399 + "0123456789.".index(face) for code, face in enumerate(".468293710.5", 57416)}
_PHASES: dict[int, Phase] = {1: "press", 2: "repeat", 3: "release"}
_SHIFT, _CTRL, _COMMANDING = 1, 4, 2 | 4 | 8 | 16 | 32
_CAPS_LOCK = 64
_IMPLIED = {**dict.fromkeys("Zabcd$", _SHIFT), **dict.fromkeys("^@", _CTRL)}  # by a sequence's last character
_BUTTONS = {0: "click", 2: "rightclick"}
_KEYS_WITH_BUTTON = 4 | 8 | 16

_KEY_PARAMETERS = re.compile(r"(\d{0,7})(?::(\d{0,7}))?(?::(\d{0,7}))?(?:;(\d{0,3})(?::(\d))?)?(?:;([\d:]*))?")
_MOUSE_PARAMETERS = re.compile(r"<(\d{1,3});(\d{1,5});(\d{1,5})")
# F3 with nothing but Shift, Caps Lock or Num Lock is also how the cursor is said to be in the top row.
_F3_OR_POSITION = {f"1;{modifiers}" for modifiers in (2, 65, 66, 129, 130, 193, 194)}
_BACKGROUND = re.compile(r"11;rgba?:([0-9a-f]{1,4})/([0-9a-f]{1,4})/([0-9a-f]{1,4})", re.IGNORECASE)


def _name(code: int) -> str:
    """The name of the key for a character, or "" if it has none."""
    if code in _PLAIN or code in _CONTROL:
        return _PLAIN.get(code) or _CONTROL.get(code, "")
    # A Turkish capital I with its dot is two characters in lower case.
    return _character(code).lower()[:1]


def _chord(name: str, modifiers: int) -> str:
    """Shift with a sign is only another sign. Ctrl with Shift counts as Ctrl, since most terminals send them alike."""
    if modifiers & _COMMANDING & ~_CTRL or not (len(name) > 1 or name.islower()):
        return ""
    if modifiers & _CTRL:
        return "" if name in _KEPT_WITH_CTRL else f"ctrl+{name}"
    return f"shift+{name}" if modifiers & _SHIFT else ""


def plain_key(character: str) -> Key | None:
    code = ord(character)
    if not (name := _name(code)):
        return Key("", chord=_chord(chr(code + 96) if code else "space", _CTRL)) if code <= 26 else None
    if len(name) == 1 and name != character:
        return Key(name, place=place_of(character), text=character, chord=_chord(name, _SHIFT))
    return Key(name, place=place_of(character))


def single_shift(parameters: str, letter: str) -> Key | None:
    """`ESC O parameters letter`: F1 to F4, the arrows and keypad in application mode, and rxvt's arrows with Ctrl."""
    name = _APPLICATION_KEYPAD.get(letter) or _BY_LETTER.get(letter)
    modifiers = _CTRL if letter in "abcd" else max(int(parameters.rpartition(";")[2][:3] or 0) - 1, 0)
    return Key(name, chord=_chord(name, modifiers)) if name else None


def mouse_report(button: int, column: int, row: int) -> Click | None:
    """The terminal counts from 1. The wheel, the middle button and a release have other numbers."""
    name = _BUTTONS.get(button & ~_KEYS_WITH_BUTTON)
    return Click(name, (column - 1, row - 1)) if name else None


def console_function_key(letter: str) -> Key:
    """`ESC [ [ letter`: F1 to F5 on the Linux console."""
    return Key(f"f{'ABCDE'.index(letter) + 1}")


def control_sequence(parameters: str, final: str) -> Heard | None:
    """`ESC [ parameters final`."""
    if final == "R" and re.fullmatch(r"\??\d+;[\d;]+", parameters):
        return Report("position", key=Key("f3", code="f3") if parameters in _F3_OR_POSITION else None)
    if final == "O":
        return Report("focus lost")
    if final == "u" and re.fullmatch(r"\?\d{1,3}", parameters):
        return Report("keyboard flags", int(parameters[1:]))
    if final == "y" and parameters in ("?2026;1$", "?2026;2$"):
        return Report("synchronized output")
    if final == "M" and (mouse := _MOUSE_PARAMETERS.fullmatch(parameters)):
        return mouse_report(*map(int, mouse.groups()))
    if final == "~" and (other := re.fullmatch(r"27;(\d{1,3});(\d{1,7})", parameters)):  # xterm's modifyOtherKeys
        code = int(other[2])
        return _coded_key(code, code, 0, max(int(other[1]) - 1, 0), "")._replace(place="")
    match = _KEY_PARAMETERS.fullmatch(parameters)
    if match is None:
        return None
    code, shifted, base, modifiers, event = (int(each or 0) for each in match.groups()[:5])
    modifiers = max(modifiers - 1, 0) | _IMPLIED.get(final, 0)
    phase: Phase = _PHASES.get(event, "typed")
    if final == "E" or (final == "~" and code == _KEYPAD_BEGIN):
        code, final = _KEYPAD_BEGIN, "u"
    if final == "u":
        key = _coded_key(code, shifted, base, modifiers, match[6] or "")
        # AltGr and dead keys change `code`, so only `base` is the same at a key's press and at its release.
        return key._replace(phase=phase, code=f"{_SAME_KEY.get(code, base or code)}u")
    name = _BY_NUMBER.get(code, "") if final in _AFTER_NUMBER else _BY_LETTER.get(final, "")
    return Key(name, phase, name, chord=_chord(name, modifiers)) if name else None


def _coded_key(code: int, shifted: int, base: int, modifiers: int, text_codes: str) -> Key:
    name, place = _kitty_key(code, shifted, base, modifiers)
    if modifiers & _COMMANDING:
        bare, bare_place = _kitty_key(code, 0, base, 0)
        return Key(name, chord=_chord(bare if bare.isascii() else bare_place, modifiers))
    text = "".join(_character(int(each[:8])) for each in text_codes.split(":") if each)
    # Not every terminal tells the text: kitty 0.26 does only if it is ASCII.
    if not text and _character(code).isupper():  # from a dead key; `shifted` is the letter without its accent
        text = _character(code)
    elif not text and len(name) == 1:
        is_capital = bool(modifiers & _SHIFT) != bool(modifiers & _CAPS_LOCK)
        text = name.upper() if is_capital and len(name.upper()) == 1 else name
    return Key(name, "typed", "", "" if place == name else place, "" if text == name else text, _chord(name, modifiers))


def _character(code: int) -> str:
    return chr(code) if code <= sys.maxunicode and chr(code).isprintable() else ""


def _kitty_key(code: int, shifted: int, base: int, modifiers: int) -> tuple[str, str]:
    """A key's name and place. `code` is what it gives without Shift, and `base` what a US one gives, if different."""
    unshifted = _name(code)
    place = _name(base) if base else unshifted if unshifted.isascii() else place_of(unshifted)
    if modifiers & _CTRL:
        letter = unshifted if unshifted.isascii() else place
        return _CONTROL.get(ord(letter) & 31, "") if len(letter) == 1 and letter > "@" else "", ""
    if modifiers & _COMMANDING:
        return "", ""
    if code in _KEYPAD:
        return _KEYPAD[code], ""
    if modifiers & _SHIFT:
        return _name(shifted) or ("?" if unshifted == place == "/" else unshifted), with_shift(place)
    return unshifted, place


def command_string(text: str) -> Report | None:
    """`ESC ] text`, which is how the background's colour is told."""
    match = _BACKGROUND.match(text)
    if match is None:
        return None
    red, green, blue = (int(each, 16) / (16 ** len(each) - 1) for each in match.groups())
    return Report("light background", 0.3 * red + 0.6 * green + 0.1 * blue > 0.5)
