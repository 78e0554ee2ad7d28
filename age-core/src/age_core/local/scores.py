"""High scores, in SQLite. Each has its recording in a file beside the database.

A result is first written to a file of its own, and is entered from there as soon as the database can be had. So a
lock that another program holds neither makes the player wait nor loses the result.
"""

from __future__ import annotations

import contextlib
import json
import math
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from age_core.games.files import read_bytes
from age_core.local.home import data_folder
from age_core.local.messages import warn
from age_core.local.writing import locked, replace_file, set_aside, unique_stamp
from age_core.session.store import Score
from age_core.timeline.recording import Recording
from age_core.timeline.scripts import count_actions

_FORMAT = 1
_WAIT_IN_PLAY, _WAIT_TO_LIST = 0.2, 3  # seconds, for a lock

_SCHEMA = """CREATE TABLE scores (
    id INTEGER PRIMARY KEY, game TEXT NOT NULL, source TEXT NOT NULL, mode TEXT NOT NULL, ranks_by TEXT NOT NULL,
    score NUMERIC NOT NULL, seconds REAL NOT NULL, outcome TEXT NOT NULL, date TEXT NOT NULL, seed TEXT NOT NULL,
    recording TEXT NOT NULL, moves INTEGER, name TEXT, is_guest INTEGER
)"""
# An older file gains these when a result is entered. An older AGE takes no notice of them, so the format stays 1.
_LATER_COLUMNS = {"moves": "INTEGER", "name": "TEXT", "is_guest": "INTEGER"}


class ScoreRow(NamedTuple):
    game: str
    source: str
    mode: str
    ranks_by: str
    score: float
    seconds: float
    outcome: str
    date: str
    seed: int
    recording: str = ""
    moves: int | None = None
    name: str = ""
    is_guest: bool = False

    @property
    def table(self) -> tuple[str, ...]:
        """The game, source, mode and kind of ranking. A row is ranked against those that have the same four."""
        return self[:4]

    @property
    def sort_key(self) -> float:
        return Score(self.mode, self.ranks_by, self.score, self.seconds, self.moves).sort_key


class ScoresLocked(OSError):
    """Another program has the database."""


class _Damaged(Exception):
    pass


