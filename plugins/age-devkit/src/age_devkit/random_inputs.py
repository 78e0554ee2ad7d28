"""Inputs that are random, but that people could have given with a game's controls."""

from __future__ import annotations

from random import Random

from age_core import BoardFacts, Dialog, Input, Playthrough

# A key gives one character. A paste, or a line in the text view, gives many.
_TEXTS = (*'aeqzAZ07 ?/"\\\xe9\xdf\u042f', "word", "Two  Words", "x" * 1000)
_CHANCE_OF_CHANGING_HOLD = 0.15
_LINES = ("", *"123456789")  # a menu takes a number
_CLICKS = ("click", "rightclick")


class RandomInputs:
    def __init__(self, run: Playthrough, chance: Random, defaults: int = 0) -> None:
        """The first `defaults` answers to dialogs are Enter, which is the usual way past a title menu."""
        self._run, self._chance, self._defaults = run, chance, defaults
        area = run.frame().play_area
        self._screen = len(area[0]), len(area)
        self._held: dict[int, set[str]] = {each.number: set() for each in run.players if not each.is_computer}

    def for_next_tick(self) -> dict[int, Input]:
        """One for each person. The engine leaves out those who are not in turn."""
        if (dialog := self._run.dialog) is not None:
            return {BoardFacts(self._run.board).dialog_player or min(self._held, default=1): self._answer(dialog)}
        if self._run.game.tick is None and not self._run.waiting:
            return {}
        return {player: self._input(held) for player, held in self._held.items()}

    def _answer(self, dialog: Dialog) -> Input:
        chance, keys = self._chance, sorted(dialog.keys)
        if not dialog.waiting and (not keys or chance.random() < 0.5):
            return Input(None)
        if self._defaults and "enter" in keys:
            self._defaults -= 1
            return Input("ui.enter")
        if not keys or chance.random() < 0.3:
            return Input("ui.line", text=chance.choice(chance.choice([_LINES, _TEXTS])))
        key = chance.choice(keys)
        if key == "text" or len(key) == 1:
            return Input("ui.text", text=chance.choice(_TEXTS) if key == "text" else key)
        return Input(f"ui.{key}", at=self._cell() if key in _CLICKS else None)

    def _input(self, held: set[str]) -> Input:
        chance, controls = self._chance, self._run.controls
        for name, control in controls.items():
            if control.holds and chance.random() < _CHANCE_OF_CHANGING_HOLD:
                held ^= {name}
        action = chance.choice([*controls] if self._run.waiting and controls else [None, *controls])
        key = ""
        if action is not None:
            keys = controls[action].keys
            if not {"click", "rightclick", "text"}.isdisjoint(keys):
                key = chance.choice(keys)  # one that is also on a plain key may come with no cell or text
            if controls[action].holds:
                held.add(action)
            held.difference_update(name for name in controls if controls[name].opposes == action)
        held.difference_update([controls[name].opposes for name in sorted(held)])
        at = self._cell() if key in _CLICKS else None
        return Input(action, held, at, chance.choice(_TEXTS) if key == "text" else None)

    def _cell(self) -> tuple[int, int]:
        """Most are on the board, but a click can land anywhere in the play area, even beside a small board."""
        board, chance = self._run.board, self._chance
        width, height = self._screen
        if chance.random() < 0.9:
            width, height = min(width, board.size[0]), min(height, board.size[1])
        left, top = board.camera
        return left + chance.randrange(width), top + chance.randrange(height)
