"""`age info`."""

from __future__ import annotations

import argparse
import contextlib
import inspect
import sys
from collections.abc import Iterator

from age_core.drawing.frame import printable
from age_core.errors import UsageError, unknown
from age_core.games.finding import is_path
from age_core.games.options import declared_options
from age_core.local.messages import show
from age_core.plugins.loading import HOOKS
from age_core.plugins.registry import Offer, Registry
from age_core.session.keymap import Keymap
from age_core.session.screens import engine_keys
from age_core.session.settings import Settings
from age_core.timeline.playthrough import Playthrough


class InfoCommand:
    """Show a game's controls, options and tags, or a behaviour's arguments."""

    def configure(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="anything that `age list` shows, or a game's Python file")

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        # What a game prints while it is set up must not get into the page.
        with contextlib.redirect_stdout(sys.stderr):
            pages = ["\n".join(printable(line).rstrip() for line in page) for page in _pages(arguments.name, registry)]
        show("\n\n".join(pages))
        return 0


def _pages(name: str, registry: Registry) -> list[Iterator[str]]:
    if is_path(name):
        return [_game_page(f"{name} (game)", Playthrough(name, registry=registry))]
    everything = [offer for kind in HOOKS for offer in registry.offers(kind)]
    pages = [_page(offer, registry) for offer in everything if name in (offer.name, offer.qualified_name)]
    if not pages:
        raise UsageError(unknown("name", name, {offer.name for offer in everything}))
    return pages


def _page(offer: Offer, registry: Registry) -> Iterator[str]:
    heading = f"{offer.name} ({offer.kind}, from {offer.distribution} {offer.version})"
    if offer.kind == "game":
        yield from _game_page(heading, Playthrough(offer.qualified_name, registry=registry))
        return
    yield heading
    yield from _docstring(offer.factory)
    if offer.kind not in ("view", "command"):
        parameters = inspect.signature(offer.factory).parameters.values()
        yield from _table("Arguments", [[_parameter(parameter)] for parameter in parameters])


def _parameter(parameter: inspect.Parameter) -> str:
    stars = "**" if parameter.kind is parameter.VAR_KEYWORD else ""
    annotation = parameter.annotation
    kind = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    typed = stars + parameter.name + ("" if annotation is parameter.empty else f": {kind}")
    if parameter.default is not parameter.empty:
        return f"{typed} = {parameter.default!r}"
    return typed if stars else f"{typed} (required)"


def _game_page(heading: str, playthrough: Playthrough) -> Iterator[str]:
    game = playthrough.game
    yield heading
    yield from _docstring(type(game))
    keymap = Keymap(playthrough.name, playthrough.controls, playthrough.board._simulation.players.all, Settings())
    controls = [[action, ", ".join(control.keys), control.help] for action, control in playthrough.controls.items()]
    commands = [[command, keys, ""] for keys, command in engine_keys(keymap)]
    yield from _table("Controls", controls + commands)
    for player in keymap.players:
        if player.keys:
            rows = [[action, ", ".join(keys)] for action, keys in player.keys.items()]
            yield from _table(f"Player {player.number}, {player.name}, on a shared keyboard", rows)
    options = [
        [
            f"{option.name}={'' if option.default is None else option.default}",
            f"{option.help} ({option.expected})".strip(),
        ]
        for option in declared_options(game.options).values()
    ]
    yield from _table("Options (-o NAME=VALUE)", options)
    yield from _table("Tags", [[", ".join(playthrough.board.tags)]] if playthrough.board.tags else [])


def _docstring(thing: object) -> list[str]:
    return inspect.cleandoc(thing.__doc__ or "").splitlines()


def _table(title: str, rows: list[list[str]]) -> Iterator[str]:
    yield from ("", title)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))
    if not rows:
        yield "  (none)"
