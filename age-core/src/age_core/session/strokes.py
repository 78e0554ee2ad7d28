"""Which of its several names a key goes by: one that is bound, text, or a command of the engine's."""

from __future__ import annotations

import unicodedata
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from age_core.engine.input.controls import NAMED_KEYS, TEXT
from age_core.limits import Point
from age_core.plugins.protocols import KeyEvent


class Stroke(NamedTuple):
    """A key event, once it is understood."""

    kind: str
    key: str
    """The name under which it is bound; or, if it is not, its plainest name."""
    is_bound: bool = False
    command: str = ""
    """`"quit"`, `"pause"`, `"help"` or `"mute"`, if it is one of the engine's keys."""
    text: str = ""
    at: Point | None = None
    for_dialog: bool = False
    is_also_the_games: bool = False
    from_guest: bool = False

    @property
    def pressed(self) -> str:
        """The key, or "" if it is being let go, or is a paste."""
        return self.key if self.kind in ("typed", "press") else ""


def understand(event: KeyEvent, bound: Container[str], commands: Mapping[str, str]) -> Stroke:
    """A key goes to the first of: a binding of its character; text; the engine; and what its place would mean."""
    if event.kind == "paste":
        return Stroke("paste", TEXT, TEXT in bound, text=event.text)
    names = list(_names(event.key))
    if event.kind == "release":
        names.append(split_key(names[0])[1])  # a modifier may have gone down since the press
    text = event.text or _character(event.key)
    for name in names:
        if name in bound:
            return Stroke(event.kind, name, True, text=text, at=event.at)
    if text and TEXT in bound:
        return Stroke(event.kind, TEXT, True, text=text)
    modifiers, character = split_key(event.key)
    if event.place and not _is_latin_letter(character):
        names += _names(modifiers + event.place)
    for name in names:
        if name in bound:
            return Stroke(event.kind, name, True)
        if name in commands:
            return Stroke(event.kind, name, command=commands[name])
    return Stroke(event.kind, names[-1])


def split_key(key: str) -> tuple[str, str]:
    modifiers = next((prefix for prefix in ("shift+", "ctrl+") if key.lower().startswith(prefix)), "")
    return modifiers, key[len(modifiers) :]


def _names(key: str) -> Iterator[str]:
    """The most exact first: an unbound shift+h is h."""
    modifiers, base = split_key(key)
    lower = base.lower() if len(base.lower()) == len(base) else base
    if len(base) == 1 and lower != base:
        modifiers = modifiers or "shift+"
    yield modifiers + lower
    if modifiers == "shift+" or (modifiers and lower in NAMED_KEYS):
        yield lower


def _character(key: str) -> str:
    """The text of a key from a view that gives only names."""
    modifiers, base = split_key(key)
    if modifiers == "ctrl+":
        return ""
    if len(base) == 1:
        return base.upper() if modifiers else base
    return " " if base.lower() == "space" else ""


def _is_latin_letter(key: str) -> bool:
    """Such a key says what it is, wherever a layout puts it."""
    return len(key) == 1 and unicodedata.name(key, "").startswith("LATIN ")
