"""The one unfinished game that is kept for each title."""

from __future__ import annotations

import contextlib
import zlib

from age_core.games.files import read_bytes
from age_core.local.home import data_folder
from age_core.local.writing import replace_file, set_aside
from age_core.model.errors import UsageError
from age_core.recording.format import NewerRecording, Recording


class DamagedSave(UsageError):
    """The file has been moved aside, and the message says where."""


class SaveSlot:
    """`source` is the game's distribution or the path of its file, since two games can have one name."""

    def __init__(self, game: str, source: str) -> None:
        source_mark = zlib.crc32(source.encode(errors="replace"))
        self.path = data_folder() / "saves" / f"{game}-{source_mark:08x}.json"
        self._ours: bytes | None = None  # what the game in play has there
        self._foreign = False

    def read(self, *, claim: bool = False) -> Recording | None:
        """The saved game, if there is one. To `claim` it is to go on with it."""
        if not self.path.exists():
            return None
        self._foreign = True  # until it proves to be readable
        data = read_bytes(self.path)
        try:
            recording = Recording.decode(data, str(self.path))
        except NewerRecording:
            raise
        except UsageError as error:
            raise self.damaged(error) from None
        self._foreign = False
        self._ours = data if claim else None
        return recording

    def damaged(self, error: UsageError) -> DamagedSave:
        aside = set_aside(self.path)
        self._foreign, self._ours = False, None
        return DamagedSave(f"the saved game is damaged, and has been moved aside to {aside} ({error})")

    def write(self, recording: Recording, *, durably: bool) -> None:
        data = recording.encode()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self._foreign:
            with contextlib.suppress(FileNotFoundError):
                set_aside(self.path, "unread")
            self._foreign = False
        replace_file(self.path, [data], durably=durably)
        self._ours = data

    def release(self) -> None:
        """The game is over. Remove its save, unless another game has since taken the slot."""
        ours, self._ours = self._ours, None
        with contextlib.suppress(FileNotFoundError):
            if ours is not None and self.path.read_bytes() == ours:
                self.path.unlink()
