"""Write files so that a failure part-way leaves what was there whole."""

from __future__ import annotations

import contextlib
import os
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

_PAUSES_ON_WINDOWS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)
_TRIES_FOR_A_LOCK = 50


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
        _replace(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses to replace a file while a program, such as a virus scanner, has it open. So try a few times."""
    for pause in _PAUSES_ON_WINDOWS if sys.platform == "win32" else ():
        try:
            draft.replace(path)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    draft.replace(path)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other windows out between looking at a file and replacing it.

    Where a folder cannot be locked, or a stopped window has the lock, it goes on without: the race is a narrow one.
    """
    with contextlib.ExitStack() as stack:
        if sys.platform == "win32":
            # A folder cannot be locked there. This file goes when it is closed, even if the process is killed.
            with contextlib.suppress(OSError):
                for _ in range(_TRIES_FOR_A_LOCK):
                    try:
                        stack.callback(os.close, os.open(folder / ".lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY))
                        break
                    except (FileExistsError, PermissionError):  # The second comes while the file is being deleted.
                        time.sleep(0.01)
        else:
            import fcntl

            with contextlib.suppress(OSError):
                handle = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, handle)
                for _ in range(_TRIES_FOR_A_LOCK):
                    try:
                        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        break
                    except BlockingIOError:
                        time.sleep(0.01)
        yield


def try_writing(path: Path) -> None:
    """Raise the `OSError` that `replace_file` would, and change nothing."""
    if path.is_file() or not path.exists():
        draft = _draft_for(Path(os.path.realpath(path)))
        draft.touch()
        draft.unlink()


def _draft_for(path: Path) -> Path:
    return path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.tmp")


def unique_stamp() -> str:
    """A part of a file's name: the time, and enough chance that two programs do not make the same one."""
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}"


def set_aside(path: Path, why: str = "damaged") -> Path:
    return path.rename(path.with_name(f"{path.name}.{why}-{unique_stamp()}"))
