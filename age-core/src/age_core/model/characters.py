"""Which characters a cell can hold, and the ASCII that stands in for each."""

from __future__ import annotations

import unicodedata
from functools import lru_cache

_LOOKALIKES = {
    "/": "\N{BOX DRAWINGS LIGHT DIAGONAL UPPER RIGHT TO LOWER LEFT}÷",
    "\\": "\N{BOX DRAWINGS LIGHT DIAGONAL UPPER LEFT TO LOWER RIGHT}",
    "x": "\N{BOX DRAWINGS LIGHT DIAGONAL CROSS}\N{MULTIPLICATION SIGN}✗✘✕",
    "<": "←◀◄◂◁«\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}≤",
    ">": "→▶►▸▷»\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}≥",
    "^": "↑▲▴△",
    "v": "↓▼▾▽✓✔",
    "-": "↔\N{EN DASH}—\N{MINUS SIGN}¬",
    "|": "↕¦",
    "#": "■▪▬▮◼",
    "o": "○◦◯□▫◇°øœ",
    ".": "·∙⋅…",
    "~": "≈∞",
    "=": "≡",
    "'": "\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}",
    '"': "“”„",
    "@": "☺☻",
    "F": "⚑⚐",
    "!": "¡",
    "+": "†±",
    "$": "€£¥¢",
    **{"s": "ß", "a": "æ", "A": "Æ", "O": "ØŒ●", "l": "ł", "L": "Ł", "d": "đð", "D": "ĐÐ"},
}
_STAND_INS = {character: plain for plain, characters in _LOOKALIKES.items() for character in characters}

# Terminals join these to their neighbours, though Unicode calls them neither wide nor combining.
_JOINING = (range(0x1160, 0x1200), range(0xD7B0, 0xD800), range(0x1F1E6, 0x1F200))


@lru_cache(maxsize=4096)
def misfit(character: str) -> str:
    """Why a character cannot be in a cell, or "" if it can. Ambiguous width counts as one column."""
    if not character.isprintable():
        return "not printable"
    if unicodedata.category(character).startswith("M") or any(ord(character) in each for each in _JOINING):
        return "combining"
    return "wide" if unicodedata.east_asian_width(character) in ("W", "F") else ""


def fitted(text: object) -> str:
    """`text` with `?` for each character that a cell cannot hold, so that it can never act on a terminal."""
    line = str(text)
    if line.isascii() and line.isprintable():
        return line
    return "".join(" " if c in "\t\n\r" else "?" if misfit(c) else c for c in line)


def in_ascii(line: str) -> str:
    return line if line.isascii() else "".join(map(_stand_in, line))


@lru_cache(maxsize=4096)
def _stand_in(character: str) -> str:
    if character.isascii() or character in _STAND_INS:
        return _STAND_INS.get(character, character)
    name = unicodedata.name(character, "")
    if name.startswith("BOX DRAWINGS"):
        words = set(name.split())
        across, down = words & {"HORIZONTAL", "LEFT", "RIGHT"}, words & {"VERTICAL", "UP", "DOWN"}
        return "+" if across and down else "-" if across else "|"
    if "\N{UPPER HALF BLOCK}" <= character <= "\u259f" or name.startswith("BRAILLE PATTERN DOTS"):
        return "#"
    if name == "BRAILLE PATTERN BLANK":
        return " "
    letter = unicodedata.normalize("NFKD", character)[0]
    if " " < letter <= "~":
        return letter
    return "?" if character.isalnum() else "*"
