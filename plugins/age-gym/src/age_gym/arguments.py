"""Checks for the environments' arguments."""

from collections.abc import Iterable, Mapping
from typing import Any

from age_core import AgeError, UsageError, check_number


def check_setting(name: str, value: object, *limits: float) -> float:
    """The core's `check_number`, as a float. A wrong number here is the caller's mistake, and not the game's."""
    try:
        return float(check_number(name, value, *limits))
    except AgeError as error:
        raise UsageError(str(error)) from None


def check_names(argument: str, given: Iterable[str], example: str) -> tuple[str, ...]:
    """The names, in order. A set has another order in each process, so a trainer's workers would disagree."""
    if isinstance(given, set | frozenset):
        raise UsageError(f"{argument} must be a list, since their order matters and a set has none")
    if isinstance(given, Iterable) and not isinstance(given, str):
        names = tuple(given)
        if names and all(isinstance(name, str) for name in names):
            return tuple(map(str, names))
    raise UsageError(f"{argument} must be a list of one or more {example}, not {given!r}")


def check_mods(given: Iterable[str] | None) -> tuple[str, ...]:
    """The mods, in order. None stands for no mods."""
    if isinstance(given, str):
        raise UsageError(f"mods must be a list, such as [{given!r}]")
    if isinstance(given, Iterable) and not isinstance(given, set | frozenset | Mapping):
        given = list(given)
    if given is None or (isinstance(given, list | set | frozenset) and not given):
        return ()
    return check_names("mods", given, "flags without their dashes, such as ['move enemy=chase']")


def check_options(given: Mapping[str, object] | None) -> dict[str, Any]:
    """A new dict of the options. None stands for no options."""
    try:
        options = dict(given or {})
        if all(isinstance(name, str) for name in options):
            return options
    except (TypeError, ValueError):
        pass
    raise UsageError(f"options must be a dict from names to values, such as {{'level': 5}}, not {given!r}")
