"""What a package exports, read from its source so that every version of Python sees the same."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import griffe

from age_core import limits

LIBRARIES = ("age_ui", "age_sound", "age_fx", "age_scenes", "age_art", "age_sight", "age_steering", "age_gym")

# The engine or a library makes these, so their constructors are not offered.
_MADE_BY_THE_ENGINE = {
    "Behaviour",
    "Clip",
    "Entity",
    "Event",
    "Handle",
    "Hit",
    "Offer",
    "Option",
    "Player",
    "Recording",
    "Screen",
    "Sequence",
    "Shape",
    "Tick",
    "Timer",
}
_SPECIAL_METHODS = ("__call__", "__enter__", "__exit__")


def exports(package: str) -> dict[str, Any]:
    module = griffe.load(package, allow_inspection=False)
    return {str(name): _target(module[str(name)]) for name in module.exports or ()}


def members(owner: Any) -> Iterator[Any]:
    """A class's public members, inherited ones too, in the order of its source."""
    found = {}
    for base in [*reversed(owner.mro()), owner]:
        for name, each in base.members.items():
            # A subclass that only assigns an attribute does not replace its description.
            if (name[0] != "_" or name in _SPECIAL_METHODS) and (name not in found or each.docstring):
                found[name] = each
    yield from map(_as_used, found.values())


def _as_used(member: Any) -> Any:
    """griffe takes the engine's own kind of property for a method."""
    if member.is_function and any(str(each.value) == "overridable" for each in member.decorators):
        return griffe.Attribute(
            member.name, annotation=member.returns, docstring=member.docstring, parent=member.parent
        )
    return member


def spelt_out(default: object) -> str | None:
    """A default as it is written, with the value of each limit in place of its private name."""
    if default is None:
        return None
    return re.sub(r"\b[A-Z_]{4,}\b", lambda name: str(getattr(limits, name[0], name[0])), str(default))


def parameters(thing: Any) -> list[Any] | None:
    """What a function or class is called with, or None if it is not for calling."""
    if thing.is_class:
        constructor = thing.all_members.get("__init__")
        if constructor is None or thing.name in _MADE_BY_THE_ENGINE:
            return None
        thing = _target(constructor)
    if not thing.is_function:
        return None
    return [each for each in thing.parameters if each.name not in ("self", "cls") and not each.name.startswith("_")]


def _target(member: Any) -> Any:
    return member.final_target if member.is_alias else member
