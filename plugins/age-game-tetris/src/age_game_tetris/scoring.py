"""Points, lines and levels, and the words for what a piece achieved."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Spin = Literal["", "T-SPIN", "MINI T-SPIN"]

DROP_POINTS = {"soft": 1, "drop": 2}
LINES_A_LEVEL = 10

_POINTS = {"": (0, 100, 300, 500, 800), "T-SPIN": (400, 800, 1200, 1600), "MINI T-SPIN": (100, 200, 400)}
_ALL_CLEAR_POINTS = (0, 800, 1200, 1800, 2000)
_BACK_TO_BACK_ALL_CLEAR_POINTS = 3200
_COMBO_POINTS = 50
_NAMES = ("", "SINGLE", "DOUBLE", "TRIPLE", "TETRIS")


class Award(NamedTuple):
    points: int
    words: list[str]
    lines: int
    """How many it is paid for."""
    spin: Spin
    back_to_back: bool
    combo: int
    """How many clears in a row came just before this one."""
    all_clear: bool


@dataclass
class Tally:
    level: int = 1
    score: int = 0
    lines: int = 0
    pieces: int = 0
    streak: int = 0
    """How many pieces in a row have cleared lines."""
    last_clear_was_hard: bool = False
    """Whether the last clear was of four lines or by a T-spin."""

    def lock(self, lines: int, spin: Spin = "", *, all_clear: bool = False) -> Award:
        """Count a piece that has locked and cleared `lines`."""
        # Rows that a practice field gives ready filled can take a clear past the end of the table.
        size = min(lines, len(_POINTS[spin]) - 1)
        points = _POINTS[spin][size]
        words = [f"{spin} {_NAMES[size]}".strip()] if spin or lines else []
        back_to_back, combo = False, self.streak
        if lines:
            hard = size == 4 or bool(spin)
            back_to_back = hard and self.last_clear_was_hard
            self.last_clear_was_hard = hard
            if back_to_back:
                points += points // 2
                words.append("BACK TO BACK")
            if self.streak:
                points += _COMBO_POINTS * self.streak
                words.append(f"COMBO {self.streak}")
            if all_clear:
                points += _BACK_TO_BACK_ALL_CLEAR_POINTS if back_to_back and size == 4 else _ALL_CLEAR_POINTS[size]
                words.append("ALL CLEAR")
        points *= self.level
        self.score += points
        self.pieces += 1
        self.streak = self.streak + 1 if lines else 0
        if rise := (self.lines + lines) // LINES_A_LEVEL - self.lines // LINES_A_LEVEL:
            self.level += rise
            words.append("LEVEL UP")
        self.lines += lines
        return Award(points, words, size, spin, back_to_back, combo, all_clear)
