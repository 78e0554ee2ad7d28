"""Copy a set so that it keeps its order, now and after any changes.

A set of numbers or cells has the same order in every run, so a game may depend on it without knowing, as with
`choice(list(free))`. That order comes from all that was ever added and removed, which no ordinary copy keeps, and which
Python does not tell. So the set's hash table is read, though never written, and built again with `add` and `remove`.
"""

from __future__ import annotations

import marshal
import struct
import sys
from collections.abc import Sequence
from typing import Any

_HEADER = struct.Struct("nnnPnn")  # of CPython's PySetObject: fill, used, mask, table, hash, finger
_ENTRY = struct.Struct("Pn")  # key, hash
_SMALLEST = 8
_REMOVED = -1  # no object has this hash


def table_of(original: set[Any]) -> bytes | None:
    """The layout of a set's hash table, or None if any new set with the same items would do as well."""
    first = type(next(set.__iter__(original), 0))
    if first is str or first.__hash__ is object.__hash__:  # The order differs in each run, so no game relies on it.
        return None
    if sys.implementation.name != "cpython":
        raise ValueError("it holds a set, whose order can be kept only on CPython")
    import ctypes

    header = ctypes.string_at(id(original) + object.__basicsize__, _HEADER.size)
    _, used, mask, address, _, finger = _HEADER.unpack(header)
    size = mask + 1
    if used != len(original) or size != _size_of(original):
        raise ValueError("it holds a set, whose order cannot be kept on this version of Python")
    entries = list(enumerate(_ENTRY.iter_unpack(ctypes.string_at(address, size * _ENTRY.size))))
    slots = [slot for slot, (key, code) in entries if key and code != _REMOVED]
    vacated = [slot for slot, (_, code) in entries if code == _REMOVED]
    return marshal.dumps((size, finger, list(map(hash, set.__iter__(original))), slots, vacated), 2)


def arrange(copy: set[Any], parts: Sequence[Any]) -> None:
    """Fill a set from its table and its items.

    Every slot that was ever used is first held by a stand-in. Then one at a time is freed for its own item.
    """
    table, *items = parts
    size, finger, hashes, slots, vacated = marshal.loads(table) if table else (0, 0, None, (), ())
    set.__init__(copy, items)
    if list(map(hash, items)) != hashes:  # Some are hashed by address, so no two runs have the same order anyway.
        return
    start = size  # The number `start + slot` belongs in that slot, and must not equal an item.
    while not set.isdisjoint(copy, [start + slot for slot in slots + vacated]):
        start *= 2
    set.__init__(copy, range(finger))
    for _ in range(finger):
        set.pop(copy)  # This moves the finger, where `pop` looks next, and it outlasts `clear`.
    set.clear(copy)
    stand_ins = [start + slot for slot in slots + vacated]
    if size > _SMALLEST:  # A table that loses most of its items is made anew, an eighth full.
        padding = range(size - 1 - size // 8)
        set.update(copy, dict.fromkeys([*stand_ins[: size // 8], *padding]))
        set.difference_update(copy, padding)
    set.update(copy, stand_ins)
    for slot, item in zip(slots, items, strict=True):
        set.remove(copy, start + slot)
        set.add(copy, item)
    for slot in vacated:
        set.remove(copy, start + slot)
    if _size_of(copy) != size or list(set.__iter__(copy)) != items:
        raise ValueError("it holds a set whose order cannot be kept")


def _size_of(items: set[Any]) -> int:
    return (set.__sizeof__(items) - type(items).__basicsize__) // _ENTRY.size or _SMALLEST
