"""What the player has chosen for one game, kept as the text that `age play` would be given."""

from __future__ import annotations

import dataclasses
import math
import re
import typing
from collections.abc import Mapping
from typing import Any

from age_core import Option, UsageError, declared_options

_MOST_NUMBERS_LISTED = 40


class Choices:
    def __init__(self, defaults: Any) -> None:
        self._defaults = defaults
        self.options = declared_options(defaults)
        self.presets = _presets(defaults)
        self.given: dict[str, str] = {}
        self.seed = ""

    def shown(self, name: str) -> str:
        return self.given.get(name, as_text(self.options[name].default))

    def choose(self, name: str, text: str) -> None:
        self.given[name] = text
        if text == as_text(self.options[name].default) or self._is_blank(name, text):
            del self.given[name]

    def _is_blank(self, name: str, text: str) -> bool:
        """Whether it asks for the default. To an option that is text, nothing is an answer like any other."""
        return not text and self.options[name].type is not str

    def fault_in(self, name: str, text: str) -> str | None:
        """Why that option could never have this value."""
        if text == as_text(self.options[name].default) or self._is_blank(name, text):
            return None
        try:
            self.options[name].convert(text)
        except UsageError as error:
            return str(error)
        return None

    def refusal(self) -> str | None:
        """Why the game will not have these values together. One change may need another, so it is no bar to either."""
        if not self.given:
            return None
        try:
            values = {name: self.options[name].convert(text) for name, text in self.given.items()}
            dataclasses.replace(self._defaults, **values)
        except ValueError as error:
            return str(error) or "The game refuses these options."
        except (Exception, SystemExit) as error:  # the game's own check has crashed
            return describe(error)
        return None

    def flags(self) -> list[str]:
        return option_flags(self.given) + [f"--seed={self.seed}"] * bool(self.seed)


def option_flags(given: Mapping[str, str]) -> list[str]:
    return [f"--option={name}={text}" for name, text in given.items()]


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "" if value is None else str(value)


def values_of(option: Option) -> list[str]:
    """All that it can be, if they are few enough to list."""
    values: list[object] = []
    if option.type is bool:
        values = [False, True]
    elif typing.get_origin(option.type) is typing.Literal:
        values = list(typing.get_args(option.type))
    elif option.type is int and option.low is not None and option.high is not None:
        is_short = option.high - option.low < _MOST_NUMBERS_LISTED
        values = list(range(math.ceil(option.low), math.floor(option.high) + 1)) if is_short else []
    if values and option.default is None:
        values.insert(0, None)
    return list(dict.fromkeys(map(as_text, values)))


def fault_in_seed(text: str) -> str | None:
    return None if re.fullmatch(r"(-?[0-9]+|random)?", text.strip().lower()) else "Give a whole number, or random."


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def _presets(defaults: Any) -> dict[str, dict[str, str]]:
    """A game written before there was a menu may have another use for the name, and then has none."""
    presets, names = getattr(defaults, "menu_presets", None), declared_options(defaults).keys()
    return {
        str(label): {name: as_text(value) for name, value in values.items()}
        for label, values in (presets.items() if isinstance(presets, Mapping) else ())
        if isinstance(values, Mapping) and values.keys() <= names
    }
