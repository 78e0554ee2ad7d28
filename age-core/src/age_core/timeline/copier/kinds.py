"""The types that are known to copy exactly, and how each is taken apart and put together.

An object is taken apart into the objects that it refers to, and never any deeper, so nothing here recurses. A class
that is written in Python is known if its built-in base is: its objects are that base's parts, their `__dict__` and
their slots. Its own `__reduce__` and `__getstate__` are never asked, since they are free to leave things out.

Any other type is unknown. It is still copied as well as it can be, for a game that cannot be played again.
"""

from __future__ import annotations

import builtins
import collections
import enum
import gc
import operator
import random
import re
import struct
import sys
import types
import weakref
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from age_core.constants import MARKER
from age_core.drawing.screen import Text
from age_core.engine.rendering.canvas import ColourRows
from age_core.engine.rendering.painter import Painter
from age_core.engine.world.blueprints import Behaviour, Blueprint
from age_core.engine.world.entity import Entity
from age_core.engine.world.grid import Grid
from age_core.timeline.copier.set_order import arrange, table_of

Parts = Sequence[Any]

ATOMS = frozenset({str, int, float, bool, bytes, complex, range, object, type(None), type(...), type(NotImplemented)})

_UNCHANGING_TYPES = (
    getattr(builtins, "sentinel", enum.Enum),  # Python 3.15 has it.
    *(enum.Enum, types.ModuleType, types.CodeType, types.GenericAlias, types.UnionType, operator.attrgetter),
    *(types.MethodDescriptorType, types.WrapperDescriptorType, types.MemberDescriptorType, types.GetSetDescriptorType),
    *(re.Pattern, re.Match, type(vars(collections.namedtuple("Pair", "x"))["x"])),
)
_MODULES_OF_UNCHANGING_TYPES = {"datetime", "pathlib", "_struct", "typing", "zoneinfo"}

_HEAP_TYPE, _IMMUTABLE_TYPE, _NESTED_CODE = 1 << 9, 1 << 8, 1 << 4
UNSET = object()


class Uncopyable(Exception):
    """The game holds something of which there can be no copy at all, such as a generator."""


class Values(tuple[Any, ...]):
    """Parts that every copy can share, and that need not be looked at."""


class Kind(NamedTuple):
    """How the objects of one class are copied. It has either `blank` or `build`."""

    parts: Callable[[Any], Parts | None]
    """Takes an object apart, or gives None if every copy can share it."""
    blank: Callable[[], Any] | None = None
    """Makes an empty object, so that others can refer to it before it is filled."""
    fill: Callable[[Any, Parts], object] | None = None
    """Replaces what an object holds."""
    build: Callable[[Parts], Any] | None = None
    """Makes an object that needs its parts from the start, as a tuple does."""
    is_hashed: bool = False
    """Whether making it hashes its parts, which must therefore be whole."""
    is_known: bool = True
    shows_its_parts: bool = False
    """Whether the garbage collector sees all that can change in it, which is the quickest way to look."""


def kind_for(thing: object) -> Kind | None:
    """How to copy an object, or None if it is of a type that never changes."""
    kind = kind_of(type(thing))  # type: ignore[arg-type]
    return _UNKNOWN if kind is _ARRAY and not _owns_plain_data(thing) else kind


@lru_cache(maxsize=1024)
def kind_of(cls: Any) -> Kind | None:
    module = str(cls.__module__).partition(".")[0]
    if cls in ATOMS or cls is Text or hasattr(cls, MARKER) or issubclass(cls, _UNCHANGING_TYPES):
        return None
    if module in _MODULES_OF_UNCHANGING_TYPES or (module, cls.__name__) == ("decimal", "Decimal"):
        return None
    if module == "logging" and cls.__name__.endswith("Logger"):  # It is shared, if `getLogger` would find it.
        return Kind(lambda logger: logger.__reduce__() and None)  # Any other raises an error here.
    if cls in _EXACT_TYPES:
        return _EXACT_TYPES[cls]
    if module == "numpy" and cls is sys.modules["numpy"].ndarray:
        return _ARRAY
    if module == "numpy" and _is_numpys_value(cls):
        return None
    base = next(filter(is_built_in, cls.__mro__))
    if base not in _BASES:
        return _UNKNOWN
    return _with_attributes(cls, _BASES[base](cls))._replace(is_known=not hasattr(cls, "__del__"))


def is_built_in(cls: type) -> bool:
    """Whether a class is written in C, where it may hold state that Python cannot see."""
    has_its_own_new = isinstance(vars(cls).get("__new__"), types.BuiltinFunctionType)
    return has_its_own_new or cls.__flags__ & (_HEAP_TYPE | _IMMUTABLE_TYPE) != _HEAP_TYPE


