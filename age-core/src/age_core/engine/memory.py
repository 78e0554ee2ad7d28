"""What a game remembers between plays. A value that comes in from outside is an input, and so is noted."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from age_core.errors import AgeError, brief
from age_core.limits import MAX_MEMORY_BYTES, MAX_MEMORY_DEPTH

BEST = "age:best:"
"""With a mode after it, the key under which a best result is recalled."""
NAME = "age:name:"
"""With a player's number after it, the key under which their name is."""

Recalled = dict[int, dict[str, Any]]
"""The values that came in, by the tick from which they hold."""


class Memory:
    """Values are held as JSON text, so that a game cannot change one behind its back."""

    def __init__(self, recorded: Recalled | None = None) -> None:
        self.recalled: Recalled = {tick: dict(values) for tick, values in (recorded or {}).items()}
        self.unsaved: dict[str, Any] = {}
        """What the game has set since someone last took these away."""
        self._seen: dict[str, str] = {}
        self._size = 0  # of all that is in `_seen`
        self._outside: dict[str, Any] = {}
        self._find_best: Callable[[], float | None] | None = None
        self._bests_found: set[str] = set()
        self.tape: list[str | None] | None = None
        """While there is one, each value that is recalled is added to it."""
        self.playback: Iterator[str | None] | None = None
        """While there is one, a tick is being played again: it recalls what it did then, and remembers nothing."""
        self.times_recalled = 0
        self._since = 0
        self.is_read_only = False
        self._last_recorded = max(self.recalled, default=0)
        self._coming: tuple[int, Mapping[str, Any], Callable[[], float | None]] | None = None
        self.is_expecting = False
        """Whether any tick to come brings values."""
        self.begin_tick(0)

    def offer(self, tick: int, values: Mapping[str, Any], find_best: Callable[[], float | None]) -> None:
        """From a tick on, let the game find these: what is stored at its start, or when it is resumed."""
        self._coming, self.is_expecting = (tick, values, find_best), True
        if not tick:
            self.begin_tick(0)

    def __copy__(self) -> Memory:
        other = Memory(self.recalled)
        other._seen, other._since, other.is_expecting = dict(self._seen), self._since, self.is_expecting
        other._size = self._size
        return other

    def knowing(self, recalled: Recalled) -> Memory:
        """A copy with no store behind it, for playing again the ticks in which `recalled` came in."""
        other = Memory(recalled)
        known = self.recalled.get(self._since, {})
        other._seen, other._size, other._since, other.is_expecting = dict(self._seen), self._size, self._since, True
        for key, value in recalled.get(self._since, {}).items():
            if key not in known:
                other._see(key, _encoded(value))
        return other

    def forget_after(self, tick: int) -> None:
        self.recalled = {since: values for since, values in self.recalled.items() if since <= tick}
        self.unsaved.clear()  # they were written when those ticks were first played

    def begin_tick(self, tick: int) -> None:
        if self.playback is not None:
            return
        if tick in self.recalled:
            self._since = tick
            for key, value in self.recalled[tick].items():
                self._see(key, _encoded(value))
        if self._coming is not None and self._coming[0] == tick:
            self._since, values, self._find_best = self._coming
            self._outside, self._coming = dict(values), None
            for key in [key for key in values if key.startswith(NAME)]:  # They are noted even if the game never asks.
                self._look_up(key)
        self.is_expecting = self._coming is not None or tick < self._last_recorded

    def recall(self, key: str, default: Any) -> Any:
        import json  # `age list` has no need of it

        self.times_recalled += 1
        text = self._look_up(key) if self.playback is None else next(self.playback, None)
        if self.tape is not None:
            self.tape.append(text)
        return default if text is None else json.loads(text)

    def _look_up(self, key: str) -> str | None:
        import json

        if _checked_key(key).startswith(BEST) and self._find_best is not None and key not in self._bests_found:
            self._bests_found.add(key)
            if (best := self._find_best()) is not None:
                self._outside[key] = best
        if key in self._outside and (text := _encoded(self._outside.pop(key))) != self._seen.get(key):
            self._see(key, text)
            self.recalled.setdefault(self._since, {})[key] = json.loads(text)
        return self._seen.get(key)

    def is_stale(self, key: object) -> bool:
        """Whether another play has set a key since this one last looked at it."""
        if isinstance(key, str) and key in self._seen and key in self._outside:
            return _encoded(self._outside[key]) != self._seen[key]
        return False

    def remember(self, key: str, value: Any) -> None:
        import json

        if self.playback is not None:
            return
        if _checked_key(key).startswith((BEST, NAME)):
            raise AgeError(f"{brief(key)} is kept by the engine")
        if self.is_read_only:
            raise AgeError(f"cannot remember {brief(key)} in status() or while drawing, which must change nothing")
        if fault := fault_in(value):
            raise AgeError(f"cannot remember {brief(key)}: {fault}")
        text = _encoded(value)
        # Only what this play has seen, since a replay knows no more. The store holds the whole to the same limit.
        if self._size_with(key, text) > MAX_MEMORY_BYTES:
            raise AgeError(
                f"cannot remember {brief(key)}: a game's memory holds {MAX_MEMORY_BYTES // 2**20} MB at most"
            )
        self._outside.pop(key, None)
        self._see(key, text)
        self.unsaved[key] = json.loads(text)

    def _see(self, key: str, text: str) -> None:
        self._size = self._size_with(key, text)
        self._seen[key] = text

    def _size_with(self, key: str, text: str) -> int:
        return self._size + len(text) + (-len(self._seen[key]) if key in self._seen else len(key))


def fault_in(value: Any, depth: int = 0) -> str:
    """Why a value would not come back from JSON as it went in, or "" if it would. A tuple comes back as a list."""
    if depth > MAX_MEMORY_DEPTH:
        return f"it is nested more than {MAX_MEMORY_DEPTH} deep"
    if isinstance(value, dict) and (odd := [key for key in value if not isinstance(key, str)]):
        return f"the keys of a dict must be text in JSON, and {brief(odd[0])} is not"
    if isinstance(value, dict | list | tuple):
        inner = value.values() if isinstance(value, dict) else value
        return next(filter(None, (fault_in(item, depth + 1) for item in inner)), "")
    if isinstance(value, int):
        return "" if value.bit_length() < 10_000 else "it holds a number that is too long"
    is_json = value is None or isinstance(value, str) or (isinstance(value, float) and math.isfinite(value))
    return "" if is_json else f"{brief(value)} is not JSON"


def _checked_key(key: object) -> str:
    if not isinstance(key, str):
        raise AgeError(f"what is remembered is named by text, not by {brief(key)}")
    return key


def _encoded(value: Any) -> str:
    import json

    return json.dumps(value, separators=(",", ":"))
