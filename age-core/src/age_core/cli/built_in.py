"""The core's own commands, as a plugin. Each is imported only when it is made, to keep the start fast."""

from functools import partial
from importlib import import_module

from age_core.plugins.hookspecs import Factory, hookimpl


@hookimpl
def age_commands() -> dict[str, Factory]:
    return {name: partial(_make, name) for name in ("list", "info", "play", "run", "replay", "scores")}


def _make(name: str) -> object:
    return getattr(import_module(f"age_core.cli.{name}_command"), f"{name.title()}Command")()
