"""A player's settings."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from age_core.drawing.characters import fitted
from age_core.engine.input.controls import CLICKS, ENGINE_KEYS, TEXT, Control
from age_core.errors import AgeError, brief, unknown
from age_core.limits import MAX_PLAYERS

_LONGEST_WAIT = 5
_LONGEST_NAME = 16


class Settings(NamedTuple):
    colour: bool = True
    ascii: bool = False
    name: str = ""
    effects: bool = True
    sound_volume: float = 1
    music_volume: float = 1
    repeat_delay: float = 0.17
    repeat_interval: float = 0.033
    repeat_tap: float = 0.12
    keys: Mapping[str, Mapping[str, tuple[str, ...]]] = {}
    """By game and then by action, all in lower case."""
    player_keys: Mapping[str, Mapping[int, Mapping[str, tuple[str, ...]]]] = {}
    """The same for a shared keyboard: by game, player and action."""
    engine_keys: Mapping[str, tuple[str, ...]] = ENGINE_KEYS
    origin: str = "the settings"
    """Where they came from, for messages."""


def parse_settings(document: dict[str, Any], origin: str) -> Settings:
    top = _table(
        "the file", document, ("colour", "color", "ascii", "name", "effects", "volume", "repeat", "keys", "engine")
    )
    colour = top.get("colour", top.get("color", True))
    switches = {"colour": colour, "ascii": top.get("ascii", False), "effects": top.get("effects", True)}
    for name, value in switches.items():
        if not isinstance(value, bool):
            raise AgeError(f"{name} must be true or false, not {brief(value)}")
    timing = _table("[repeat]", top.get("repeat", {}), ("delay", "interval", "tap"))
    for name, seconds in timing.items():
        if type(seconds) not in (int, float) or not 0 <= seconds <= _LONGEST_WAIT:
            raise AgeError(f"[repeat] {name} must be from 0 to {_LONGEST_WAIT} seconds, not {brief(seconds)}")
    volumes = _table("[volume]", top.get("volume", {}), ("sounds", "music"))
    for name, volume in volumes.items():
        if type(volume) not in (int, float) or not 0 <= volume <= 1:
            raise AgeError(f"[volume] {name} must be from 0 to 1, such as 0.5, not {brief(volume)}")
    games = {game: _table(f"[keys.{game}]", table) for game, table in _table("[keys]", top.get("keys", {})).items()}
    return Settings(
        **switches,
        name=check_players_name(top.get("name", "")),
        sound_volume=volumes.get("sounds", 1),
        music_volume=volumes.get("music", 1),
        keys={game: _bindings(f"[keys.{game}]", _without_tables(table)) for game, table in games.items()},
        player_keys={game: _player_bindings(game, table) for game, table in games.items()},
        engine_keys=_engine_keys(_table("[engine]", top.get("engine", {}), ("keys",)).get("keys", {})),
        origin=origin,
        **{f"repeat_{name}": seconds for name, seconds in timing.items()},
    )


def check_players_name(name: object) -> str:
    if not isinstance(name, str) or len(name := " ".join(unicodedata.normalize("NFC", name).split())) > _LONGEST_NAME:
        raise AgeError(f"a name is text of at most {_LONGEST_NAME} characters, not {brief(name)}")
    for character in name:
        if fitted(character) != character:
            raise AgeError(f"a name cannot have {character!a} in it, since one cell of the screen cannot hold that")
    return name


def _without_tables(table: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in table.items() if not isinstance(value, dict)}


def _player_bindings(game: str, table: dict[str, Any]) -> dict[int, dict[str, tuple[str, ...]]]:
    found = {}
    for name in table.keys() - _without_tables(table).keys():
        where = f"[keys.{game}.{name}]"
        if (match := re.fullmatch(rf"(?:player[-_ ]?)?([1-{MAX_PLAYERS}])", name)) is None:
            raise AgeError(f"{where} must name a player, from player1 to player{MAX_PLAYERS}")
        found[int(match[1])] = _bindings(where, _table(where, table[name]))
    return found


def _engine_keys(given: object) -> dict[str, tuple[str, ...]]:
    where = "[engine.keys]"
    keys = {**ENGINE_KEYS, **_bindings(where, _table(where, given, [*ENGINE_KEYS, "mute"]))}
    commands: dict[str, str] = {}
    for command, names in keys.items():
        for key in names:
            if key in (TEXT, *CLICKS):
                raise AgeError(f"{where} {command}: {key!r} is for games")
            if commands.setdefault(key, command) != command:
                raise AgeError(f"{where}: the key {key!r} is given to both {commands[key]} and {command}")
    return keys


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


def _bindings(where: str, table: dict[str, Any]) -> dict[str, tuple[str, ...]]:
    bindings = {}
    for name, given in table.items():
        keys: list[Any] = given if isinstance(given, list) else [given]
        try:
            bindings[name] = Control(*(str(key) if type(key) is int else key for key in keys)).keys
        except AgeError as error:
            raise AgeError(f"{where} {name}: {error}") from None
    return bindings
