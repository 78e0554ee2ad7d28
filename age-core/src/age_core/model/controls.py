"""Controls: the keys that stand for a game's actions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from age_core.model.errors import AgeError, brief, unknown

QUIT, PAUSE, HELP = "q", "p", "?"
ENGINE_KEYS = {QUIT: "quit", PAUSE: "pause", HELP: "help"}

NAMED_KEYS = (
    *("left", "right", "up", "down", "space", "enter", "tab", "escape", "backspace"),
    *("insert", "delete", "home", "end", "pageup", "pagedown"),
    *(f"f{number}" for number in range(1, 13)),
)
_OTHER_NAMES = {" ": "space", "esc": "escape", "return": "enter"}


@dataclass(frozen=True, init=False)
class Control:
    """The keys for one action: printable characters, or names such as `left` and `space`, in any case."""

    keys: tuple[str, ...]
    """The keys, in lower case."""
    repeats: bool
    """Whether holding a key repeats the action."""
    help: str
    """What the help screen says of the action, if its name is not enough."""

    def __init__(self, *keys: str, repeats: bool = False, help: str = "") -> None:
        if not keys:
            raise AgeError("a Control needs at least one key")
        object.__setattr__(self, "keys", tuple(dict.fromkeys(map(_key_name, keys))))
        object.__setattr__(self, "repeats", repeats)
        object.__setattr__(self, "help", help)


def _key_name(key: object) -> str:
    name = _OTHER_NAMES.get(key.lower(), key.lower()) if isinstance(key, str) else ""
    if name in ENGINE_KEYS:
        raise AgeError(f"the key {name!r} is kept by the engine, for {ENGINE_KEYS[name]}")
    if name in NAMED_KEYS or (len(name) == 1 and " " < name <= "~"):
        return name
    raise AgeError(unknown("key", key, NAMED_KEYS) + " Any printable character will do too.")


def actions_by_key(controls: Mapping[str, Control]) -> dict[str, str]:
    """Which action each key stands for. Refuses controls that are malformed or share a key."""
    actions: dict[str, str] = {}
    for action, control in controls.items():
        if not (isinstance(action, str) and action.isascii() and action.replace("-", "").replace("_", "").isalnum()):
            raise AgeError(f"an action's name is made of letters, digits, '-' and '_', not {brief(action)}")
        if not isinstance(control, Control):
            raise AgeError(f"the action {action!r} needs a Control(...), not {brief(control)}")
        for key in control.keys:
            if actions.setdefault(key, action) != action:
                raise AgeError(f"the key {key!r} is given to both {actions[key]!r} and {action!r}")
    return actions
