"""The texts that one game keeps in the browser, which all its tabs share."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import count
from typing import Protocol, TypeVar

from age_core import AgeError

FINISHED = "finished"
"""The name of the last finished game's recording, which is given up if anything else needs its room."""
REPLAY = "replay."
"""The start of the name of a score's recording. These are given up before that."""

_Value = TypeVar("_Value")


class Storage(Protocol):
    """The page's `GameStorage`. A browser may refuse any change, because its storage is full or is turned off."""

    def names(self) -> list[str]:
        """The names of all the game's texts."""

    def read(self, name: str) -> str:
        """The text of that name, which is empty if there is none."""

    def write(self, name: str, text: str) -> bool:
        """Return whether it worked. An empty text removes the name."""

    def rename(self, name: str, new_name: str) -> bool:
        """Return whether it worked. If not, the text is where it was."""


class GuardedStorage:
    """A `Storage` in which a text that cannot be read is set aside, with a warning, and is never overwritten."""

    def __init__(self, storage: Storage, warn: Callable[[str], object]) -> None:
        self._storage = storage
        self._warn = warn
        self._unmoved: dict[str, str] = {}  # unreadable texts that there was no room to set aside

    def read(self, name: str) -> str:
        return self._storage.read(name)

    def load(self, name: str, parse: Callable[[str], _Value]) -> _Value | None:
        """What `parse` makes of a text, or None if the text is missing or unreadable."""
        if not (text := self.read(name)):
            return None
        try:
            return parse(text)
        except (AgeError, ValueError, KeyError, TypeError, OverflowError, RecursionError):
            if self._unmoved.get(name) != text:
                self._warn(f"this game's stored {name} could not be read, and so it starts with none")
            if not self._set_aside(name):
                self._unmoved[name] = text
            return None

    def write(self, name: str, text: str) -> bool:
        if name in self._unmoved and self._unmoved[name] == self.read(name) and not self._set_aside(name):
            return False
        if self._storage.write(name, text):
            return True
        if name.startswith(REPLAY):
            return False
        if name != FINISHED and self._write_over_replays(name, text):
            return True
        if name == FINISHED or not (finished := self.read(FINISHED)):
            return False
        self._storage.write(FINISHED, "")
        if is_written := self._storage.write(name, text):
            self._warn("this browser's storage is full, so the last finished game's recording has made room")
        else:
            self._storage.write(FINISHED, finished)
        return is_written

    def _write_over_replays(self, name: str, text: str) -> bool:
        """Give up scores' recordings, the longest first, until there is room. If there never is, they are put back."""
        replays = {each: self.read(each) for each in self.replays()}
        for each in sorted(replays, key=lambda each: -len(replays[each])):
            self._storage.write(each, "")
            if self._storage.write(name, text):
                return True
        for each, replay in replays.items():
            self._storage.write(each, replay)
        return False

    def replays(self) -> list[str]:
        return [name for name in self._storage.names() if name.startswith(REPLAY)]

    def spares(self, name: str) -> list[str]:
        """The names of the texts that were kept beside this one because it was taken, the newest first."""
        pattern = re.compile(rf"{name}\.spare-[0-9]{{1,9}}")
        return sorted(filter(pattern.fullmatch, self._storage.names()), key=_number_of, reverse=True)

    def new_spare(self, name: str) -> str:
        return f"{name}.spare-{max(map(_number_of, self.spares(name)), default=0) + 1}"

    def _set_aside(self, name: str) -> bool:
        places = (f"{name}.unreadable-{number}" for number in count(1))
        return self._storage.rename(name, next(place for place in places if not self.read(place)))


def _number_of(spare: str) -> int:
    return int(spare.rpartition("-")[2])
