"""A game's controls as a list of numbered actions."""

from __future__ import annotations

import json
import operator
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple, SupportsIndex

from gymnasium.error import InvalidAction

from age_core import AgeError, Control, Input, Playthrough, UsageError
from age_gym.arguments import check_names

NOTHING = "."  # as `age run --actions` writes it
DIALOG_ACTIONS = ("ui.up", "ui.down", "ui.left", "ui.right", "ui.enter", "ui.escape")

_OPPOSITES = {"left": "right", "right": "left", "up": "down", "down": "up"}
_CLICKS = {"click", "rightclick"}
_WORD = re.compile(r'(?P<action>[\w.-]+)(?:@(?P<x>\d+),(?P<y>\d+))?(?:=(?P<text>".*"))?(?P<held>(?:\+[\w-]+)*)')


class Action(NamedTuple):
    """The input for the first tick of a step, and that for each of the others."""

    name: str
    first: Input | str | None
    rest: Input | str | None


def actions_for(play: Playthrough, names: Sequence[str] | None = None, *, dialogs: bool = False) -> tuple[Action, ...]:
    """Those named; or nothing, each control, and each useful combination. With `dialogs`, a dialog's keys follow."""
    if names is not None:
        names = check_names("actions", names, "names, such as ['.', 'left']")
    else:
        keyed = _keyed(play.controls)
        names = [NOTHING, *keyed, *(_combinations(keyed) if play.game.tick is not None else ())]
    if dialogs and not any(name.startswith("ui.") for name in names):
        names = [*names, *DIALOG_ACTIONS]
    return tuple(_action(name, play.controls) for name in names)


def index_of(action: SupportsIndex, names: Sequence[str]) -> int:
    """An agent's action as a plain number, if it is one of these."""
    try:
        index = operator.index(action)
    except TypeError:
        index = -1
    if not 0 <= index < len(names):
        offered = ", ".join(f"{number} ({name})" for number, name in enumerate(names))
        raise InvalidAction(f"an action must be one of {offered}, not {action!r}")
    return index


def _keyed(controls: Mapping[str, Control]) -> dict[str, Control]:
    """Those that need neither a cell nor text."""
    keyed = {name: each for name, each in controls.items() if set(each.keys) - _CLICKS - {"text"}}
    if left_out := [name for name in controls if name not in keyed]:
        name = left_out[0]
        needs, example = ("text", f'{name}="a"') if "text" in controls[name].keys else ("clicks", f"{name}@3,4")
        message = f"the action {name!r} needs {needs}: list what the agent may do, as in actions=[{example!r}, ...]"
        # A game that has arrow keys too can very likely be played with them alone.
        if not any(key in _OPPOSITES for each in keyed.values() for key in each.keys):
            raise UsageError(message)
        warnings.warn(f"{message}. Until then it is left out.", stacklevel=2)
    return keyed


def _combinations(controls: Mapping[str, Control]) -> Iterator[str]:
    """Two or three keys at once. A tick has one action, so the others must be keys that are held."""
    # The one that is pressed comes first: a jump or a shot needs the press, and a direction only to be held.
    order = sorted(controls, key=lambda name: (controls[name].holds, not controls[name].once, name in _OPPOSITES))
    for size in (2, 3):
        for names in combinations(order, size):
            clash = any(controls[name].opposes in names or _OPPOSITES.get(name) in names for name in names)
            if not clash and all(controls[name].holds for name in names[1:]):
                yield "+".join(names)


def _check_dialog_key(action: str) -> None:
    try:
        Control(action.removeprefix("ui."))
    except AgeError as error:
        raise UsageError(f"{action!r} is not a dialog's action: {error}") from None


def _action(name: str, controls: Mapping[str, Control]) -> Action:
    word = _WORD.fullmatch(name)
    if word is None:
        raise UsageError(f"""{name!r} is not an action: write one as 'left', 'jump+right', 'dig@3,4' or 'type="a"'""")
    action, held = None if word["action"] == NOTHING else word["action"], word["held"].split("+")[1:]
    for each in held if action is None or action.startswith("ui.") else (action, *held):
        if each not in controls:
            raise UsageError(f"there is no action {each!r}: the game has {', '.join(controls) or 'none'}")
    if action is not None and action.startswith("ui.") and action != "ui.line":
        _check_dialog_key(action)
    for each in held:
        if not controls[each].holds:
            raise UsageError(f"{name!r} is not an action, since {each!r} cannot be held")
    if action is not None and action in controls and controls[action].holds:
        held.append(action)
    at = None if word["x"] is None else (int(word["x"]), int(word["y"]))
    try:
        text = None if word["text"] is None else json.loads(word["text"])
    except ValueError:
        raise UsageError(f"the text of {name!r} is not a JSON string") from None
    if action in controls and at is not None and not _CLICKS.intersection(controls[word["action"]].keys):
        raise UsageError(f"{name!r} is not an action, since {action!r} takes no cell")
    if action in controls and text is not None and "text" not in controls[word["action"]].keys:
        raise UsageError(f"{name!r} is not an action, since {action!r} takes no text")
    is_plain = not held and at is None and text is None  # and so quicker for the engine
    return Action(name, action if is_plain else Input(action, held, at, text), Input(held=held) if held else None)
