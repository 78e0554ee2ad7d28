"""AGE games in a browser."""

from __future__ import annotations

from collections.abc import Callable

from age_core import Command, hookimpl
from age_web.export.command import Export

__all__: list[str] = []


@hookimpl
def age_commands() -> dict[str, Callable[[], Command]]:
    return {"export": Export}
