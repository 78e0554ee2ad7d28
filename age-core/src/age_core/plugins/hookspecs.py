"""The whole plugin contract: hooks that are each called once at start-up and each return `{name: factory}`."""
# mypy: disable-error-code="empty-body"

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import pluggy

Factory = Callable[..., Any]

hookspec = pluggy.HookspecMarker("age")
hookimpl = pluggy.HookimplMarker("age")
"""Marks a function in a plugin's module as one of the hooks."""


@hookspec
def age_games() -> Mapping[str, Factory]:
    """Subclasses of `Game`, by the names that `age play` takes."""


@hookspec
def age_movements() -> Mapping[str, Factory]:
    """Factories of `Movement`s, called for each entity with the arguments given to `movement()`."""


@hookspec
def age_responses() -> Mapping[str, Factory]:
    """Factories of `Response`s, called for each rule with the arguments given to `response()`."""


@hookspec
def age_spawn_rules() -> Mapping[str, Factory]:
    """Factories of `SpawnRule`s, called for each entity with the arguments given to `spawn_rule()`."""


@hookspec
def age_views() -> Mapping[str, Factory]:
    """Factories of `View`s or `LineView`s, called with no arguments, by the names that `--view` takes."""


@hookspec
def age_commands() -> Mapping[str, Factory]:
    """Factories of `Command`s, called with no arguments, by the word that follows `age`."""


@hookspec
def age_speakers() -> Mapping[str, Factory]:
    """Factories of `Speaker`s, called with no arguments."""


@hookspec
def age_bots() -> Mapping[str, Factory]:
    """Factories of `Bot`s, called with the arguments that follow the name in `--bot`."""
