"""A level in the usual signs, and whether it can be played."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

KEEPERS, BOXES, GOALS = "@+", "$*", ".+*"
MAX_SIDE = 200


@dataclass(frozen=True)
class Level:
    number: int
    line: int
    """Where it begins in its file."""
    rows: tuple[str, ...]
    title: str = ""
    author: str = ""
    solution: str = ""

    @property
    def name(self) -> str:
        return f"Level {self.number}: {self.title}" if self.title else f"Level {self.number}"

    @property
    def size(self) -> tuple[int, int]:
        return max(map(len, self.rows)), len(self.rows)

    def count(self, signs: str) -> int:
        return sum(row.count(sign) for row in self.rows for sign in signs)

    @cached_property
    def refusal(self) -> str:
        """Why it cannot be played, or "" if it can."""
        fault = self._fault()
        return fault and f"level {self.number}, at line {self.line}, {fault}"

    def _fault(self) -> str:
        keepers, boxes, goals = self.count(KEEPERS), self.count(BOXES), self.count(GOALS)
        if max(self.size) > MAX_SIDE:
            return f"is over {MAX_SIDE} squares wide or high"
        for number, row in enumerate(self.rows, 1):
            if stranger := re.search(r"[^#@+$*. ]", row):
                return f"has the unknown sign {stranger[0]!a} in row {number}"
        if keepers != 1:
            return f"has {keepers} players" if keepers else "has no player"
        if boxes != goals:
            return f"has {boxes} box{'es' * (boxes != 1)} and {goals} goal{'s' * (goals != 1)}"
        return "" if boxes else "has no boxes"

    def floor(self) -> set[tuple[int, int]]:
        """The squares to be painted as floor: those on the player's side of the walls."""
        width, height = self.size
        found = {(x, y) for y, row in enumerate(self.rows) for x, sign in enumerate(row) if sign in KEEPERS}
        waiting = list(found)
        while waiting:
            x, y = waiting.pop()
            for u, v in {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} - found:
                if 0 <= u < width and 0 <= v < height and self.rows[v][u : u + 1] != "#":
                    found.add((u, v))
                    waiting.append((u, v))
        return found
