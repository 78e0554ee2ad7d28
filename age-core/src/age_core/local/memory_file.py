"""What one game remembers between plays, on disk."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from age_core.games.files import decode
from age_core.local.writing import locked, replace_file, set_aside
from age_core.model.limits import MAX_FILE_BYTES, MAX_MEMORY_BYTES
from age_core.model.memory import fault_in

_FORMAT = 1


class MemoryFile:
    """Raises `OSError` if it cannot be reached. `tell` hears when a damaged file is moved aside."""

    def __init__(self, path: Path, tell: Callable[[str], object]) -> None:
        self._path = path
        self._tell = tell
        self._last: tuple[tuple[int, int, int], dict[str, Any]] | None = None

    def read(self) -> dict[str, Any]:
        """While the file is as it was, it is the same object."""
        try:
            found = self._path.stat()
            stamp = found.st_ino, found.st_mtime_ns, found.st_size
        except FileNotFoundError:
            stamp = 0, 0, 0
        if self._last is None or self._last[0] != stamp:
            self._last = stamp, self._read()
        return self._last[1]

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
        self._tell(f"the game's memory is damaged, and has been moved aside to {set_aside(self._path)}")
        return {}

    def update(self, values: Mapping[str, Any]) -> None:
        """Set only these keys, so that what another window has set is kept."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with locked(self._path.parent):
            stored = self._read()
            before, after = (json.dumps(each, separators=(",", ":")) for each in (stored, {**stored, **values}))
            if len(after) > max(len(before), MAX_MEMORY_BYTES * 1.1):  # with room for the punctuation
                raise OSError(0, f"the game's memory would be over {MAX_MEMORY_BYTES // 2**20} MB")
            if after != before:
                replace_file(self._path, [f'{{"format":{_FORMAT},"values":{after}}}\n'.encode()])
