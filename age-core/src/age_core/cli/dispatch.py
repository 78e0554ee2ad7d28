"""Choose the command, run it, and turn what goes wrong into a message and an exit status."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from typing import NoReturn

from age_core.cli import built_in
from age_core.cli.failures import describe_failure, flush_or_discard, open_missing_streams, reader_has_gone
from age_core.errors import AgeError, UsageError, brief, unknown
from age_core.local.messages import ReaderGone, complain, reporting_output_failure, show, showing_warnings
from age_core.plugins.loading import Loader
from age_core.plugins.protocols import Command
from age_core.plugins.registry import Registry, installed, summary_of
from age_core.version import __version__

# The built-in commands are kept out of the registry, so no plugin's clashes with them, and `offers` has only plugins'.
_BUILT_IN = Loader().load(lambda: built_in)[1]["command"]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See `{self.prog} --help`.")

    def print_help(self, file: object = None) -> None:
        show(self.format_help().rstrip())

    def refuse(self, extra: list[str]) -> NoReturn:
        """Name the first word that is not understood, and the nearest flag if it looks like one."""
        if extra[0].startswith("--"):
            flags = [flag for action in self._actions for flag in action.option_strings]
            raise UsageError(unknown("flag", extra[0].partition("=")[0], flags))
        self.error(f"unexpected {brief(extra[0])}; a value with spaces in it needs quotes")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    debug = "--debug" in words
    words = [word for word in words if word != "--debug"]
    open_missing_streams()
    registry = Registry()
    try:
        if words[:1] == ["--version"]:
            show(f"age {__version__}")
            status = 0
        else:
            registry = installed()
            with showing_warnings():
                status = _run(words, registry, debug)
        with reporting_output_failure():
            sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except (Exception, SystemExit) as error:
        if isinstance(error, ReaderGone) or reader_has_gone(error):
            return 0
        if debug:
            import traceback

            for line in "".join(traceback.format_exception(error)).rstrip().split("\n"):
                complain(line, wrap=False)
        for line in describe_failure(error, registry):
            complain(line)
        return 2 if isinstance(error, UsageError) else 1
    finally:
        flush_or_discard()
    return status


def run_command(words: Sequence[str]) -> int:
    """Do what `age` does with these words, such as `["play", "tetris"]`, in this process, and return the exit status.

    A failure is explained on standard error, and is not raised. Ctrl-C gives 130.
    """
    return main(words)


def _run(words: list[str], registry: Registry, debug: bool) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    if not words or words[0] in ("-h", "--help", "help"):
        show(_overview(registry))
        return 0
    if words == ["play"] and any(offer.name == "menu" for offer in registry.offers("command")):
        words = ["menu"]
    command = _command(words[0], registry)
    # A command that builds on `age play` may have its own flag of a name that `age play` has since gained.
    parser = _Parser(
        prog=f"age {words[0]}", description=summary_of(command), allow_abbrev=False, conflict_handler="resolve"
    )
    command.configure(parser)
    parser.add_argument("--debug", action="store_true", help="show the traceback of a failure")
    try:
        arguments, extra = parser.parse_known_args(words[1:])
    except SystemExit:  # it has printed the help
        return 0
    if extra:
        parser.refuse(extra)
    arguments.debug = debug
    return command.run(arguments, registry) or 0


def _command(name: str, registry: Registry) -> Command:
    try:
        factory = _BUILT_IN.get(name) or registry.lookup("command", name).factory
    except AgeError as error:
        offered = {offer.name for offer in registry.offers("command")}
        if name.rpartition(":")[2] in offered:
            raise UsageError(str(error)) from None
        hint = f" To play it: age play {name}" if any(game.name == name for game in registry.offers("game")) else ""
        raise UsageError(unknown("command", name, {*_BUILT_IN, *offered}) + hint) from None
    command: Command = factory()
    return command


def _overview(registry: Registry) -> str:
    summaries = {name: summary_of(factory()) for name, factory in _BUILT_IN.items()}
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
