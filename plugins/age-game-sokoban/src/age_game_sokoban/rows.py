"""What one line of a text pack is, as far as can be told without looking at its neighbours."""

from __future__ import annotations

import re
from enum import Enum, auto
from typing import NamedTuple

from age_game_sokoban.levels import FLOORS, LETTERS, MAX_SIDE
from age_game_sokoban.run_lengths import expanded


class Kind(Enum):
    ROW = auto()
    LIKELY_ROW = auto()
    """It has no wall, or has a stray sign."""
    NOTE = auto()
    COMMENT = auto()
    BLANK = auto()


class Line(NamedTuple):
    kind: Kind
    rows: tuple[str, ...]
    """What it adds to a level if it is part of one. Run-length code can give several rows."""


_PLAIN = re.compile(r" *#[#@+$*. ]*")
_CODED = re.compile(r"[-_#@+$*. pPbB\d()|]*[-_#@+$*.pPbB)|]")
# These could be run-length code, but are far more often headings: `### 12 ###`, `###12###`, `#12#` and `#12.`.
_NUMBERED_HEADING = re.compile(r" *(#+ +[#(]?\d[-\w./)]*( +#+)?|#{2,}\d+#{2,}|#{3,} *\d+ *#{3,}|#\d+[#.])")
# So is a number such as `12`, `1 - 2` or `B2` in a frame that is the same on both sides, as in `*** 12 ***`.
_FRAMED_NUMBER = re.compile(r"([-#*+ ]{1,80}?)(?:(?<= )[pPbB](?=\d+ ))?\d+(?: - \d+)?([-#*+ ]{1,80})")
_LONGEST_CODE = 4 * MAX_SIDE**2  # no level within the limit needs more
_WALL_WITH_A_SLIP = re.compile(r"[# ]*(##[^#\s|]#|#[^#\s|]##)[# ]*")
_LIKELY_ROW = re.compile(
    r"""
      \ *\#\S.*\#                                       # A stray sign is between the walls.
    | \ *\#[^@+$*.]*[@+$*.].*\#
    | \ *\#\ +\S{1,2}\ *\#
    | \ *["']?\ *\#[\#@+$*.\ ]*[\#*]\ *[^\s\#]{1,2}     # It is after them.
    | \ *[^\ \#]\ *\#[\#@+$*.\ ]*\#                     # It is before them.
    | \ *\#[\#\ ]*[@+$*.][@+$*.\ ]*\#.*                 # Words follow a row that has something in it.
    """,
    re.VERBOSE,
)


def read_line(text: str) -> Line:
    if _PLAIN.fullmatch(text):
        return Line(Kind.ROW, (text.rstrip(),))
    if not text.strip():
        return Line(Kind.BLANK, ())
    if text.lstrip().startswith((";", "//", "::")):
        return Line(Kind.COMMENT, ())
    text = text.partition(";")[0].partition("//")[0].expandtabs(8).replace("\N{NO-BREAK SPACE}", " ").rstrip()
    if len(text) > _LONGEST_CODE:
        text = text[:_LONGEST_CODE].rpartition("|")[0] or text[:_LONGEST_CODE].rstrip("0123456789")
    is_a_heading = _is_a_heading(text)
    if _CODED.fullmatch(text) and not text.isalpha() and not re.search(r"\d\)", text):  # `(1)` is a number
        drawn = expanded(text).translate(FLOORS).translate(LETTERS).removeprefix("|").removesuffix("|")
        rows = tuple(row.rstrip() for row in drawn.split("|"))
        if is_a_heading or "(" in drawn or ")" in drawn:
            return Line(Kind.NOTE, rows)
        return Line(Kind.ROW if _is_surely_drawn(text) else Kind.LIKELY_ROW, rows)
    row = text.translate(FLOORS).rstrip()
    if is_a_heading or len(row) > 2 * MAX_SIDE:
        return Line(Kind.NOTE, (row,))
    if _WALL_WITH_A_SLIP.fullmatch(row):
        return Line(Kind.ROW, (row,))
    return Line(Kind.LIKELY_ROW if _LIKELY_ROW.fullmatch(row) else Kind.NOTE, (row,))


def _is_a_heading(text: str) -> bool:
    framed = _FRAMED_NUMBER.fullmatch(text.strip())
    return bool(_NUMBERED_HEADING.fullmatch(text) or (framed and framed[1] == framed[2][::-1]))


def _is_surely_drawn(text: str) -> bool:
    """Whether a line of signs, letters and counts is a row, and cannot be a name such as `#3b` or `2*`."""
    ends = text.strip("-_ ")
    if "#" not in text:
        return ends[:1] == ends[-1:] == "*" or text.endswith("*|")
    return not re.search(r"[\dpPbB]", text) or text.rstrip("-_ 0123456789").endswith(("#", "*", "|", ")"))
