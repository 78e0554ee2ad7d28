"""Copy a set so that it keeps its order, now and after any changes.

A set of numbers or cells has the same order in every run, so a game may depend on it without knowing, as with
`choice(list(free))`. That order comes from all that was ever added and removed, which no ordinary copy keeps, and which
Python does not tell. So the set's hash table is read, though never written, and built again with `add` and `remove`.
"""

from __future__ import annotations

import struct
import sys
from typing import Any, NamedTuple

_HEADER = struct.Struct("nnnPnn")  # of CPython's PySetObject: fill, used, mask, table, hash, finger
_ENTRY = struct.Struct("Pn")  # key, hash
_SMALLEST = 8
_REMOVED = -1  # no object has this hash


class Table(NamedTuple):
    size: int
    finger: int
    """Where `pop` looks next."""
    items: list[Any]
    hashes: list[int]
    slots: list[int]
    vacated: list[int]


def table_of(original: set[Any]) -> Table | None:
    """None if it is as good as new."""
    if sys.implementation.name != "cpython":
        if original:
            raise ValueError("it holds a set, whose order can be kept only on CPython")
        return None
    import ctypes

    header = ctypes.string_at(id(original) + object.__basicsize__, _HEADER.size)
    fill, used, mask, address, _, finger = _HEADER.unpack(header)
    size = mask + 1
    if used != len(original) or size != _size_of(original):
        raise ValueError("it holds a set, whose order cannot be kept on this version of Python")
    if not fill and not finger and size == _SMALLEST:
        return None
    entries = list(enumerate(_ENTRY.iter_unpack(ctypes.string_at(address, size * _ENTRY.size))))
    slots = [slot for slot, (key, code) in entries if key and code != _REMOVED]
    vacated = [slot for slot, (key, code) in entries if key and code == _REMOVED]
    return Table(size, finger, list(original), list(map(hash, original)), slots, vacated)


def arrange(copy: set[Any], table: Table) -> None:
    """Hold every slot that was ever used with a stand-in, then free one at a time for its own item."""
    if list(map(hash, table.items)) != table.hashes:
        return  # they are hashed by address, as entities are, so no two runs have the same order anyway
    size, used = table.size, table.slots + table.vacated
    start = size  # `start + slot` belongs in that slot, and must not equal an item
    while not copy.isdisjoint([start + slot for slot in used]):
        start *= 2
    copy.clear()
    copy.update(range(table.finger))
    while copy:
        copy.pop()  # the finger outlasts `clear`
    copy.clear()
    stand_ins = [start + slot for slot in used]
    if size > _SMALLEST:  # a table that loses most of its items is made anew, an eighth full
        padding = range(size - 1 - size // 8)
        copy.update(dict.fromkeys([*stand_ins[: size // 8], *padding]))
        copy.difference_update(padding)
    copy.update(stand_ins)
    for slot, item in zip(table.slots, table.items, strict=True):
        copy.remove(start + slot)
        copy.add(item)
    for slot in table.vacated:
        copy.remove(start + slot)
    if _size_of(copy) != size or list(copy) != table.items:
        raise ValueError("it holds a set whose order cannot be kept")


def _size_of(items: set[Any]) -> int:
    return (set.__sizeof__(items) - type(items).__basicsize__) // _ENTRY.size or _SMALLEST