def is_found_by_name(thing: Any) -> bool:
    """Whether a function or a class belongs to a module. Its name alone does not tell, since `wraps` lends one."""
    found: Any = sys.modules.get(getattr(thing, "__module__", None) or "")
    for name in str(getattr(thing, "__qualname__", "")).split("."):
        found = getattr(found, name, None)
    return getattr(found, "__func__", found) is thing


def is_inert(root: object) -> bool:
    """Whether an object can neither change nor lead to a running game, as a blueprint can through a lambda."""
    waiting: list[Any] = [root]
    while waiting:
        cls = type(thing := waiting.pop())
        if cls in (Blueprint, Behaviour):
            if thing not in _inert_recipes:
                _inert_recipes[thing] = all(map(is_inert, parts_of_recipe(thing)))
            if not _inert_recipes[thing]:
                return False
        elif issubclass(cls, tuple | frozenset) and not cls.__dictoffset__:
            waiting += thing
        elif kind_of(cls) is not None and not (callable(thing) and _belongs_to_a_module(thing)):  # type: ignore[arg-type]
            return False
    return True


_inert_recipes: weakref.WeakKeyDictionary[Blueprint | Behaviour, bool] = weakref.WeakKeyDictionary()


def parts_of_recipe(recipe: Blueprint | Behaviour) -> list[Any]:
    """What a blueprint or a behaviour was given. Its read-only tables are its own, so only their items matter."""
    tables = [value if type(value) is types.MappingProxyType else {"": value} for value in vars(recipe).values()]
    return [part for table in tables for part in (*table, *table.values())]


def _belongs_to_a_module(thing: Any) -> bool:
    is_at_the_top = type(thing) is types.FunctionType and not thing.__code__.co_flags & _NESTED_CODE
    return (is_at_the_top and "__spec__" in thing.__globals__) or is_found_by_name(thing)


# Built-in bases, and classes that are derived from them


def _with_attributes(cls: type, base: Kind) -> Kind:
    """Add a class's `__dict__` and slots to its base's parts. The dict is a part, since it may have an alias."""
    slots = [slot for owner in cls.__mro__ for slot in vars(owner).values() if type(slot) is types.MemberDescriptorType]
    has_dict = bool(cls.__dictoffset__)
    if not (slots or has_dict):
        return base
    if not slots and base.parts is _no_parts:
        return base._replace(parts=_dict_of, fill=_set_dict)
    count = len(slots) + has_dict

    def parts(thing: Any) -> Parts:
        return [
            *(base.parts(thing) or ()),
            *[_read(slot, thing) for slot in slots],
            *(_dict_of(thing) if has_dict else ()),
        ]

    def fill(thing: Any, parts: Parts) -> None:
        if base.fill is not None:
            base.fill(thing, parts[:-count])
        for slot, value in zip(slots, parts[-count:], strict=False):
            slot.__set__(thing, value)
            if value is UNSET:
                slot.__delete__(thing)
        if has_dict:
            _set_dict(thing, parts)

    return base._replace(parts=parts, fill=fill, build=lambda parts: base.build(parts[:-count]))  # type: ignore[misc]


def _no_parts(_thing: object) -> Parts:
    return ()


def _dict_of(thing: object) -> Parts:
    return (object.__getattribute__(thing, "__dict__"),)


def _set_dict(thing: object, parts: Parts) -> None:
    object.__setattr__(thing, "__dict__", parts[-1])


def _read(slot: Any, thing: object) -> object:
    try:
        return slot.__get__(thing)
    except AttributeError:
        return UNSET


def _items(table: Any, base: Any = dict) -> Parts:
    return [*base.keys(table), *base.values(table)]


def _fill_dict(table: Any, parts: Parts) -> None:
    half = len(parts) // 2
    dict.clear(table)
    dict.update(table, zip(parts, parts[half:], strict=False))


