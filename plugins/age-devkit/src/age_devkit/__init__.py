"""Tools for authors of AGE plugins: `age new`, `try`, `check` and `watch`, and the fixtures in `age_devkit.testing`."""

from __future__ import annotations

from collections.abc import Callable

from age_core import Command, hookimpl
from age_devkit import commands

__all__: list[str] = []


@hookimpl
def age_commands() -> dict[str, Callable[[], Command]]:
    return {"new": commands.New, "try": commands.Try, "check": commands.Check, "watch": commands.Watch}
