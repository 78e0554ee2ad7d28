"""What a player may choose on the start panel or in the address, and how a saved game is described there."""

from __future__ import annotations

import base64
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from age_core import Option, Recording, TextFile, UsageError

_TYPES = {"bool": bool, "int": int, "float": float, "str": str}


class Choices:
    """`setup` is the page's. Its `options` are those that the author has fixed, and its `choices` are the rest."""

    def __init__(self, setup: Mapping[str, Any]) -> None:
        self._setup = setup
        self._open = {each["name"]: each for each in setup.get("choices", ())}

    def checked(self, name: str, given: object) -> object:
        """The value for some text, or for a file's `name` and its `bytes` in base 64."""
        if name in self._setup["options"]:
            raise UsageError(f"the option {name} is fixed on this site")
        if (choice := self._open.get(name)) is None:
            others = f"its options are {', '.join(self._open)}" if self._open else "it has none to choose"
            raise UsageError(f"this game has no option called {name[:40]}: {others}")
        if choice["kind"] == "file":
            if not isinstance(given, dict):  # The engine would take it for a path.
                raise UsageError(f"the option {name} is a file, so choose it under Options")
            return _text_file(given["name"], base64.b64decode(given["bytes"]))
        kind = _TYPES.get(choice["kind"]) or Literal[tuple(choice["values"])]
        return Option(name, kind, "", low=choice["low"], high=choice["high"]).convert(given)

    def options(self, chosen: Mapping[str, object]) -> dict[str, object]:
        fixed = self._setup["options"].items()
        options = {name: self.checked(name, given) for name, given in chosen.items()}
        return options | {name: TextFile(**each) if isinstance(each, dict) else each for name, each in fixed}

    def describe(self, saved: Recording) -> str:
        """How the game was set up, and how far it has gone."""
        changed = {
            name: value["name"] if isinstance(value, dict) else as_text(value)
            for name, value in saved.options.items()
            if name in self._open and as_text(value) != self._open[name]["default"]
        }
        preset = [label for label, values in self._setup.get("presets", ()) if changed and values == changed]
        if (tick := self._setup.get("tick")) is None:
            words = re.findall(r'(?:"(?:\\.|[^"\\])*"|\S)+', saved.actions)
            repeats = (re.search(r"\*([0-9]{1,9})\Z", word) for word in words if not word.startswith("."))
            moves = sum(int(each[1]) if each else 1 for each in repeats)
            length = f"{moves} move{'s' * (moves != 1)} made"
        else:
            length = f"{clock(saved.ticks * tick)} played"
        setting = preset[:1] or [f"{name} {value}" for name, value in changed.items()]
        return ", ".join([*setting, length, *["practice"] * saved.practice])


def as_text(value: object) -> str:
    """An option's value, as a form or an address has it."""
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def clock(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"


def _text_file(name: str, content: bytes) -> TextFile:
    """The engine does the reading, since it knows the encodings."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "file")).write_bytes(content)
        try:
            return TextFile(name, Option(name, TextFile, None).convert(path).text)
        except UsageError as error:
            raise UsageError(str(error).replace(str(path), name)) from None
