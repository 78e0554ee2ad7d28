"""The store of a player at this machine: saves, scores and recordings, in files."""

from __future__ import annotations

import contextlib
import datetime
import threading
from collections.abc import Iterator
from pathlib import Path

from age_core.games.finding import GameSource
from age_core.local.home import data_folder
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
        self._saving: threading.Thread | None = None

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
        # A long game or a slow disk takes longer to write than a tick lasts.
        earlier = self._saving
        self._saving = threading.Thread(target=self._write_after, args=(earlier, recording), name="autosave")
        self._saving.start()
        return True

    def _write_after(self, earlier: threading.Thread | None, recording: Recording) -> None:
        if earlier is not None:
            earlier.join()
        if self._saving is threading.current_thread():  # or there is a newer one to write
            self._write(recording, durably=False)

    def _write(self, recording: Recording, *, durably: bool) -> bool:
        with self._tolerating_failure():
            return self.slot is not None and self.slot.write(recording, durably=durably)
        return False

    def wait(self) -> None:
        """Until any autosave is on the disk."""
        if self._saving is not None:
            self._saving.join()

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
                warn(f"saves and scores cannot be kept in {data_folder()}: {error.strerror}")
