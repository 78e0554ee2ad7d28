"""Dialogs: while one is open the board stands still, and the keys are its own."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Protocol

from age_core.drawing.screen import Screen
from age_core.engine.input.controls import CLICKS, NAMED_KEYS, TEXT, Control
from age_core.engine.input.players import IDLE, Input, Inputs, as_input
from age_core.errors import AgeError, brief

_PREFIX = "ui."  # No action of a game has a dot, so these cannot clash.
LINE, TYPED = f"{_PREFIX}line", f"{_PREFIX}{TEXT}"
_REPEATING = ("left", "right", "up", "down", "pageup", "pagedown", "backspace", "delete")

DIALOG_CONTROLS = {
    **{f"{_PREFIX}{key}": Control(key, repeats=key in _REPEATING, once=key not in _REPEATING) for key in NAMED_KEYS},
    **{f"{_PREFIX}{key}": Control(key) for key in (*CLICKS, TEXT)},
    LINE: Control(TEXT, help="answer"),
}
"""The actions of every dialog, as scripts and recordings have them."""


class Dialog(Protocol):
    """What `board.open_dialog` takes. The package age-ui has a menu, a question, a message and a banner.

    If its `lets_time_pass` is True, the board goes on under it, as if every player were idle.
    """

    @property
    def keys(self) -> Collection[str]:
        """The keys that it takes: named ones, characters, `click`, `rightclick` or `text`."""

    @property
    def waiting(self) -> bool:
        """Whether it waits for a person. If not, ticks go on coming, as a timed banner needs."""

    def step(self, given: Input) -> None:
        """Take one tick's input. Its action is None; a key's name; `text`, for a character or a paste; or `line`.

        A `line` is a whole answer, from a script or from a view that asks. To finish, call `board.close_dialog`.
        """

    def draw(self, screen: Screen) -> None:
        """Draw over all else, and change nothing."""

    def prompt(self) -> str:
        """All that it shows, in one or more lines, for a view that has no screen."""


def action_for(key: str) -> str:
    return TYPED if len(key) == 1 else f"{_PREFIX}{key}"


def dialog_input(given: Inputs, owner: int | None) -> Input:
    """What a dialog hears of a tick: its owner's input, or with no owner the first that is meant for a dialog."""
    inputs = [given[n] for n in sorted(given) if owner in (None, n)] if isinstance(given, Mapping) else [given]
    return next((replace(heard, held=()) for heard in map(as_input, inputs) if heard.action in DIALOG_CONTROLS), IDLE)


def without_dialog_actions(given: Inputs) -> Inputs:
    """Leave out the inputs that are meant for a dialog. With none open, they count as idle."""
    if isinstance(given, Mapping):
        return {player: own for player, own in given.items() if as_input(own).action not in DIALOG_CONTROLS}
    return None if as_input(given).action in DIALOG_CONTROLS else given


def is_dialogs(word: str) -> bool:
    """Whether a word of a script is an input to a dialog."""
    return word.startswith(_PREFIX)


def is_an_answer(word: str) -> bool:
    return word.startswith((f"{_PREFIX}enter", f"{_PREFIX}space", f"{_PREFIX}click", LINE))


class Dialogs:
    """The open dialogs, the front one first. One that a dialog opens goes in front of it; any other goes behind."""

    def __init__(self) -> None:
        self.open: list[Dialog] = []
        self.owners: list[int | None] = []
        """For each, the only player who may answer it, if there is one."""
        self._asking: int | None = None  # A dialog that is opened by another has the same owner.
        self._next_place: int | None = None  # While a dialog steps, one that it opens goes here.

    @property
    def is_stepping(self) -> bool:
        return self._next_place is not None

    def add(self, dialog: Dialog, owner: int | None) -> None:
        missing = [name for name in ("keys", "waiting", "step", "draw", "prompt") if not hasattr(dialog, name)]
        if missing:
            raise AgeError(f"{brief(dialog)} is not a dialog: it lacks {', '.join(missing)}")
        for key in dialog.keys:
            if Control(key).keys != (key,) or action_for(key) not in DIALOG_CONTROLS:
                raise AgeError(f"a dialog cannot take the key {brief(key)}")
        place = len(self.open) if self._next_place is None else self._next_place
        self.open.insert(place, dialog)
        self.owners.insert(place, owner or self._asking)
        if self._next_place is not None:
            self._next_place += 1

    def remove(self, dialog: Dialog) -> None:
        for place, other in enumerate(self.open):
            if other is dialog:
                del self.open[place], self.owners[place]
                if self._next_place is not None and place < self._next_place:
                    self._next_place -= 1
                return

    def step(self, given: Inputs) -> None:
        dialog, heard = self.open[0], dialog_input(given, self.owners[0])
        key = (heard.action or "").removeprefix(_PREFIX)
        keys = dialog.keys
        is_taken = heard.action == LINE or key in keys or (key == TEXT and (heard.text or "").lower() in list(keys))
        if key in (TEXT, "line"):
            heard = replace(heard, text=heard.text or "")
        self._next_place, self._asking = 0, self.owners[0]
        try:
            dialog.step(replace(heard, action=key) if is_taken and (heard.at or key not in CLICKS) else IDLE)
        finally:
            self._next_place = self._asking = None
