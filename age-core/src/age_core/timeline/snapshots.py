"""Copy a running game, closures and all. A snapshot lives in memory only: the recording is the one stored form.

`copy.deepcopy` will not do. It shares functions, so a copy's handlers would go on driving the original. Here a thing is
shared only if it cannot change, or if the game's code finds it by name. What cannot be copied truly is refused.
"""

from __future__ import annotations

import enum
import gc
import io
import operator
import pickle
import re
import sys
import types
import weakref
from collections.abc import Sequence
from typing import Any

from age_core.drawing.frame import Frame
from age_core.drawing.shapes import Shape
from age_core.engine.input.controls import Control
from age_core.engine.world.blueprints import Behaviour, Blueprint
from age_core.engine.world.entity import Entity
from age_core.games.game import Game
from age_core.games.neighbours import Neighbours
from age_core.plugins.registry import Registry, Resolver
from age_core.timeline.constants import Constants, constants_of
from age_core.timeline.copier.set_order import arrange, table_of

# These never change, or are caches, and so serve every copy.
_SHARED = (Shape, Control, Frame, Neighbours, Registry, Resolver, types.ModuleType, types.CodeType, enum.Enum)
_ATOMS = frozenset({str, int, float, bool, bytes, complex, range, object, type(None)})
_SLOTS = [name for name in Entity.__slots__ if name != "__weakref__"]
_slots_of = operator.attrgetter(*_SLOTS)

# How pickle writes a number of the size of an address.
_address = pickle.dumps(id(object()), 2)[2:-1]
_OPCODE = _address[: 2 if _address.startswith(pickle.LONG1) else 1]
_ADDRESSES = re.compile(b"%s(?=(.{%d}))" % (re.escape(_OPCODE), len(_address) - len(_OPCODE)), re.DOTALL)

_inert_recipes: weakref.WeakKeyDictionary[Blueprint | Behaviour, bool] = weakref.WeakKeyDictionary()


class Uncopyable(Exception):
    """The game holds something that cannot be copied, such as a generator or an open file."""


class Snapshot:
    """A frozen copy of a `thing` of a `game`. Each of `outside` is left out, and is replaced when it is restored."""

    __slots__ = ("_constants", "_data", "_shared")

    def __init__(self, thing: object, outside: Sequence[object], game: type[Game]) -> None:
        try:
            self._constants = constants = constants_of(game)
            if constants.live is not None:
                raise ValueError(f"the global {constants.live!r} holds a part of it")
            self._data, self._shared = _dumped(thing, outside, constants)
        except Exception as error:  # whatever a game's own objects raise, too
            raise Uncopyable(str(error)) from error

    def restore(self, outside: Sequence[object]) -> Any:
        """A new copy, each time."""
        if self._constants.have_changed():
            raise Uncopyable("it keeps state in a module or a class")
        try:
            unpickler = _Unpickler(io.BytesIO(self._data), [*outside, *self._shared])
            thing = unpickler.load()
            for copy, table in unpickler.load():
                arrange(copy, table)
        except Exception as error:
            raise Uncopyable(str(error)) from error
        return thing


def _dumped(thing: object, outside: Sequence[object], constants: Constants) -> tuple[bytes, list[object]]:
    """Pickle asks no one about plain built-in types. So those that it met are looked over afterwards."""
    kept = dict(constants.in_use)
    while True:
        file = io.BytesIO()
        pickler = _Pickler(file, outside, constants, list(kept.values()))
        pickler.dump(thing)
        met = pickler.memo.copy()
        # A constant may be compared by identity, and a frozenset could not be put back in its order.
        found = {each: met[each][1] for each in (constants.by_id.keys() & met.keys()) - pickler.asked - kept.keys()}
        constants.in_use.update(found)
        sets = [each for _, each in met.values() if isinstance(each, (set, frozenset)) and id(each) not in kept]
        sets = [each for each in sets if id(each) not in pickler.places and not _is_of_text(each)]
        found.update({id(each): each for each in sets if type(each) is frozenset and len(each) > 1 and _is_inert(each)})
        if not found:
            break
        kept.update(found)
    for each in sets:
        if isinstance(each, frozenset) and list(frozenset(list(each))) != list(each):
            raise ValueError("it holds a frozenset whose order cannot be kept")
    for address in met.keys() & {int.from_bytes(each, "little") for each in set(_ADDRESSES.findall(file.getvalue()))}:
        if address not in pickler.places:
            raise ValueError(f"it holds the id() of an object, of the type {type(met[address][1]).__name__}")
    pickler.dump([(each, table) for each in sets if isinstance(each, set) and (table := table_of(each))])
    return file.getvalue(), pickler.shared[len(outside) :]


def _is_of_text(items: set[Any] | frozenset[Any]) -> bool:
    """If so its order differs from one process to the next, and no game that can be recorded depends on it."""
    return type(next(iter(items), None)) is str


