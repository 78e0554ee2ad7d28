"""What a game's code reaches by name, outside its own objects: globals, attributes of classes, and all that they hold.

Every copy of a game shares these, so that `is` still works on a constant. But nothing says that a list in a module is a
constant. So a `ModuleState` notes what each such object holds, can tell when that has changed, and can put it back.

The search starts at the game's class and at the behaviours that it can name, and reads the code of the game's own
modules for the names that it uses. Other globals are left out, since a program's own may well hold a part of the
running game, and must never be put back. A module is the game's own unless it was installed, and apart from the game.
"""

from __future__ import annotations

import dis
import enum
import functools
import gc
import itertools
import os
import random
import sys
import types
from collections.abc import Iterator
from typing import Any, NamedTuple

from age_core.constants import MARKER, constant
from age_core.engine.queries import Queries
from age_core.engine.world.blueprints import Behaviour, Blueprint
from age_core.engine.world.entity import Entity
from age_core.errors import brief
from age_core.games.game import Game
from age_core.plugins.registry import Registry
from age_core.timeline.copier import kinds
from age_core.timeline.copier.kinds import ATOMS, Kind, Parts
from age_core.timeline.copier.watch import Watch, Watched

LIVE = (Game, Queries, Entity)
"""With one of these in a global, there can be no copy at all. With a timer or the like, there is a doubtful one."""
_CACHE, _STORE = type(functools.cache(id)), dis.opmap["STORE_ATTR"]
_LOAD = dis.opmap["LOAD_GLOBAL"]
_RARE = {dis.opmap[name] for name in ("STORE_GLOBAL", "DELETE_GLOBAL", "LOAD_NAME", "IMPORT_NAME")}
_WRAPPERS = (property, staticmethod, classmethod, functools.cached_property, functools.singledispatchmethod)
_FINDS_ANY_ATTRIBUTE = {"getattr", "setattr", "vars", "__dict__", "attrgetter", "methodcaller", "getmembers"}
_FINDS_ANY_GLOBAL = {"globals", "eval", "exec", "__name__"}  # The last is for `sys.modules[__name__]`.
_FINDS_ANY_MODULE = {"modules", "import_module", "__import__"}
_CANNOT_BE_FOLLOWED = {"import_module", "__import__", "exec_module", "run_path", "__globals__", "f_globals"}


