"""What a typed line means, and how to tell the player what may be typed."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Mapping

from age_core import AgeError, Control, Input, harmless

_LONGEST_TEXT = 1000
_CLICKS = {"click", "rightclick"}
_WITH_CELL = re.compile(r"(\S+?)(?:\s*@\s*|\s+)([0-9]{1,9})\s*,\s*([0-9]{1,9})")


class WrongAnswer(Exception):
    """Its message is the hint."""


def text_action(controls: Mapping[str, Control]) -> str | None:
    return next((action for action, control in controls.items() if "text" in control.keys), None)


def meaning_of(line: str, controls: Mapping[str, Control]) -> str | Input | None:
    """The action that a line gives, or None to quit. Raises `WrongAnswer`."""
    answer, writing = line.strip().lower(), text_action(controls)
    if writing is None:
        return None if answer in _ways_to_quit(controls) else _choice(answer, controls)
    if not line:
        return _choice("", controls)
    if line.startswith("/") and _is_command(answer.lstrip("/"), controls):
        if not line.startswith("//"):
            return None if answer == "/quit" else _choice(answer[1:], controls)
        line = line[1:]
    return as_text(writing, line)


def as_text(action: str, line: str) -> Input:
    if len(line) > _LONGEST_TEXT:
        raise WrongAnswer(f"That is over the limit of {_LONGEST_TEXT:,} characters. Please type less.")
    return Input(action, text=harmless(line))


def _is_command(answer: str, controls: Mapping[str, Control]) -> bool:
    first_word = re.split(r"(?<=.)[\s@]", answer)[0]
    return answer == "quit" or (bool(answer) and _action_for(first_word, controls) is not None)


def _choice(answer: str, controls: Mapping[str, Control]) -> str | Input:
    if (action := _action_for(answer, controls)) is not None and _plain_keys(controls[action]):
        return action
    if (match := _WITH_CELL.fullmatch(answer)) and (action := _action_for(match[1], controls)) is not None:
        with contextlib.suppress(AgeError):  # beyond any board
            if _takes_cell(controls[action]):
                return Input(action, at=(int(match[2]), int(match[3])))
    raise WrongAnswer(_hint(controls))


def _action_for(answer: str, controls: Mapping[str, Control]) -> str | None:
    """The action that a tidied, lower-case answer names: by one of its keys, or in full."""
    for action, control in controls.items():
        if (answer or "enter") in _plain_keys(control):
            return action
    return next((action for action in controls if action.lower() == answer), None)


def _plain_keys(control: Control) -> list[str]:
    return [key for key in control.keys if key != "text" and key not in _CLICKS]


def _takes_cell(control: Control) -> bool:
    return not _CLICKS.isdisjoint(control.keys)


def _ways_to_quit(controls: Mapping[str, Control]) -> list[str]:
    """The game may have taken either word, but no action has a slash in its name."""
    free = [word for word in ("q", "quit") if _action_for(word, controls) is None]
    return free if free and text_action(controls) is None else ["/quit"]


def choices(controls: Mapping[str, Control]) -> str:
    """Short enough to follow every question."""
    slash = "" if text_action(controls) is None else "/"
    ways = []
    for action, control in controls.items():
        if "text" in control.keys:
            ways.append("any text")
        elif _takes_cell(control):
            ways.append(f"{slash}{action} X,Y")
        else:
            key = control.keys[0]
            ways.append(slash + (key if key == action else f"{key} = {action}"))
    return ", ".join([*ways, "/quit"] if slash else ways)


def _hint(controls: Mapping[str, Control]) -> str:
    slash = "" if text_action(controls) is None else "/"
    ways = []
    for action, control in controls.items():
        keys = _plain_keys(control)
        words = [slash + word for word in dict.fromkeys([*keys, action] if keys else [])]
        if _takes_cell(control):
            words.append(f"{slash}{action} X,Y with a column and a row from 0")
        if "text" in control.keys:
            words.append("any text")
        ways.append(" or ".join(words) + (f" ({control.help})" if control.help else ""))
    return f"Please type {', '.join([*ways, f'or {_ways_to_quit(controls)[0]} to quit'])}."
