"""Turn named behaviours into objects, with any mods applied, and say clearly what is wrong when that fails."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Callable, Iterable, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, cast
from weakref import WeakKeyDictionary, WeakSet

from age_core.engine.world.blueprints import Behaviour, BehaviourKind, Blueprint, Factory, fresh
from age_core.engine.world.entity import Entity
from age_core.engine.world.names import Names
from age_core.errors import AgeError, BehaviourError, unknown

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
        """The rules that mods add to a blueprint. Its copies get none, or their number would double without end."""
        if blueprint.tag not in self._spawns or blueprint in self.copies:
            return ()
        if blueprint not in self._spawn_rules:
            copy = dataclasses.replace(blueprint, spawns=())
            self.copies.add(copy)
            self._spawn_rules[blueprint] = [_with_child(rule, copy) for rule in self._spawns[blueprint.tag]]
        return self._spawn_rules[blueprint]


def _with_child(rule: Behaviour, child: Blueprint) -> Behaviour:
    return dataclasses.replace(rule, arguments={**rule.arguments, CHILD: child}) if CHILD in rule.arguments else rule


Resolve = Callable[[BehaviourKind, str], Factory]

_METHODS = {"movement": ("step",), "response": ("__call__",), "spawn rule": ("spawn", "on_destroy"), "bot": ("choose",)}


class BehaviourFactory:
    def __init__(self, resolve: Resolve, names: Names, mods: Sequence[Mod] = ()) -> None:
        self.names = names
        self.mods = Mods(mods)
        self._resolve = resolve
        self._declared: WeakSet[Blueprint] = WeakSet()

    def declare(self, blueprint: Blueprint) -> None:
        """Learn the tag of `blueprint` and of all its descendants, and try out their behaviours."""
        if blueprint not in self._declared:
            for behaviour in _behaviours(blueprint.moves) + _behaviours(blueprint.spawns):
                self.build(behaviour)
            self.names.learn(blueprint)
            self._declared.add(blueprint)

    def attach_behaviours(self, entity: Entity) -> None:
        """Give `entity` behaviours of its own."""
        blueprint = entity._blueprint
        self.names.learn(blueprint)
        entity._confined = blueprint.confined
        swapped = self.mods.moves.get(blueprint.tag)
        if blueprint.moves or swapped:
            movements = [self.build(behaviour) for behaviour in _behaviours(blueprint.moves)]
            entity._confined |= any(map(is_player_controlled, movements))
            if swapped:
                movements = [movement for movement in movements if not travels(movement)] + [
                    self.make(behaviour) for behaviour in swapped
                ]
                entity._confined |= any(map(is_player_controlled, movements))
            entity._movements = tuple(movements)
            entity._step_methods = tuple(movement.step for movement in movements)
            entity._travels = any(map(travels, movements))
        added = self.mods.spawn_rules(blueprint)
        if blueprint.spawns or added:
            entity._spawn_rules = (*map(self.build, _behaviours(blueprint.spawns)), *map(self.make, added))

    def make(self, behaviour: Behaviour) -> Any:
        """Make an object for `behaviour`. Unlike `build`, this takes no note of the names that it relies on."""
        source = behaviour.source
        return construct(behaviour, self._resolve(behaviour.kind, source) if isinstance(source, str) else source)

    def build(self, behaviour: Behaviour) -> Any:
        built = self.make(behaviour)
        for child in behaviour._children:
            self.declare(child)
        for tag in getattr(built, "uses_tags", ()):
            self.names.mention("tag", tag)
        for action in getattr(built, "uses_actions", ()):
            self.names.mention("action", action)
        return built


def travels(movement: object) -> bool:
    """Whether a movement can take its entity anywhere, and does not only animate it."""
    return bool(getattr(movement, "travels", True))


def is_player_controlled(movement: object) -> bool:
    return bool(getattr(movement, "player_controlled", False))


def construct(behaviour: Behaviour, factory: Factory) -> Any:
    arguments = cast("MappingProxyType[str, Any]", behaviour.arguments).copy()  # A dict unpacks far quicker.
    try:
        built = factory(**(fresh(arguments) if behaviour._holds_mutables else arguments))
    except TypeError:
        _check_arguments(behaviour, factory)
        raise
    except ValueError as error:
        raise AgeError(f"{behaviour.kind} {behaviour.name!r}: {error}") from error
    for method in _METHODS[behaviour.kind]:
        if callable(getattr(built, method, None)):
            return built
    wanted = " or ".join(f"{method}()" for method in _METHODS[behaviour.kind])
    raise BehaviourError(f"{behaviour.name!r} is not a {behaviour.kind}: it has no {wanted} method", factory)


def _check_arguments(behaviour: Behaviour, factory: Factory) -> None:
    parameters = inspect.signature(factory).parameters.values()
    named = {param.name: param for param in parameters if param.kind not in (param.VAR_KEYWORD, param.VAR_POSITIONAL)}
    what = f"{behaviour.kind} {behaviour.name!r}"
    if all(param.kind is not param.VAR_KEYWORD for param in parameters):
        for given in behaviour.arguments:
            if given not in named:
                raise AgeError(f"{what}: {unknown('argument', given, named)}") from None
    for name, parameter in named.items():
        if parameter.default is parameter.empty and name not in behaviour.arguments:
            raise AgeError(f"{what} needs the argument {name!r}. It takes: {', '.join(named)}.") from None


def _behaviours(given: Iterable[object]) -> tuple[Behaviour, ...]:
    return cast("tuple[Behaviour, ...]", given)  # A blueprint has already put its lists in this form.
