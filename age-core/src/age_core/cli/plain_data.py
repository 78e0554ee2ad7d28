"""Turn a game's state into something that JSON can hold."""

from __future__ import annotations

import dataclasses
import enum
import math
import numbers
from collections import deque
from collections.abc import Mapping
from random import Random
from typing import Any

from age_core.drawing.shapes import Shape
from age_core.engine.queries import Queries
from age_core.engine.world.blueprints import Blueprint
from age_core.engine.world.entity import Entity


def as_plain_data(value: Any, inside: tuple[int, ...] = ()) -> Any:
    """Lists and dicts for `value`. `inside` holds what encloses it, so that a cycle ends."""
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, numbers.Real):
        return float(value) if math.isfinite(value) else str(value)  # JSON has no infinity
    if id(value) in inside:
        return "..."
    inside = (*inside, id(value))
    if isinstance(value, Mapping):
        return {_key(key): as_plain_data(item, inside) for key, item in value.items()}
    if isinstance(value, list | tuple | deque | set | frozenset):
        ordered = sorted(value, key=repr) if isinstance(value, set | frozenset) else value
        return [as_plain_data(item, inside) for item in ordered]
    if isinstance(value, Entity):
        owner = {} if value.player is None else {"player": value.player}
        return {"tag": value.tag, "x": value.x, "y": value.y, "height": value.height, **owner}
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
    else:
        names = [*vars(type(value)), *getattr(value, "__dict__", ())]
    public = [name for name in names if not name.startswith("_") and not callable(getattr(value, name, None))]
    if isinstance(value, Queries | Blueprint | Shape | Random) or not public:
        return type(value).__name__
    return {name: as_plain_data(getattr(value, name, None), inside) for name in public}


def _key(key: object) -> str:
    # What `str` makes of an enum's member differs between versions of Python.
    return key.name if isinstance(key, enum.Enum) else str(key)
