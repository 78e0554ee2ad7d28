"""What a typed line means, and how to tell the player what may be typed."""

from __future__ import annotations

from collections.abc import Mapping

from age_core import Control

QUIT = ("q", "quit")


def action_for(answer: str, controls: Mapping[str, Control]) -> str | None:
    """The action that a tidied, lower-case answer names: by one of its keys, or in full."""
    for action, control in controls.items():
        if (answer or "enter") in control.keys:
            return action
    return next((action for action in controls if action.lower() == answer), None)


def choices(controls: Mapping[str, Control]) -> str:
    """Short enough to follow every question."""
    keys = [(control.keys[0], action) for action, control in controls.items()]
    return ", ".join(key if key == action else f"{key} = {action}" for key, action in keys)


def hint(controls: Mapping[str, Control]) -> str:
    ways = [
        " or ".join(dict.fromkeys([*control.keys, action])) + (f" ({control.help})" if control.help else "")
        for action, control in controls.items()
    ]
    return f"Please type {', '.join([*ways, 'or q to quit'])}."