@constant
class ModuleState:
    """The state of a game's modules at one moment."""

    def __init__(self, game: type[Game], registry: Registry) -> None:
        self.game, self.registry = game, registry
        self.things: dict[int, object] = {}
        """All that was reached, by id."""
        self.doubt = ""
        """Why some of it can be neither watched nor put back, or "" if all of it can."""
        self.parts_of_a_game: list[tuple[str, object]] = []
        """What globals hold of a running game, with their names. These are not among the `things`."""
        self.uses_global_dice = False
        self._homes = {"", *(_home_of(cls.__module__) for cls in game.__mro__[:-1])} - {"age_core", "builtins"}
        self._is_own: dict[object, bool] = {}
        self._namespaces: dict[int, _Namespace] = {}
        self._attributes = {"__getattr__"}  # Python calls a module's own, though no code names it.
        self._imports: set[str] = set()
        self._caches: dict[Any, int] = {}  # It gives each one's count of misses.
        self.watched: list[Watched] = []
        offers = [*registry.offers("movement"), *registry.offers("response"), *registry.offers("spawn rule")]
        self._waiting: list[tuple[str, Any]] = [(game.__name__, game), *((one.name, one.factory) for one in offers)]
        while self._waiting:
            while self._waiting:
                self._visit(*self._waiting.pop())
            self._waiting += self._named_things()
        for _, part in self.parts_of_a_game:
            del self.things[id(part)]
        if "__class__" in self._attributes:  # An object that is a state machine may be given another class.
            objects = [(name, thing) for name, thing, _, _ in self.watched if not kinds.is_built_in(type(thing))]
            self.watched += [(name, thing, _CLASS, [type(thing)]) for name, thing in objects]
        self.watched += [("", space, _NAMESPACE, space.items()) for space in self._namespaces.values()]
        self._loaded, self._imported = [*sys.modules], self.own_imports()
        self._watch = Watch(self.watched, lambda thing: thing.whole if type(thing) is _Namespace else thing)
        self.packages = {str(name).partition(".")[0] for name, is_own in self._is_own.items() if is_own} - {"__main__"}

    def is_own(self, module: object) -> bool:
        if module not in self._is_own:
            self._is_own[module] = _home_of(str(module)) in self._homes
        return self._is_own[module]

    @property
    def keeps_copies_apart(self) -> bool:
        """Whether all that a copy does to it is sure to be taken back. A cache or a late import may not be."""
        return not (self.doubt or self._caches or self._imported)

    def refreshed(self) -> ModuleState:
        """The state as it is now, which is this object if nothing has changed."""
        loaded = [*sys.modules]
        has_same_imports = loaded == self._loaded or self._imported == self.own_imports()
        self._loaded = loaded if has_same_imports else []
        is_same = has_same_imports and not any(self._watch.changes()) and self._caches_are_pure()
        return self if is_same else ModuleState(self.game, self.registry)

    def doubt_about_going_back(self, now: ModuleState) -> str:
        """Why `put_back` would not give this state exactly, or "" if it would."""
        if now.game is not self.game or now._imported != self._imported:
            return "it has loaded other modules since"
        if now._caches and (now is not self or self.uses_global_dice):
            names = ", ".join(f"{cache.__name__}()" for cache in now._caches)
            return f"its module has changed, and so may the results in the cache of {names}"
        return self.doubt

    def put_back(self) -> str:
        """Return the name of something that had changed, if anything had."""
        changes = list(self._watch.changes())
        names = [name or thing.first_change(parts) for name, thing, _, parts in changes]
        for _, thing, kind, parts in changes:
            kind.fill(thing, parts)  # type: ignore[misc]
        return names[0] if names else ""

    def own_imports(self) -> list[str]:
        """The modules that its functions import as they run, as far as they have; and all of such a package."""
        tops = {name for name in self._imports if name in sys.modules and self.is_own(name)}
        names = list(sys.modules) if tops else []  # It is a copy, since a speaker's thread may be importing.
        return sorted(name for name in names if name.partition(".")[0] in tops)

    def _caches_are_pure(self) -> bool:
        for cache, misses in self._caches.items():
            if (now := cache.cache_info().misses) != misses:
                if not all(kinds.is_inert(thing) for thing in _entries_of(cache) if id(thing) not in self.things):
                    return False
                self._caches[cache] = now
        return True

    # The search

    def _named_things(self) -> list[tuple[str, Any]]:
        """What the code that has been read so far could find by name, and has not yet been visited."""
        found: list[tuple[str, Any]] = [(name, sys.modules[name]) for name in self.own_imports()]
        for space in self._namespaces.values():
            if space.is_exposed and space.names is not None:
                space.names |= self._attributes
                if not self._attributes.isdisjoint(_FINDS_ANY_ATTRIBUTE) and self.is_own(space.table["__name__"]):
                    space.names = None
            items = space.items()
            found += zip(items, items[len(items) // 2 :], strict=False)
            if space.owner is not None and "__subclasses__" in self._attributes:
                found += zip(itertools.repeat("__subclasses__"), type.__subclasses__(space.owner))
        return [(name, thing) for name, thing in found if id(thing) not in self.things]

    def _visit(self, name: str, thing: Any) -> None:
        if id(thing) in self.things:
            return
        self.things[id(thing)] = thing
        if (cls := type(thing)) not in ATOMS:
            try:
                self._waiting += [(name, part) for part in self._look_inside(name, thing, cls)]
            except Exception as error:  # A game that never goes back must not be the worse for it.
                self.doubt = f"a look at the global {name!r} fails with {brief(error)}"

    def _look_inside(self, name: str, thing: Any, cls: type) -> Parts:
        if issubclass(cls, type):
            return self._read_class(thing) if self.is_own(thing.__module__) else ()
        if issubclass(cls, types.ModuleType):
            top = thing.__name__.partition(".")[0]
            self.uses_global_dice |= top in ("random", "numpy")
            if top == "builtins" or not (top in sys.stdlib_module_names or top in ("age_core", "numpy")):
                self._namespace(vars(thing), set()).is_exposed = True
            return ()
        if issubclass(cls, enum.Enum):
            self._namespace(vars(thing), None)
            return [cls, thing.value]
        if cls is types.FunctionType:
            return self._read_function(thing)
        if cls in _WRAPPERS:
            return [part for part in gc.get_referents(thing, *gc.get_referents(thing)) if callable(part)]
        if cls is _CACHE:
            return self._read_cache(thing)
        if cls in (Blueprint, Behaviour):
            return kinds.parts_of_recipe(thing)
        return [cls, *self._read_object(name, thing, cls)]

    def _read_object(self, name: str, thing: Any, cls: type) -> Parts:
        if any(thing is generator for generator in global_generators()):
            self.uses_global_dice = True
        elif _is_part_of_a_game(cls):
            self.parts_of_a_game.append((name, thing))
        elif (kind := kinds.kind_for(thing)) is None:
            pass
        elif kind.is_known:
            parts = kind.parts(thing) or ()
            self.watched += [(name, thing, kind, parts)] if kind.fill else []
            return parts
        elif hasattr(thing, "__qualname__"):  # It is a library's function, written in C.
            return [getattr(thing, "__self__", None)]
        else:
            self.doubt = f"the global {name!r} holds {kinds.described(thing)}"
        return ()

    def _read_class(self, cls: Any) -> Parts:
        self._namespace(vars(cls), None).owner = cls
        methods = [value for name, value in vars(cls).items() if "annotate" not in name]  # Python 3.14 has those.
        members = cls.__members__.values() if issubclass(cls, enum.Enum) else ()
        is_code = (types.FunctionType, *_WRAPPERS)
        return [type(cls), *cls.__bases__, *members, *[method for method in methods if isinstance(method, is_code)]]

    def _read_function(self, function: types.FunctionType) -> Parts:
        own_parts = [*(function.__closure__ or ()), function.__defaults__, function.__kwdefaults__]
        code = function.__code__
        is_generated = code.co_name == "__repr__" and code.co_filename[:1] == "<"  # That of attrs keeps a thread local.
        if is_generated or not self.is_own(function.__globals__.get("__name__")):
            # A library's decorator may hold a function of the game's, which is all that matters of it.
            cells = gc.get_referents(*function.__closure__ or ())
            return [part for part in (*cells, *vars(function).values()) if type(part) in (types.FunctionType, _CACHE)]
        names, space = _names_in(code), self._namespace(function.__globals__, set())
        self._attributes |= names.all
        self._imports |= names.imports if names.all.isdisjoint(_FINDS_ANY_MODULE) else names.imports | names.texts
        if not names.globals.isdisjoint(_FINDS_ANY_GLOBAL):
            space.names = None
        elif space.names is not None:
            space.names |= names.globals
        if calls := names.all & (_CANNOT_BE_FOLLOWED | ({"finalize"} if "weakref" in names.all else set())):
            self.doubt = f"it uses {min(calls)}, which may keep state anywhere"
        if names.imports and (package := function.__globals__.get("__package__")):  # An import may be relative.
            self._imports.add(package.partition(".")[0])
        self.uses_global_dice |= not names.imports.isdisjoint(["random", "numpy"])
        calls = (names.globals - function.__globals__.keys()) | ({"hash"} if "__hash__" in names.all else set())
        if code.co_name == "__hash__" and "__setattr__" not in names.all and _STORE not in code.co_code[::2]:
            calls = set()  # It stores nothing, and a copy's keys are hashed anew.
        return [*own_parts, vars(function), *(call for call in (id, hash) if call.__name__ in calls)]

    def _read_cache(self, cache: Any) -> Parts:
        """A cache cannot be put back. It may grow unseen only by what can never change, or is watched already."""
        if not self.is_own(cache.__module__):
            return [cache.__wrapped__]
        self._caches[cache] = cache.cache_info().misses
        return [vars(cache), *_entries_of(cache)]

    def _namespace(self, table: Any, names: set[str] | None) -> _Namespace:
        return self._namespaces.setdefault(id(table), _Namespace(table, names, self._attributes))


class _Namespace:
    """The names that matter in a module or a class. With no list of them, it is all but Python's own.

    Python's own are those like `__doc__` and `_value_`, unless the game's code has `used` them.
    """

    def __init__(self, table: Any, names: set[str] | None, used: set[str]) -> None:
        self.table, self.names, self._used = table, names, used
        self.owner: Any = None
        self.is_exposed = False
        """Whether the game's code holds the module itself, and so could use any attribute of it."""

    def items(self) -> list[Any]:
        """The names, and then their values."""
        table, wanted, used = self.table, self.names, self._used
        if wanted is None:
            names = [name for name in table if name[:1] != "_" or name in used or not name.endswith(("_", "abc_impl"))]
        else:
            names = [name for name in list(table) if name in wanted]
        return [*names, *map(table.__getitem__, names)]

    @property
    def whole(self) -> Any:
        """What to glance at. A program's own globals change too often for that."""
        return None if self.table.get("__name__") == "__main__" else self.table

    def first_change(self, then: Parts) -> str:
        was, now = _as_dict(then), _as_dict(self.items())
        return next((name for name in [*was, *now] if was.get(name, was) is not now.get(name, now)), "")

    def put_back(self, then: Parts) -> None:
        was, now = _as_dict(then), _as_dict(self.items())
        for name in now.keys() - was.keys():
            type.__delattr__(self.owner, name) if self.owner else self.table.pop(name)
        for name, value in was.items():
            if value is not now.get(name, now):
                type.__setattr__(self.owner, name, value) if self.owner else self.table.update({name: value})


_NAMESPACE = Kind(_Namespace.items, fill=_Namespace.put_back)
_CLASS = Kind(
    lambda one: [type(one)], None, lambda one, parts: object.__setattr__(one, "__class__", *parts), shows_its_parts=True
)


def _as_dict(items: Parts) -> dict[str, Any]:
    return dict(zip(items, items[len(items) // 2 :], strict=False))


def _is_part_of_a_game(cls: type) -> bool:
    """Of the engine's own classes, only its values are safe to look into."""
    is_frozen = getattr(getattr(cls, "__dataclass_params__", None), "frozen", False)
    is_a_value = is_frozen or issubclass(cls, tuple | random.Random)
    is_the_engines = str(cls.__module__).startswith("age_core.") and not (is_a_value or hasattr(cls, MARKER))
    return is_the_engines or issubclass(cls, LIVE)


def global_generators() -> list[Any]:
    """The generators behind the functions of `random`, and of `numpy.random` if that is loaded."""
    modules = filter(None, [random, sys.modules.get("numpy.random")])
    return [module.random.__self__ for module in modules]


def _entries_of(cache: Any) -> list[object]:
    """The arguments and results in a function's cache, which it shows only to the garbage collector."""
    held = [thing for thing in gc.get_referents(cache) if thing is not vars(cache)]
    table = [thing for thing in held if type(thing) is dict][-1]
    is_bounded = cache.cache_info().maxsize is not None  # The table's values are then the links of a list.
    entries = [thing for thing in held if thing is not table and not isinstance(thing, type)]
    return entries if is_bounded else [*table, *table.values()]


def _home_of(name: str) -> str:
    """The name of a module's top package if that is installed, as a plugin may be from its source; or else ""."""
    top = name.partition(".")[0]
    module = sys.modules.get(top)
    places = [*getattr(module, "__path__", ()), getattr(module, "__file__", None)]
    folder = os.path.dirname(places[0] or "")
    is_installed = top in sys.stdlib_module_names or top.startswith("age_") or folder.endswith("packages")
    return top if is_installed or not folder else ""


class _Names(NamedTuple):
    """What a function's code names, with that of the functions inside it."""

    all: set[str]
    globals: set[str]
    imports: set[str]
    texts: set[str]


def _steps_with_names(code: types.CodeType) -> Iterator[tuple[str, Any]]:
    """`dis` would make a game's first snapshot late by two ticks, so it is kept for the rare operations."""
    operations, arguments = code.co_code[::2], code.co_code[1::2]
    if len(code.co_names) > 100 or not _RARE.isdisjoint(operations):  # With many names, an argument has two bytes.
        return ((step.opname, step.argval) for step in dis.get_instructions(code))
    shift = sys.version_info >= (3, 11)  # The lowest bit is then a flag.
    loads = itertools.compress(arguments, map(_LOAD.__eq__, operations))
    return (("LOAD_GLOBAL", code.co_names[argument >> shift]) for argument in loads)


@functools.lru_cache(maxsize=2048)
def _names_in(code: types.CodeType) -> _Names:
    steps = [*_steps_with_names(code)]
    found = _Names(
        set(code.co_names),
        {
            name
            for operation, name in steps
            if operation.endswith("_GLOBAL") or (operation == "LOAD_NAME" and name != "__name__")
        },
        {name.partition(".")[0] for operation, name in steps if operation == "IMPORT_NAME"},
        {text.partition(".")[0] for text in code.co_consts if type(text) is str},
    )
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            for names, more in zip(found, _names_in(inner), strict=True):
                names |= more
    return found
