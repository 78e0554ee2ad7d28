"""Inputs written as text: `left left . drop .*30`, `up/down`, `jump+right`, `dig@12,5` and `type="a"`."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from age_core.engine.input.controls import Control
from age_core.engine.input.players import Input, Inputs, check_input
from age_core.errors import AgeError, UsageError, brief
from age_core.limits import MAX_PLAYERS, MAX_TEXT, MAX_TICKS

IDLE_WORD = "."

_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_PIECE = re.compile(rf'(\s+)|{_STRING}|[^\s"]+|".*', re.DOTALL)
_SPACE = re.compile(r"\s+")
_LONGEST_WORD = MAX_PLAYERS * (MAX_TEXT * len(r"\ud83c\udf0d") + 1000)
_PART = re.compile(
    rf'(?P<action>[^/*+@="]+)(?:@(?P<x>-?[0-9]{{1,10}}),(?P<y>-?[0-9]{{1,10}}))?(?:=(?P<text>{_STRING}))?'
    r'(?P<held>(?:\+[^/*+@="]+)*)'
)
_NEEDS_FORMAT_2 = ("/", "+", "@", "=", "ui.")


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
    if '"' not in script:
        return script.split()
    words, start = [], 0
    while (start := _end_of_space(script, start)) < len(script):
        end, limit = start, start + _LONGEST_WORD + 1  # a pattern's memory grows with what it matches
        while (piece := _PIECE.match(script, end, limit)) and not piece[1]:
            end = piece.end()
        words.append(script[start:end])
        if end == limit:
            break  # it will be refused
        start = end
    return words


def _end_of_space(script: str, at: int) -> int:
    piece = _SPACE.match(script, at)
    return piece.end() if piece else at


def _split_count(word: str) -> tuple[str, int]:
    body, star, digits = word.rpartition("*")
    if not (star and digits.isascii() and digits.isdigit()):
        return word, 1
    return body, int(digits.lstrip("0")[:12] or 0)  # any longer is over the limit too, and slow to convert


def _parse_word(word: str, controls: Mapping[str, Control], players: int) -> Inputs:
    if len(word) > _LONGEST_WORD:
        raise UsageError(f"the action {brief(word)} is too long: a text is {MAX_TEXT:,} characters at most")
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
    return "+".join([(given.action or IDLE_WORD) + at + text, *sorted(given.held)])


def format_script(runs: Iterable[tuple[str, int]]) -> str:
    return " ".join(f"{word}*{count}" if count > 1 else word for word, count in runs)


def is_plain(script: str) -> bool:
    """Whether it holds nothing but the names of actions, and so could be read by the first release."""
    return not any(sign in script for sign in _NEEDS_FORMAT_2)  # a pattern would take a tick or two on a long game


def count_actions(script: str, counts: Callable[[str], bool] = IDLE_WORD.__ne__) -> int:
    """How many ticks of a script are not idle; or have a word that `counts`."""
    return sum(count for word, count in map(_split_count, _words(script)) if counts(word))


def is_start_of(script: str, longer: str) -> bool:
    """Whether one recording's actions are the first of another's."""
    words, others = _words(script), _words(longer)
    if not words or len(words) > len(others) or words[:-1] != others[: len(words) - 1]:
        return not words
    (word, count), (other, other_count) = _split_count(words[-1]), _split_count(others[len(words) - 1])
    return word == other and count <= other_count
