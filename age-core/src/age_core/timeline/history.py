"""All that is needed to play a game again, noted as it is played."""

from __future__ import annotations

import copy
import inspect
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from age_core.drawing.frame import Frame
from age_core.engine.board import Board
from age_core.engine.input.dialogs import is_an_answer, is_dialogs
from age_core.engine.memory import Memory, Recalled
from age_core.games.finding import GameSource
from age_core.games.game import Game, revision_of
from age_core.limits import STATUS_LINES
from age_core.plugins.registry import Registry
from age_core.timeline.scripts import IDLE_WORD, format_script
from age_core.timeline.undo import UndoLog
from age_core.version import __version__


class Start(NamedTuple):
    """What a game began with."""

    source: GameSource
    game: Game
    board: Board
    options: Mapping[str, Any]
    given_options: Mapping[str, Any]
    """Those that are not simply the defaults."""
    mods: Sequence[str]
    registry: Registry
    distributions: set[str]
    """Those whose plugins it has used. The set grows as it uses more."""

    @property
    def can_be_made_again(self) -> bool:
        return self.source.board is None and not (
            self.source.is_instance and inspect.signature(type(self.game)).parameters
        )

    def arguments(self) -> dict[str, Any]:
        """What a `Playthrough` needs, besides the game, to begin in the same way."""
        how = {"seed": self.board.seed, "options": self.given_options, "mods": self.mods, "registry": self.registry}
        return {**how, "revision": revision_of(self.game), "edition": self.board._state.edition}

    def versions(self) -> dict[str, str]:
        return {"age-core": __version__, **{name: self.registry._version(name) for name in sorted(self.distributions)}}


class Mark(NamedTuple):
    """Where a history stood at some tick."""

    ticks: int
    actions_taken: int
    ticks_browsing: int
    runs: int
    last_run: list[tuple[str, int]]
    memory: Memory
    undo: UndoLog | None


class History:
    """A `Playthrough` writes it. Whoever wants a recording, even of a failed `setup`, hands one in and keeps it."""

    def __init__(self) -> None:
        self.start: Start | None = None
        self.runs: list[tuple[str, int]] = []
        self.ticks = 0
        self.actions_taken = 0
        self.ticks_browsing = 0
        """Those in which a dialog was only looked through, which is no progress."""
        self.memory = Memory()
        self.undo: UndoLog | None = None
        self.checksums: dict[int, str] = {}
        self.rich_checksums: dict[int, str] = {}
        """Of the real characters, where any is not ASCII. Format 2 has these."""
        self.has_stand_ins = False
        self._script, self._runs_in_script = "", 0
        self.settled = False
        """Not while a tick or a frame is half made, as it is if a signal or a crash cuts in."""

    def begin_tick(self, word: str) -> None:
        """`word` is the tick's inputs, as a script has them."""
        self.settled = False
        runs = self.runs
        if runs and runs[-1][0] == word:
            runs[-1] = (word, runs[-1][1] + 1)
        else:
            runs.append((word, 1))
        self.ticks += 1
        if word != IDLE_WORD:
            if is_dialogs(word) and not is_an_answer(word):
                self.ticks_browsing += 1
            else:
                self.actions_taken += 1

    def mark(self) -> Mark:
        runs = len(self.runs)
        memory, undo = copy.copy(self.memory), copy.copy(self.undo)
        return Mark(self.ticks, self.actions_taken, self.ticks_browsing, runs, self.runs[-1:], memory, undo)

    def until(self, mark: Mark, recalled: Recalled) -> History:
        """A new history that stops at a mark. Played on, it recalls what was `recalled`."""
        past = History()
        past.start, past.settled, past.has_stand_ins = self.start, True, self.has_stand_ins
        past.ticks, past.actions_taken, past.ticks_browsing = mark.ticks, mark.actions_taken, mark.ticks_browsing
        past.runs = self.runs[: max(0, mark.runs - 1)] + mark.last_run
        past.memory, past.undo = mark.memory.knowing(recalled), copy.copy(mark.undo)
        past.checksums, past.rich_checksums = (
            {tick: value for tick, value in each.items() if tick <= mark.ticks}
            for each in (self.checksums, self.rich_checksums)
        )
        return past

    def script_between(self, first: int, last: int) -> str:
        """The ticks after `first`, up to `last`. It reads from the end, which is where a rewind looks."""
        runs, end = [], self.ticks
        for word, count in reversed(self.runs):
            if end <= first:
                break
            runs.append((word, min(end, last) - max(end - count, first)))
            end -= count
        return format_script(run for run in reversed(runs) if run[1] > 0)

    def script(self) -> str:
        """The actions as text. Runs that are over are written only once, so that a long game saves quickly."""
        over = format_script(self.runs[self._runs_in_script : -1])
        if over:
            self._script, self._runs_in_script = f"{self._script}{over} ", len(self.runs) - 1
        return self._script + format_script(self.runs[-1:])

    def check(self, frame: Frame) -> None:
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
