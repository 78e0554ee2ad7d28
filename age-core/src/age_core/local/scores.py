"""High scores, in SQLite. Each has its recording in a file beside the database."""

from __future__ import annotations

import contextlib
import sqlite3
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from age_core.local.home import data_folder
from age_core.local.writing import replace_file, set_aside, unique_stamp
from age_core.recording.format import Recording
from age_core.session.store import Score

_T = TypeVar("_T")

_FORMAT = 1
_SECONDS_TO_WAIT_FOR_A_LOCK = 10

_SCHEMA = """CREATE TABLE scores (
    id INTEGER PRIMARY KEY, game TEXT NOT NULL, source TEXT NOT NULL, mode TEXT NOT NULL, ranks_by TEXT NOT NULL,
    score NUMERIC NOT NULL, seconds REAL NOT NULL, outcome TEXT NOT NULL, date TEXT NOT NULL, seed TEXT NOT NULL,
    recording TEXT NOT NULL
)"""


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

    @property
    def sort_key(self) -> float:
        return Score(self.mode, self.ranks_by, self.score, self.seconds).sort_key


_COLUMNS = ", ".join(ScoreRow._fields)


class _Damaged(Exception):
    pass


class ScoreBook:
    """Raises `OSError` when the scores cannot be reached. `tell` hears when a damaged file is moved aside."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        self._path = data_folder() / "scores.sqlite"
        self._recordings = data_folder() / "recordings"
        self._tell = tell

    def add(self, score: ScoreRow, recording: Recording) -> tuple[int, int]:
        """Keep a result. Returns its rank in its game and mode, and how many those have."""
        self._recordings.mkdir(parents=True, exist_ok=True)
        name = f"{score.game}-{unique_stamp()}.json"
        replace_file(self._recordings / name, [recording.encode()])
        row = [_storable(each) for each in score._replace(recording=name)]
        row[ScoreRow._fields.index("seed")] = str(score.seed)  # a seed may be too large for SQLite's integers

        def insert(database: sqlite3.Connection) -> tuple[int, int]:
            database.execute("BEGIN IMMEDIATE")  # before looking, so that two first games do not both make the table
            if not _has_table(database):
                database.execute(_SCHEMA)
                database.execute(f"PRAGMA user_version = {_FORMAT}")
            kind = "game = ? AND source = ? AND mode = ? AND ranks_by = ?"
            rows = database.execute(f"SELECT {_COLUMNS} FROM scores WHERE {kind}", row[:4])
            rivals = [self._read_row(ScoreRow(*each)).sort_key for each in rows]
            database.execute(f"INSERT INTO scores ({_COLUMNS}) VALUES ({', '.join('?' * len(row))})", row)
            database.execute("COMMIT")
            return sum(each <= score.sort_key for each in rivals) + 1, len(rivals) + 1

        return self._with_database(insert)

    def all(self) -> list[ScoreRow]:
        """Every result, by game and mode, and the best first. `recording` is a whole path."""

        def select(database: sqlite3.Connection) -> list[ScoreRow]:
            database.execute("BEGIN")
            if not _has_table(database):
                return []
            rows = database.execute(f"SELECT {_COLUMNS} FROM scores ORDER BY id")
            found = [self._read_row(ScoreRow(*row)) for row in rows]
            return sorted(found, key=lambda row: (row[:4], row.sort_key))

        return self._with_database(select) if self._path.exists() else []

    def _read_row(self, row: ScoreRow) -> ScoreRow:
        texts = (row.game, row.source, row.mode, row.ranks_by, row.outcome, row.date, row.seed, row.recording)
        numbers = (row.score, row.seconds)
        if not (all(type(each) is str for each in texts) and all(type(each) in (int, float) for each in numbers)):
            raise _Damaged("a row holds the wrong kind of value")
        try:
            return row._replace(seed=int(row.seed), recording=str(self._recordings / row.recording))
        except ValueError:
            raise _Damaged("a seed is not a number") from None

    def _with_database(self, work: Callable[[sqlite3.Connection], _T]) -> _T:
        found = self._identity()
        try:
            return self._attempt(work)
        except _Damaged as damage:
            # Another game that ended at the same time may have moved it already, and begun a new one.
            with contextlib.suppress(FileNotFoundError):
                if self._identity() == found:
                    aside = set_aside(self._path)
                    self._tell(f"the score file is damaged ({damage}), and has been moved aside to {aside}")
        try:
            return self._attempt(work)
        except _Damaged as damage:
            raise OSError(0, str(damage)) from None

    def _identity(self) -> int | None:
        return self._path.stat().st_ino if self._path.exists() else None

    def _attempt(self, work: Callable[[sqlite3.Connection], _T]) -> _T:
        try:
            database = sqlite3.connect(self._path, _SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None)
            with contextlib.closing(database):
                return work(database)
        except sqlite3.OperationalError as error:
            if str(error).startswith(("no such", "table scores", "Could not decode", "unsupported file format")):
                raise _Damaged(str(error)) from None
            raise OSError(0, str(error)) from None  # full, read-only or locked: the file itself is sound
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise _Damaged(str(error)) from None


def _has_table(database: sqlite3.Connection) -> bool:
    """Whether the file has been set up. Refuses one that is damaged, or newer than this code."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > _FORMAT:
        raise OSError(0, f"the score file is in a newer format ({version}): upgrade age-core")
    if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise _Damaged("it fails SQLite's own check")
    return bool(version)


def _storable(value: object) -> object:
    if isinstance(value, str):
        return value.encode(errors="replace").decode()  # a file's name need not be valid Unicode
    return float(value) if isinstance(value, int) and abs(value) >= 2**63 and abs(value) < 10**300 else value
