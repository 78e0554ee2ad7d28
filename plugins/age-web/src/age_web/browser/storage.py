"""A game's save, scores and memory, in the browser's storage."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import count
from typing import Any, Protocol

from age_core import AgeError, Recording, Score

_FORMAT = 1
_MOST_SCORES = 2000


class Storage(Protocol):
    """The page's `GameStorage`. If the browser refuses, it keeps things for as long as the page lasts."""

    def read(self, name: str) -> str:
        """Nothing, if there is no such text."""

    def write(self, name: str, text: str) -> None:
        """To write nothing removes it."""


class BrowserStore:
    """An `age_core.Store`. Other tabs may be playing the same game, so it reads again before each change."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._ours = ""  # the save that this tab last wrote or took up
        self._is_untouched = False
        self._memory: tuple[str, Mapping[str, Any]] = "", {}
        self.crashed: Recording | None = None
        self.warnings: list[str] = []

    def load(self) -> Recording | None:
        try:
            return Recording.decode(text.encode()) if (text := self._storage.read("save")) else None
        except AgeError:
            self._set_aside("save")
            return None

    def take_up(self, recording: Recording) -> None:
        self._ours, self._is_untouched = _text_of(recording), True

    def save(self, recording: Recording, *, last: bool) -> bool:
        text = _text_of(recording)
        if not (self._is_untouched and text == self._ours):  # a tab that only looked at a save replaces nothing
            self._storage.write("save", text)
            self._ours, self._is_untouched = text, False
        return True

    def finish(self, recording: Recording, score: Score | None) -> tuple[int, int] | None:
        if (saved := self.load()) is not None and _text_of(saved) == self._ours:
            self._storage.write("save", "")
        if score is None:
            return None
        scores = [*self._scores(), score]
        rivals = [each for each in scores if (each.mode, each.ranks_by) == (score.mode, score.ranks_by)]
        if len(scores) > _MOST_SCORES and len(rivals) > 1:
            scores.remove(max(rivals, key=lambda each: each.sort_key))
        self._write("scores", [asdict(each) for each in scores])
        return sum(each.sort_key <= score.sort_key for each in rivals), len(rivals)

    def best_scores(self) -> Sequence[Score]:
        best: dict[tuple[str, str], Score] = {}
        for score in sorted(self._scores(), key=lambda each: each.sort_key):
            best.setdefault((score.mode, score.ranks_by), score)
        return list(best.values())

    def _scores(self) -> list[Score]:
        try:
            scores = [Score(**each) for each in self._read("scores", list)]
            if all(isinstance(each.mode, str) and math.isfinite(each.sort_key) for each in scores):
                return scores
        except TypeError:
            pass
        self._set_aside("scores")
        return []

    def recall(self) -> Mapping[str, Any]:
        if (text := self._storage.read("memory")) != self._memory[0]:  # the session looks for a new object
            self._memory = text, self._read("memory", dict)
        return self._memory[1]

    def remember(self, values: Mapping[str, Any]) -> None:
        self._write("memory", {**self.recall(), **values})

    def crash(self, recording: Recording, error: BaseException) -> None:
        self.crashed = recording

    def _read(self, name: str, kind: type) -> Any:
        if text := self._storage.read(name):
            try:
                stored = json.loads(text)
                if stored["format"] == _FORMAT and isinstance(stored[name], kind):
                    return stored[name]
            except (ValueError, KeyError, TypeError, RecursionError):
                pass
            self._set_aside(name)
        return kind()

    def _write(self, name: str, value: object) -> None:
        self._storage.write(name, json.dumps({"format": _FORMAT, name: value}, separators=(",", ":")))

    def _set_aside(self, name: str) -> None:
        """What cannot be read is not thrown away."""
        text, spares = self._storage.read(name), (f"{name}.unreadable-{number}" for number in count(1))
        self._storage.write(name, "")  # first, so that there is room
        self._storage.write(next(spare for spare in spares if not self._storage.read(spare)), text)
        self.warnings.append(f"this game's stored {name} could not be read, and so it starts with none")


def _text_of(recording: Recording) -> str:
    return recording.encode().decode()
