"""Which characters a cell can hold, and the ASCII that stands in for each.

Each Python has its own version of Unicode, so the answers come from one table, `characters.txt`. A line of it gives a
code point, and the verdict and stand-in for all from there to the next line's. Ambiguous width counts as one column.
"""

from __future__ import annotations

import bisect
from functools import cache, lru_cache

_MISFITS = {"unprintable": "not printable", "combining": "combining", "wide": "wide"}


def misfit(character: str) -> str:
    """Why a character cannot be in a cell, or "" if it can."""
    return _MISFITS.get(_look_up(character)[0], "")


def is_printable(character: str) -> bool:
    return _look_up(character)[0] != "unprintable"


def has_doubtful_width(character: str) -> bool:
    """Whether a cell can hold a character that newer terminals draw two columns wide, as they do `☰`."""
    return _look_up(character)[0] == "doubtful"


def fitted(text: object) -> str:
    """`text` with `?` for each character that a cell cannot hold, so that it can never act on a terminal."""
    line = str(text)
    if line.isascii() and line.isprintable():
        return line
    return "".join(map(_fitted, line))


def in_ascii(line: str) -> str:
    return line if line.isascii() else "".join(map(_stand_in, line))


@lru_cache(maxsize=4096)
def _fitted(character: str) -> str:
    return " " if character in "\t\n\r" else "?" if misfit(character) else character


@lru_cache(maxsize=4096)
def _stand_in(character: str) -> str:
    return _look_up(character)[1] or " "


@lru_cache(maxsize=4096)
def _look_up(character: str) -> tuple[str, str]:
    lines = _table()
    _, verdict, *stand_in = lines[bisect.bisect(lines, f"{ord(character):06x}~") - 1].split()
    return verdict, "".join(stand_in)


@cache
def _table() -> list[str]:
    from pkgutil import get_data  # a game in ASCII needs neither it nor the table

    return (get_data(__name__, "characters.txt") or b"").decode().splitlines()
