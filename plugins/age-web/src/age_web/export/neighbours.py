"""The files that go with a game's own: the modules that it imports from beside it, and what `--include` names."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from age_core import UsageError
from age_web.export.files import is_compiled, is_generated, read, walk
from age_web.export.sources import Mentions, scan

_FOLDER_READERS = {"glob", "importlib.resources", "os", "os.path", "pathlib"}
# A name has a blank in "{}.txt", "%d.txt" and "$name.txt", and before ".txt".
_BLANK = re.compile(r"\$?\{[^{}]*\}|%(\(\w+\))?\d*[dis]|\$\w+|^(?=\.\w+$)")


def included_paths(named: Sequence[str], games: Sequence[Path | None]) -> list[list[Path]]:
    """What each game gets of `--include`. What is in no game's folder goes to them all."""
    found: list[list[Path]] = [[] for _ in games]
    for name in named:
        path = Path(os.path.abspath(name))
        if not (path.is_file() or path.is_dir()):
            raise UsageError(f"--include {name}: there is no such file or folder")
        takers = [paths for paths, game in zip(found, games, strict=True) if game and path.is_relative_to(game.parent)]
        if not (takers or path.is_relative_to(Path.cwd())):
            remedy = "export from a folder that holds both it and the game"
            raise UsageError(f"--include {name}: it must be within the game's folder, or the working folder; {remedy}")
        if path.is_dir() and not any(walk(path)):
            raise UsageError(f"--include {name}: it has no files, or only hidden ones and links that lead out of it")
        for paths in takers or found:
            paths.append(path)
    return found


class OwnFiles:
    """The game's file, the `included`, and every module beside the game that those import, directly or not.

    The page works in the game's folder. But if something is included from outside that, the page works in the working
    folder, with the game at its place in it, so that a path from one to the other is still true.
    """

    def __init__(self, game: Path | None, included: Sequence[Path]) -> None:
        here = Path.cwd()
        home = game.parent if game else here
        top = here if home.is_relative_to(here) and not all(path.is_relative_to(home) for path in included) else home
        prefix = "".join(f"{part}/" for part in home.relative_to(top).parts)
        self.main = prefix + game.name if game else None
        paths = [file for path in included for file in (walk(path) if path.is_dir() else [path])]
        paths += [game] if game else []
        self._paths = {path.relative_to(top if path.is_relative_to(top) else here).as_posix(): path for path in paths}
        code = {name: path for name, path in self._paths.items() if name.endswith(".py") or name == self.main}
        code = with_imports(code, [home, game.resolve().parent] if game else [], prefix)  # as the engine looks
        self._paths |= code
        if compiled := sorted(filter(is_compiled, self._paths)):
            raise UsageError(f"{compiled[0]} is compiled code, which cannot run in a browser")
        self.files = {name: read(path) for name, path in self._paths.items()}
        self.modules = {name.removeprefix(prefix).partition("/")[0].removesuffix(".py") for name in code}
        self.mentions = Mentions()
        for name in code:
            self.mentions.add(scan(self.files[name], name.removeprefix(prefix)))
        self._folders = {path.parent for path in (*code.values(), *included) if path not in (home, here)}
        self._folders |= {here} if home.is_relative_to(here) else set()

    def place_of(self, path: Path) -> str:
        """Where one of the included files is in the page."""
        return next(name for name, each in self._paths.items() if each == path)

    def left_behind(self) -> Iterator[tuple[str, list[Path]]]:
        """Each string of the code that names what was not taken, from the working folder or one taken in part."""
        taken = {place for path in self._paths.values() for place in (path, *path.parents)}
        reads_folders = bool(_FOLDER_READERS & self.mentions.imports.keys())
        for text in sorted(self.mentions.strings - {path.suffix for path in taken}):
            named = {path for folder in self._folders for path in _named_by(text, folder)} - taken
            # To code that cannot look into a folder, a word such as "home" is only a word.
            if left := sorted(path for path in named if reads_folders or "/" in text or path.is_file()):
                yield text, left


def _named_by(text: str, folder: Path) -> Iterator[Path]:
    """What the text means as a path, or as a pattern such as `*.lvl`. Saves and earlier exports are never meant."""
    pattern = _BLANK.sub("*", text)
    if text.isprintable() and re.search(r"\w", pattern) and not os.path.isabs(text):
        matches = glob.glob(pattern, root_dir=folder, recursive=True) if re.search("[./]", text) else []
        for path in (Path(os.path.normpath(folder / name)) for name in (text, *matches)):
            between = [place for place in (path, *path.parents) if not folder.is_relative_to(place)]
            if os.path.exists(path) and not any(map(is_generated, between)):
                yield path


def with_imports(code: Mapping[str, Path], folders: Sequence[Path], prefix: str = "") -> dict[str, Path]:
    """`code`, and all that it imports from the `folders`. A name is `prefix`, and then a place on the import path."""
    found, waiting = dict(code), list(code)
    while waiting:
        importer = waiting.pop()
        for module in scan(read(found[importer]), importer.removeprefix(prefix)).imports:
            for folder in folders:
                for path in _files_of(module, folder):
                    if (name := prefix + path.relative_to(folder).as_posix()) not in found:
                        found[name] = path
                        waiting.append(name)
    return found


def _files_of(module: str, folder: Path) -> Iterator[Path]:
    """Those that importing it runs: its own, and its parents'."""
    for part in module.split("."):
        if not part.isidentifier():
            return
        forms = [folder / part / "__init__.py", *(folder / f"{part}{end}" for end in (*EXTENSION_SUFFIXES, ".py"))]
        if path := next(filter(os.path.isfile, forms), None):
            yield path
            if path != forms[0]:
                return
        folder /= part
