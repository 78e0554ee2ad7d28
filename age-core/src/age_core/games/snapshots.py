"""Copy a running game, closures and all. A snapshot lives in memory only: the recording is the one stored form.

`copy.deepcopy` will not do. It shares functions, so a copy's handlers would go on driving the original.
"""

from __future__ import annotations

import enum
import functools
import io
import operator
import pickle
import sys
import types
import weakref
from collections.abc import Iterator, Sequence
from typing import Any

from age_core.games.game import Game
from age_core.games.neighbours import Neighbours
from age_core.model.blueprints import Behaviour, Blueprint
from age_core.model.controls import Control
from age_core.model.entity import Entity
from age_core.model.factory import Mods
from age_core.model.frame import Frame
from age_core.model.queries import Queries
from age_core.model.shapes import Shape
from age_core.plugins.registry import Registry, Resolver

# These never change, or are caches, and so serve every copy.
_SHARED = (
    *(Shape, Blueprint, Behaviour, Control, Frame, Mods, Neighbours, Registry, Resolver),
    *(type, types.ModuleType, types.CodeType, enum.Enum),
)
_SLOTS = [name for name in Entity.__slots__ if name != "__weakref__"]
_slots_of = operator.attrgetter(*_SLOTS)


class Uncopyable(Exception):
    """The game holds something that cannot be copied, such as a generator or an open file."""


class Snapshot:
    """A frozen copy of `thing`. Each of `outside` is left out, and has a replacement given when it is restored."""

    __slots__ = ("_data", "_shared")

    def __init__(self, thing: object, outside: Sequence[object], home: str) -> None:
        """`home` is the name of the game's module."""
        file = io.BytesIO()
        pickler = _Pickler(file, outside, home)
        try:
            pickler.dump(thing)
        except Exception as error:  # whatever a game's own objects raise, too
            raise Uncopyable(str(error)) from error
        self._data, self._shared = file.getvalue(), pickler.shared[len(outside) :]

    def restore(self, outside: Sequence[object]) -> Any:
        """A new copy, each time."""
        try:
            return _Unpickler(io.BytesIO(self._data), [*outside, *self._shared]).load()
        except Exception as error:
            raise Uncopyable(str(error)) from error


def _shared_thing(place: int) -> object:
    """Only its name is used: an `_Unpickler` puts its own table in place of it."""
    raise pickle.UnpicklingError("a snapshot can be restored only by the process that took it")


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, outside: Sequence[object], home: str) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.shared = list(outside)
        self._outside = {id(each): place for place, each in enumerate(outside)}
        self._home = home

    def reducer_override(self, thing: Any) -> Any:
        """It is asked once for each object that is not of a plain built-in type."""
        kind = type(thing)
        if kind is Entity:
            return _new_entity, (), _slots_of(thing), None, None, _fill_entity
        if kind is types.MethodType:
            return types.MethodType, (thing.__func__, thing.__self__)
        if kind is types.FunctionType:
            if thing is _shared_thing:
                return NotImplemented
            if thing.__closure__ or _has_live_defaults(thing):
                return self._function(thing)
        elif id(thing) in self._outside:
            return _shared_thing, (self._outside[id(thing)],)
        elif kind is types.CellType:
            return _new_cell, (), _content_of(thing), None, None, _fill_cell
        elif kind is types.MappingProxyType:
            return types.MappingProxyType, (dict(thing),)
        elif kind in (weakref.WeakKeyDictionary, weakref.WeakValueDictionary):
            return kind, (), None, None, iter(thing.items())
        elif kind is weakref.WeakSet:
            return kind, (list(thing),)
        elif not (isinstance(thing, _SHARED) or kind is object or self._is_a_constant(thing)):
            return NotImplemented
        return self._by_reference(thing)

    def _by_reference(self, thing: object) -> Any:
        self.shared.append(thing)
        return _shared_thing, (len(self.shared) - 1,)

    def _is_a_constant(self, thing: object) -> bool:
        """What stands at the top of a module may be compared by identity, and is not meant to change."""
        module = type(thing).__module__
        if module.startswith("age_core."):
            return False
        return not isinstance(thing, Game | Queries) and any(
            id(thing) in _constants(each) for each in (module, self._home)
        )

    def _function(self, function: types.FunctionType) -> Any:
        # Its defaults come afterwards, since they may lead back to it.
        defaults = function.__defaults__, function.__kwdefaults__, vars(function)
        self.shared.append(function)
        return (
            _new_function,
            (_Reference(len(self.shared) - 1), function.__closure__),
            defaults,
            None,
            None,
            _fill_function,
        )


class _Reference:
    def __init__(self, place: int) -> None:
        self._place = place

    def __reduce__(self) -> Any:
        return _shared_thing, (self._place,)


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, shared: list[object]) -> None:
        super().__init__(file)
        self._shared = shared

    def find_class(self, module: str, name: str) -> Any:
        is_ours = (module, name) == (__name__, _shared_thing.__name__)
        return self._shared.__getitem__ if is_ours else super().find_class(module, name)


@functools.lru_cache(maxsize=256)
def _constants(module: str) -> dict[int, object]:
    """The values are kept too, so that no id is used again."""

    def within(values: list[Any], depth: int) -> Iterator[object]:
        for value in values:
            if isinstance(value, list | tuple | dict) and depth:
                yield from within(list(value.values() if isinstance(value, dict) else value), depth - 1)
            elif isinstance(value, type) and value.__module__ == module and depth:
                yield from within(list(vars(value).values()), depth - 1)
            elif type(value).__module__ != "builtins":
                yield value

    names = getattr(sys.modules.get(module), "__dict__", {})
    return {id(each): each for each in within([value for name, value in names.items() if name[:2] != "__"], 3)}


def _has_live_defaults(function: types.FunctionType) -> bool:
    """As `lambda event, ship=ship: ...` has. A function at the top of a module is the same for every game."""
    return bool(function.__defaults__ or function.__kwdefaults__) and "<" in function.__qualname__


def _new_function(original: types.FunctionType, cells: tuple[types.CellType, ...] | None) -> types.FunctionType:
    function = types.FunctionType(original.__code__, original.__globals__, original.__name__, None, cells)
    function.__qualname__ = original.__qualname__
    return function


def _fill_function(function: types.FunctionType, state: tuple[Any, Any, dict[str, Any]]) -> None:
    function.__defaults__, function.__kwdefaults__, function.__dict__ = state


def _new_cell() -> types.CellType:
    return types.CellType()


def _content_of(cell: types.CellType) -> tuple[Any, ...] | None:
    try:
        return (cell.cell_contents,)
    except ValueError:  # its variable has no value yet
        return None


def _fill_cell(cell: types.CellType, content: tuple[Any]) -> None:
    cell.cell_contents = content[0]


def _new_entity() -> Entity:
    return Entity.__new__(Entity)


def _fill_entity(entity: Entity, values: tuple[Any, ...]) -> None:
    """Entities are most of a board, and this is twice as quick as pickle's own way with slots."""
    (
        entity._alive, entity._alone, entity._blocking, entity._blueprint, entity._confined, entity._health,
        entity._high, entity._id, entity._key, entity._last_inside, entity._layer, entity._left, entity._low,
        entity._movements, entity._pairs, entity._place, entity._player, entity._remainder, entity._shape,
        entity._spawn_rules, entity._state, entity._step, entity._step_methods, entity._tag, entity._travels,
        entity._velocity, entity._visible, entity._x_first, entity.data,
    ) = values  # fmt: skip
