"""Turn a game's state into something that JSON can hold."""

from __future__ import annotations

import dataclasses
import enum
from collections import deque
from collections.abc import Mapping
from random import Random
from typing import Any

from age_core.model.blueprints import Blueprint
from age_core.model.entity import Entity
from age_core.model.queries import Queries
from age_core.model.shapes import Shape


def as_plain_data(value: Any, inside: tuple[int, ...] = ()) -> Any:
    """Lists and dicts for `value`. `inside` holds what encloses it, so that a cycle ends."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, enum.Enum):
        return value.name
    if id(value) in inside:
        return "..."
    inside = (*inside, id(value))
    if isinstance(value, Mapping):
        return {str(key): as_plain_data(each, inside) for key, each in value.items()}
    if isinstance(value, list | tuple | deque | set | frozenset):
        ordered = sorted(value, key=repr) if isinstance(value, set | frozenset) else value
        return [as_plain_data(each, inside) for each in ordered]
    if isinstance(value, Entity):
        return {"tag": value.tag, "x": value.x, "y": value.y, "height": value.height}
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
    else:
        names = [*vars(type(value)), *getattr(value, "__dict__", ())]
    public = [name for name in names if not name.startswith("_") and not callable(getattr(value, name, None))]
    if isinstance(value, Queries | Blueprint | Shape | Random) or not public:
        return type(value).__name__
    return {name: as_plain_data(getattr(value, name, None), inside) for name in public}
