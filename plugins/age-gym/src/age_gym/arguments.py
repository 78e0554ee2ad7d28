"""A check for the arguments that list names."""

from collections.abc import Iterable

from age_core import UsageError


def check_names(argument: str, given: Iterable[str], example: str) -> tuple[str, ...]:
    """The names, in order. A set has another order in each process, so a trainer's workers would disagree."""
    if isinstance(given, set | frozenset):
        raise UsageError(f"{argument} must be a list, since their order matters and a set has none")
    if isinstance(given, Iterable) and not isinstance(given, str):
        names = tuple(given)
        if names and all(isinstance(name, str) for name in names):
            return tuple(map(str, names))
    raise UsageError(f"{argument} must be a list of one or more {example}, not {given!r}")
