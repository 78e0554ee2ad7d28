"""Sets of files, and which of a folder's may be published."""

from __future__ import annotations

import contextlib
import hashlib
import io
import os
import re
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from age_core import UsageError

Files = dict[str, bytes]
"""Contents, by relative paths with `/`."""

MANIFEST = "age-export.json"
"""It marks an export, and lists its files."""

_COMPILED = re.compile(r"\.(so(\.\d+)*|pyd|dylib|dll)$")
_LITTER = re.compile(r"^\.|^__pycache__$|^Thumbs\.db$|\.(py[co]|orig|rej|bak|swp)$|~$|^#.*#$")


def is_compiled(name: str) -> bool:
    return bool(_COMPILED.search(name))


def is_litter(name: str) -> bool:
    """Whether any part of the path is hidden, a cache, or an editor's copy."""
    return any(_LITTER.search(part) for part in name.split("/"))


def walk(folder: Path) -> Iterator[Path]:
    """Its files, without litter, saves, earlier exports, virtual environments or links that lead out of it."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(each for each in folders if not (is_litter(each) or is_generated(Path(parent, each))))
        for path in (Path(parent, name) for name in sorted(names) if not is_litter(name)):
            if path.is_file() and path.resolve().is_relative_to(folder.resolve()) and not _is_an_exported_archive(path):
                yield path


def is_generated(folder: Path) -> bool:
    home = os.environ.get("AGE_HOME")
    holds_saves = home is not None and os.path.realpath(folder) == os.path.realpath(home)
    return holds_saves or any(os.path.exists(folder / mark) for mark in (MANIFEST, "pyvenv.cfg"))


def _is_an_exported_archive(path: Path) -> bool:
    if path.suffix.lower() == ".zip":
        with (
            contextlib.suppress(OSError, ValueError, NotImplementedError, zipfile.BadZipFile),
            zipfile.ZipFile(path) as archive,
        ):
            return MANIFEST in archive.namelist()
    return False


@contextlib.contextmanager
def unpacked(files: Files) -> Iterator[Path]:
    """A temporary folder that holds them."""
    with tempfile.TemporaryDirectory(prefix="age-export-") as folder:
        for name, data in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        yield Path(folder).resolve()


def read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates or owners, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            if re.search("[\ud800-\udfff]", name):  # a disk may hold any bytes as a name, but an archive only text
                raise UsageError(f"the name {name!a} is not UTF-8, and so cannot go into a site: rename the file")
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def fingerprint(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(f"{name!a} {len(files[name])}\n".encode() + files[name])
    return digest.hexdigest()[:12]
