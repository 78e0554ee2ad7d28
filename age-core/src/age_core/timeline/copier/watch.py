"""Tell quickly whether any of some objects has changed."""

from __future__ import annotations

import gc
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from itertools import chain
from operator import is_
from types import MappingProxyType
from typing import Any

from age_core.engine.world.entity import Entity
from age_core.timeline.copier.kinds import UNSET, Kind, Parts, Values

Watched = tuple[str, Any, Kind, Parts]
"""An object that can change, with the name by which it was reached, its kind, and the parts that it had."""


class Watch:
    """Asking each object for its parts is slow. So it first glances at most of them together, in loops that run in C.

    A plain container is seen through its views, and an ordinary object through the garbage collector.
    """

    def __init__(self, watched: list[Watched], container: Callable[[Any], Any]) -> None:
        self._all = watched
        self._others: list[Watched] = []
        self._views: list[Any] = []
        self._objects: list[object] = []
        for entry in watched:
            _, thing, kind, parts = entry
            if type(table := container(thing)) in (dict, MappingProxyType, defaultdict):
                self._views += table.keys(), table.values()
                self._objects += [table] if type(table) is defaultdict else []  # It has a factory too.
            elif type(table) in (list, set, deque):
                self._views.append(table)
            elif kind.shows_its_parts and not any(part is UNSET for part in parts):  # An empty slot leaves no gap.
                self._objects.append(thing)
                self._views += (thing._place, thing._left) if type(thing) is Entity else ()
            else:
                self._others.append(entry)
        self._lengths, self._items = [*map(len, self._views)], [*chain(*self._views)]
        self._referents = gc.get_referents(*self._objects)

    def changes(self) -> Iterator[Watched]:
        is_same = [*map(len, self._views)] == self._lengths and all(map(is_, chain(*self._views), self._items))
        is_same = is_same and _are_identical(gc.get_referents(*self._objects), self._referents)
        for watched in self._others if is_same else self._all:
            _, thing, kind, then = watched
            now = kind.parts(thing) or ()
            if len(now) != len(then) or not (all(map(is_, now, then)) or all(map(_is_the_same, now, then))):
                yield watched


def _are_identical(now: Parts, then: Parts) -> bool:
    return len(now) == len(then) and all(map(is_, now, then))


def _is_the_same(one: Any, other: Any) -> bool:
    """Some parts are made anew each time that they are asked for, such as the bytes of an array."""
    if type(one) is type(other) is Values:
        return _are_identical(one, other)
    return one is other or (type(one) is type(other) in (bytes, int, str) and one == other)
