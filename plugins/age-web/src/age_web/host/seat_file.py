"""What a match needs to be resumed as it was, beyond its save: the link, and who sat where.

People share recordings, so none of this is in one. It is in a file that only its user can read, until the match ends.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import platformdirs

from age_core import AgeError, Session, name_in_force

_FORMAT = 1
_SECONDS_KEPT = 30 * 24 * 3600  # Nothing else clears away the file of a match that is never finished.


class Seat(NamedTuple):
    number: int
    name: str
    ticket: str
    is_the_hosts: bool


class Venue(NamedTuple):
    """Where a match is held, and who plays in it."""

    secret: str
    bind: str
    port: int
    host_plays: bool
    host_uses_a_browser: bool
    seats: tuple[Seat, ...] = ()


class SeatFile:
    """`save` is the file that `--save` names. If the disk refuses, the session's player is warned once."""

    def __init__(self, session: Session, save: Path | None) -> None:
        home = os.environ.get("AGE_HOME") or platformdirs.user_data_dir("age-engine", appauthor=False)
        self._folder = Path(home).expanduser().absolute() / "seats"
        self._session, self._save = session, str(save.resolve()) if save else ""
        self._path: Path | None = None
        self._written: Venue | None = None
        self._has_warned = False

    def read(self) -> Venue | None:
        """A save that another window has moved aside is resumed by `--save`, though it was begun with none."""
        for path in (self._path_for(self._save), self._path_for("")):
            with contextlib.suppress(OSError, ValueError, TypeError, LookupError, RecursionError):
                venue, self._path = _parse(path.read_text(encoding="utf-8")), path
                return venue
        return None

    def write(self, venue: Venue) -> None:
        if venue == self._written:
            return
        self._written, self._path = venue, self._path or self._path_for(self._save)
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            handle, draft = tempfile.mkstemp(dir=self._folder)  # which only this user can read
            with open(handle, "w", encoding="utf-8") as file:
                json.dump({"format": _FORMAT, **venue._asdict()}, file)
            Path(draft).replace(self._path)
        except OSError as error:
            if not self._has_warned:
                self._session.warnings.append(f"the seats cannot be kept in {self._folder}: {error.strerror}")
            self._has_warned = True
        with contextlib.suppress(OSError):
            for old in [each for each in self._folder.iterdir() if each.stat().st_mtime < time.time() - _SECONDS_KEPT]:
                old.unlink()

    def remove(self) -> None:
        if self._path is not None:
            with contextlib.suppress(OSError):
                self._path.unlink()
        self._path = self._written = None

    def _path_for(self, save: str) -> Path:
        game = self._session.recording()
        deal = json.dumps([game.game, game.distribution, game.seed, game.options, game.mods, save], sort_keys=True)
        return self._folder / f"{hashlib.sha256(deal.encode()).hexdigest()[:32]}.json"


def _parse(text: str) -> Venue:
    fields = {**json.loads(text)}
    version, seats = fields.pop("format"), tuple(Seat(*each) for each in fields.pop("seats"))
    venue = Venue(**fields, seats=seats)
    kinds_are_right = tuple(map(type, venue)) == (str, str, int, bool, bool, tuple) and all(
        tuple(map(type, seat)) == (int, str, str, bool) and seat.ticket for seat in seats
    )
    if version != _FORMAT or not kinds_are_right or len(venue.secret) < 32:
        raise ValueError("it is not a file of seats")
    return venue._replace(seats=tuple(seat._replace(name=_if_it_can_be_shown(seat.name)) for seat in seats))


def _if_it_can_be_shown(name: str) -> str:
    try:
        return name and name_in_force(name)
    except AgeError:
        return ""
