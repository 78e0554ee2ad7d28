"""The store of a player at this machine: saves, scores and recordings, in files."""

from __future__ import annotations

import contextlib
import datetime
from collections.abc import Iterator

from age_core.games.finding import GameSource
from age_core.local.home import data_folder
from age_core.local.messages import warn
from age_core.local.outputs import RecordingSeries, write_crash
from age_core.local.saves import SaveSlot
from age_core.model.errors import UsageError
from age_core.recording.format import Recording
from age_core.session.store import Score


class FileStore:
    """A disk that fails never stops the game: the player is warned once."""

    def __init__(self, source: GameSource, series: RecordingSeries) -> None:
        self.slot = SaveSlot(source.name, source.home) if source.home else None
        self.found_a_save = False
        self.saved_on_leaving = False
        self._source = source
        self._series = series
        self._warned = False

    def load(self) -> Recording | None:
        waiting = None
        with self._tolerating_failure():
            try:
                waiting = self.slot.read() if self.slot else None
            except UsageError as error:
                warn(str(error))
        self.found_a_save = waiting is not None
        return waiting

    def save(self, recording: Recording, *, last: bool) -> bool:
        if self.slot is not None:
            with self._tolerating_failure():
                self.slot.write(recording, durably=last)
                self.saved_on_leaving = last
                return True
        return False

    def finish(self, recording: Recording, score: Score | None) -> tuple[int, int] | None:
        self._series.add(recording)
        rank = None
        if self.slot is not None:
            with self._tolerating_failure():
                rank = None if score is None else self._enter(score, recording)
                self.slot.release()  # only now, so that a score that could not be kept can still be resumed to
        return rank

    def crash(self, recording: Recording, error: BaseException) -> None:
        write_crash(self._source, self._series.next_path(), recording, error)

    def _enter(self, score: Score, recording: Recording) -> tuple[int, int]:
        from age_core.local.scores import ScoreBook, ScoreRow  # SQLite is not needed before the first frame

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
        )
        return ScoreBook(warn).add(row, recording)

    @contextlib.contextmanager
    def _tolerating_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not self._warned:
                self._warned = True
                warn(f"saves and scores cannot be kept in {data_folder()}: {error.strerror}")
