"""A frozen copy of a running game, closures and all. It lives in memory only: the recording is the one stored form.

`copy.deepcopy` will not do. It shares functions, so a copy's handlers would go on driving the original. And like
`pickle` it recurses, which a long chain of rooms turns into an overflow of the stack, and in a browser that is fatal.

So the game is searched breadth first. Each object that must be copied gets a number and a template, which is a list of
its parts. Where a part must itself be copied, the template has a hole, and a link says which number belongs there.
A list, or a dict whose keys are shared, is its own template. Most of a game is these, so most needs no more work.

Restoring has four steps. Everything that can be made empty is made. Tuples and the like are built, each after any that
it holds. The holes are filled. Last, each object is given its parts: dicts and sets after the rest, because a key must
be whole before it is hashed. A frozenset is built before its members are whole, so if they are hashed by value, the
last three steps are first rehearsed.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from operator import is_
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

from age_core.constants import constant
from age_core.timeline.copier import kinds
from age_core.timeline.copier.kinds import ATOMS, Kind, Uncopyable
from age_core.timeline.copier.module_state import LIVE, ModuleState
from age_core.timeline.copier.watch import Watch

_SHARED = -1
"""It stands for the number of an object that is not copied."""
_PLAIN = ATOMS | {kinds.Values}
_CLASSES = Kind(lambda things: [*map(type, things)])
"""A program can give an object another class, which is not among its parts."""
_engines_kinds: dict[type, Kind | None] = {}
"""The engine's own classes need be examined only by the first search that meets them."""


@constant
class Snapshot:
    """A copy of `root`. Each of `outside` is left out, and is replaced when the copy is restored.

    One that `is_watched` can tell whether the original has changed, but keeps that alive.
    """

    def __init__(self, root: object, outside: Sequence[object], modules: ModuleState, is_watched: bool = False) -> None:
        search = _Search(root, outside, modules)
        self._built, self._modules = list(search.in_order_of_building()), modules
        self._watch = search.watch(len(outside)) if is_watched and not search.doubt else None
        self._templates, self._links, self._unchanged = search.templates, search.links, search.unchanged
        self._blank, self._rehearsals = search.plain + search.hashed[::-1], search.rehearsals
        filled = [(number, kind) for number, kind, _ in self._built if kind.fill is not None]
        # An object of an unknown type sets its own state, and may read any of that.
        self._filled = sorted(filled + self._blank, key=lambda node: not node[1].is_known)
        self.doubt = search.doubt
        """Why the copy may not be exact, or "" if it is."""

    def is_current(self, modules: ModuleState) -> bool:
        return modules is self._modules and self._watch is not None and not any(self._watch.changes())

    def restore(self, outside: Sequence[object]) -> Any:
        """A new copy, each time."""
        parts = [template.copy() for template in self._templates]
        things: list[Any] = [*outside, *parts[len(outside) :]]
        for number, thing in self._unchanged:
            things[number] = thing
        for number, kind in self._blank:
            things[number] = kind.blank()  # type: ignore[misc]
        for _ in range(self._rehearsals):
            self._assemble(things, parts, is_a_rehearsal=True)
        self._assemble(things, parts, is_a_rehearsal=False)
        return things[len(outside)][0]

    def _assemble(self, things: list[Any], parts: list[Any], *, is_a_rehearsal: bool) -> None:
        for number, kind, holes in self._built:
            for place, target in holes:
                parts[number][place] = things[target]
            try:
                things[number] = kind.build(parts[number])  # type: ignore[misc]
            except Exception:
                if not is_a_rehearsal:
                    raise
                things[number] = frozenset()
        links = iter(self._links)
        for number, place, target in zip(links, links, links, strict=True):
            parts[number][place] = things[target]
        for number, kind in self._filled:
            kind.fill(things[number], parts[number])  # type: ignore[misc]


