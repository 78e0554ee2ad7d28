"""The files that go with a game's own: the modules that it imports from beside it, and what `--include` names."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from age_core import UsageError
from age_web.export.files import Files, is_compiled, read, walk
from age_web.export.sources import scan


def included_files(named: Sequence[str], games: Sequence[Path | None]) -> list[Files]:
    """For each game, the files by their places in its folder. What is in no game's folder goes by the working one."""
    found: list[Files] = [{} for _ in games]
    for name in named:
        path = Path(os.path.abspath(name))
        if not (path.is_file() or path.is_dir()):
            raise UsageError(f"--include {name}: there is no such file or folder")
        homes = [game.parent if game and path.is_relative_to(game.parent) else None for game in games]
        if not any(homes):
            if not path.is_relative_to(Path.cwd()):
                raise UsageError(f"--include {name}: it must be within the game's folder, or the working folder")
            homes = [Path.cwd() for _ in games]
        contents = {each: read(each) for each in (walk(path) if path.is_dir() else [path])}
        if not contents:
            raise UsageError(f"--include {name}: it has no files, or only hidden ones and links that lead out of it")
        for files, home in zip(found, homes, strict=True):
            files |= {each.relative_to(home).as_posix(): data for each, data in contents.items() if home}
    return found


def with_neighbours(game: Path | None, included: Files) -> Files:
    """The game's file, the `included`, and every module beside the game that those import, directly or not."""
    files = {**included, **({game.name: read(game)} if game else {})}
    folders = dict.fromkeys([game.parent, game.resolve().parent] if game else [])  # as the engine looks
    waiting = [name for name in files if name.endswith(".py") or (game and name == game.name)]
    while waiting:
        importer = waiting.pop()
        for module in scan(files[importer], importer).imports:
            for folder in folders:
                for path in files_of(module, folder):
                    if (name := path.relative_to(folder).as_posix()) not in files:
                        files[name] = read(path)
                        waiting.append(name)
    if compiled := sorted(filter(is_compiled, files)):
        raise UsageError(f"{compiled[0]} is compiled code, which cannot run in a browser")
    return files


def files_of(module: str, folder: Path) -> Iterator[Path]:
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


def fixed_paths(strings: set[str]) -> list[str]:
    """Those that are whole paths of files here. The trial would find such a file, and the page would not."""
    return sorted(each for each in strings if os.path.isabs(each) and os.path.isfile(each))


def left_behind(game: Path, strings: set[str], files: Files) -> list[Path]:
    """Files and folders beside the game that its code names, and that were not taken."""
    taken = {*files, *(parent.as_posix() for name in files for parent in Path(name).parents)}
    names = {Path(each).as_posix() for each in strings if each.strip("./ ") and not os.path.isabs(each)}
    paths = [game.parent / name for name in sorted(names - taken) if os.path.exists(game.parent / name)]
    return [path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path for path in paths]
