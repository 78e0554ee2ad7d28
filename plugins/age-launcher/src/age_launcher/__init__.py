"""`age menu`: the installed games, to choose from and come back to."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from age_core import Command, Registry, hookimpl

if TYPE_CHECKING:
    import argparse

__all__: list[str] = []


class _MenuCommand:
    """Choose a game from a menu."""

    gives_way = True

    def configure(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--view", metavar="NAME", help="the view for the menu and its games (default: curses)")

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        from age_launcher.loop import launch  # here, since every start of `age` imports this module

        return launch(registry, arguments.view, debug=arguments.debug)


@hookimpl
def age_commands() -> dict[str, Callable[[], Command]]:
    return {"menu": _MenuCommand}
