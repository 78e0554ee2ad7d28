"""What a game's code reaches by name, outside its own objects. Every copy of the game shares it."""

from __future__ import annotations

import collections
import contextlib
import copy
import dataclasses
import dis
import functools
import operator
import os
import sys
import types
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, cast

from age_core.engine.queries import Queries
from age_core.engine.world.blueprints import Behaviour, Blueprint
from age_core.engine.world.entity import Entity
from age_core.games.game import Game

_MUTABLE = (list, dict, set, bytearray, collections.deque)
_NUMBERS = (int, float, bool, type(None))


class Constants:
    """The globals that a game's functions read, its classes' attributes, and all that those hold.

    Other globals are left out: one of a program's own may well hold a part of the running game.
    """

    def __init__(self, game: type[Game]) -> None:
        self.by_id: dict[int, object] = {}
        self.in_use: dict[int, object] = {}
        """Those of plain built-in types that a running game has been seen to hold."""
        self.assigned: str | None = None
        """A global to which the game assigns."""
        self.live: str | None = None
        """The name of one that holds a part of a running game."""
        self._homes = {_home_of(each.__module__) for each in game.__mro__[:-1]} - {"age_core", "builtins"}
        self._names: list[tuple[Mapping[str, Any], str]] = []
        self._containers: list[Any] = []
        self._cells: list[types.CellType] = []
        self._waiting: list[tuple[str, Any]] = [(game.__name__, game)]
        while self._waiting:
            self._visit(*self._waiting.pop())
        self._values, self._contents = self._values_now(), list(map(copy.copy, self._containers))

    def have_changed(self) -> bool:
        """If so they are not constants, and a snapshot from before does not hold all of the game."""
        try:
            return any(map(operator.is_not, self._values, self._values_now())) or self._containers != self._contents
        except Exception:  # a new item, such as an array, may refuse to be compared
            return True

    def _values_now(self) -> list[object]:
        return [space.get(name) for space, name in self._names] + [cell.cell_contents for cell in self._cells]

    def _visit(self, name: str, thing: Any) -> None:
        kind = type(thing)
        if kind in _NUMBERS or id(thing) in self.by_id:
            return
        if issubclass(kind, Entity | Queries | Game):
            self.live = name
            return
        self.by_id[id(thing)] = thing
        inner: Iterable[object] = ()
        if issubclass(kind, (*_MUTABLE, tuple, frozenset, types.MappingProxyType)):
            self._containers += [thing] * issubclass(kind, _MUTABLE)
            inner = [*thing, *thing.values()] if isinstance(thing, Mapping) else thing
        elif kind is types.FunctionType:
            inner = self._function(thing)
        elif kind is types.CellType:
            with contextlib.suppress(ValueError):  # its variable has no value yet
                inner = [thing.cell_contents]
                self._cells.append(thing)
        elif issubclass(kind, type):
            if self.is_own(thing.__module__):
                inner = thing.__bases__
                self._attributes(vars(thing))
        elif issubclass(kind, Blueprint | Behaviour):
            inner = [getattr(thing, field.name) for field in dataclasses.fields(thing)]
        elif kind is types.SimpleNamespace or self.is_own(kind.__module__):
            inner = [kind]
            self._attributes(getattr(thing, "__dict__", {}))
        elif kind is not types.ModuleType:  # it may wrap a function, as a property or a cache does
            inner = [getattr(thing, each, None) for each in _wrapped(kind)]
        self._waiting += [(name, each) for each in inner]

    def _attributes(self, space: Mapping[str, Any]) -> None:
        for name, value in list(space.items()):
            if isinstance(value, types.FunctionType) and not name.startswith("__annotate"):  # 3.14's own
                self._waiting.append((name, value))
            elif not name.startswith("__"):
                self._watch(space, name)

    def _watch(self, space: Mapping[str, Any], name: str) -> None:
        value = space.get(name)
        if not isinstance(value, type | types.FunctionType | types.ModuleType):
            self._names.append((space, name))
        self._waiting.append((name, value))

    def _function(self, function: types.FunctionType) -> list[object]:
        space = function.__globals__
        if self.is_own(space.get("__name__")):
            read, assigned, attributes = _names_in(function.__code__)
            self.assigned = self.assigned or min(assigned, default=None)
            modules = []
            for name in assigned | (read & space.keys()):
                self._watch(space, name)
                modules.append(space.get(name))
            for module in modules:
                if isinstance(module, types.ModuleType) and self.is_own(module.__name__):
                    for name in attributes & vars(module).keys():
                        self._watch(vars(module), name)
                        modules += [vars(module)[name]] * all(vars(module)[name] is not each for each in modules)
            return [*(function.__closure__ or ()), function.__defaults__, function.__kwdefaults__]
        return [vars(function).get("__wrapped__")]

    def is_own(self, module: object) -> bool:
        return isinstance(module, str) and _home_of(module) in self._homes


def _wrapped(kind: type) -> tuple[str, ...]:
    if issubclass(kind, property):
        return "fget", "fset"
    if issubclass(kind, functools.partial | functools.cached_property):
        return "func", "args", "keywords"
    if kind in (staticmethod, classmethod, types.MethodType):
        return "__func__", "__self__"
    return ("__wrapped__",) if kind.__module__ == "functools" else ()


def _home_of(name: str) -> str:
    """A module's package; or if it has none, its folder, where a game in a file has its neighbours."""
    module = sys.modules.get(name)
    file = getattr(module, "__file__", None)
    is_loose = file and not getattr(module, "__package__", None) and name not in sys.stdlib_module_names
    return os.path.dirname(str(file)) if is_loose else name.partition(".")[0]


@functools.lru_cache(maxsize=2048)
def _names_in(code: types.CodeType) -> tuple[set[str], set[str], set[str]]:
    """The globals that it reads, those that it assigns, and all its names; with those of the functions inside it."""
    steps = [(step.opname, step.argval) for step in dis.get_instructions(code)] if code.co_names else []
    read = {name for operation, name in steps if operation in ("LOAD_GLOBAL", "LOAD_NAME")}
    found = read, {name for operation, name in steps if operation == "STORE_GLOBAL"}, set(code.co_names)
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            for names, more in zip(found, _names_in(inner), strict=True):
                names |= more
    return found


@functools.lru_cache(maxsize=32)
def _latest(game: Any) -> list[Constants]:
    return [Constants(game)]


def constants_of(game: type[Game]) -> Constants:
    """As they now stand."""
    latest = _latest(cast(Hashable, game))
    if latest[0].have_changed():
        latest[0] = Constants(game)
    return latest[0]
