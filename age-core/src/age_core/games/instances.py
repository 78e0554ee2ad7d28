"""Play a `Game` object that a program has made, each time as if for the first."""

from __future__ import annotations

import copy
import dis
import inspect
import weakref
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from age_core.games.game import Game
from age_core.games.options import fill_options


@dataclass
class _Past:
    """What is known of an object from its earlier plays."""

    start: dict[str, Any] = field(default_factory=dict)
    """Its attributes as the program handed them over."""
    left: dict[str, Any] = field(default_factory=dict)
    """Its attributes as the last play left them."""
    options: tuple[Any, Any] = (None, None)
    """Its default options, and those that were last filled from them."""


_pasts: dict[int, _Past] = {}  # by id, since a game need not be hashable; and not on it, where `vars` would show it


def _past_of(game: Game) -> _Past:
    if id(game) not in _pasts:
        _pasts[id(game)] = _Past()
        weakref.finalize(game, _pasts.pop, id(game))
    return _pasts[id(game)]


def options_for(game: Game, given: Mapping[str, object]) -> Any:
    """An object's defaults with what is `given`. What an earlier play of it was given is gone."""
    past = _past_of(game)
    defaults = past.options[0] if game.options is past.options[1] else game.options
    past.options = defaults, fill_options(defaults, given)
    return past.options[1]


class GameInstance:
    """Puts a game back as the program handed it over, for each new start.

    It stays the same object, so that the program can read the last game's state from it afterwards. What its own code
    made, as in `__init__`, is restored from a copy. What the program passed in or put on it, such as a list for
    results, is the program's, and is left alone; so is whatever cannot be copied.
    """

    def __init__(self, game: Game) -> None:
        self._game, self._past = game, _past_of(game)
        passed_in = set(inspect.signature(type(game)).parameters)
        self._own = {name for name in _assigned_by(type(game)) if name.lstrip("_") not in passed_in}
        self._has_been_played = bool(self._past.left)
        left = self._past.left
        set_since = {name: value for name, value in vars(game).items() if name not in left or left[name] is not value}
        self._past.start.update(self._copied(set_since))

    def fresh(self) -> Game:
        if self._has_been_played:
            vars(self._game).clear()
            vars(self._game).update(self._copied(self._past.start))
        self._has_been_played = True
        return self._game

    def put_down(self) -> None:
        """The plays are over. What the game holds now is left over from them, and was not set by the program."""
        self._past.left = dict(vars(self._game))

    def _copied(self, attributes: dict[str, Any]) -> dict[str, Any]:
        memo, copies = {id(self._game): self._game}, dict(attributes)
        for name, value in attributes.items():
            if name in self._own and not callable(value):
                trial = dict(memo)
                try:
                    copies[name], memo = copy.deepcopy(value, trial), trial
                except Exception:  # a file, a generator, or anything else that a game may hold
                    continue
        return copies


def _assigned_by(kind: type) -> set[str]:
    """The attributes that a class's methods assign."""
    methods = [member for owner in kind.__mro__ for member in vars(owner).values() if inspect.isfunction(member)]
    steps = (step for method in methods for step in dis.get_instructions(inspect.unwrap(method)))
    return {step.argval for step in steps if step.opname == "STORE_ATTR"}
