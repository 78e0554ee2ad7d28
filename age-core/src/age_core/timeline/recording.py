"""The recording format: all that fixes a game, as JSON. Saved games and crash reports are recordings too."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from age_core.engine.memory import fault_in
from age_core.errors import UsageError, brief
from age_core.games.files import check_size, decode
from age_core.games.options import TextFile
from age_core.limits import MAX_FILE_BYTES, MAX_TICKS

FORMAT = 2
_TICK = re.compile("[0-9]{1,8}")
_OPTIONAL = ("practice", "recalled", "seat_checksums", "bots")
_dumps = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


class BadRecording(UsageError):
    """The content is not a recording, or not a whole one."""


class NewerRecording(UsageError):
    """It may be sound, but it is in a format from a later version."""


@dataclass(frozen=True)
class Recording:
    """All that fixes a game. A saved game is one too. Its fields are those of the stored format."""

    format: int
    """1, unless it uses something that needs 2."""
    game: str
    """The game's name."""
    distribution: str | None
    """The game's distribution, or None for a game in a Python file."""
    revision: int
    """The revision of the game's rules."""
    versions: dict[str, str]
    """The version of each distribution that was used."""
    seed: int
    """The board's seed."""
    options: dict[str, Any]
    """Plain values; for a file, `{"name": ..., "text": ...}`."""
    mods: list[str]
    """As `Playthrough` takes them."""
    ticks: int
    """How many were run."""
    outcome: str | None
    """None if the game is unfinished."""
    crashed: bool
    """Whether the game failed in its last tick."""
    actions: str
    """As `Playthrough.run` takes them."""
    checksums: dict[int, str]
    """Those of some frames, by tick."""
    practice: bool = False
    """Whether it was played in a way that keeps it out of the scores, such as with another length of tick."""
    recalled: dict[int, dict[str, Any]] = field(default_factory=dict)
    """The values that the game recalled, by the tick from which they hold."""
    edition: int = 1
    """The edition of the engine's rules."""
    seat_checksums: dict[int, list[str]] = field(default_factory=dict)
    """In a game with secrets, those of each player's frame. `checksums` then has a watcher's."""
    bots: list[str] = field(default_factory=list)
    """As `--bot` takes them, for when the game is resumed. A replay needs none: their moves are in `actions`."""

    def encode(self) -> bytes:
        """The content of its file. Raises `OSError` if that could not be read back, as when it is too large."""
        fields = {name: value for name, value in vars(self).items() if value or name not in _OPTIONAL}
        try:
            # The reader's own checks, but for the checksums, which are many and are ours.
            _check_fields({**fields, "checksums": {}}, "it")
            text = "{" + ",".join(f'"{name}":{_as_json(value)}' for name, value in fields.items()) + "}\n"
            data = text.encode(errors="backslashreplace")  # a lone surrogate becomes JSON's own escape for it
        except ValueError as error:
            raise OSError(0, f"the recording could not be read back: {error}") from None
        if len(data) > MAX_FILE_BYTES:
            raise OSError(0, f"the recording would be over the limit of {MAX_FILE_BYTES // 2**20} MB")
        return data

    @classmethod
    def decode(cls, data: bytes, name: str = "the file") -> Recording:
        """Read the content of a file, which may be anyone's. Raises `UsageError`, with its `name`, if it is unsound."""
        check_size(data, name)
        return parse_recording(decode(data, name), name)


def _as_json(value: object) -> str:
    """A long field is done in pieces, since one call for all of it would keep a tick waiting for the GIL."""
    if type(value) is str:
        return '"' + "".join(_dumps(value[at : at + 50_000])[1:-1] for at in range(0, len(value), 50_000)) + '"'
    if type(value) is dict:
        items = iter(value.items())
        return "{" + ",".join(_dumps(dict(islice(items, 500)))[1:-1] for _ in range(0, len(value), 500)) + "}"
    return _dumps(value)


def _is_whole(value: object) -> bool:
    return type(value) is int


def _is_text(value: object) -> bool:
    return type(value) is str


def _is_option(value: object) -> bool:
    if type(value) is dict:
        return value.keys() == {"name", "text"} and all(map(_is_text, value.values()))
    return type(value) is not list


def _table_of(key: Callable[[Any], object], item: Callable[[Any], object]) -> Callable[[Any], bool]:
    return lambda value: type(value) is dict and all(map(key, value)) and all(map(item, value.values()))


