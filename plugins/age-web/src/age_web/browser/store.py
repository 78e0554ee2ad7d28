"""The store of a player in a browser: a game's saves, scores and memory."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any

from age_core import Recording, Score
from age_web.browser.saves import SaveSlot, is_untouched, text_of
from age_web.browser.storage import FINISHED, GuardedStorage, Storage
from age_web.browser.tables import best_of_each, tables

_FORMAT = 1
_MOST_SCORES = 2000
_STORED_FIELDS = ("mode", "ranks_by", "points", "seconds", "moves")  # An older page refuses any other.


class BrowserStore:
    """An `age_core.Store`.

    Other tabs may be playing the same game, so it reads again before each change. What the browser refuses is held as a
    change still to be made, and never as a whole text, so that a later try does not undo what another tab has written.
    """

    def __init__(self, storage: Storage) -> None:
        self.crashed: Recording | None = None
        self.warnings: list[str] = []
        self._storage = GuardedStorage(storage, self.warnings.append)
        self.slot = SaveSlot(self._storage)
        self._unwritten_scores: list[Score] = []
        self._unwritten_memory: dict[str, Any] = {}
        self._recalled: tuple[str, Mapping[str, Any]] | None = None
        self._merge_spares()

    def load(self) -> Recording | None:
        return self.slot.open()

    def save(self, recording: Recording, *, last: bool) -> bool:
        if self.slot.standing == "none" and is_untouched(recording):  # Only to look at a game makes no save.
            return False
        is_saved = self.slot.write(recording)
        if is_saved or last:
            self.flush()
        return is_saved

    def finish(self, recording: Recording, score: Score | None) -> tuple[int, int] | None:
        self.slot.release(recording)  # first, so that there is room for the score
        rank = None
        if score is not None:
            self._unwritten_scores.append(score)
            rivals = _rivals(score, self._scores())
            rank = sum(rival.sort_key <= score.sort_key for rival in rivals), len(rivals)
        best = best_of_each(self._scores())
        self.flush()
        if score is not None:
            self._keep_replay(recording, score, best)
        if self.slot.unwritten_finished and not self.unsaved():
            self.warnings.append("this browser's storage is off or full, so download this game's recording to keep it")
        return rank

    def _keep_replay(self, recording: Recording, score: Score, best: Mapping[str, Score]) -> None:
        """Only the scores that are shown keep their recordings."""
        for name in self._storage.replays():
            if name not in best:
                self._storage.write(name, "")
        for name, each in best.items():
            if each is score:
                self._storage.write(name, text_of(recording))

    def tables(self) -> list[dict[str, Any]]:
        return tables(self._scores(), self._storage.replays())

    def best_scores(self) -> Sequence[Score]:
        best: dict[tuple[str, str], Score] = {}
        for score in sorted(self._scores(), key=lambda score: score.sort_key):
            best.setdefault((score.mode, score.ranks_by), score)
        return list(best.values())

    def recall(self) -> Mapping[str, Any]:
        """While nothing changes it is the same object, since the session takes a new one for news."""
        text = self._storage.read("memory")
        if self._recalled is None or self._recalled[0] != text:
            self._recalled = text, {**(self._storage.load("memory", _parse_memory) or {}), **self._unwritten_memory}
        return self._recalled[1]

    def remember(self, values: Mapping[str, Any]) -> None:
        self._unwritten_memory.update(values)
        self._recalled = None
        self._flush_memory()

    def crash(self, recording: Recording, error: BaseException) -> None:
        self.crashed = recording

    def flush(self) -> None:
        """Try to write all that is not in the storage. The smallest go first, in case there is room only for those."""
        self._flush_memory()
        if self._unwritten_scores:
            scores = self._scores()
            for score in self._unwritten_scores:
                if len(scores) > _MOST_SCORES and len(rivals := _rivals(score, scores)) > 1:
                    scores.remove(max(rivals, key=lambda rival: rival.sort_key))
            if self._write_scores(scores):
                self._unwritten_scores.clear()
        self.slot.flush()

    def unsaved(self) -> list[str]:
        """What the browser has refused so far, in a player's words."""
        refused = {
            "the game": self.slot.standing == "refused",
            "your score": self._unwritten_scores,
            "your progress": self._unwritten_memory,
        }
        return [words for words, is_refused in refused.items() if is_refused]

    def _flush_memory(self) -> None:
        if self._unwritten_memory and self._write("memory", self.recall()):
            self._unwritten_memory.clear()

    def _scores(self) -> list[Score]:
        return [*(self._storage.load("scores", _parse_scores) or ()), *self._unwritten_scores]

    def _merge_spares(self) -> None:
        """The page leaves spares when it takes over from another folder, and the site has texts of its own already."""
        for name in self._storage.spares("scores"):
            if self._write_scores([*(self._storage.load(name, _parse_scores) or ()), *self._scores()]):
                self._storage.write(name, "")
        for name in self._storage.spares("memory"):
            if self._write("memory", {**(self._storage.load(name, _parse_memory) or {}), **self.recall()}):
                self._storage.write(name, "")
        for name in self._storage.spares(FINISHED):
            self._storage.write(name, "")

    def _write_scores(self, scores: Sequence[Score]) -> bool:
        return self._write("scores", [{name: getattr(score, name) for name in _STORED_FIELDS} for score in scores])

    def _write(self, name: str, value: object) -> bool:
        return self._storage.write(name, json.dumps({"format": _FORMAT, name: value}, separators=(",", ":")))


def _rivals(score: Score, scores: Sequence[Score]) -> list[Score]:
    return [other for other in scores if (other.mode, other.ranks_by) == (score.mode, score.ranks_by)]


def _parse_scores(text: str) -> list[Score]:
    scores = [Score(**fields) for fields in _parse(text, "scores", list)]
    if not all(isinstance(score.mode, str) and math.isfinite(score.sort_key) for score in scores):
        raise ValueError("a score cannot be ranked")
    return scores


def _parse_memory(text: str) -> dict[str, Any]:
    return dict(_parse(text, "memory", dict))


def _parse(text: str, field: str, kind: type) -> Any:
    stored = json.loads(text)
    if stored["format"] != _FORMAT or not isinstance(stored[field], kind):
        raise ValueError("it is in another format")
    return stored[field]
