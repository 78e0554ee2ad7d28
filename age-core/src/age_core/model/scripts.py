"""Actions written as text: `left left . drop .*30`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from age_core.model.errors import UsageError, brief, unknown
from age_core.model.limits import MAX_TICKS

Run = tuple["str | None", int]  # an action, or None for an idle tick, and how many ticks in a row have it

_IDLE = "."
_WORD = re.compile(r"([^*]+)(?:\*([0-9]+))?")


def parse_script(script: str, actions: Collection[str]) -> list[Run]:
    """Read a whole script, so that a mistake at its end is found before anything runs."""
    runs: list[Run] = []
    ticks = 0
    for word in script.split():
        match = _WORD.fullmatch(word)
        if match is None:
            raise UsageError(f"cannot read the action {brief(word)}: write NAME or NAME*COUNT, with '.' for none")
        name, digits = match[1], (match[2] or "1").lstrip("0") or "0"
        if name != _IDLE and name not in actions:
            raise UsageError(unknown("action", name, actions))
        count = int(digits[:12])  # any longer is over the limit too, and slow to convert
        ticks += count
        if ticks > MAX_TICKS:
            raise UsageError(f"too many actions: a run lasts {MAX_TICKS:,} ticks at most")
        if count:
            runs.append((None if name == _IDLE else name, count))
    return runs


def format_script(runs: Iterable[Run]) -> str:
    return " ".join((action or _IDLE) + (f"*{count}" if count > 1 else "") for action, count in runs)
