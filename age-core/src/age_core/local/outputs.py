"""The recordings that a player asks for, and those of crashes."""

from __future__ import annotations

import os
from pathlib import Path

from age_core.games.finding import GameSource
from age_core.games.history import History
from age_core.games.scripts import count_actions
from age_core.local.home import data_folder
from age_core.local.messages import replay_command, warn
from age_core.local.writing import replace_file, unique_stamp
from age_core.model.errors import UsageError, add_note
from age_core.recording.format import Recording
from age_core.recording.recorder import Recorder


def write_history(history: History, path: str | os.PathLike[str]) -> None:
    write_recording(Recorder(history=history).recording(), path)


def write_recording(recording: Recording, path: str | os.PathLike[str]) -> None:
    try:
        replace_file(Path(path), [recording.encode()])
    except OSError as error:
        raise UsageError(f"cannot write {os.fspath(path)}: {error.strerror}") from None


def write_crash(source: GameSource, path: Path | None, recording: Recording, error: BaseException) -> None:
    """Write the recording, to the file that the player asked for if any, and add its place to the error."""
    if not source.home:  # it could not be found again, to be replayed
        return
    path = path or data_folder() / "crashes" / f"{source.name}-{unique_stamp()}.json"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, [recording.encode()])
        add_note(error, f"to see it again: {replay_command(path, source.path)}")
    except OSError as failure:
        add_note(error, f"no recording could be kept ({failure.strerror})")


class RecordingSeries:
    """What `--record` writes: a file for each game, with a number added to the name after the first."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._written = 0

    def next_path(self) -> Path | None:
        if self._path is None or not self._written:
            return self._path
        return self._path.with_stem(f"{self._path.stem}-{self._written + 1}")

    def add(self, recording: Recording) -> None:
        path = self.next_path()
        if path is None or (self._written and not count_actions(recording.actions)):
            return
        self._written += 1
        try:
            write_recording(recording, path)
        except UsageError as error:
            warn(str(error))
