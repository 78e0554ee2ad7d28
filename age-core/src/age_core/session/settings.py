"""A player's settings, and the controls that follow from them."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from age_core.model.controls import Control, actions_by_key, with_keys
from age_core.model.errors import AgeError, UsageError, brief, unknown

_LONGEST_WAIT = 5


class Settings(NamedTuple):
    colour: bool = True
    repeat_delay: float = 0.17
    repeat_interval: float = 0.033
    keys: Mapping[str, Mapping[str, tuple[str, ...]]] = {}
    """By game and then by action, all in lower case."""
    origin: str = "the settings"
    """Where they came from, for messages."""

    def rebind(self, game: str, controls: Mapping[str, Control]) -> Mapping[str, Control]:
        """The controls in force. A key that is given to one action is taken from any that had it."""
        chosen = self.keys.get(game.lower(), {})
        actions = [action.lower() for action in controls]
        taken = {key for keys in chosen.values() for key in keys}
        try:
            for action in chosen:
                if action not in actions:
                    raise AgeError(unknown("action", action, actions))
            rebound = {}
            for action, control in controls.items():
                keys = chosen.get(action.lower()) or [key for key in control.keys if key not in taken]
                if not keys:
                    raise AgeError(
                        f"{action!r} is left with no key, since {control.keys[0]!r} is taken: give it another"
                    )
                rebound[action] = with_keys(control, keys)
            actions_by_key(rebound)
        except AgeError as error:
            raise UsageError(f"{self.origin}: [keys.{game}]: {error}") from None
        return rebound


def parse_settings(document: dict[str, Any], origin: str) -> Settings:
    top = _table("the file", document, ("colour", "color", "repeat", "keys"))
    colour = top.get("colour", top.get("color", True))
    if not isinstance(colour, bool):
        raise AgeError(f"colour must be true or false, not {brief(colour)}")
    timing = _table("[repeat]", top.get("repeat", {}), ("delay", "interval"))
    for name, seconds in timing.items():
        if type(seconds) not in (int, float) or not 0 <= seconds <= _LONGEST_WAIT:
            raise AgeError(f"[repeat] {name} must be from 0 to {_LONGEST_WAIT} seconds, not {brief(seconds)}")
    keys = {
        game: {action: _keys(game, action, given) for action, given in _table(f"[keys.{game}]", table).items()}
        for game, table in _table("[keys]", top.get("keys", {})).items()
    }
    return Settings(colour, keys=keys, origin=origin, **{f"repeat_{name}": seconds for name, seconds in timing.items()})


def _table(where: str, value: object, names: Collection[str] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise AgeError(f"{where} must be a table, not {brief(value)}")
    table = {name.lower(): each for name, each in value.items()}
    if len(table) < len(value):
        raise AgeError(f"{where} has one name twice, in different letter case")
    for name in table:
        if names is not None and name not in names:
            raise AgeError(f"{where} has an {unknown('setting', name, names)}")
    return table


def _keys(game: str, action: str, given: object) -> tuple[str, ...]:
    keys: list[Any] = given if isinstance(given, list) else [given]
    try:
        return Control(*(str(key) if type(key) is int else key for key in keys)).keys
    except AgeError as error:
        raise AgeError(f"[keys.{game}] {action}: {error}") from None