def _fill_by_item(base: Any, table: Any, parts: Parts) -> None:
    base.clear(table)
    for key, value in zip(parts, parts[len(parts) // 2 :], strict=False):
        base.__setitem__(table, key, value)


def _mutable(base: Any, parts: Callable[[Any], Parts], fill: Any) -> Callable[[type], Kind]:
    return lambda cls: Kind(parts, partial(base.__new__, cls), fill, is_hashed=issubclass(base, dict | set))


def _collection(base: Any, cls: type) -> Kind:
    return Kind(lambda items: [*base.__iter__(items)], build=partial(base.__new__, cls), is_hashed=base is frozenset)


def _value(base: Any, cls: type) -> Kind:
    return Kind(base.__getnewargs__, build=lambda parts: base.__new__(cls, *parts))


_Twister: Any = random.Random.__base__
_TWISTERS_STATE = struct.Struct("625I")
_Ordered, _Deque = collections.OrderedDict, collections.deque

_BASES: dict[type, Callable[[type], Kind]] = {
    object: lambda cls: Kind(_no_parts, partial(object.__new__, cls), lambda *_: None, shows_its_parts=True),
    list: _mutable(list, list.copy, list.__init__),
    dict: _mutable(dict, _items, _fill_dict),
    set: _mutable(set, lambda items: [table_of(items), *set.__iter__(items)], arrange),
    bytearray: _mutable(
        bytearray, lambda data: [bytes(memoryview(data))], lambda data, parts: bytearray.__init__(data, *parts)
    ),
    _Deque: _mutable(
        _Deque,
        lambda items: [items.maxlen, *_Deque.__iter__(items)],
        lambda items, parts: _Deque.__init__(items, parts[1:], parts[0]),
    ),
    _Ordered: _mutable(_Ordered, partial(_items, base=_Ordered), partial(_fill_by_item, _Ordered)),
    collections.defaultdict: _mutable(dict, _items, _fill_dict),  # Its factory is in a slot.
    _Twister: _mutable(
        _Twister,
        lambda dice: [_TWISTERS_STATE.pack(*_Twister.getstate(dice))],
        lambda dice, parts: _Twister.setstate(dice, _TWISTERS_STATE.unpack(*parts)),
    ),
    **{base: partial(_collection, base) for base in (tuple, frozenset)},
    **{base: partial(_value, base) for base in (int, float, str, bytes)},
}


# Types that are known only as themselves


def _parts_of_function(function: types.FunctionType) -> Parts | None:
    if _belongs_to_a_module(function):
        return None
    return [Values((function.__code__, function.__globals__)), function.__closure__, *_function_attributes(function)]


_function_attributes = operator.attrgetter(
    "__defaults__", "__kwdefaults__", "__dict__", "__name__", "__qualname__", "__doc__"
)


def _fill_function(made: types.FunctionType, parts: Parts) -> None:
    made.__defaults__, made.__kwdefaults__, made.__dict__, made.__name__, made.__qualname__, made.__doc__ = parts[2:]


def _parts_of_built_in_method(method: Any) -> Parts | None:
    owner = method.__self__
    if owner is None or isinstance(owner, type | types.ModuleType):
        return None
    if getattr(owner, method.__name__, None) != method:
        raise Uncopyable(f"it holds the method {method.__name__} of a base class")
    return [owner, method.__name__]


def _fill_cell(cell: types.CellType, parts: Parts) -> None:
    cell.cell_contents = parts[0]
    if parts[0] is UNSET:
        del cell.cell_contents


def _parts_of_reference(reference: weakref.ref[Any]) -> Parts | None:
    return None if (target := reference()) is None else [target, reference.__callback__]


def _parts_of_entity(entity: Entity) -> Parts:
    """Entities are most of a board, so the search is spared the slots that the engine keeps plain values in."""
    values = Values((
        entity._alive, entity._confined, entity._health, entity._id, entity._key, entity._last_inside, entity._player,
        entity._remainder, entity._shape, entity._step, entity._tag, entity._travels, entity._velocity,
        entity._visible, entity._x_first, entity._high, entity._low, *entity._place, *entity._left,
    ))  # fmt: skip
    return (
        values, entity._alone, entity._blocking, entity._blueprint, entity._layer, entity._movements, entity._pairs,
        entity._spawn_rules, entity._state, entity._step_methods, entity.data,
    )  # fmt: skip


def _fill_entity(entity: Entity, parts: Parts) -> None:
    (
        values, entity._alone, entity._blocking, entity._blueprint, entity._layer, entity._movements, entity._pairs,
        entity._spawn_rules, entity._state, entity._step_methods, entity.data,
    ) = parts  # fmt: skip
    (
        entity._alive, entity._confined, entity._health, entity._id, entity._key, entity._last_inside, entity._player,
        entity._remainder, entity._shape, entity._step, entity._tag, entity._travels, entity._velocity,
        entity._visible, entity._x_first, entity._high, entity._low, x, y, x_left, y_left,
    ) = values  # fmt: skip
    entity._place, entity._left = [x, y], [x_left, y_left]


def _without(cls: type, **caches: object) -> Kind:
    """The engine leaves out of a copy what has been painted, which is large and is painted again when it is wanted."""
    return Kind(lambda thing: [{**vars(thing), **caches}], partial(object.__new__, cls), _set_dict)


PAINTED = (Grid, Painter)
_BUILT_IN_METHOD = Kind(_parts_of_built_in_method, build=lambda parts: getattr(*parts))
_EXACT_TYPES: dict[type, Kind] = {
    Entity: Kind(_parts_of_entity, partial(object.__new__, Entity), _fill_entity, shows_its_parts=True),
    **{
        cls: Kind(lambda recipe: None if is_inert(recipe) else [vars(recipe)], partial(object.__new__, cls), _set_dict)
        for cls in (Blueprint, Behaviour)
    },
    ColourRows: Kind(lambda rows: [Values(rows)], ColourRows, lambda rows, parts: rows.__init__(*parts)),
    Grid: _without(Grid, dirty=None),
    Painter: _without(Painter, _characters=(), _inks=(), _codes=None),
    types.FunctionType: Kind(
        _parts_of_function,
        None,
        _fill_function,
        lambda parts: types.FunctionType(parts[0][0], parts[0][1], closure=parts[1]),
        shows_its_parts=True,
    ),
    types.MethodType: Kind(operator.attrgetter("__func__", "__self__"), build=lambda parts: types.MethodType(*parts)),
    types.BuiltinMethodType: _BUILT_IN_METHOD,
    types.MethodWrapperType: _BUILT_IN_METHOD,
    types.CellType: Kind(
        lambda cell: gc.get_referents(cell) or [UNSET], types.CellType, _fill_cell, shows_its_parts=True
    ),
    types.MappingProxyType: Kind(gc.get_referents, build=lambda parts: types.MappingProxyType(*parts)),
    types.SimpleNamespace: Kind(
        lambda space: _items(vars(space)), types.SimpleNamespace, lambda space, parts: _fill_dict(vars(space), parts)
    ),
    partial: Kind(
        operator.attrgetter("func", "args", "keywords", "__dict__"),
        lambda: partial(id),
        lambda call, parts: call.__setstate__(tuple(parts)),
    ),
    operator.itemgetter: Kind(lambda getter: getter.__reduce__()[1], build=lambda parts: operator.itemgetter(*parts)),
    slice: Kind(operator.attrgetter("start", "stop", "step"), build=lambda parts: slice(*parts)),
    weakref.ref: Kind(_parts_of_reference, build=lambda parts: weakref.ref(*parts)),
    weakref.WeakSet: Kind(list, weakref.WeakSet, weakref.WeakSet.__init__, is_hashed=True),
    **{
        cls: Kind(partial(_items, base=cls), cls, partial(_fill_by_item, cls), is_hashed=True)
        for cls in (weakref.WeakKeyDictionary, weakref.WeakValueDictionary)
    },
}


# Arrays. Nothing here imports numpy, which is loaded already if a game holds one.


def _is_numpys_value(cls: type) -> bool:
    numpy = sys.modules["numpy"]
    return issubclass(cls, numpy.number | numpy.bool_ | numpy.character | numpy.dtype | numpy.ufunc)


def _owns_plain_data(array: Any) -> bool:
    return array.base is None and array.flags.forc and not array.dtype.hasobject


def _fill_array(array: Any, parts: Parts) -> None:
    array.flags.writeable = True
    array[...] = sys.modules["numpy"].frombuffer(parts[0], array.dtype).reshape(array.shape)
    array.flags.writeable = parts[1]


_ARRAY = Kind(
    lambda array: [array.tobytes(), array.flags.writeable, array.dtype, "CF"[array.flags.fnc], *array.shape],
    fill=_fill_array,
    build=lambda parts: sys.modules["numpy"].empty(parts[4:], parts[2], parts[3]),
)


# Unknown types, which are asked how pickle would copy them


def _parts_of_unknown(thing: Any) -> Parts | None:
    module = type(thing).__module__
    try:
        if module == "itertools":  # Python 3.14 no longer copies these.
            raise TypeError
        make, arguments, state, items, pairs = (*thing.__reduce_ex__(4), None, None, None)[:5]
    except Exception:
        if module in ("builtins", "itertools", "weakref"):
            raise Uncopyable(f"it holds {described(thing)}") from None
        return None  # It is a file, a lock or the like, of which there can only be one.
    return [make, arguments, state, list(items or ()), list(pairs or ())]


def _fill_unknown(thing: Any, parts: Parts) -> None:
    _, _, state, items, pairs = parts
    if state is not None:
        (getattr(thing, "__setstate__", None) or vars(thing).update)(state)
    for item in items:
        thing.append(item)
    for key, value in pairs:
        thing[key] = value


AS_PICKLED = Kind(_parts_of_unknown, None, _fill_unknown, lambda parts: parts[0](*parts[1]))
_UNKNOWN = AS_PICKLED._replace(is_known=False)


def described(thing: object) -> str:
    """An object of an unknown type, in words for the game's author."""
    cls = type(thing)
    if kind_of(cls) is _ARRAY:  # type: ignore[arg-type]
        return "a numpy array that is a view of another, has its axes out of order, or holds objects"
    name = cls.__name__ if cls.__module__ == "builtins" else f"{str(cls.__module__).lstrip('_')}.{cls.__name__}"
    return f"an object of the type {name}"
