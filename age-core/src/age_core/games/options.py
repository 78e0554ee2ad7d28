"""A game's options: declared in a dataclass, and filled from text or from values."""

from __future__ import annotations

import dataclasses
import math
import numbers
import os
import sys
import types
import typing
from collections.abc import Mapping
from typing import Any, Literal, TypeVar

from age_core.errors import AgeError, UsageError, brief, unknown
from age_core.games.files import read_any_text

_T = TypeVar("_T")

_TRUTH = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_WANTED = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
_MOST_RECORDED_MB = 14  # the rest of a recording's limit is left for the play, and for what the game recalls


@dataclasses.dataclass(frozen=True)
class TextFile:
    """The type of an option that names a file. The engine reads it, so that a recording can hold its content."""

    name: str
    """The path as the player gave it, for messages."""
    text: str
    """The content, with no byte-order mark and `\\n` line ends.

    The file may be UTF-8 or UTF-16; failing those, XML in the encoding that it declares. Any other is read as
    Windows-1252, with a `UnicodeWarning`.
    """


def option(default: _T, help: str = "", *, low: float | None = None, high: float | None = None) -> _T:
    """A field of an options dataclass, with its help and, for a number, its range.

    The field's type may be `int`, `float`, `bool`, `str`, a `Literal` of choices or `TextFile`, each also `| None`.
    """
    return dataclasses.field(default=default, metadata={"help": help, "low": low, "high": high})


@dataclasses.dataclass(frozen=True)
class Option:
    """One of a game's options, as `declared_options` finds it."""

    name: str
    """The field's name."""
    type: Any
    """`int`, `float`, `bool`, `str`, `TextFile` or a `Literal`."""
    default: Any
    """The field's value in the game's `options`."""
    help: str = ""
    """As given to `option`."""
    low: float | None = None
    """The least that a number may be."""
    high: float | None = None
    """The most."""

    @property
    def expected(self) -> str:
        """What it takes, in words."""
        if typing.get_origin(self.type) is Literal:
            return "one of " + ", ".join(map(str, typing.get_args(self.type)))
        if self.low is not None and self.high is not None:
            return f"{_WANTED[self.type]} from {self.low:,} to {self.high:,}"
        if self.low is not None or self.high is not None:
            bound = f"at least {self.low:,}" if self.high is None else f"at most {self.high:,}"
            return f"{_WANTED[self.type]} of {bound}"
        return _WANTED.get(self.type, "a file")

    def convert(self, given: object) -> Any:
        """The value that `given` stands for, or a `UsageError` that says what is wanted."""
        if given is None and self.default is None:
            return None
        if self.type is TextFile and isinstance(given, str | os.PathLike):
            return TextFile(os.fspath(given), read_any_text(given))
        if typing.get_origin(self.type) is Literal:
            exact = {str(choice): choice for choice in typing.get_args(self.type)}
            choices = {text.lower(): choice for text, choice in exact.items()}
            if str(given) in exact:
                return exact[str(given)]
            if str(given).strip().lower() not in choices:
                raise UsageError(unknown(self.name, given, choices))
            return choices[str(given).strip().lower()]
        value = _as_type(given, self.type)
        if (
            value is None
            or (self.low is not None and value < self.low)
            or (self.high is not None and value > self.high)
        ):
            raise UsageError(f"{self.name} must be {self.expected}, not {brief(given)}")
        return value


def _as_type(given: Any, kind: type) -> Any:
    try:
        if isinstance(given, str) and kind is not str:
            given = _TRUTH[given.strip().lower()] if kind is bool else kind(given)
        elif isinstance(given, str):
            given = str(given)
        elif getattr(given, "shape", None) == ():  # one of numpy's numbers
            return _as_type(given.item(), kind)
        elif kind is float and isinstance(given, numbers.Real) and not isinstance(given, bool):
            given = float(given)
    except (KeyError, ValueError, OverflowError):
        return None
    finite = not isinstance(given, float) or math.isfinite(given)
    return given if finite and type(given) is kind else None


def declared_options(defaults: Any) -> dict[str, Option]:
    """The options, by name, of a game whose `options` attribute is `defaults`."""
    if defaults is None:
        return {}
    if isinstance(defaults, type) or not dataclasses.is_dataclass(defaults):
        raise AgeError(f"a game's options must be an instance of a dataclass, not {brief(defaults)}")
    options = {}
    for field in dataclasses.fields(defaults):
        kind = _field_type(type(defaults), field)
        if kind not in (*_WANTED, TextFile) and typing.get_origin(kind) is not Literal:
            raise AgeError(f"the option {field.name!r} must be an int, float, bool, str, Literal or TextFile")
        notes = (field.metadata.get("help", ""), field.metadata.get("low"), field.metadata.get("high"))
        options[field.name] = Option(field.name, kind, getattr(defaults, field.name), *notes)
    return options


def _field_type(owner: type, field: dataclasses.Field[Any]) -> Any:
    kind = field.type
    if isinstance(kind, str):
        kind = typing.get_type_hints(owner, vars(sys.modules[owner.__module__]))[field.name]
    if typing.get_origin(kind) in (typing.Union, types.UnionType):
        kinds = [member for member in typing.get_args(kind) if member is not type(None)]
        return kinds[0] if len(kinds) == 1 else kind
    return kind


def fill_options(defaults: Any, given: Mapping[str, object]) -> Any:
    """A copy of `defaults` with what was `given`. A `ValueError` from its `__post_init__` is the player's mistake."""
    options = declared_options(defaults)
    for name in given:
        if name not in options:
            raise UsageError(unknown("option", name, options))
    if defaults is None:
        return None
    try:
        values = {name: options[name].convert(value) for name, value in given.items()}
        # Only files that have just been read are measured. One that comes from a recording has fitted in it.
        _check_room([file for name, file in values.items() if isinstance(file, TextFile) and file is not given[name]])
        return dataclasses.replace(defaults, **values)
    except ValueError as error:
        raise UsageError(f"wrong option: {error}") from None


def _check_room(files: list[TextFile]) -> None:
    """Refuse files that are too large for a recording, since a game that used them could never be saved."""
    import json  # `age list` has no need of it

    size = sum(len(json.dumps(file.text, ensure_ascii=False).encode(errors="backslashreplace")) for file in files)
    if size > _MOST_RECORDED_MB * 2**20:
        raise UsageError(
            f"{' with '.join(file.name for file in files)} is too large to be kept in a saved game: "
            f"it would take {size / 2**20:.1f} MB there, and the limit is {_MOST_RECORDED_MB} MB"
        )
