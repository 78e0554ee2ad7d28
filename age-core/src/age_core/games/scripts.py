"""Actions written as text: `left left . drop .*30`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable

from age_core.model.errors import UsageError, brief, unknown
from age_core.model.limits import MAX_TICKS

Run = tuple["str | None", int]  # an action, or None for an idle tick, and how many ticks in a row have it

_IDLE = "."
_WORD = re.compile(r"([^*]+)(?:\*([0-9]+))?")


def parse_script(script: str, actions: Collection[str]) -> list[Run]:
    """Read a whole script, so that a mistake at its end is found before anything runs."""
    words = script.split()
    runs: dict[str, Run] = {}
    ticks = 0
    for word, uses in Counter(words).items():  # millions of words are only a few different ones
        runs[word] = _parse_word(word, actions)
        ticks += runs[word][1] * uses
        if ticks > MAX_TICKS:
            raise UsageError(f"too many actions: a run lasts {MAX_TICKS:,} ticks at most")
    return [run for run in map(runs.__getitem__, words) if run[1]]


def _parse_word(word: str, actions: Collection[str]) -> Run:
    match = _WORD.fullmatch(word)
    if match is None:
        raise UsageError(f"cannot read the action {brief(word)}: write NAME or NAME*COUNT, with '.' for none")
    name, digits = match[1], (match[2] or "1").lstrip("0") or "0"
    if name != _IDLE and name not in actions:
        raise UsageError(unknown("action", name, actions))
    return None if name == _IDLE else name, int(digits[:12])  # any longer is over the limit too, and slow to convert


def format_script(runs: Iterable[Run]) -> str:
    return " ".join((action or _IDLE) + (f"*{count}" if count > 1 else "") for action, count in runs)


def count_actions(script: str) -> int:
    """How many ticks of a sound script are not idle."""
    words = (word.partition("*") for word in script.split())
    return sum(int(count or 1) for name, _, count in words if name != _IDLE)


def is_start_of(script: str, longer: str) -> bool:
    """Whether one recording's actions are the first of another's."""
    words, others = script.split(), longer.split()
    if not words or len(words) > len(others) or words[:-1] != others[: len(words) - 1]:
        return not words
    (name, _, count), (other, _, other_count) = words[-1].partition("*"), others[len(words) - 1].partition("*")
    return name == other and int(count or 1) <= int(other_count or 1)
