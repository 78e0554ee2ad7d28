"""The store of a player at this machine: saves, scores, memory and recordings, in files."""

from __future__ import annotations

import contextlib
import datetime
from collections import deque
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from age_core.games.finding import GameSource
from age_core.local.background import Background
from age_core.local.home import data_folder, file_of
from age_core.local.memory_file import MemoryFile
from age_core.local.messages import tell, warn
from age_core.local.outputs import RecordingSeries, write_crash
from age_core.local.saves import SaveSlot
from age_core.model.errors import UsageError
from age_core.recording.format import Recording
from age_core.session.store import Score


class FileStore:
    """A disk that fails never stops the game: the player is warned once."""

    def __init__(self, source: GameSource, series: RecordingSeries, save_to: Path | None = None) -> None:
        self.slot = SaveSlot(source.name, source.home, save_to) if source.home else None
        self.found_a_save = False
        self.saved_on_leaving = False
        self._source = source
        self._series = series
        self._is_named = save_to is not None
        self._warned = False
        self._saving, self._remembering = Background(), Background()
        self._memory = MemoryFile(file_of("memory", source.name, source.home), warn) if source.home else None
        self._remembered: dict[str, Any] = {}  # by this window, which is all there is if the disk cannot be had
        self._unwritten: deque[Mapping[str, Any]] = deque()

    def load(self) -> Recording | None:
        waiting = None
        with self._tolerating_failure():
            try:
                waiting = self.slot.read() if self.slot else None
            except UsageError as error:
                if self._is_named:  # the player can name another
                    raise
                warn(str(error))
        self.found_a_save = waiting is not None
        return waiting

    def save(self, recording: Recording, *, last: bool) -> bool:
        if self.slot is None:
            return False
        if last:
            self.wait()
            self.saved_on_leaving = self._write(recording, durably=True)
            return self.saved_on_leaving
        self._saving.submit(partial(self._write, recording, durably=False))
        return True

    def _write(self, recording: Recording, *, durably: bool) -> bool:
        with self._tolerating_failure():
            return self.slot is not None and self.slot.write(recording, durably=durably)
        return False

    def wait(self) -> None:
        """Until all that is being written is on the disk."""
        self._saving.wait()
        self._remembering.wait()

    def recall(self) -> Mapping[str, Any]:
        self._remembering.wait()
        with self._tolerating_failure():
            if self._memory is not None:
                stored = self._memory.read()
                return {**stored, **self._remembered} if self._warned else stored
        return self._remembered

    def remember(self, values: Mapping[str, Any]) -> None:
        self._remembered.update(values)
        if self._memory is not None:
            self._unwritten.append(values)
            self._remembering.submit(partial(self._write_memory, self._memory))

    def _write_memory(self, memory: MemoryFile) -> None:
        values: dict[str, Any] = {}
        while self._unwritten:
            values.update(self._unwritten.popleft())
        with self._tolerating_failure():
            memory.update(values)

    def best_scores(self) -> list[Score]:
        from age_core.local.scores import ScoreBook

        best: dict[tuple[str, ...], Score] = {}
        with self._tolerating_failure():
            for row in ScoreBook(warn).all(only=(self._source.name, self._source.home)):
                best.setdefault(row.table, Score(row.mode, row.ranks_by, row.score, row.seconds, row.moves))
        return list(best.values())

    def finish(self, recording: Recording, score: Score | None) -> tuple[int, int] | None:
        self.wait()
        self._series.add(recording)
        if self.slot is not None:
            with self._tolerating_failure():
                if score is not None:
                    return self._enter(score, recording, self.slot)
                self.slot.release()
        return None

    def crash(self, recording: Recording, error: BaseException) -> None:
        write_crash(self._source, self._series.next_path(), recording, error)

    def _enter(self, score: Score, recording: Recording, slot: SaveSlot) -> tuple[int, int] | None:
        # Here, since SQLite is not needed before the first frame.
        from age_core.local.scores import ScoreBook, ScoreRow, ScoresLocked

        row = ScoreRow(
            game=recording.game,
            source=self._source.home,
            mode=score.mode,
            ranks_by=score.ranks_by,
            score=score.points,
            seconds=score.seconds,
            outcome=str(recording.outcome),
            date=datetime.datetime.now().astimezone().isoformat(timespec="seconds"),
            seed=recording.seed,
            moves=score.moves,
        )
        book = ScoreBook(warn)
        name = book.queue(row, recording)
        slot.release()  # only now, so that a result that could not be kept can still be resumed to
        try:
            return book.rank(name)
        except ScoresLocked:
            tell("another program has the score file, so this result will be entered later")
            return None

    @contextlib.contextmanager
    def _tolerating_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not self._warned:
                self._warned = True
                warn(f"saves, scores or memory cannot be kept in {data_folder()}: {error.strerror}")
