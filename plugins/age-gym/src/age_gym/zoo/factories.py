"""Make either form. PettingZoo is imported only then, since it is an extra."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType
from typing import Any

from age_core import UsageError
from age_gym.base import GameSource


def parallel_env(game: GameSource, **arguments: Any) -> Any:
    """A real-time game as a PettingZoo `ParallelEnv`, with an agent for each person.

    The arguments are in the README of age-gym.
    """
    return _forms().Parallel(game, **arguments)


def aec_env(game: GameSource, **arguments: Any) -> Any:
    """A turn-based game as a PettingZoo `AECEnv`, with an agent for each person.

    The arguments are in the README of age-gym.
    """
    return _forms().TurnTaking(game, **arguments)


def _forms() -> ModuleType:
    try:
        return import_module("age_gym.zoo.forms")
    except ModuleNotFoundError as error:
        if error.name != "pettingzoo":
            raise
        raise UsageError("this needs PettingZoo: pip install pettingzoo") from None
