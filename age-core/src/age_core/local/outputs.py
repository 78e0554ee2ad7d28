"""The files that a player asks for, and the recordings of crashes. None replaces a file that is not of its own kind."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal

from age_core.errors import BotFailed, UsageError, add_note
from age_core.games.files import read_bytes
from age_core.games.finding import GameSource
from age_core.local.home import data_folder
from age_core.local.messages import replay_command, warn
from age_core.local.writing import replace_file, try_writing, unique_stamp
from age_core.timeline.recorder import Recorder
from age_core.timeline.recording import Recording
from age_core.timeline.scripts import count_actions
from age_core.timeline.timeline import Timeline

Kind = Literal["recording", "asciicast"]

# How each kind begins, however an editor has laid it out.
_OPENINGS = {
    "recording": r'{\s*"format"\s*:\s*\d+\s*,\s*"game"\s*:[^{]*"distribution"',
    "asciicast": r'{[^\n]*"version"\s*:\s*[23]\b[^\n]*"(width|term)"',
}
_ENOUGH_TO_TELL = 1024


def check_output(path: Path, kind: Kind) -> None:
    """Refuse now a file that the player named, and that could not or must not be written at the end."""
    try:
        if path.is_dir():
            raise UsageError(f"cannot write {path}: it is a folder")
        if _holds_something_else(path, kind):
            article = "a" if kind == "recording" else "an"
            raise UsageError(f"{path} is not {article} {kind}, and would be overwritten: name another file")
        try_writing(path)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


def _holds_something_else(path: Path, kind: Kind) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(_ENOUGH_TO_TELL)
    if not start or re.match(_OPENINGS[kind], start.decode("utf-8-sig", "replace").lstrip()):
        return False
    try:  # a tool may have sorted its fields
        return kind != "recording" or not Recording.decode(read_bytes(path))
    except UsageError:
        return True


def write_output(path: Path, kind: Kind, content: Callable[[], Iterable[bytes]]) -> None:
    check_output(path, kind)
    try:
        replace_file(path, content())
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


def write_timeline(timeline: Timeline, path: str | os.PathLike[str]) -> None:
    write_recording(Recorder(timeline=timeline).recording(), path)


def write_recording(recording: Recording, path: str | os.PathLike[str]) -> None:
    write_output(Path(path), "recording", lambda: [recording.encode()])


def write_crash(source: GameSource, path: Path | None, recording: Recording, error: BaseException) -> None:
    """Write the recording, to the file that the player asked for if any, and add its place to the error."""
    if not source.home:  # it could not be found again, to be replayed
        return
    path = path or data_folder() / "crashes" / f"{source.name}-{unique_stamp()}.json"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_recording(recording, path)
        what = "the game so far" if isinstance(error, BotFailed) else "it again"
        add_note(error, f"to see {what}: {replay_command(path, source.path)}")
    except (OSError, UsageError) as failure:
        add_note(error, f"no recording could be kept ({getattr(failure, 'strerror', failure)})")


class RecordingSeries:
    """What `--record` writes: a file for each game, with a number added to the name after the first."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._written = 0

    def next_path(self) -> Path | None:
        if self._path is None or not self._written:
            return self._path
        while True:
            path = self._path.with_stem(f"{self._path.stem}-{self._written + 1}")
            try:
                if not (path.is_dir() or _holds_something_else(path, "recording")):
                    return path
            except OSError:
                return path  # writing it will say what is wrong
            self._written += 1

    def add(self, recording: Recording) -> None:
        path = self.next_path()
        if path is None or (self._written and not count_actions(recording.actions)):
            return
        self._written += 1
        try:
            write_recording(recording, path)
        except UsageError as error:
            warn(str(error))
