"""`age join`. It imports its work only when it runs, since this is loaded at every start of `age`."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import argparse

    from age_core import Registry


class Join:
    """Join a friend's game in this terminal. The game need not be installed."""

    gives_way = True

    def configure(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("link", metavar="LINK", help="the link that `age host` gave")
        parser.add_argument("--name", default="", help="what the others see you called (default: as in the settings)")
        parser.add_argument("--mute", action="store_true", help="start with the sound off")
        parser.add_argument("--view", metavar="NAME", help="the view to play in (default: curses)")

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        from age_web.join.terminal import join

        return join(arguments.link, arguments.name, registry, arguments.view, mute=arguments.mute)
