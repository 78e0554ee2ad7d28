"""What the player may choose, and how a practice field is read."""

from dataclasses import dataclass
from typing import Literal

from age_core import TextFile, option
from age_game_tetris.layout import COLUMNS, ROWS
from age_game_tetris.pieces import LETTERS

GOALS = {"marathon": 150, "sprint": 40, "endless": None}
"""The lines that win each mode that is played alone."""


@dataclass(frozen=True)
class Options:
    level: int = option(1, "the level to start at", low=1, high=30)
    mode: Literal["marathon", "sprint", "endless", "versus"] = option(
        "marathon", "marathon is won at 150 lines, and sprint at 40, against the clock; versus is for two"
    )
    queue: str = option("", "for practice: pieces dealt before the first bag, such as TIO")
    field: TextFile | None = option(None, "for practice: up to 20 rows of 10 cells to start with; . is empty")
    rival: Literal["human", "computer"] = option("human", "in versus, who plays the second well")
    skill: Literal["easy", "medium", "hard"] = option("medium", "how well the computer plays")

    menu_presets = {
        "Sprint": {"mode": "sprint"},
        "Versus the computer": {"mode": "versus", "rival": "computer"},
        "Versus a friend": {"mode": "versus"},
    }

    def __post_init__(self) -> None:
        if self.rival == "computer" and self.mode != "versus":
            raise ValueError(f"rival=computer needs mode=versus: {self.mode} is played alone")
        if self.skill != "medium" and self.rival != "computer":
            raise ValueError(f"skill={self.skill} needs mode=versus and rival=computer")
        for letter in self.queue:
            if letter not in LETTERS + LETTERS.lower():
                raise ValueError(f"queue has {letter!a}, which is not a piece: use the letters {LETTERS}")
        self.starting_rows()

    def starting_rows(self) -> list[str]:
        """The practice field from top to bottom, with `.` where it is empty."""
        if self.field is None:
            return []
        lines = [line.rstrip() for line in self.field.text.split("\n")]
        used = [index for index, line in enumerate(lines) if line]
        if not used:
            return []
        rows = lines[used[0] : used[-1] + 1]
        for index, row in enumerate(rows):
            where = f"field {self.field.name}, line {used[0] + index + 1}"
            if index == ROWS:
                raise ValueError(f"{where}: a field has {ROWS} rows at most, and this one has {len(rows)}")
            if len(row) > COLUMNS:
                raise ValueError(f"{where}: a row has {COLUMNS} cells at most, and this one has {len(row)}")
            for mark in row:
                if not " " <= mark <= "~":
                    raise ValueError(f"{where}: {mark!a} is not a printable ASCII character")
        return [row.replace(" ", ".").ljust(COLUMNS, ".") for row in rows]