def _shared_thing(place: int) -> object:
    """Only its name is used: an `_Unpickler` puts its own table in place of it."""
    raise pickle.UnpicklingError("a snapshot can be restored only by the process that took it")


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, outside: Sequence[object], constants: Constants, kept: list[object]) -> None:
        """What is `kept` is shared, whatever its type: both ends are told that they have seen it already."""
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.shared = [*outside, *kept]
        self.places = {id(each): place for place, each in enumerate(self.shared)}
        self.asked: set[int] = set()
        self._constants = constants
        self.memo = {id(each): (place, each) for place, each in enumerate(kept)}
        note = pickle.BINPERSID + pickle.MEMOIZE + pickle.POP
        places = range(len(outside), len(self.shared))
        file.write(b"".join([pickle.BININT + place.to_bytes(4, "little") + note for place in places]))
        file.write(pickle.NONE + pickle.STOP)

    def reducer_override(self, thing: Any) -> Any:
        """It is asked once for each object that is not of a plain built-in type."""
        kind = type(thing)
        if kind is Entity:
            return _new_entity, (), _slots_of(thing), None, None, _fill_entity
        if id(thing) in self.places:
            return _shared_thing, (self.places[id(thing)],)
        if id(thing) in self._constants.by_id:
            self.asked.add(id(thing))
        elif kind is types.MethodType:
            return types.MethodType, (thing.__func__, thing.__self__)
        elif kind is types.FunctionType:
            if thing is _shared_thing:
                return NotImplemented
            if not _is_inert(thing):
                return self._function(thing)
        elif issubclass(kind, type):
            if not _is_inert(thing):
                raise ValueError(f"the class {thing.__name__} is defined inside a function")
        elif kind is types.CellType:
            return _new_cell, (), _content_of(thing), None, None, _fill_cell
        elif kind is types.MappingProxyType:
            return types.MappingProxyType, tuple(gc.get_referents(thing))  # it is a view of a dict, which may change
        elif kind in (weakref.WeakKeyDictionary, weakref.WeakValueDictionary):
            return kind, (), None, None, iter(thing.items())
        elif kind is weakref.WeakSet:
            return kind, (list(thing),)
        elif kind.__module__ == "itertools":  # as on Python 3.14; 3.12 warns
            raise ValueError(f"it holds an itertools.{kind.__name__}")
        elif not (_is_inert(thing) if issubclass(kind, (Blueprint, Behaviour)) else self._serves_every_copy(thing)):
            return NotImplemented
        self.places[id(thing)] = len(self.shared)
        self.shared.append(thing)
        return _shared_thing, (len(self.shared) - 1,)

    def _serves_every_copy(self, thing: object) -> bool:
        kind = type(thing)
        if kind is object or issubclass(kind, _SHARED):
            return True
        # A plugin or a library may have a marker of its own, with no state, and compare it by identity.
        if getattr(thing, "__dict__", True) or hasattr(kind, "__slots__") or kind.__base__ is not object:
            return False
        module = getattr(sys.modules.get(kind.__module__), "__dict__", {})
        return not self._constants.is_own(kind.__module__) and any(each is thing for each in module.values())

    def _function(self, function: types.FunctionType) -> Any:
        # Its defaults come afterwards, since they may lead back to it.
        defaults = function.__defaults__, function.__kwdefaults__, vars(function)
        # Not the function itself, whose cells would keep the whole of the original alive.
        self.shared.append((function.__code__, function.__globals__, function.__name__, function.__qualname__))
        arguments = _Reference(len(self.shared) - 1), function.__closure__
        return _new_function, arguments, defaults, None, None, _fill_function


class _Reference:
    def __init__(self, place: int) -> None:
        self._place = place

    def __reduce__(self) -> Any:
        return _shared_thing, (self._place,)


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, shared: list[object]) -> None:
        super().__init__(file)
        self._shared = shared
        self.load()  # what was kept

    def persistent_load(self, place: int) -> object:
        return self._shared[place]

    def find_class(self, module: str, name: str) -> Any:
        is_ours = (module, name) == (__name__, _shared_thing.__name__)
        return self._shared.__getitem__ if is_ours else super().find_class(module, name)


def _is_inert(thing: Any, *, is_copied_for_use: bool = False) -> bool:
    """Whether it can neither change nor lead to a running game, as a blueprint can by a lambda or an entity."""
    kind = type(thing)
    if kind in _ATOMS or issubclass(kind, _SHARED):
        return True
    if kind is types.FunctionType:
        is_bare = not (thing.__closure__ or thing.__defaults__ or thing.__kwdefaults__ or vars(thing))
        return is_bare or _is_found_by_name(thing)
    if issubclass(kind, type):
        return "<locals>" not in thing.__qualname__
    if issubclass(kind, (tuple, frozenset)):
        return all(map(_is_inert, thing)) and not getattr(thing, "__dict__", None)
    if kind is types.MappingProxyType or (is_copied_for_use and kind in (list, dict, set)):
        parts = thing if kind in (list, set) else [*thing, *thing.values()]
        return all(_is_inert(each, is_copied_for_use=True) for each in parts)
    if issubclass(kind, (Blueprint, Behaviour)):
        is_ours = kind in (Blueprint, Behaviour)  # a subclass may have fields of any sort, and no hash
        if is_ours and thing not in _inert_recipes:
            _inert_recipes[thing] = all(map(_is_inert, vars(thing).values()))
        return is_ours and _inert_recipes[thing]
    return False


def _is_found_by_name(function: types.FunctionType) -> bool:
    """Its name alone does not tell, since `functools.wraps` lends one."""
    found: Any = sys.modules.get(function.__module__)
    for name in function.__qualname__.split("."):
        found = getattr(found, name, None)
    return getattr(found, "__func__", found) is function


def _new_function(parts: tuple[Any, ...], cells: tuple[types.CellType, ...] | None) -> types.FunctionType:
    code, space, name, qualified_name = parts
    function = types.FunctionType(code, space, name, None, cells)
    function.__qualname__ = qualified_name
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
