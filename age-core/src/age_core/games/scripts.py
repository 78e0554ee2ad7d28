"""Inputs written as text: `left left . drop .*30`, `up/down`, `jump+right`, `dig@12,5` and `type="a"`."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping

from age_core.model.controls import Control, takes_cell, takes_text
from age_core.model.errors import AgeError, UsageError, brief, unknown
from age_core.model.limits import MAX_TICKS
from age_core.model.players import Input, Inputs

IDLE_WORD = "."

_STRING = r'"(?:[^"\\]|\\.)*"'
_WORD = re.compile(rf'(?:{_STRING}|[^\s"]|".*)+', re.DOTALL)
_PART = re.compile(
    rf'(?P<action>[^/*+@="]+)(?:@(?P<x>-?[0-9]{{1,10}}),(?P<y>-?[0-9]{{1,10}}))?(?:=(?P<text>{_STRING}))?'
    r'(?P<held>(?:\+[^/*+@="]+)*)'
)
_NEEDS_FORMAT_2 = re.compile(r"[/+@=]")


def parse_script(script: str, controls: Mapping[str, Control], players: int = 1) -> list[tuple[Inputs, int]]:
    """Each tick's inputs, and how many ticks in a row have them.

    It reads the whole script, so that a mistake at its end is found before anything runs.
    """
    words = _words(script)
    runs: dict[str, tuple[Inputs, int]] = {}
    ticks = 0
    for word, uses in Counter(words).items():  # millions of words are only a few different ones
        body, count = _split_count(word)
        runs[word] = _parse_word(body, controls, players), count
        ticks += count * uses
        if ticks > MAX_TICKS:
            raise UsageError(f"too many actions: a run lasts {MAX_TICKS:,} ticks at most")
    return [run for run in map(runs.__getitem__, words) if run[1]]


def _words(script: str) -> list[str]:
    return _WORD.findall(script) if '"' in script else script.split()


def _split_count(word: str) -> tuple[str, int]:
    body, star, digits = word.rpartition("*")
    if not (star and digits.isascii() and digits.isdigit()):
        return word, 1
    return body, int(digits.lstrip("0")[:12] or 0)  # any longer is over the limit too, and slow to convert


def _parse_word(word: str, controls: Mapping[str, Control], players: int) -> Inputs:
    parts, at = [], 0
    while True:
        match = _PART.match(word, at)
        if match is None or word[match.end() : match.end() + 1] not in ("", "/"):
            raise UsageError(
                f"cannot read the action {brief(word)}: write NAME or NAME*COUNT, with '.' for none; "
                'or NAME+HELD, NAME@X,Y, NAME="TEXT" or FIRST/SECOND'
            )
        parts.append(_parse_part(match, controls))
        if len(parts) > players:
            raise UsageError(f"{brief(word)} has parts for more players than the {players} that this game has")
        at = match.end() + 1
        if at > len(word):
            break
    if len(parts) > 1:
        return dict(enumerate(parts, 1))
    return parts[0].action if parts[0] == Input(parts[0].action) else parts[0]


def _parse_part(match: re.Match[str], controls: Mapping[str, Control]) -> Input:
    try:
        text = None if match["text"] is None else json.loads(match["text"])
    except ValueError:
        raise UsageError(f"cannot read the text in {brief(match[0])}: write it as a JSON string") from None
    action = None if match["action"] == IDLE_WORD else match["action"]
    at = None if match["x"] is None else (int(match["x"]), int(match["y"]))
    try:
        return check_input(Input(action, match["held"].split("+")[1:], at, text), controls)
    except AgeError as error:
        raise UsageError(str(error)) from None


def check_input(given: Input, controls: Mapping[str, Control]) -> Input:
    """Refuse what no player could have done with these controls."""
    for action in (given.action, *given.held):
        if action is not None and action not in controls:
            raise UsageError(unknown("action", action, controls))
    for action in sorted(given.held):
        if not controls[action].holds:
            raise UsageError(f"{action!r} cannot be held: its Control does not have holds=True")
    if given.action is not None:
        if given.at is not None and not takes_cell(controls[given.action]):
            raise UsageError(f"{given.action!r} takes no cell: its Control does not have the key click or rightclick")
        if given.text is not None and not takes_text(controls[given.action]):
            raise UsageError(f"{given.action!r} takes no text: its Control does not have the key text")
    return given


def word_for(inputs: Mapping[int, Input], speaker: int) -> str:
    """One tick. The `speaker`'s input alone needs no `/`."""
    if not inputs:
        return IDLE_WORD
    if inputs.keys() == {speaker}:
        return _part_for(inputs[speaker])
    last = max(2, *inputs)
    return "/".join(_part_for(inputs[number]) if number in inputs else IDLE_WORD for number in range(1, last + 1))


def _part_for(given: Input) -> str:
    at = "" if given.at is None else "@{},{}".format(*given.at)
    text = "" if given.text is None else f"={json.dumps(given.text)}"
    return "+".join([f"{given.action or IDLE_WORD}{at}{text}", *sorted(given.held)])


def format_script(runs: Iterable[tuple[str, int]]) -> str:
    return " ".join(f"{word}*{count}" if count > 1 else word for word, count in runs)


def is_plain(script: str) -> bool:
    """Whether it holds nothing but the names of actions, and so could be read by the first release."""
    return _NEEDS_FORMAT_2.search(script) is None


def count_actions(script: str) -> int:
    """How many ticks of a script are not idle."""
    return sum(count for word, count in map(_split_count, _words(script)) if word != IDLE_WORD)


def is_start_of(script: str, longer: str) -> bool:
    """Whether one recording's actions are the first of another's."""
    words, others = _words(script), _words(longer)
    if not words or len(words) > len(others) or words[:-1] != others[: len(words) - 1]:
        return not words
    (word, count), (other, other_count) = _split_count(words[-1]), _split_count(others[len(words) - 1])
    return word == other and count <= other_count
