"""Write files so that a failure part-way leaves what was there whole."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Iterable
from pathlib import Path

from age_core.model.errors import UsageError


def replace_file(path: Path, chunks: Iterable[bytes], *, durably: bool = True) -> None:
    """Put a whole new file in place, or raise `OSError` and change nothing.

    Without `durably` it outlives the process but perhaps not a power cut, and never makes a tick wait for the disk.
    """
    if path.exists() and not path.is_file():  # a pipe or a device is written to, not replaced
        with path.open("wb") as file:
            file.writelines(chunks)
        return
    path = Path(os.path.realpath(path))
    draft = _draft_for(path)
    try:
        with draft.open("xb") as file:
            file.writelines(chunks)
            file.flush()
            if durably:
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def check_writable(path: Path) -> None:
    """Refuse now a file that the player named and that could not be written at the end."""
    if path.is_dir():
        raise UsageError(f"cannot write {path}: it is a folder")
    if path.is_file() or not path.exists():
        draft = _draft_for(Path(os.path.realpath(path)))
        try:
            draft.touch()
            draft.unlink()
        except OSError as error:
            raise UsageError(f"cannot write {path}: {error.strerror}") from None


def _draft_for(path: Path) -> Path:
    return path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.tmp")


def unique_stamp() -> str:
    """The time, and enough chance that two programs do not make the same."""
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}"


def set_aside(path: Path, why: str = "damaged") -> Path:
    return path.rename(path.with_name(f"{path.name}.{why}-{unique_stamp()}"))
