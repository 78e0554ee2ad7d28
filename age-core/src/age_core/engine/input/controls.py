"""Controls: the keys that stand for a game's actions."""

from __future__ import annotations

import copy
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from age_core.constants import constant
from age_core.drawing.frame import harmless
from age_core.errors import AgeError, brief, unknown

ENGINE_KEYS = {"quit": ("q",), "pause": ("p",), "help": ("?",)}
"""The engine's commands, and their keys unless the settings move them."""

TEXT = "text"
CLICKS = ("click", "rightclick")

NAMED_KEYS = (
    *("left", "right", "up", "down", "space", "enter", "tab", "escape", "backspace"),
    *("insert", "delete", "home", "end", "pageup", "pagedown"),
    *(f"f{number}" for number in range(1, 13)),
)
_OTHER_NAMES = {" ": "space", "esc": "escape", "return": "enter"}
_KEPT_BY_THE_TERMINAL = {
    **{"c": "stopping", "\\": "stopping", "z": "suspending", "l": "drawing again"},
    **{"h": "backspace", "i": "tab", "j": "enter", "m": "enter", "[": "escape"},
}


@constant
@dataclass(frozen=True, init=False)
class Control:
    """The keys for one action: printable characters, or names such as `left` and `space`, in any case.

    `shift+h` and `ctrl+x` are keys too. So are `click` and `rightclick`, whose cell is in `event.at`; and `text`, which
    is any printable character that is not bound, in `event.text`.
    """

    keys: tuple[str, ...]
    """The keys, in lower case."""
    repeats: bool
    """Whether holding a key repeats the action. In a turn-based game, only with `holds` or by the terminal."""
    help: str
    """What the help screen says of the action, if its name is not enough."""

    holds: bool
    """Whether the action is in `tick.held` while its key is down."""
    once: bool
    """Whether a held key must not go on acting, even on a terminal that shows it only as a stream of presses.

    With `holds`, a tap on such a terminal is taken for a hold of half a second, which suits a jump.
    """
    opposes: str | None
    """The action that undoes this one. While both keys are held, only the later repeats or is held."""
    buffered: bool
    """Whether a press waits while the game is not ready for it, as in an animation. If not, it is dropped."""
    undoes: bool
    """Whether the action takes back the last move that is not yet taken back. The game must be turn-based."""
    label: str
    """A word or two for its button on a touch screen, if the action's name is not plain enough."""

    def __init__(
        self,
        *keys: str,
        repeats: bool = False,
        help: str = "",
        holds: bool = False,
        once: bool = False,
        opposes: str | None = None,
        buffered: bool = True,
        undoes: bool = False,
        label: str = "",
    ) -> None:
        if not keys:
            raise AgeError("a Control needs at least one key")
        if once and repeats:
            raise AgeError("a Control cannot have both once and repeats")
        names = tuple(dict.fromkeys(map(_key_name, keys)))
        vars(self).update(
            keys=names,
            repeats=repeats,
            help=harmless(help or ""),
            label=harmless(label or ""),
            holds=holds,
            once=once,
            opposes=opposes,
            buffered=buffered,
            undoes=undoes,
        )


def with_keys(control: Control, keys: Iterable[str]) -> Control:
    """Return a copy of the control that has other keys."""
    moved = copy.copy(control)
    vars(moved)["keys"] = Control(*keys).keys
    return moved


def takes_cell(control: Control) -> bool:
    return any(key in CLICKS for key in control.keys)


def takes_text(control: Control) -> bool:
    return TEXT in control.keys


def _key_name(key: object) -> str:
    written = unicodedata.normalize("NFC", key) if isinstance(key, str) else ""
    modifier = next((prefix for prefix in ("shift+", "ctrl+") if written.lower().startswith(prefix)), "")
    base = written[len(modifier) :]
    name = _OTHER_NAMES.get(base.lower(), base.lower() if len(base.lower()) == len(base) else base)
    if modifier == "ctrl+" and name in _KEPT_BY_THE_TERMINAL:
        raise AgeError(f"the key 'ctrl+{name}' is kept by the terminal, for {_KEPT_BY_THE_TERMINAL[name]}")
    if modifier and name not in NAMED_KEYS and not (len(name) == 1 and name.islower()):
        raise AgeError(f"{brief(key)} is not a key: {modifier} goes with a letter, or with a name such as left")
    if name in (*NAMED_KEYS, *CLICKS, TEXT) or (len(name) == 1 and name.isprintable()):
        return modifier + name
    raise AgeError(unknown("key", key, (*NAMED_KEYS, *CLICKS, TEXT)) + " Any printable character will do too.")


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
