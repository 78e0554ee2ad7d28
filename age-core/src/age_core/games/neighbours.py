"""The modules that lie beside a game's file."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import ClassVar

from age_core.constants import constant


@constant
class Neighbours:
    """One folder's. Python has one `levels` for the whole process, so games that each have their own take turns."""

    _all: ClassVar[dict[str, Neighbours]] = {}
    _current: ClassVar[Neighbours | None] = None

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._put_away: dict[str, ModuleType] = {}
        self._programs = dict(sys.modules)  # These were imported before any game here was.

    @classmethod
    def of(cls, path: str) -> Neighbours:
        """Those beside the path. If it is a link, what is not found there is looked for beside its target."""
        folder = os.path.realpath(os.path.dirname(os.path.abspath(path)))
        if (target := os.path.dirname(os.path.realpath(path))) not in (folder, *sys.path):
            sys.path.append(target)
        return cls._all.get(folder) or cls._all.setdefault(folder, cls(folder))

    @contextlib.contextmanager
    def first(self) -> Iterator[None]:
        """Have imports look here first, as `python game.py` does. Not for good: a stray file could hide one of ours."""
        self.take_over()
        sys.path.insert(0, self._folder)
        try:
            yield
        finally:
            with contextlib.suppress(ValueError):
                sys.path.remove(self._folder)

    def take_over(self) -> None:
        """Have imports find these, and not another game's of the same name."""
        if Neighbours._current is self:
            return
        Neighbours._current = self
        rivals = [other for other in self._all.values() if other is not self]
        if rivals:
            with contextlib.suppress(OSError):
                names = {entry.partition(".")[0] for entry in os.listdir(self._folder)} - {"__main__"}
                for rival in rivals:
                    rival._put_away.update(rival._take_out(names))
        sys.modules.update(self._put_away)
        self._put_away = {}
        before_rivals = min(
            (sys.path.index(rival._folder) for rival in rivals if rival._folder in sys.path), default=None
        )
        if self._folder not in sys.path[:before_rivals]:
            with contextlib.suppress(ValueError):
                sys.path.remove(self._folder)
            sys.path.insert(len(sys.path) if before_rivals is None else before_rivals, self._folder)

    def put_away(self) -> dict[str, ModuleType]:
        """Take out of `sys.modules` those that a game has imported, so that its file can be loaded afresh."""
        new = [name for name, module in list(sys.modules.items()) if self._programs.get(name) is not module]
        return self._take_out({name for name in new if "." not in name})

    def _take_out(self, names: set[str]) -> dict[str, ModuleType]:
        mine = {name for name in names if name in sys.modules and self._holds(sys.modules[name])}
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in mine}

    def _holds(self, module: ModuleType) -> bool:
        places = [*getattr(module, "__path__", ()), getattr(module, "__file__", None) or ""]
        return any(place and os.path.realpath(os.path.dirname(place)) == self._folder for place in places)
