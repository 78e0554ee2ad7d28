"""Bots for AGE. Use them by name: `random` and `search`."""

from __future__ import annotations

from collections.abc import Callable

from age_bots import bots
from age_core import Bot, hookimpl

__all__: list[str] = []


@hookimpl
def age_bots() -> dict[str, Callable[..., Bot]]:
    return {"random": bots.RandomBot, "search": bots.SearchBot}
