"""The marker for what every copy of a game may share."""

from __future__ import annotations

from typing import TypeVar

_Marked = TypeVar("_Marked", bound=type)

MARKER = "__age_constant__"


def constant(marked: _Marked) -> _Marked:
    """Promise that the objects of a class never change in a way that shows. Use it as the class's decorator.

    Undo, forks and rewind then share those objects, and do not look inside them, so one may keep a cache of its own.
    It must hold no part of a running game.
    """
    setattr(marked, MARKER, True)
    return marked
