"""Share out the command's options among the games, and find what each start panel can then offer."""

from __future__ import annotations

import typing
from collections.abc import Mapping, Sequence
from typing import Any

from age_core import Game, Option, TextFile, UsageError, declared_options
from age_web.browser.choices import as_text


def options_for(name: str, names: Sequence[str], given: Sequence[tuple[str, str]]) -> dict[str, str]:
    """Those of `-o` that are for the game of that name: `GAME.OPTION` is for one game, and `OPTION` is for all."""
    for key, _ in given:
        if (game := key.rpartition(".")[0]) and game not in names:
            raise UsageError(f"-o {key}: no game here is called {game}; they are {', '.join(names)}")
    shared = {key: value for key, value in given if "." not in key}
    return shared | {key.rpartition(".")[2]: value for key, value in given if key.rpartition(".")[0] == name}


def choices_of(game: Game, fixed: Mapping[str, object]) -> list[dict[str, Any]]:
    return [_choice(option) for name, option in declared_options(game.options).items() if name not in fixed]


def _choice(option: Option) -> dict[str, Any]:
    values = [as_text(each) for each in typing.get_args(option.type)]
    is_file = option.type is TextFile
    return {
        "name": option.name,
        "kind": "file" if is_file else "one of" if values else option.type.__name__,
        "default": "" if is_file else as_text(option.default),
        "help": option.help,
        "values": values,
        "low": option.low,
        "high": option.high,
    }


def presets_of(game: Game, fixed: Mapping[str, object]) -> list[tuple[str, dict[str, str]]]:
    """The game's `menu_presets`, less any that would change a fixed option or that names a file."""
    options, presets, found = declared_options(game.options), getattr(game.options, "menu_presets", None), []
    for label, values in presets.items() if isinstance(presets, Mapping) else ():
        if not isinstance(values, Mapping) or not values.keys() <= options.keys():
            continue
        texts = {name: as_text(value) for name, value in values.items() if value is not None}
        agrees = all(texts[name] == as_text(options[name].default) for name in texts if name in fixed)
        if agrees and not any(options[name].type is TextFile for name in texts):
            found.append((str(label), {name: text for name, text in texts.items() if name not in fixed}))
    return found
