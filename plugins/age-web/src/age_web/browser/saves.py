"""A game's unfinished games, and its last finished one, in the browser's storage.

Tabs share saves as terminal windows do. A tab replaces only a save that it has read or written, as it was then. If
another tab has saved since, this tab's game goes to a spare beside it, and stays there. But if one of the two games
is only the start of the other, the longer is kept.
"""

from __future__ import annotations

import re
from typing import Literal

from age_core import Recording
from age_web.browser.storage import FINISHED, GuardedStorage

Standing = Literal["none", "saved", "beside", "overtaken", "refused"]
"""What has become of a tab's game: it was not worth saving; it is saved, perhaps beside another tab's; another tab has
taken it further; or the browser would not keep it."""

_USUAL = "save"


class SaveSlot:
    """One tab's hold on a saved game."""

    def __init__(self, storage: GuardedStorage) -> None:
        self.standing: Standing = "none"
        self.unwritten_finished: Recording | None = None
        self._storage = storage
        self._name = _USUAL
        self._known = ""  # what was there when this tab last looked
        self._game: Recording | None = None  # this tab's, as it was last saved or resumed
        self._resumed: Recording | None = None
        self._is_in_play = False  # whether `_game` is the present session's, and not an earlier one that was refused
        self._is_ours = False  # whether `_known` is the game in play

    def names(self) -> list[str]:
        """The names of the saves that can be resumed. The first is the one to offer: this tab's own, if it has one."""
        names = dict.fromkeys([self._name, _USUAL, *self._storage.spares(_USUAL)])
        return [name for name in names if self.peek(name)]

    def peek(self, name: str) -> Recording | None:
        if name == self._name and self.standing == "refused":
            return self._game
        return self._storage.load(name, _decoded)

    def open(self, name: str = "", *, claim: bool = False) -> Recording | None:
        """Begin a session at a save, by default the first. To `claim` it is to go on with it, and not to replace it."""
        name = name or next(iter(self.names()), _USUAL)
        saved = self.peek(name)
        if name != self._name or self.standing != "refused":  # a game that was refused is still to be written
            self._name, self._known = name, self._storage.read(name) if saved else ""
            self._game = self._resumed = saved if claim else None
            self.standing = "saved" if self._game else "none"
        self._is_in_play = self._is_ours = claim
        return saved

    def write(self, game: Recording) -> bool:
        """Save the game in play, and return whether it is now in the storage."""
        self._game, self._is_in_play = game, True
        self._write(game)
        return self.standing in ("saved", "beside")

    def _write(self, game: Recording) -> None:
        if (there := self._storage.read(self._name)) != self._known:
            theirs = self._storage.load(self._name, _decoded)
            if game == self._resumed or (theirs and _adds_nothing(game, theirs)):
                self.standing = "overtaken"
                return
            if there and not (theirs and _adds_nothing(theirs, game)):
                self._name, self._known = self._storage.new_spare(_USUAL), ""
        if (text := text_of(game)) and self._storage.write(self._name, text):
            self._known, self._is_ours = text, self._is_in_play
            self.standing = "saved" if self._name == _USUAL else "beside"
        else:
            self.standing = "refused"

    def flush(self) -> None:
        """Write again what the browser refused, or what another tab has since replaced with a different game."""
        if self._game and self.standing == "refused":
            self._write(self._game)
        elif self._game and self.standing != "overtaken" and self._storage.read(self._name) != self._known:
            if (finished := self.finished()) and _adds_nothing(self._game, finished):
                self.standing = "overtaken"
            else:
                self._write(self._game)
        if self.unwritten_finished and self._storage.write(FINISHED, text_of(self.unwritten_finished)):
            self.unwritten_finished = None

    def release(self, finished: Recording) -> None:
        """The game is over. Remove its save, unless another tab has since saved there. `flush` keeps its recording."""
        if self._is_ours:
            if self._storage.read(self._name) == self._known:
                self._storage.write(self._name, "")
            self._name, self._known = _USUAL, ""
        if self._is_in_play:
            self._game, self._resumed, self.standing = None, None, "none"
        self._is_in_play = self._is_ours = False
        self.unwritten_finished = finished

    def finished(self) -> Recording | None:
        return self.unwritten_finished or self._storage.load(FINISHED, _decoded)


def text_of(recording: Recording) -> str:
    """The text is empty if the recording is too large to be read back."""
    try:
        return recording.encode().decode()
    except OSError:
        return ""


def is_untouched(recording: Recording) -> bool:
    return re.fullmatch(r"[.*0-9 ]*", recording.actions) is not None


def _decoded(text: str) -> Recording:
    return Recording.decode(text.encode())


def _deal_of(game: Recording) -> tuple[object, ...]:
    return game.seed, game.options, game.mods, game.revision, game.edition


def _adds_nothing(one: Recording, other: Recording) -> bool:
    """Whether `one` is a game that nobody has touched, or only the start of `other`."""
    if is_untouched(one):
        return True
    if _deal_of(one) != _deal_of(other) or (one.practice and not other.practice):
        return False
    # The last word of the shorter script may be repeated more often in the longer, as in "left*2" and "left*5 drop".
    start = re.sub(r"\*[0-9]+\Z", "", one.actions)
    repeats = re.compile(r"(?:\*([0-9]{1,12}))?(?: |\Z)")
    ours, theirs = repeats.match(one.actions, len(start)), repeats.match(other.actions, len(start))
    return bool(other.actions.startswith(start) and ours and theirs and int(ours[1] or 1) <= int(theirs[1] or 1))
