"""`age play`."""

from __future__ import annotations

import argparse
from pathlib import Path

from age_core.cli.game_arguments import add_game_arguments
from age_core.errors import AgeError, UsageError, brief
from age_core.limits import check_seconds
from age_core.local.outputs import check_output
from age_core.local.play import Request, play
from age_core.plugins.protocols import View
from age_core.plugins.registry import Registry


class PlayCommand:
    """Play a game.

    It is `age play`. A command that plays in a view of its own can pass its work on to one of these.
    """

    def configure(self, parser: argparse.ArgumentParser) -> None:
        """Add the arguments of `age play`."""
        add_game_arguments(parser, default_seed="the game's own, or else random")
        parser.add_argument("--view", metavar="NAME", help="the view to play in (default: curses)")
        parser.add_argument("--tick", type=_seconds, metavar="SECONDS", help="the length of a tick")
        parser.add_argument("--mute", action="store_true", help="start with the sound off")
        parser.add_argument("--resume", action="store_true", help="go on with the saved game")
        parser.add_argument(
            "--save", type=Path, metavar="FILE", help="keep the saved game here, not in its usual place"
        )
        parser.set_defaults(command=parser.prog.rpartition(" ")[2])

    def run(
        self, arguments: argparse.Namespace, registry: Registry, *, view: View | None = None, hosted: bool = False
    ) -> int:
        """Play, save and rank. A `view` that is not yet open takes the place of the one that `--view` names.

        A game that is `hosted` for guests has a save of its own, apart from that of `age play`. With no `--seed` it
        has a random one, even if the game has its own, which some of the players may know.
        """
        if arguments.resume and (arguments.seed is not None or arguments.options or arguments.mods):
            raise UsageError("--resume takes the seed, options and mods from the saved game: leave them out")
        for path in filter(None, [arguments.record, arguments.save]):
            check_output(path, "recording")
        if arguments.record and arguments.save and arguments.record.resolve() == arguments.save.resolve():
            raise UsageError("--record and --save need different files: a save is removed when its game ends")
        request = Request(
            arguments.game,
            registry,
            seed=arguments.seed,
            options=dict(arguments.options),
            mods=arguments.mods,
            view=arguments.view if view is None else view,
            tick=arguments.tick,
            record_to=arguments.record,
            resume=arguments.resume,
            save_to=arguments.save,
            debug=arguments.debug,
            command=arguments.command,
            hosted=hosted,
            bots=getattr(arguments, "bots", ()),
            mute=getattr(arguments, "mute", False),  # A program may have made the arguments itself.
        )
        play(request)
        return 0


def _seconds(text: str) -> float:
    try:
        return check_seconds("a tick", float(text))
    except AgeError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    except ValueError:
        raise argparse.ArgumentTypeError(f"give a number of seconds, not {brief(text)}") from None
