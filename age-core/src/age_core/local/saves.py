"""The unfinished games that are kept for each title: one that is played at this machine, and one hosted match.

Up to version 0.2 the two shared the first one's file, with nothing to say which it held. Such an unmarked save serves
both: a host who has no match can resume it, and a new game that would replace it sets it aside as a spare match.
"""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import TypeGuard

from age_core.errors import UsageError
from age_core.games.files import read_bytes
from age_core.local.home import file_of
from age_core.local.writing import locked, replace_file, set_aside, unique_stamp
from age_core.timeline.recording import BadRecording, NewerRecording, Recording
from age_core.timeline.scripts import count_actions, is_start_of


class SaveSlot:
    """One window's hold on a saved game. It replaces only a file that it has read or written, as it was then.

    If another window has saved since, this one's game goes to a spare file beside it, and stays there.
    """

    def __init__(self, game: str, source: str, path: Path | None = None, *, hosted: bool = False) -> None:
        self._solo_path = file_of("saves", game, source)
        self._match_path = self._solo_path.with_suffix(".match.json")
        self.usual_path = self._match_path if hosted else self._solo_path
        self.path = path or self.usual_path
        self.moved_over = False
        self._game = game
        self._named = path is not None
        self._known: bytes | None = None  # what was there when this window last looked
        self._is_ours = False  # whether `_known` is a save of the game in play
        self._has_written = False
        self._unreadable = False

    def read(self, *, claim: bool = False) -> Recording | None:
        """The saved game, if there is one. To `claim` it is to go on with it."""
        if not self._named and not self.path.exists():
            self._promote_a_spare()
        if not self.path.exists():
            return None
        if self._named and not self.path.is_file():
            raise UsageError(f"a game cannot be saved in {self.path}: it is not a plain file")
        self._unreadable = not self._named  # It stays so if the reading fails, and `write` then sets the file aside.
        data = read_bytes(self.path)
        if self._named and not data:
            self._known = data
            return None
        try:
            recording = Recording.decode(data, str(self.path))
        except NewerRecording:
            raise
        except UsageError as error:
            if self._named:
                raise
            aside, self._unreadable = set_aside(self.path), False
            raise BadRecording(f"the saved game is damaged, and has been moved aside to {aside} ({error})") from None
        if self._named and (recording.game != self._game or recording.outcome is not None):
            raise BadRecording(f"{self.path} is a recording, but not an unfinished game of {self._game}")
        self._unreadable, self._known, self._is_ours = False, data, claim
        return recording

    def copy_unmarked(self, solo: SaveSlot) -> Recording | None:
        """Claim a copy of the game in another slot, if that may be a match."""
        if not _is_unmarked(saved := solo.read(claim=True)):
            return None
        self.write(saved, durably=True)
        return saved

    def _promote_a_spare(self) -> None:
        with contextlib.suppress(FileNotFoundError), locked(self.path.parent):
            spares = [file for file in self.path.parent.iterdir() if file.name.startswith(f"{self.path.stem}.spare-")]
            if spares and not self.path.exists():
                max(spares, key=lambda file: file.stat().st_mtime).rename(self.path)

    def write(self, recording: Recording, *, durably: bool) -> bool:
        """Save a game. Returns False if there was nothing to keep: another window has saved, and this has no news."""
        data = recording.encode()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with locked(self.path.parent):
            if self._unreadable:
                with contextlib.suppress(FileNotFoundError):
                    set_aside(self.path, "unread")
                self._unreadable = False
            there = self._content()
            if there != self._known and (there is not None or self._is_ours):
                theirs = _decoded(there)
                if not self._has_news(recording, theirs):
                    return False
                if there is not None and not (theirs and _adds_nothing(theirs, recording)):
                    self.path = _spare_for(self.usual_path)
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                    self.moved_over = True
            elif self.path == self._solo_path and not self._is_ours and _is_unmarked(_decoded(there)):
                self.path.rename(_spare_for(self._match_path))
                self._known = None
            replace_file(self.path, [data], durably=durably)
        self._known, self._is_ours, self._has_written = data, True, True
        return True

    def _has_news(self, ours: Recording, theirs: Recording | None) -> bool:
        if theirs is not None and _adds_nothing(ours, theirs):
            return False
        resumed = _decoded(self._known) if self._is_ours and not self._has_written else None
        return resumed is None or not _adds_nothing(ours, resumed)

    def release(self) -> None:
        """The game is over. Remove its save, unless another window has since saved there."""
        if self._is_ours:
            with contextlib.suppress(FileNotFoundError), locked(self.path.parent):
                if self._content() == self._known:
                    self.path.unlink()
            self._known, self._is_ours = None, False

    def _content(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return None


def _spare_for(path: Path) -> Path:
    return path.with_name(f"{path.stem}.spare-{unique_stamp()}.json")


def _is_unmarked(saved: Recording | None) -> TypeGuard[Recording]:
    return saved is not None and saved.versions.get("age-core", "").startswith(("0.1.", "0.2."))


def _decoded(data: bytes | None) -> Recording | None:
    try:
        return None if data is None else Recording.decode(data)
    except UsageError:
        return None


def _deal_of(game: Recording) -> tuple[object, ...]:
    return game.seed, game.options, game.mods, game.revision, game.edition


def _adds_nothing(one: Recording, other: Recording) -> bool:
    """Whether `one` is a game that nobody has touched, or only the start of `other`. A practice mark adds something."""
    same_game = _deal_of(one) == _deal_of(other) and (other.practice or not one.practice)
    try:
        return not count_actions(one.actions) or (same_game and is_start_of(one.actions, other.actions))
    except ValueError:
        return False
