"""Values for the arguments that a behaviour requires, so that it can be run by its name alone."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from age_core import Blueprint, Entity, Tick, char
from age_devkit.props import ARROWS, CHILD, SUBJECT, TARGET


def _every_fifth_tick(me: Entity, tick: Tick) -> bool:
    return tick.number % 5 == 0


_ROUTE = ((44, 4), (44, 14), (30, 14), (30, 4))
_BY_NAME: dict[str, object] = {
    "action": "fire",
    "child": CHILD,
    "children": (CHILD,),
    "condition": _every_fifth_tick,
    "forms": ("|", "/", "-", "\\"),
    "offset": (0, 1),
    "probability": 0.25,
    "speed": 1,
    "tag": SUBJECT,
    "ticks": 6,
    **dict.fromkeys(("target", "threat", "around"), TARGET),
    **dict.fromkeys(("points", "route", "waypoints"), _ROUTE),
    **dict.fromkeys(("at", "to", "centre"), (20, 5)),
}
_BY_TYPE: dict[str, object] = {"int": 3, "float": 0.5, "bool": True, Blueprint.__name__: CHILD, "Shape": char("+")}


def signature_of(factory: Callable[..., object]) -> inspect.Signature:
    try:
        return inspect.signature(factory)
    except (TypeError, ValueError):  # a class written in C may not say
        return inspect.Signature()


def required(factory: Callable[..., object]) -> list[inspect.Parameter]:
    return [
        each
        for each in signature_of(factory).parameters.values()
        if each.default is each.empty and each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
    ]


def _wants_steps(factory: Callable[..., object]) -> bool:
    """Whether its keywords are actions and their steps, as for `run`, and it listens for nothing without them."""
    kinds = [each.kind for each in signature_of(factory).parameters.values()]
    if kinds != [inspect.Parameter.VAR_KEYWORD] or not getattr(factory, "player_controlled", False):
        return False
    try:
        return not getattr(factory(), "uses_actions", True)
    except Exception:  # the trial will meet it again, and report it
        return False


def with_samples(factory: Callable[..., object], given: Mapping[str, Any]) -> dict[str, Any]:
    """`given`, and a value for each other required argument whose name or type suggests one."""
    if not given and _wants_steps(factory):
        return dict(ARROWS)
    samples = {}
    for parameter in required(factory):
        annotation = parameter.annotation
        written = annotation.__name__ if isinstance(annotation, type) else str(annotation)
        sample = _BY_NAME.get(parameter.name, _BY_TYPE.get(written))
        if sample is not None:
            samples[parameter.name] = sample
    return {**samples, **given}