class ScoreBook:
    """Its methods raise `OSError` if the scores cannot be reached. What is damaged is left out, with a warning."""

    def __init__(self) -> None:
        self._path = data_folder() / "scores.sqlite"
        self._recordings = data_folder() / "recordings"
        self._pending = data_folder() / "pending-scores"

    def queue(self, row: ScoreRow, recording: Recording) -> None:
        """Keep a result safe, with its recording under the name that the row gives."""
        self._recordings.mkdir(parents=True, exist_ok=True)
        replace_file(self._recordings / row.recording, [recording.encode()])
        self._pending.mkdir(exist_ok=True)
        replace_file(self._pending / row.recording, [json.dumps(row._asdict()).encode()])

    def rank(self, name: str) -> tuple[int, int] | None:
        """The rank of the result with that recording, and out of how many."""
        rows = self._rows(_WAIT_IN_PLAY)
        for row in rows:
            if row.recording == _storable(name):
                table = self._ranked([rival for rival in rows if rival.table == row.table])
                return [rival.recording for rival in table].index(row.recording) + 1, len(table)
        return None

    def all(
        self, is_turn_based: Callable[[ScoreRow], bool] = lambda row: False, *, only: tuple[str, str] | None = None
    ) -> list[ScoreRow]:
        """Every result, by game and mode, and the best first. `recording` is a whole path.

        A game that is in play asks for `only` its own name and source, and will not wait long.
        """
        tables: dict[tuple[str, ...], list[ScoreRow]] = {}
        any_exist = self._path.exists() or self._waiting()
        for row in self._rows(_WAIT_IN_PLAY if only else _WAIT_TO_LIST) if any_exist else ():
            if only is None or row.table[:2] == tuple(map(_storable, only)):
                tables.setdefault(row.table, []).append(row)
        ranked = (row for _, rows in sorted(tables.items()) for row in self._ranked(rows, is_turn_based(rows[0])))
        return [row._replace(recording=str(self._recordings / row.recording)) for row in ranked]

    def _ranked(self, table: list[ScoreRow], turn_based: bool = False) -> list[ScoreRow]:
        if turn_based or any(row.moves is not None for row in table):
            # The first release kept no count of moves, but its recordings have them.
            table = [row._replace(moves=self._moves_in(row)) if row.moves is None else row for row in table]
            return sorted(table, key=lambda row: (row.moves is None and row.ranks_by == "time", row.sort_key))
        return sorted(table, key=lambda row: row.sort_key)

    def _moves_in(self, row: ScoreRow) -> int | None:
        try:
            return count_actions(Recording.decode(read_bytes(self._recordings / row.recording)).actions)
        except ValueError:
            return None

    def _waiting(self) -> list[Path]:
        with contextlib.suppress(FileNotFoundError):
            return sorted(self._pending.glob("[!.]*.json"), key=_time_of)
        return []

    def _enter_and_read(self, database: sqlite3.Connection) -> list[ScoreRow]:
        waiting = self._waiting()
        database.execute("BEGIN IMMEDIATE" if waiting else "BEGIN")
        _check(database)
        columns = [name for _, name, *_ in database.execute("PRAGMA table_info(scores)")]
        lacking = [name for name in _LATER_COLUMNS if name not in columns]
        while waiting and lacking:
            database.execute(f"ALTER TABLE scores ADD COLUMN {lacking[0]} {_LATER_COLUMNS[lacking.pop(0)]}")
        for row in self._read_waiting(waiting):
            _insert(database, row)
        wanted = ", ".join("NULL" if name in lacking else name for name in ScoreRow._fields)
        found = [_sound_row(values) for values in database.execute(f"SELECT {wanted} FROM scores ORDER BY id")]
        database.execute("COMMIT")
        for path in waiting:
            path.unlink(missing_ok=True)
        if None in found:
            warn(f"{found.count(None)} of the rows in {self._path} cannot be read, and are left out")
        return [row for row in found if row is not None]

    def _read_waiting(self, paths: list[Path]) -> Iterator[ScoreRow]:
        for path in paths:
            with contextlib.suppress(FileNotFoundError):  # another window has just entered it
                try:
                    fields = dict.fromkeys(_LATER_COLUMNS) | json.loads(path.read_bytes())
                    row = _sound_row([fields[name] for name in ScoreRow._fields])
                except (ValueError, TypeError, KeyError, RecursionError):
                    row = None
                if row is None:
                    warn(f"a score is damaged, and has been moved aside to {set_aside(path)}")
                else:
                    yield row

    def _rows(self, patience: float) -> list[ScoreRow]:
        """Enter what is waiting, and return every sound row in order of arrival. A damaged file is begun again."""
        self._create()
        found = self._path.stat().st_ino
        try:
            return self._attempt(patience)
        except _Damaged as damage:
            # Another game that ended at the same time may have moved it already, and begun a new one.
            with contextlib.suppress(FileNotFoundError), locked(self._path.parent):
                if self._path.stat().st_ino == found:
                    aside = set_aside(self._path)
                    warn(f"the score file is damaged ({damage}), and has been moved aside to {aside}")
        self._create()
        try:
            return self._attempt(patience)
        except _Damaged as damage:
            raise OSError(0, str(damage)) from None

    def _create(self) -> None:
        """Make the database if there is none. It appears whole, so any file with no table is known to be damaged."""
        if self._path.exists():
            return
        draft = self._path.with_name(f".scores.{unique_stamp()}.tmp")
        try:
            with contextlib.closing(sqlite3.connect(draft)) as database:
                database.executescript(f"BEGIN; {_SCHEMA}; PRAGMA user_version = {_FORMAT}; COMMIT")
            with locked(self._path.parent):
                if not self._path.exists():
                    draft.rename(self._path)
        except sqlite3.Error as error:
            raise OSError(0, str(error)) from None
        finally:
            draft.unlink(missing_ok=True)

    def _attempt(self, patience: float) -> list[ScoreRow]:
        try:
            with contextlib.closing(sqlite3.connect(self._path, timeout=patience, isolation_level=None)) as database:
                database.text_factory = _text_or_bytes
                return self._enter_and_read(database)
        except sqlite3.OperationalError as error:
            if str(error).startswith(("no such", "table scores", "unsupported file format")):
                raise _Damaged(str(error)) from None
            # The disk is full, or the file is read-only or locked. The file itself is sound.
            raise (ScoresLocked if "locked" in str(error) else OSError)(0, str(error)) from None
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise _Damaged(str(error)) from None


def _check(database: sqlite3.Connection) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > _FORMAT:
        raise OSError(0, f"the score file is in a newer format ({version}): upgrade age-core")
    if version < 1:
        raise _Damaged("it is cut short, or is not a score file")
    if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise _Damaged("it fails SQLite's own check")


def _insert(database: sqlite3.Connection, row: ScoreRow) -> None:
    """Enter a result, unless it is there: a window may have been stopped after entering it, with its file left."""
    fields = {**row._asdict(), "seed": str(row.seed)}  # a seed may be too large for SQLite's integers
    values = {name: _storable(value) for name, value in fields.items()}
    database.execute(
        f"INSERT INTO scores ({', '.join(values)}) SELECT {', '.join(f':{name}' for name in values)} "
        "WHERE NOT EXISTS (SELECT 1 FROM scores WHERE recording = :recording)",
        values,
    )


def _sound_row(values: Any) -> ScoreRow | None:
    row = ScoreRow(*values)
    texts = (*row.table, row.outcome, row.date, row.recording, row.name or "")
    try:
        numbers_are_sound = all(
            type(value) in (int, float) and math.isfinite(value) for value in (row.score, row.seconds)
        )
        if numbers_are_sound and all(type(text) is str for text in texts) and type(row.moves) in (int, type(None)):
            return row._replace(seed=int(row.seed), name=row.name or "", is_guest=bool(row.is_guest))
    except (TypeError, ValueError, OverflowError):
        pass
    return None


def _time_of(path: Path) -> float:
    with contextlib.suppress(FileNotFoundError):
        return path.stat().st_mtime
    return 0


def _text_or_bytes(data: bytes) -> str | bytes:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data


def _storable(value: object) -> object:
    if isinstance(value, str):
        return value.encode(errors="replace").decode()  # a file's name need not be valid Unicode
    return float(value) if isinstance(value, int) and abs(value) >= 2**63 else value
