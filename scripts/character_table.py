"""Write the core's table of characters: `python -m scripts.character_table PYTHON ...`, with the oldest first.

Each Python has its own version of Unicode. A character fits a cell if any of them says that it does, so that nothing
is refused that one of them took. The table was made from 3.10 to 3.15. Recordings depend on it, so to make it again
from other Pythons is to need a new edition.
"""

import itertools
import json
import subprocess
import sys
import unicodedata
from pathlib import Path

TABLE = Path(__file__).resolve().parents[1] / "age-core/src/age_core/drawing/characters.txt"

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


def verdict(character: str) -> str:
    """What the Python that is running makes of a character."""
    if not character.isprintable():
        return "unprintable"
    if unicodedata.category(character).startswith("M") or any(ord(character) in block for block in _JOINING):
        return "combining"
    return "wide" if unicodedata.east_asian_width(character) in ("W", "F") else f"fits {stand_in(character)}"


def stand_in(character: str) -> str:
    """The ASCII character that is most like it."""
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


def merged(verdicts: tuple[str, ...]) -> str:
    """One verdict for all the Pythons. A character is doubtful if one takes it, and another knows it and does not."""
    known = [verdict for verdict in verdicts if verdict != "unprintable"] or ["unprintable"]
    fitting = [verdict for verdict in known if verdict.startswith("fits")]
    if not fitting:
        return known[-1]
    return fitting[0] if fitting == known else fitting[0].replace("fits", "doubtful")


def write_table(pythons: list[str]) -> None:
    answers = [json.loads(subprocess.check_output([python, __file__])) for python in pythons]
    runs = itertools.groupby(enumerate(map(merged, zip(*answers, strict=True))), key=lambda pair: pair[1])
    TABLE.write_text(
        "".join(f"{next(run)[0]:06x} {verdict}".rstrip() + "\n" for verdict, run in runs), encoding="ascii"
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        write_table(sys.argv[1:])
    else:
        print(json.dumps([verdict(chr(code)) for code in range(sys.maxunicode + 1)]))
