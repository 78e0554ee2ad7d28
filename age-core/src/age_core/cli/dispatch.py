"""Choose the command, run it, and turn what goes wrong into a message and an exit status."""

from __future__ import annotations

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from age_core.board import installed
from age_core.cli.failures import describe_failure
from age_core.model.drawings import printable
from age_core.model.errors import AgeError, UsageError, unknown
from age_core.plugins.protocols import Command
from age_core.plugins.registry import Registry, summary_of
from age_core.version import __version__

# Each is imported only when it is asked for, to keep the start fast.
_BUILT_IN = {"list": "ListPlugins", "info": "Info", "play": "Play", "run": "Run"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See `{self.prog} --help`.")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    debug = "--debug" in words
    try:
        status = _run([word for word in words if word != "--debug"])
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has had enough. Python flushes once more as it leaves, which must not fail as well.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (Exception, SystemExit) as error:
        if debug:
            import traceback

            traceback.print_exception(error)
        for line in describe_failure(error, installed()):
            print(printable(line), file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    return status


def _run(words: list[str]) -> int:
    if words[:1] == ["--version"]:
        print(f"age {__version__}")
        return 0
    registry = installed()
    if not words or words[0] in ("-h", "--help", "help"):
        print(_overview(registry))
        return 0
    command = _command(words[0], registry)
    parser = _Parser(prog=f"age {words[0]}", description=summary_of(command), allow_abbrev=False)
    command.configure(parser)
    parser.add_argument("--debug", action="store_true", help="show the traceback of a failure")
    try:
        arguments = parser.parse_args(words[1:])
    except SystemExit:  # it has printed the help
        return 0
    return command.run(arguments, registry) or 0


def _command(name: str, registry: Registry) -> Command:
    if name in _BUILT_IN:
        factory = getattr(importlib.import_module(f"age_core.cli.{name}_command"), _BUILT_IN[name])
    else:
        offered = {offer.name for offer in registry.offers("command")}
        if name.rpartition(":")[2] not in offered:
            games = {offer.name for offer in registry.offers("game")}
            hint = f" To play it: age play {name}" if name in games else ""
            raise UsageError(unknown("command", name, {*_BUILT_IN, *offered}) + hint)
        try:
            factory = registry.lookup("command", name).factory
        except AgeError as error:
            raise UsageError(str(error)) from None
    command: Command = factory()
    return command


def _overview(registry: Registry) -> str:
    summaries = {name: summary_of(_command(name, registry)) for name in _BUILT_IN}
    for offer in registry.offers("command"):
        summaries[offer.qualified_name if offer.name in summaries else offer.name] = offer.summary
    games = [offer.name for offer in registry.offers("game")]
    return "\n".join(
        [
            "AGE plays ASCII-art games in the terminal.\n",
            "usage: age COMMAND [--help] [--debug], or age --version\n",
            *(f"  {name:8} {summary}" for name, summary in summaries.items()),
            f"\nInstalled games: {', '.join(games)}. Try: age play {games[-1]}"
            if games
            else "\nNo game is installed. Install one, such as age-game-tetris, or try: age play FILE.py",
        ]
    )
