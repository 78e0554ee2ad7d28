"""Mods: behaviours that the player puts in place of a game's own."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakSet

from age_core.model.blueprints import Behaviour, Blueprint

CHILD = "child"


class Mod(NamedTuple):
    text: str
    """As the player wrote it, such as `move enemy=chase:target=ship`."""
    tags: tuple[str, ...]
    behaviour: Behaviour
    distribution: str


class Mods:
    def __init__(self, mods: Sequence[Mod] = ()) -> None:
        self.moves: dict[str, list[Behaviour]] = {}
        self.rules: list[Mod] = []
        self._spawns: dict[str, list[Behaviour]] = {}
        self._spawn_rules: WeakKeyDictionary[Blueprint, list[Behaviour]] = WeakKeyDictionary()
        self.copies: WeakSet[Blueprint] = WeakSet()
        for mod in mods:
            if mod.behaviour.kind == "response":
                self.rules.append(mod)
            else:
                table = self.moves if mod.behaviour.kind == "movement" else self._spawns
                table.setdefault(mod.tags[0], []).append(mod.behaviour)

    def replaces_responses(self, first: str, second: str) -> bool:
        return any(mod.tags in ((first, second), (second, first)) for mod in self.rules)

    def spawn_rules(self, blueprint: Blueprint) -> Sequence[Behaviour]:
        """The rules to add to an entity. Its copies get none, or their number would double without end."""
        if blueprint.tag not in self._spawns or blueprint in self.copies:
            return ()
        if blueprint not in self._spawn_rules:
            copy = dataclasses.replace(blueprint, spawns=())
            self.copies.add(copy)
            self._spawn_rules[blueprint] = [_with_child(rule, copy) for rule in self._spawns[blueprint.tag]]
        return self._spawn_rules[blueprint]


def _with_child(rule: Behaviour, child: Blueprint) -> Behaviour:
    return dataclasses.replace(rule, arguments={**rule.arguments, CHILD: child}) if CHILD in rule.arguments else rule
