"""Tell quickly whether any of some objects has changed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain
from operator import is_
from types import MappingProxyType
from typing import Any

from age_core.timeline.copier.kinds import Kind, Parts, Values

Watched = tuple[str, Any, Kind, Parts]
"""An object that can change, with the name by which it was reached, its kind, and the parts that it had."""


class Watch:
    """Most are plain lists, sets and dicts, or have one as their `container`. It glances at all of those at once."""

    def __init__(self, watched: list[Watched], container: Callable[[Any], Any]) -> None:
        self._all = watched
        self._others: list[Watched] = []
        self._views: list[Any] = []
        for entry in watched:
            if type(table := container(entry[1])) in (dict, MappingProxyType):
                self._views += table.keys(), table.values()
            elif type(table) in (list, set):
                self._views.append(table)
            else:
                self._others.append(entry)
        self._lengths, self._items = [*map(len, self._views)], [*chain(*self._views)]

    def changes(self) -> Iterator[Watched]:
        is_same = [*map(len, self._views)] == self._lengths and all(map(is_, chain(*self._views), self._items))
        for watched in self._others if is_same else self._all:
            _, thing, kind, then = watched
            now = kind.parts(thing) or ()
            if len(now) != len(then) or not (all(map(is_, now, then)) or all(map(_is_the_same, now, then))):
                yield watched


def _is_the_same(one: Any, other: Any) -> bool:
    """Some parts are made anew each time that they are asked for, such as the bytes of an array."""
    if type(one) is type(other) is Values:
        return all(map(is_, one, other))
    return one is other or (type(one) is type(other) in (bytes, int, str) and one == other)
