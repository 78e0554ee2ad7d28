"""Write a site to a folder or an archive: all of it or none, and never over a file that an export did not write."""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from age_core import UsageError
from age_web.export.files import MANIFEST, Files, zipped

_FORMAT = 1


def destination(name: str) -> Folder | Archive:
    """It is refused now, before the work, if it could not be written."""
    found = Archive(name) if name.lower().endswith(".zip") else Folder(name)
    with _explained(name):
        found.earlier()
    return found


class Folder:
    def __init__(self, name: str) -> None:
        self._name, self._path = name, Path(os.path.realpath(name))

    def earlier(self) -> set[str]:
        """The files of the export that is there."""
        if not self._path.exists() or (self._path.is_dir() and not os.listdir(self._path)):
            return set()
        if not self._path.is_dir():
            raise UsageError(f"{self._name} is a file: --out takes a folder, or a name that ends in .zip")
        manifest = self._path / MANIFEST
        if (listed := _listed(manifest.read_bytes()) if manifest.is_file() else None) is None:
            raise UsageError(f"{self._name} is not empty, and is not an earlier export: choose another --out")
        return {name for name in listed if self._is_inside(name) and (self._path / name).is_file()}

    def _is_inside(self, name: str) -> bool:
        return (self._path / name).parent.resolve().is_relative_to(self._path)

    def write(self, files: Files) -> None:
        with _explained(self._name):
            earlier, files = self.earlier(), _with_manifest(files)
            for name in sorted(files.keys() - earlier):
                if os.path.lexists(self._path / name) or not self._is_inside(name):
                    raise _in_the_way(self._name, name)
            with contextlib.ExitStack() as undo:
                _make_folder(self._path, undo.callback)
                staging = Path(tempfile.mkdtemp(prefix=".age-export-", dir=self._path))
                undo.callback(shutil.rmtree, staging, ignore_errors=True)
                for place, data in enumerate(files.values()):
                    (staging / f"new{place}").write_bytes(data)
                for place, name in enumerate(earlier):
                    _move(self._path / name, staging / f"old{place}", undo.callback)
                for place, name in enumerate(files):
                    _make_folder((self._path / name).parent, undo.callback)
                    _move(staging / f"new{place}", self._path / name, undo.callback)
                undo.pop_all()
            shutil.rmtree(staging, ignore_errors=True)
            for folder in sorted({each for name in earlier for each in Path(name).parents[:-1]}, reverse=True):
                with contextlib.suppress(OSError):  # it is not empty
                    (self._path / folder).rmdir()


class Archive:
    def __init__(self, name: str) -> None:
        self._name, self._path = name, Path(os.path.realpath(name))

    def earlier(self) -> Files:
        """What has been added to the export that is there."""
        if not self._path.exists():
            return {}
        with contextlib.suppress(zipfile.BadZipFile, zlib.error, KeyError, RuntimeError):
            if self._path.is_file():
                with zipfile.ZipFile(self._path) as archive:
                    if (listed := _listed(archive.read(MANIFEST))) is not None:
                        added = (name for name in archive.namelist() if not (name in listed or name.endswith("/")))
                        return {name: archive.read(name) for name in added}
        raise UsageError(f"{self._name} exists, and is not an earlier export: choose another --out")

    def write(self, files: Files) -> None:
        with _explained(self._name), contextlib.ExitStack() as undo:
            added = self.earlier()
            if clashes := sorted(added.keys() & files.keys()):
                raise _in_the_way(self._name, clashes[0])
            _make_folder(self._path.parent, undo.callback)
            with tempfile.TemporaryDirectory(prefix=".age-export-", dir=self._path.parent) as staging:
                Path(staging, "new").write_bytes(zipped(added | _with_manifest(files)))
                os.replace(Path(staging, "new"), self._path)
            undo.pop_all()


def _with_manifest(files: Files) -> Files:
    manifest = {"format": _FORMAT, "files": sorted(files)}
    return {MANIFEST: json.dumps(manifest, indent=1).encode() + b"\n", **files}


def _listed(manifest: bytes) -> set[str] | None:
    with contextlib.suppress(ValueError, KeyError, TypeError):
        content = json.loads(manifest)
        if content["format"] == _FORMAT and isinstance(content["files"], list):
            paths = map(Path, content["files"])
            return {MANIFEST, *(each.as_posix() for each in paths if not (each.anchor or ".." in each.parts))}
    return None


def _make_folder(path: Path, on_failure: Callable[..., object]) -> None:
    if not path.is_dir():
        _make_folder(path.parent, on_failure)
        path.mkdir()
        on_failure(path.rmdir)


def _move(source: Path, target: Path, on_failure: Callable[..., object]) -> None:
    os.replace(source, target)
    on_failure(os.replace, target, source)


def _in_the_way(out: str, name: str) -> UsageError:
    return UsageError(f"{out} has a {name} that no export wrote: move it, or choose another --out")


@contextlib.contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"cannot write {name}: {error.strerror or error}") from None
