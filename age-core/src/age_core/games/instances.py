"""Play a `Game` object that a program has made, each time as if for the first."""

from __future__ import annotations

import copy
import inspect
from typing import Any

from age_core.games.game import Game

_SIMPLE = (type(None), bool, int, float, str, bytes)

_KEPT_AS = "_age_instance"


class GameInstance:
    """Remembers how the program left a game, and puts it back so for each new start.

    It stays the same object, so that the program can read the last game's state from it afterwards.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._parameters = list(inspect.signature(type(game)).parameters)
        self._given: dict[str, Any] = {}
        self._copies: dict[str, Any] = {}
        self._left: dict[str, Any] = {}
        self._used = False

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of the game starts with no memory."""
        return type(None), ()

    @classmethod
    def of(cls, game: Game) -> GameInstance:
        """Start a run of plays. Whatever the program has set since the last run counts as given."""
        instance: GameInstance | None = vars(game).get(_KEPT_AS)
        if instance is None or instance._game is not game:  # a shallow copy of a game brings its original's
            instance = vars(game)[_KEPT_AS] = cls(game)
        left = {**instance._left, _KEPT_AS: instance}
        changed = {name: value for name, value in vars(game).items() if name not in left or left[name] is not value}
        instance._given.update(changed)
        instance._copies = {name: value for name, value in instance._copies.items() if name not in changed}
        instance._copies.update(_copies_of(changed, game))
        return instance

    def put_down(self) -> None:
        """The run is over. What the game holds now is left over from play, and was not given by the program."""
        self._left = dict(vars(self._game))

    def fresh(self) -> Game:
        game = self._game
        if self._used:
            vars(game).clear()
            vars(game)[_KEPT_AS] = self
            if not self._parameters:
                type(game).__init__(game)
            copies = _copies_of(self._copies, game)
            for name, given in self._given.items():
                vars(game)[name] = self._starting_value(name, given, copies.get(name, given), vars(game))
        self._used = True
        return game

    def _starting_value(self, name: str, given: Any, clean: Any, remade: dict[str, Any]) -> Any:
        if isinstance(given, _SIMPLE):
            return given
        if self._parameters:
            # What was passed in is the program's, such as a list for results. The rest the constructor made.
            return given if name.lstrip("_") in self._parameters else clean
        if name not in remade or remade[name] is given:
            return given
        is_data = isinstance(given, list | tuple | dict | set) or hasattr(given, "__dataclass_fields__")
        return clean if is_data and name in self._copies and _differ(clean, remade[name]) else remade[name]


def _copies_of(values: dict[str, Any], game: Game) -> dict[str, Any]:
    """Deep copies of those that can be copied. Their references to the game stay as they are."""
    memo, copies = {id(game): game}, {}
    for name, value in values.items():
        trial = dict(memo)
        try:
            copies[name], memo = copy.deepcopy(value, trial), trial
        except Exception:  # a file, a generator, or anything else that a game may hold
            continue
    return copies


def _differ(one: Any, other: Any) -> bool:
    try:
        return bool(one != other)
    except Exception:  # an array has no one answer
        return False
