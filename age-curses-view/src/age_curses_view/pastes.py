"""Gather a paste as it comes, in bounded memory."""

from __future__ import annotations

from age_curses_view.sequences import Key, Paste

# A little over what the core takes, so that it refuses a long paste with a notice and is never given a part of one.
_LONGEST = 1024
_MOST_BYTES = 4 * _LONGEST
_WHITESPACE = {"space": " ", "enter": "\n", "tab": "\t"}


class PasteBuffer:
    def __init__(self) -> None:
        self._data = b""

    def add(self, data: bytes) -> None:
        self._data += data[: _MOST_BYTES - len(self._data)]

    def add_key(self, key: Key) -> None:
        """An unmarked paste has been cut into keys before it is known for what it is."""
        self.add((key.typed or _WHITESPACE.get(key.name, "")).encode())

    def take(self) -> list[Paste]:
        text, self._data = self._data.decode(errors="replace")[:_LONGEST], b""
        return [Paste(text)] if text else []
