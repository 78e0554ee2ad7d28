"""A level in the usual signs, and whether it can be played."""

from __future__ import annotations

import hashlib
import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from age_core import constant

KEEPERS, BOXES, GOALS = "@+", "$*", ".+*"
FLOORS = str.maketrans("-_\N{NO-BREAK SPACE}", "   ")
LETTERS = str.maketrans("pPbB", "@+$*")  # for places where the signs have other meanings
MAX_SIDE = 200
MAX_SIGNS = 16 * 2**20
"""The most that a pack's rows, or its solutions, may come to once their run-length code is written out."""


class BadPack(Exception):
    """No level of a pack can be played. The message goes after the file's name."""


class Pack(NamedTuple):
    title: str
    levels: tuple[Level, ...]


@constant
@dataclass(frozen=True)
class Level:
    number: int
    line: int
    """Where it begins in its file."""
    rows: tuple[str, ...]
    title: str = ""
    author: str = ""
    solution: str = ""
    row_lines: tuple[int, ...] = ()
    """The line of the file that each row is on."""
    blank_line: int = 0
    """A blank line that cuts it in two, if there is one."""
    former_rows: tuple[str, ...] = ()
    """The same puzzle as revision 1 read it, if that was another picture."""

    @property
    def name(self) -> str:
        return f"Level {self.number}: {self.title}" if self.title else f"Level {self.number}"

    @cached_property
    def key(self) -> str:
        """What its best solution is remembered under."""
        return _key(self.rows)

    @cached_property
    def former_key(self) -> str:
        return _key(self.former_rows) if self.former_rows else ""

    @cached_property
    def size(self) -> tuple[int, int]:
        return max(map(len, self.rows)), len(self.rows)

    def count(self, signs: str) -> int:
        return sum(map("".join(self.rows).count, signs))

    @cached_property
    def refusal(self) -> str:
        """Why it cannot be played, or "" if it can."""
        fault = self._fault()
        return fault and f"level {self.number}, at line {self.line}, {fault}"

    def _fault(self) -> str:
        if max(self.size) > MAX_SIDE:
            return f"is over {MAX_SIDE} squares wide or high"
        for number, row in enumerate(self.rows, 1):
            if stranger := re.search(r"[^#@+$*. ]", row):
                line = f" (line {self.row_lines[number - 1]})" if self.row_lines else ""
                return f"has the unknown sign {stranger[0]!a} in row {number}{line}"
        if self.blank_line:
            return f"is cut in two by line {self.blank_line}, which is blank"
        keepers, boxes, goals = self.count(KEEPERS), self.count(BOXES), self.count(GOALS)
        if keepers != 1:
            return f"has {keepers} players" if keepers else "has no player"
        if boxes != goals:
            return f"has {boxes} box{'es' * (boxes != 1)} and {goals} goal{'s' * (goals != 1)}"
        return "" if boxes else "has no boxes"

    def floor(self) -> set[tuple[int, int]]:
        """The squares to be painted as floor: those on the player's side of the walls."""
        return reached_from(KEEPERS, self.rows)


def _key(rows: tuple[str, ...]) -> str:
    return hashlib.sha256("\n".join(rows).encode(errors="replace")).hexdigest()[:16]


def reached_from(signs: str, rows: Sequence[str]) -> set[tuple[int, int]]:
    """The squares that no wall parts from one of these signs."""
    width, height = max(map(len, rows)), len(rows)
    found = {(x, y) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign in signs}
    waiting = list(found)
    while waiting:
        x, y = waiting.pop()
        for u, v in {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} - found:
            if 0 <= u < width and 0 <= v < height and rows[v][u : u + 1] != "#":
                found.add((u, v))
                waiting.append((u, v))
    return found


def dedented(rows: Iterable[str]) -> tuple[str, ...]:
    return tuple(textwrap.dedent("\n".join(rows)).split("\n"))


def check_signs(count: int) -> None:
    if count > MAX_SIGNS:
        raise BadPack(f"is too large: written out in full, it is over the limit of {MAX_SIGNS // 2**20} MB")
