"""What one game remembers between plays, on disk."""

from __future__ import annotations

import json
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from age_core.engine.memory import fault_in
from age_core.games.files import decode
from age_core.limits import MAX_FILE_BYTES, MAX_MEMORY_BYTES
from age_core.local.messages import warn
from age_core.local.writing import locked, replace_file, set_aside

_FORMAT = 1


class MemoryFile:
    """Its methods raise `OSError` if the file cannot be reached. A damaged file is moved aside, with a warning.

    What is set is held until it has been written, so a write that fails can be tried again. Another thread may write.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self.values: dict[str, Any] = {}
        """All that is remembered. It is the same object until `refresh` finds that another window has written."""
        self._stamp: tuple[int, ...] = ()  # It tells which version of the file `values` has taken in.
        self._unwritten: dict[str, Any] = {}
        self._lock = threading.Lock()

    def set(self, values: Mapping[str, Any]) -> None:
        self.values.update(values)
        with self._lock:
            self._unwritten.update(values)

    def refresh(self) -> None:
        if (stamp := self._stamp_now()) != self._stamp:
            unwritten = self._unwritten.copy()  # Copied first, or a write that ends meanwhile would be missed.
            self.values, self._stamp = {**self._read(), **unwritten}, stamp

    def _stamp_now(self) -> tuple[int, ...]:
        try:
            found = self._path.stat()
        except FileNotFoundError:
            return ()
        return found.st_ino, found.st_mtime_ns, found.st_size

    def _read(self) -> dict[str, Any]:
        try:
            with self._path.open("rb") as file:
                content = json.loads(decode(file.read(MAX_FILE_BYTES), "it"))
            if content["format"] > _FORMAT:
                raise OSError(0, f"{self._path.name} is in a newer format: upgrade age-core")
            values: dict[str, Any] = content["values"]
            if not any(map(fault_in, values.values())):
                return values
        except FileNotFoundError:
            return {}
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            pass
        warn(f"the game's memory is damaged, and has been moved aside to {set_aside(self._path)}")
        return {}

    def write(self) -> None:
        """Write only the keys that were set here, so that what another window has set is kept."""
        if not (values := self._unwritten.copy()):
            return
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with locked(self._path.parent):
            is_up_to_date, stored = self._stamp_now() == self._stamp, self._read()
            before, after = (json.dumps(state, separators=(",", ":")) for state in (stored, {**stored, **values}))
            if len(after) > max(len(before), MAX_MEMORY_BYTES * 1.1):  # with room for the punctuation
                self._drop(values)  # If they were held, every later write would fail too.
                raise OSError(0, f"the game's memory would be over {MAX_MEMORY_BYTES // 2**20} MB")
            if after != before:
                replace_file(self._path, [f'{{"format":{_FORMAT},"values":{after}}}\n'.encode()])
            if is_up_to_date:
                self._stamp = self._stamp_now()
            self._drop(values)

    def _drop(self, values: Mapping[str, Any]) -> None:
        """Stop holding these for writing, except any that has since been set again."""
        with self._lock:
            self._unwritten = {
                key: value for key, value in self._unwritten.items() if key not in values or value is not values[key]
            }
