"""A game's inputs, noted as it is played, and the checksums of some of its frames."""

from __future__ import annotations

import bisect
import copy
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from age_core.constants import constant
from age_core.drawing.frame import Frame
from age_core.engine.input.dialogs import is_an_answer, is_dialogs
from age_core.engine.input.players import Inputs
from age_core.engine.memory import Memory
from age_core.limits import STATUS_LINES
from age_core.timeline.scripts import IDLE_WORD, format_script

_MOST_LOOKS = 8192


@constant
class Step:
    """In a game with undo, a tick that has not been taken back. Copies of a game share their chain of these."""

    def __init__(self, before: Step | None, inputs: Inputs, ticks: int) -> None:
        self.before, self.inputs = before, inputs
        self.number: int = 0 if before is None else before.number + 1
        self.ticks = ticks
        """What `board.ticks` was as it began."""
        self.recalls: list[str | None] = []
        """What the game recalled in it. An undo leaves memory as it is, so those values may since have changed."""
        self.is_a_move = self.is_a_floor = False
        """It is a floor if nothing up to here can be taken back."""


class Mark(NamedTuple):
    """Where a history stood at some tick."""

    ticks: int
    actions_taken: int
    ticks_browsing: int
    memory: Memory


class History:
    def __init__(self, memory: Memory | None = None) -> None:
        self.memory = memory or Memory()
        self.ticks = 0
        self.actions_taken = 0
        self.ticks_browsing = 0
        """The ticks in which a dialog was only looked through, which is no progress."""
        self.checksums: dict[int, str] = {}
        self.rich_checksums: dict[int, str] = {}
        """The checksums of the real characters, where any is not ASCII. Format 2 has these."""
        self.seat_checksums: dict[int, list[str]] = {}
        self.has_stand_ins = False
        self.looks: dict[int, int] = {}
        """A hash of the frame, for each recent tick at which one was made."""
        # A run is some ticks in a row that have one word of a script. These are each run's word, and its last tick.
        self._words: list[str] = []
        self._ends: list[int] = []
        self._script, self._ticks_in_script = "", 0

    def begin_tick(self, word: str) -> None:
        """`word` is the tick's inputs, as a script has them."""
        self.ticks += 1
        if self._words and self._words[-1] == word:
            self._ends[-1] = self.ticks
        else:
            self._words.append(word)
            self._ends.append(self.ticks)
        if word != IDLE_WORD:
            if is_dialogs(word) and not is_an_answer(word):
                self.ticks_browsing += 1
            else:
                self.actions_taken += 1

    def mark(self) -> Mark:
        return Mark(self.ticks, self.actions_taken, self.ticks_browsing, copy.copy(self.memory))

    def until(self, mark: Mark) -> History:
        """A new history that stops at a mark. If it is played on, it recalls what this one did."""
        past = History(mark.memory.knowing(self.memory.recalled))
        past.ticks, past.actions_taken, past.ticks_browsing, _ = mark
        if mark.ticks:
            last = bisect.bisect_left(self._ends, mark.ticks)
            past._words, past._ends = self._words[: last + 1], [*self._ends[:last], mark.ticks]
        past.has_stand_ins = self.has_stand_ins
        tables: list[dict[int, Any]] = [self.checksums, self.rich_checksums, self.seat_checksums, self.looks]
        past.checksums, past.rich_checksums, past.seat_checksums, past.looks = (
            table.copy() if mark.ticks == self.ticks else {tick: table[tick] for tick in table if tick <= mark.ticks}
            for table in tables
        )
        return past

    def note_look(self, tick: int, frame: Frame | None) -> None:
        """With no frame, forget how the tick looked."""
        if frame is None:
            self.looks.pop(tick, None)
            return
        if len(self.looks) > _MOST_LOOKS:
            self.looks = dict([*self.looks.items()][_MOST_LOOKS // 2 :])
        self.looks[tick] = hash(frame.rich_lines)

    def runs_between(self, first: int, last: int) -> Iterator[tuple[str, int]]:
        """Each word after tick `first` and up to tick `last`, with how many ticks in a row have it."""
        place = bisect.bisect_right(self._ends, first)
        while first < last:
            end = min(last, self._ends[place])
            yield self._words[place], end - first
            first, place = end, place + 1

    def script(self) -> str:
        """The actions as text. Runs that are over are written only once, so that a long game saves quickly."""
        over = self._ends[-2] if len(self._ends) > 1 else 0
        if over > self._ticks_in_script:
            self._script += f"{format_script(self.runs_between(self._ticks_in_script, over))} "
            self._ticks_in_script = over
        return self._script + format_script(self.runs_between(over, self.ticks))

    def check(self, frame: Frame, seats: list[str]) -> None:
        if seats:
            self.seat_checksums[self.ticks] = seats
        self.checksums[self.ticks] = checksum(frame.lines)
        if frame.rich_lines is not frame.lines and frame.rich_lines != frame.lines:
            self.rich_checksums[self.ticks] = checksum(frame.rich_lines)
            self.has_stand_ins = self.has_stand_ins or has_stand_ins(frame)


def has_stand_ins(frame: Frame) -> bool:
    """A `?` in a status line is not one: it is there for good."""
    return frame.rich_lines[:-STATUS_LINES] != frame.lines[:-STATUS_LINES]


def checksum(lines: Sequence[str]) -> str:
    """Of the characters alone, so that a game's colours can change."""
    text = "\n".join(lines)
    return f"{zlib.crc32(text.encode()):08x}"
