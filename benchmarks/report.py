"""The table of results, and the line above it."""

import os
import platform
import re
from dataclasses import dataclass
from pathlib import Path

HEADING = "| work | AGE | beside | ratio | target | reached |\n| --- | --- | --- | --- | --- | --- |"


@dataclass(frozen=True)
class Row:
    work: str
    measured: str
    beside: str = ""
    ratio: float | None = None
    """AGE's figure divided by the first of those beside it."""
    target: str = ""
    reached: bool | None = None
    """None for a figure that has no target."""

    def __str__(self) -> str:
        ratio = "" if self.ratio is None else figure(self.ratio)
        verdict = {True: "yes", False: "**no**", None: ""}[self.reached]
        return f"| {' | '.join((self.work, self.measured, self.beside, ratio, self.target, verdict))} |"


def figure(number: float) -> str:
    """Three significant digits, or all of the whole part."""
    return f"{number:,.0f}" if number >= 99.95 else f"{number:#.3g}"


def setting() -> str:
    model = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    processor = model[1] if model else platform.machine()
    python = f"{platform.python_implementation()} {platform.python_version()}"
    return f"{processor}, {len(os.sched_getaffinity(0))} cores, Linux, {python}"
