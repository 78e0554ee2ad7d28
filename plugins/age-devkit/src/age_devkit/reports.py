"""What the checks found, and how it is worded."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from types import FrameType

from age_core import AgeError, harmless


@dataclass
class Report:
    checked: int = 0
    faults: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, subject: str, fault: str | None, doubts: Iterable[str]) -> None:
        if fault:
            self.faults.append(f"{subject}: {fault}")
        self.warnings += [f"{subject}: warning: {doubt}" for doubt in doubts]

    def tally(self) -> str:
        counts = [_counted(self.faults, "fault") if self.faults else "no faults"]
        if self.warnings:
            counts.append(_counted(self.warnings, "warning"))
        if self.skipped:
            counts.append(f"{len(self.skipped)} not run")
        return f"Checked {self.checked}: {', '.join(counts)}."


def _counted(lines: list[str], noun: str) -> str:
    return f"{len(lines)} {noun}{'s' * (len(lines) != 1)}"


def as_text(lines: Iterable[str]) -> str:
    """The lines, fit to print. They quote names and messages that other people wrote."""
    return "\n".join(map(harmless, lines))


def describe(error: BaseException, is_authors: Callable[[FrameType], bool]) -> str:
    """The error on one line, with the author's last line in the traceback, and the tick."""
    cause = str(error) if isinstance(error, AgeError) else f"{type(error).__name__}: {error}"
    places = [
        f"{frame.f_code.co_filename} line {line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_authors(frame)
    ]
    notes = ", ".join([*places[-1:], *getattr(error, "__notes__", ())])
    return " ".join(cause.split()) + (f" ({notes})" if notes else "")