class _Search:
    """Sorts all that a game holds into what is shared and what is copied."""

    def __init__(self, root: object, outside: Sequence[object], modules: ModuleState) -> None:
        self.doubt, self.rehearsals = "", 0
        self.templates: list[Any] = [*([] for _ in outside), [root]]
        self.links: list[Any] = []
        """Three items for each hole: the number of its template, its place there, and the number that belongs in it."""
        self.plain: list[tuple[int, Kind]] = []
        self.hashed: list[tuple[int, Kind]] = []
        self.unchanged: list[tuple[int, object]] = []
        """Tuples and the like that turned out to hold only what is shared, and so are shared themselves."""
        self._unbuilt: dict[int, tuple[Kind, list[tuple[int, int]]]] = {}
        self._modules, self._constants = modules, modules.things
        self._kinds = _engines_kinds.copy()
        self._numbers = {id(thing): number for number, thing in enumerate(outside)}
        # Some objects are made only to be parts. They are held, or another could be given the same id.
        self._things: list[Any] = [*outside, None]
        self._atoms: list[Any] = []
        for name, part in modules.parts_of_a_game:
            self.doubt = f"the global {name!r} holds a part of it"
            if isinstance(part, LIVE):  # A copy's code would go on driving the original.
                raise Uncopyable(self.doubt)
        self._link()
        self._look_for_addresses()
        built = [self._things[number] for number in self._unbuilt]
        if any(type(thing) is FunctionType and "__spec__" not in thing.__globals__ for thing in built):
            self.doubt = "it holds a function that was made by eval or exec"

    def watch(self, outsiders: int) -> Watch | None:
        """There is none if the game refers weakly to its own objects, since it would see that they are kept alive."""
        for thing, template in zip(self._things, self.templates, strict=True):
            if "weakref" in str(type(thing).__module__) and any(part is None for part in template):
                return None
        things = [vars(thing) if type(thing) in kinds.PAINTED else thing for thing in self._things[outsiders + 1 :]]
        found = [(thing, kind) for thing in things if (kind := kinds.kind_for(thing)) and kind.fill]
        found.append((tuple(thing for thing in things if type(thing) not in (list, dict)), _CLASSES))
        watched = [("", thing, kind, kind.parts(thing) or ()) for thing, kind in found]
        # A set that has gained and lost an item may look the same, and yet take the next ones in another order.
        return Watch(watched, lambda thing: None if type(thing) is set else thing)

    def _link(self) -> None:
        numbers, links, atoms, unbuilt = self._numbers, self.links, self._atoms, self._unbuilt
        for number, template in enumerate(self.templates):  # The list grows as new objects are found.
            holes = unbuilt[number][1] if number in unbuilt else None
            for place, part in template.items() if type(template) is dict else enumerate(template):
                if (cls := type(part)) in _PLAIN:
                    if cls is int or cls is str:  # Either could hold an address.
                        atoms.append(part)
                    continue
                if (target := numbers.get(key := id(part))) is None:
                    target = numbers[key] = _SHARED if key in self._constants else self._add(part, cls)
                if target != _SHARED:
                    template[place] = None
                    if holes is None:
                        links += number, place, target
                    else:
                        holes.append((place, target))

    def _add(self, thing: Any, cls: type) -> int:
        """Give a number and a template to an object that has not been seen before."""
        number = len(self.templates)
        if cls is list or (cls is dict and self._are_plain(thing)):
            template = thing.copy()
        elif cls is tuple and self._are_plain(thing):
            return _SHARED
        else:
            kind = self._kinds[cls] if cls in self._kinds else self._examine(thing)
            if kind is None or (parts := kind.parts(thing)) is None:
                return _SHARED
            if kind.fill is None and self._are_plain(parts):  # It is a named tuple of numbers, or the like.
                return _SHARED
            template = [*parts]
            if kind.blank is None:
                self._unbuilt[number] = kind, []
            else:
                (self.hashed if kind.is_hashed else self.plain).append((number, kind))
        self.templates.append(template)
        self._things.append(thing)
        return number

    def _are_plain(self, items: Any) -> bool:
        """Whether they are all atoms, or all tuples of atoms, as cells are."""
        if not (classes := {*map(type, items)}) <= ATOMS:
            if classes != {tuple}:
                return False
            items = [atom for cell in items for atom in cell]
            if not ATOMS.issuperset(map(type, items)):
                return False
        self._atoms += items
        return True

    def _examine(self, thing: Any) -> Kind | None:
        """Find the kind of an object whose class is new to this search, or needs each of its objects looked at."""
        cls = type(thing)
        if issubclass(cls, type):
            self._check_class(thing)
            return None
        if issubclass(cls, ModuleType):
            if sys.modules.get(name := thing.__name__) is not thing or self._modules.is_own(name):
                self.doubt = f"it holds the module {name}, which its code does not name"
            return None
        kind = kinds.kind_for(thing)
        if kind is not None and not kind.is_known:
            if kinds.is_found_by_name(thing):
                return None
            self.doubt = f"it holds {kinds.described(thing)}"
        elif cls.__module__ != "numpy":
            self._kinds[cls] = kind
            if str(cls.__module__).startswith("age_core."):
                _engines_kinds[cls] = kind
            elif not (kind is None or kinds.is_built_in(cls)):
                self._check_class(cls)
                self._share_markers(cls)
                if id(hash) in self._constants and _may_forget_a_hash(cls):  # The copy is in doubt already.
                    kind = self._kinds[cls] = kinds.AS_PICKLED
        return None if id(thing) in self._constants else kind

    def _check_class(self, cls: type) -> None:
        """A class is always shared, which is wrong if it belongs to one game."""
        if not (id(cls) in self._constants or kinds.is_built_in(cls) or kinds.is_found_by_name(cls)):
            self.doubt = f"the class {cls.__name__} is defined as it runs"
            if "<locals>" in cls.__qualname__:  # Its methods may go on driving the original.
                raise Uncopyable(self.doubt)

    def _share_markers(self, cls: type) -> None:
        """A library may keep objects of its own class beside that class, and compare them by identity."""
        if cls.__module__ != "__main__" and not self._modules.is_own(cls.__module__):
            beside = [*getattr(sys.modules.get(cls.__module__), "__dict__", {}).values(), *vars(cls).values()]
            if markers := {id(thing): thing for thing in beside if type(thing) is cls}:
                self._constants = self._constants | markers

    def _look_for_addresses(self) -> None:
        """A copy has other addresses, and its keys are hashed anew. A namespace's `__dict__` would be copied twice."""
        atoms = set(self._atoms)
        for call in (id, hash):
            if id(call) in self._constants:
                self.doubt = f"it uses {call.__name__}(), which is different in a copy"
        if any(self._numbers[address] != _SHARED for address in self._numbers.keys() & atoms):
            raise Uncopyable("it holds the id() of an object")
        if " at 0x" in "".join([atom for atom in atoms if type(atom) is str]):
            self.doubt = "it holds the address of an object, as text"
        for table in [self._things[number] for number, _ in self.hashed]:
            base: Any = dict if isinstance(table, dict) else set
            if isinstance(table, base) and not all(base.__contains__(table, key) for key in base.__iter__(table)):
                self.doubt = "it holds a key that has changed since it was put in its dict or set"
        if SimpleNamespace in self._kinds and any(
            type(thing) is SimpleNamespace and id(vars(thing)) in self._numbers for thing in self._things
        ):
            self.doubt = "it holds both a SimpleNamespace and its __dict__"

    def in_order_of_building(self) -> Iterator[tuple[int, Kind, list[tuple[int, int]]]]:
        """Yield each tuple or the like after those that it holds."""
        unbuilt, begun, path = self._unbuilt, {}, [*self._unbuilt]
        unchanged: set[int] = set()
        while path:
            if (number := path[-1]) in unbuilt:  # It stays on the path until those above it are done.
                begun[number] = unbuilt.pop(number)
                path += [target for _, target in begun[number][1]]
            elif path.pop() in begun:
                kind, links = begun.pop(number)
                targets = [target for _, target in links]
                if not begun.keys().isdisjoint(targets):  # Neither can be built before the other.
                    self.doubt = "it holds a function that is among its own defaults"
                if kind.fill is None and unchanged.issuperset(targets):
                    unchanged.add(number)
                    self.unchanged.append((number, self._things[number]))
                    continue
                if kind.is_hashed and any(map(_is_hashed_by_value, members := self._things[number])):
                    self.rehearsals = 2  # That is enough for frozensets in the members of a frozenset.
                    if not all(map(is_, frozenset([*members]), members)):
                        self.doubt = "it holds a frozenset of objects, whose order cannot be kept"
                yield number, kind, links


def _may_forget_a_hash(cls: Any) -> bool:
    """A class that stores its hash, as those of attrs can, tells pickle to leave it out, since a copy has another."""
    return cls.__hash__ not in (None, object.__hash__) and not {"__getstate__", "__reduce__"}.isdisjoint(vars(cls))


def _is_hashed_by_value(thing: object) -> bool:
    return type(thing) not in ATOMS and type(thing).__hash__ is not object.__hash__
