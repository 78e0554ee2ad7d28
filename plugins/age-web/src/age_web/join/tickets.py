"""Keep a guest's ticket, so that running `age join` again gives them their seat back."""

from __future__ import annotations

import contextlib
import hashlib
import os
import sys
import time
from pathlib import Path
from typing import BinaryIO

import platformdirs

_SECONDS_KEPT = 30 * 24 * 3600  # as long as a host keeps the seats of a match that is saved
_MOST_SEATS = 8


class TicketFile:
    """It is locked while in use, so a second guest on this machine has another, and one that is free is a lost seat's.

    It is a convenience: if the disk refuses, nothing is said.
    """

    def __init__(self, secret: str, name: str) -> None:
        home = os.environ.get("AGE_HOME") or platformdirs.user_cache_dir("age-engine", appauthor=False)
        folder, game = Path(home, "tickets"), hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:16]
        own = f"{game}-{hashlib.sha256(name.encode()).hexdigest()[:8]}" if name else game
        self._paths = [folder / f"{own}-{number}" for number in range(_MOST_SEATS)]
        self._pattern = f"{game}-*"
        self._file: BinaryIO | None = None

    def claim(self) -> str:
        """The ticket that an earlier run has left, if there is one. One that had the same name comes first."""
        others: list[Path] = []
        with contextlib.suppress(OSError):
            others = sorted(self._paths[0].parent.glob(self._pattern))
        for path in self._paths + others:
            with contextlib.suppress(OSError):
                if path.stat().st_size:
                    self._file = _locked(path)
                    return self._file.read(100).decode(errors="replace")
        return ""

    def write(self, ticket: str) -> None:
        with contextlib.suppress(OSError):
            if self._file is None and ticket:
                self._file = self._new()
            if self._file is not None:
                self._file.seek(0)
                self._file.truncate()
                self._file.write(ticket.encode())

    def close(self) -> None:
        if self._file is not None:
            self._file.close()

    def _new(self) -> BinaryIO | None:
        folder = self._paths[0].parent
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for old in folder.iterdir():
            with contextlib.suppress(OSError):
                if old.stat().st_mtime < time.time() - _SECONDS_KEPT:
                    old.unlink()
        for path in self._paths:
            with contextlib.suppress(OSError):
                if not (path.exists() and path.stat().st_size):
                    return _locked(path)
        return None


def _locked(path: Path) -> BinaryIO:
    """The system lets go of it when the process ends, however that comes."""
    with contextlib.ExitStack() as stack:
        path.touch(mode=0o600)
        file = stack.enter_context(path.open("r+b", buffering=0))
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        stack.pop_all()
        return file
