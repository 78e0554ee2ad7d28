"""What is kept of a game as it is played: its save, its score and the recording that was asked for."""

from __future__ import annotations

import contextlib
import datetime
import math
import numbers
import time
from collections.abc import Iterator
from pathlib import Path

from age_core.games.finding import GameSource
from age_core.games.game import Game, seconds_a_step
from age_core.games.playthrough import Playthrough
from age_core.local.home import data_folder
from age_core.local.messages import age_command, warn
from age_core.local.saves import SaveSlot
from age_core.local.writing import replace_file
from age_core.model.errors import UsageError
from age_core.recording.format import Recording

_SECONDS_BETWEEN_SAVES = 5

# A false start does not cost the player a longer game that is waiting.
_ACTIONS_WORTH_SAVING = 5


class Keeper:
    """A disk that fails never stops the game: the player is warned once."""

    def __init__(self, source: GameSource, record_to: Path | None) -> None:
        self.slot = SaveSlot(source.name, source.home) if source.home else None
        self.resume_command = age_command("play", source.path or source.name, "--resume")
        self._home = source.home
        self._record_to = record_to
        self._games_recorded = 0
        self._waiting_ticks: int | None = None  # the length of an earlier game that is in the slot
        self._saved_at = time.monotonic()
        self._saved_ticks = 0
        self._warned = False

    def has_waiting_game(self) -> bool:
        waiting = None
        with self._tolerating_failure():
            try:
                waiting = self.slot.read() if self.slot else None
            except UsageError as error:
                warn(str(error))
        self._waiting_ticks = None if waiting is None else waiting.ticks
        return waiting is not None

    def save_now_and_then(self, playthrough: Playthrough) -> None:
        if time.monotonic() - self._saved_at >= _SECONDS_BETWEEN_SAVES:
            self.save(playthrough)

    def save(self, playthrough: Playthrough, *, last: bool = False) -> bool:
        """Save an unfinished game, if it is worth it. Returns whether it did."""
        self._saved_at = time.monotonic()
        ticks = playthrough.board.ticks
        if self.slot is None or not self._worth_saving(playthrough) or (ticks == self._saved_ticks and not last):
            return False
        with self._tolerating_failure():
            self.slot.write(playthrough._recording(), durably=last)
            self._saved_ticks, self._waiting_ticks = ticks, None
            return True
        return False

    def _worth_saving(self, playthrough: Playthrough) -> bool:
        ticks = playthrough.board.ticks
        if self._waiting_ticks is None:
            return ticks > 0
        actions = playthrough._actions_taken()
        return actions >= _ACTIONS_WORTH_SAVING or (actions > 0 and ticks > self._waiting_ticks)

    def finish(self, playthrough: Playthrough) -> tuple[int, int] | None:
        """Put away a game that has ended. Returns its rank and the number of its rivals, if it is ranked."""
        rank = None
        self._saved_ticks = 0
        with self._tolerating_failure():
            recording = playthrough._recording()
            if self._home and _is_ranked(playthrough.game, recording):
                rank = _enter_score(playthrough.game, self._home, recording)
            if self.slot is not None:
                self.slot.release()  # only now, so that a score that could not be kept can still be resumed to
        return rank

    def record(self, playthrough: Playthrough) -> None:
        """Write the recording that was asked for. Each game after the first has a number added to the name."""
        path = self.record_path()
        if path is None or (self._games_recorded and not playthrough._actions_taken()):
            return
        self._games_recorded += 1
        try:
            replace_file(path, [playthrough._recording().encode()])
        except OSError as error:
            warn(f"cannot write {path}: {error.strerror}")

    def record_path(self) -> Path | None:
        path = self._record_to
        if path is None or not self._games_recorded:
            return path
        return path.with_stem(f"{path.stem}-{self._games_recorded + 1}")

    @contextlib.contextmanager
    def _tolerating_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not self._warned:
                self._warned = True
                warn(f"saves and scores cannot be kept in {data_folder()}: {error.strerror}")


def _is_ranked(game: Game, recording: Recording) -> bool:
    if game.practice or recording.mods:
        return False
    if game.ranks_by == "time" and recording.outcome != "win":
        return False
    return isinstance(game.score, numbers.Real) and math.isfinite(game.score)


def _enter_score(game: Game, home: str, recording: Recording) -> tuple[int, int]:
    from age_core.local.scores import Score, ScoreBook  # SQLite is not needed before the first frame

    score = Score(
        game=recording.game,
        source=home,
        mode=str(game.mode),
        ranks_by=game.ranks_by,
        score=game.score if isinstance(game.score, int) else float(game.score),
        seconds=round(recording.ticks * seconds_a_step(game), 3),
        outcome=str(recording.outcome),
        date=datetime.datetime.now().astimezone().isoformat(timespec="seconds"),
        seed=recording.seed,
    )
    return ScoreBook(warn).add(score, recording)
