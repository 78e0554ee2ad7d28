"""Keep a guest's ticket, so that running `age join` again gives them their seat back."""

from __future__ import annotations

import contextlib
import hashlib
import os
import time
from pathlib import Path

import platformdirs

_SECONDS_KEPT = 24 * 3600


class Tickets:
    """It is a convenience: if the disk refuses, nothing is said."""

    def __init__(self, secret: str) -> None:
        home = os.environ.get("AGE_HOME") or platformdirs.user_cache_dir("age-engine", appauthor=False)
        self._path = Path(home, "tickets", hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:16])

    def read(self) -> str:
        try:
            return self._path.read_text(encoding="utf-8")[:100]
        except (OSError, ValueError):
            return ""

    def write(self, ticket: str) -> None:
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            for old in self._path.parent.iterdir():
                if old.stat().st_mtime < time.time() - _SECONDS_KEPT:
                    old.unlink()
            if ticket:
                self._path.write_text(ticket, encoding="utf-8")

    def forget(self, ticket: str) -> None:
        with contextlib.suppress(OSError):
            if self.read() == ticket:
                self._path.unlink()
