"""`age play`."""

from __future__ import annotations

import argparse

from age_core.catalogue import find_game
from age_core.cli.game_arguments import add_game_arguments
from age_core.model.checks import check_seconds
from age_core.model.errors import AgeError, brief
from age_core.playing import Request, play
from age_core.plugins.registry import Registry


class Play:
    """Play a game."""

    def configure(self, parser: argparse.ArgumentParser) -> None:
        add_game_arguments(parser, default_seed="the game's own, or else random")
        parser.add_argument("--view", metavar="NAME", help="the view to play in (default: curses)")
        parser.add_argument("--tick", type=_seconds, metavar="SECONDS", help="the length of a tick")

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        source = find_game(arguments.game, registry)
        play(
            Request(
                source,
                registry,
                arguments.seed,
                dict(arguments.options),
                arguments.mods,
                arguments.view,
                arguments.tick,
            )
        )
        return 0


def _seconds(text: str) -> float:
    try:
        return check_seconds("a tick", float(text))
    except AgeError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    except ValueError:
        raise argparse.ArgumentTypeError(f"give a number of seconds, not {brief(text)}") from None
