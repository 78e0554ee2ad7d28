"""Controls: the keys that stand for a game's actions."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from age_core.model.errors import AgeError, brief, unknown
from age_core.model.frame import harmless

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

    once: bool
    """Whether a held key must not go on acting, even on a terminal that shows it only as a stream of presses."""
    opposes: str | None
    """The action that undoes this one. While both keys are held, only the later repeats."""
    waits: bool
    """Whether a press waits while `board.accepts_input` is false. If not, it is dropped."""

    def __init__(
        self,
        *keys: str,
        repeats: bool = False,
        help: str = "",
        once: bool = False,
        opposes: str | None = None,
        waits: bool = True,
    ) -> None:
        if not keys:
            raise AgeError("a Control needs at least one key")
        if once and repeats:
            raise AgeError("a Control cannot have both once and repeats")
        names = tuple(dict.fromkeys(map(_key_name, keys)))
        vars(self).update(
            keys=names, repeats=repeats, help=harmless(help or ""), once=once, opposes=opposes, waits=waits
        )


def with_keys(control: Control, keys: Iterable[str]) -> Control:
    """The same control, on other keys."""
    moved = copy.copy(control)
    vars(moved)["keys"] = Control(*keys).keys
    return moved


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
        if control.opposes is not None and (control.opposes == action or control.opposes not in controls):
            raise AgeError(f"{action!r} opposes an {unknown('action', control.opposes, controls.keys() - {action})}")
        for key in control.keys:
            if actions.setdefault(key, action) != action:
                raise AgeError(f"the key {key!r} is given to both {actions[key]!r} and {action!r}")
    return actions
