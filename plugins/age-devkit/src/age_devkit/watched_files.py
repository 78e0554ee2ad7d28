"""The files of a game that is being edited: which they are, whether they have changed, and loading them afresh."""

from __future__ import annotations

import importlib
import os
import sys
import zlib
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

Stamp = tuple[int, int] | None


class WatchedFiles:
    """Inside `with`, it finds the modules beside the game, and so learns even of one whose import fails."""

    def __init__(self, game: str) -> None:
        # The game may be a link, and then its modules may be beside either end.
        self._folders = {os.path.realpath(os.path.dirname(game)), os.path.dirname(os.path.realpath(game))}
        self._loaded: dict[str, Stamp] = {}
        self._last_seen: dict[str, Stamp] = {}
        self._modules: set[str] = set()
        self.add(game)

    def __enter__(self) -> WatchedFiles:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        return self

    def __exit__(self, *_: object) -> None:
        sys.meta_path.remove(self)

    def __contains__(self, path: object) -> bool:
        return os.path.abspath(str(path)) in self._loaded

    def add(self, path: str) -> None:
        """It need not exist yet."""
        if path not in self:
            self._loaded[os.path.abspath(path)] = _stamp(path)

    def have_changed(self) -> bool:
        """Only once two looks agree, since an editor may empty a file, or move it away, as it saves."""
        before, self._last_seen = self._last_seen, {path: _stamp(path) for path in self._loaded}
        return before == self._last_seen != self._loaded

    def start_afresh(self) -> None:
        """Have the next import of each module read its file again."""
        self._loaded = {path: _stamp(path) for path in self._loaded}
        for name in self._modules:
            sys.modules.pop(name, None)
        self._modules.clear()
        importlib.invalidate_caches()

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        # By the module's name, and not by all that is under the folder, which may hold a virtual environment.
        stems = [os.path.join(folder, *name.split(".")) for folder in self._folders]
        spec = PathFinder.find_spec(name, path, target)
        if spec is None:
            for stem in stems:
                self.add(f"{stem}.py")  # its author may be about to write it
            return None
        places = spec.submodule_search_locations or [os.path.splitext(spec.origin or "")[0]]
        real_places = {os.path.join(os.path.realpath(head), tail) for head, tail in map(os.path.split, places)}
        if real_places.isdisjoint(stems):
            return None
        self._modules.add(name)
        if spec.origin and isinstance(spec.loader, SourceFileLoader):
            self.add(spec.origin)
            spec.loader = _SourceOnly(name, spec.origin)
        return spec


class _SourceOnly(SourceFileLoader):
    """Python trusts bytecode if the source has the same size and second, as it may after a quick edit."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


def _stamp(path: str) -> Stamp:
    """With its content, since some file systems keep only whole seconds."""
    if not os.path.isfile(path):  # to read a pipe would wait, and would empty it
        return None
    try:
        with open(path, "rb") as file:
            return os.fstat(file.fileno()).st_mtime_ns, zlib.crc32(file.read())
    except OSError:
        return None
