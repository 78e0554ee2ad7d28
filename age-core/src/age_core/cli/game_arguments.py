"""The arguments of the commands that start a game."""

from __future__ import annotations

import argparse
from pathlib import Path

from age_core.errors import brief
from age_core.games.game import random_seed
from age_core.games.mods import MOD_FORMS

_MODS = {
    "move": "replace the travelling movements of everything with a tag",
    "collide": "replace the responses between two tags",
    "spawn": "have everything with a tag spawn copies of itself",
}


def add_game_arguments(parser: argparse.ArgumentParser, default_seed: str) -> None:
    """What `age play` and `age run` share."""
    parser.add_argument("game", metavar="GAME", help="an installed game, or the path of a Python file")
    add_setup_arguments(parser, default_seed=default_seed)
    parser.add_argument(
        "--bot",
        dest="bots",
        action="append",
        default=[],
        metavar="SEAT=NAME",
        help="give a seat, by its number, to an installed bot or one in a Python file; NAME may have arguments",
    )
    parser.add_argument("--record", type=Path, metavar="FILE", help="write a recording, for `age replay`")


def add_setup_arguments(
    parser: argparse.ArgumentParser, *, default_seed: str = "the game's own, or else random"
) -> None:
    """Give a command `--seed`, `-o` and the mods, as `age play` has them. `default_seed` is for the help.

    A `Session` takes what they parse to: `arguments.seed`, `dict(arguments.options)` and `arguments.mods`.
    """
    parser.add_argument(
        "--seed", type=_seed, metavar="N", help=f"a whole number, or 'random' (default: {default_seed})"
    )
    parser.add_argument(
        "-o",
        "--option",
        dest="options",
        type=_option,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="set one of the game's options; `age info GAME` lists them",
    )
    mods = parser.add_argument_group("mods", "Each may be repeated. NAME may be followed by :ARGUMENT=VALUE,...")
    for word, purpose in _MODS.items():
        mods.add_argument(
            f"--{word}",
            dest="mods",
            type=f"{word} {{}}".format,
            action="append",
            default=[],
            metavar=MOD_FORMS[word],
            help=purpose,
        )


def _seed(text: str) -> int | str:
    if text.lower() == "random":
        return "random"
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"give a whole number or 'random', not {brief(text)}") from None


def chosen_seed(arguments: argparse.Namespace) -> int:
    return random_seed() if arguments.seed == "random" else int(arguments.seed or 0)


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write NAME=VALUE, not {brief(text)}")
    return name.strip(), value
