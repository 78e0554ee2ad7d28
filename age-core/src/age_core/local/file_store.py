"""The store of a player at this machine: saves, scores, memory and recordings, in files."""

from __future__ import annotations

import contextlib
import datetime
import threading
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from age_core.errors import UsageError
from age_core.games.finding import GameSource
from age_core.local.home import data_folder, file_of
from age_core.local.memory_file import MemoryFile
from age_core.local.messages import tell, warn
from age_core.local.outputs import RecordingSeries, write_crash
from age_core.local.saves import SaveSlot
from age_core.local.writing import unique_stamp
from age_core.session.store import Score
from age_core.timeline.recording import Recording

if TYPE_CHECKING:
    from age_core.local.scores import ScoreBook, ScoreRow


class Background:
    """Writes in a thread, so as not to hold up a tick. Of the jobs that come while one runs, only the latest is run."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._next: Callable[[], object] | None = None
        self._thread: threading.Thread | None = None

    def submit(self, job: Callable[[], object]) -> None:
        with self._lock:
            self._next = job
            if self._thread is None or not self._thread.is_alive():
                self._thread = threading.Thread(target=self._work, name="age-writer")
                self._thread.start()

    def _work(self) -> None:
        while True:
            with self._lock:
                job, self._next = self._next, None
                if job is None:
                    self._thread = None
                    return
            job()

    def wait(self) -> None:
        if (thread := self._thread) is not None:
            thread.join()


class FileStore:
    """A disk that fails never stops the game: the player is warned once.

    What could not be written is held, and is tried again at each save, at the end of a game and on leaving.
    """

    def __init__(
        self, source: GameSource, series: RecordingSeries, save_to: Path | None = None, *, hosted: bool = False
    ) -> None:
        self.slot = SaveSlot(source.name, source.home, save_to, hosted=hosted) if source.home else None
        self.found_a_save = False
        self.saved_on_leaving = False
        self._source = source
        self._series = series
        self._is_named = save_to is not None
        self._warned = False
        self._saving, self._remembering = Background(), Background()
        self._memory = MemoryFile(file_of("memory", source.name, source.home))
        self._results: list[tuple[ScoreRow, Recording]] = []  # the results that are not yet on the disk
        self._latest: Recording | None = None  # the last game that was saved or finished
        self._written: Recording | None = None  # the last game that the slot has caught up with

    def load(self) -> Recording | None:
        waiting = None
        with self._tolerating_failure():
            try:
                waiting = self.slot.read() if self.slot else None
            except UsageError as error:
                if self._is_named:  # The player chose this file, and can choose another.
                    raise
                warn(str(error))
        self.found_a_save = waiting is not None
        return waiting

    def save(self, recording: Recording, *, last: bool) -> bool:
        if self.slot is None:
            return False
        if last:
            self.saved_on_leaving = self._write_now(recording)
            return self.saved_on_leaving
        self._latest = recording
        self._remembering.submit(self._write_memory)
        self._saving.submit(partial(self._write_games, durably=False))
        return True

    def flush(self) -> None:
        """Wait for all that is being written, and try again whatever has failed."""
        self._write_now(self._latest)

    def _write_now(self, recording: Recording | None) -> bool:
        self._saving.wait()
        self._remembering.wait()
        self._latest = recording
        self._write_memory()
        return self._write_games(durably=True)

    def _write_games(self, *, durably: bool) -> bool:
        """Keep the results that wait, and bring the slot into step. Return whether that saved a game."""
        for result in list(self._results):
            with self._tolerating_failure():
                _score_book().queue(*result)
                self._results.remove(result)
        recording, is_saved = self._latest, False
        if self.slot is not None and recording is not None and recording is not self._written:
            with self._tolerating_failure():
                if recording.outcome is None:
                    is_saved = self.slot.write(recording, durably=durably)
                elif any(waiting is recording for _, waiting in self._results):
                    return False  # The result could not be kept, so the save stays, to be played to its end again.
                else:
                    self.slot.release()
                self._written = recording
        return is_saved

    def recall(self) -> Mapping[str, Any]:
        if self._source.home:
            with self._tolerating_failure():
                self._memory.refresh()
        return self._memory.values

    def remember(self, values: Mapping[str, Any]) -> None:
        self._memory.set(values)
        self._remembering.submit(self._write_memory)

    def _write_memory(self) -> None:
        if self._source.home:
            with self._tolerating_failure():
                self._memory.write()

    def best_scores(self) -> list[Score]:
        best: dict[tuple[str, ...], Score] = {}
        with self._tolerating_failure():
            for row in _score_book().all(only=(self._source.name, self._source.home)):
                if not row.is_guest:
                    best.setdefault(row.table, Score(row.mode, row.ranks_by, row.score, row.seconds, row.moves))
        return list(best.values())

    def finish(self, recording: Recording, score: Score | None) -> tuple[int, int] | None:
        self._series.add(recording)
        if self.slot is None or score is None:
            self._write_now(recording)
            return None
        from age_core.local.scores import ScoresLocked

        row = self._row_of(score, recording)
        self._results.append((row, recording))
        self._write_now(recording)
        if (row, recording) not in self._results:
            with self._tolerating_failure():
                try:
                    return _score_book().rank(row.recording)
                except ScoresLocked:
                    tell("another program has the score file, so this result will be entered later")
        return None

    def crash(self, recording: Recording, error: BaseException) -> None:
        write_crash(self._source, self._series.next_path(), recording, error)

    def _row_of(self, score: Score, recording: Recording) -> ScoreRow:
        from age_core.local.scores import ScoreRow

        return ScoreRow(
            game=recording.game,
            source=self._source.home,
            mode=score.mode,
            ranks_by=score.ranks_by,
            score=score.points,
            seconds=score.seconds,
            outcome=score.outcome or str(recording.outcome),
            date=datetime.datetime.now().astimezone().isoformat(timespec="seconds"),
            seed=recording.seed,
            recording=f"{recording.game}-{unique_stamp()}.json",
            moves=score.moves,
            name=score.name,
            is_guest=score.is_guest,
        )

    @contextlib.contextmanager
    def _tolerating_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not self._warned:
                self._warned = True
                warn(f"saves, scores or memory cannot be kept in {data_folder()}: {error.strerror}")


def _score_book() -> ScoreBook:
    from age_core.local.scores import ScoreBook  # SQLite is not needed before the first frame.

    return ScoreBook()