_FIELDS: dict[str, tuple[str, Callable[[Any], object]]] = {
    "game": ("a name", _is_text),
    "distribution": ("a name or null", lambda value: value is None or _is_text(value)),
    "revision": ("a whole number", _is_whole),
    "edition": ("a whole number from 1", lambda value: _is_whole(value) and value >= 1),
    "versions": ("a table of versions", _table_of(_is_text, _is_text)),
    "seed": ("a whole number", _is_whole),
    "options": ("a table of plain values", _table_of(_is_text, _is_option)),
    "mods": ("a list of up to 1,000 texts", lambda v: type(v) is list and len(v) <= 1000 and all(map(_is_text, v))),
    "ticks": (f"from 0 to the limit of {MAX_TICKS:,}", lambda value: _is_whole(value) and 0 <= value <= MAX_TICKS),
    "outcome": ('"win", "loss", "tie" or null', lambda value: value in (None, "win", "loss", "tie")),
    "crashed": ("true or false", lambda value: type(value) is bool),
    "actions": ("text", _is_text),
    "checksums": ("a table of checksums by tick", _table_of(_TICK.fullmatch, _is_text)),
}


def parse_recording(text: str, name: str) -> Recording:
    data = _parse_json(text, name)
    if type(data) is not dict or not _is_whole(data.get("format")) or data["format"] < 1:
        raise BadRecording(f"{name} is not a recording: it is JSON of the wrong shape, with no format number")
    if data["format"] > FORMAT:
        raise NewerRecording(
            f"{name} is in a newer format ({brief(data['format'])}) than this AGE reads ({FORMAT}): upgrade age-core"
        )
    data.setdefault("edition", 1)
    _check_fields(data, name)
    if not data["checksums"] and not data["crashed"]:
        raise BadRecording(f"{name} is a recording of the wrong shape: it has no checksums")
    data["checksums"] = {int(tick): value for tick, value in data["checksums"].items()}
    recalled = data.get("recalled", {}) if data["format"] > 1 else {}
    if not _table_of(_TICK.fullmatch, _table_of(_is_text, lambda value: not fault_in(value)))(recalled):
        raise BadRecording(f"{name} is a recording of the wrong shape: 'recalled' must be a table of tables by tick")
    seats = data.get("seat_checksums", {})
    if not _table_of(_TICK.fullmatch, lambda value: type(value) is list and all(map(_is_text, value)))(seats):
        raise BadRecording(f"{name} is a recording of the wrong shape: 'seat_checksums' must be lists by tick")
    if type(bots := data.get("bots", [])) is not list or not all(map(_is_text, bots)):
        raise BadRecording(f"{name} is a recording of the wrong shape: 'bots' must be a list of texts")
    return Recording(
        bots=bots,
        seat_checksums={int(tick): checksums for tick, checksums in seats.items()},
        format=data["format"],
        **{name: data[name] for name in _FIELDS},
        practice=data.get("practice") is True,
        recalled={int(tick): values for tick, values in recalled.items()},
    )


def _check_fields(data: dict[str, Any], name: str) -> None:
    for key, (wanted, is_sound) in _FIELDS.items():
        if key not in data or not is_sound(data[key]):
            found = f"not {brief(data[key])}" if key in data else "and is missing"
            raise BadRecording(f"{name} is a recording of the wrong shape: {key!r} must be {wanted}, {found}")


def _parse_json(text: str, name: str) -> Any:
    too_deep = BadRecording(f"{name} is not a recording: it is too deeply nested")
    try:
        data = json.loads(text)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        rest = text[error.pos :].strip()
        if text.lstrip()[:1] in ("{", "") and ("}" not in rest or error.msg.startswith("Unterminated")):
            raise BadRecording(f"{name} is cut short: it ends before the recording does") from None
        raise BadRecording(f"{name} is not a recording: it is not JSON (line {error.lineno}: {error.msg})") from None
    except ValueError:
        raise BadRecording(f"{name} is not a recording: it holds a number that is over the limit") from None
    # How deep the parser can go differs between versions of Python; this does not.
    level = [{**data, "recalled": None} if type(data) is dict else data]  # which has a limit of its own
    for _ in range(8):
        nests = (value for value in level if type(value) in (dict, list))
        level = [inner for nest in nests for inner in (nest.values() if type(nest) is dict else nest)]
    if level:
        raise too_deep
    return data


def written_option(value: object) -> object:
    """An option's value as a recording holds it."""
    if isinstance(value, TextFile):
        return dict(vars(value))
    return value if type(value) in (type(None), bool, int, float, str) else str(value)
