"""`age art`. Every start of `age` imports this module, so it leaves the work to another."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from age_core import Command, Registry, hookimpl

if TYPE_CHECKING:
    import argparse


class _ArtCommand:
    """Show a REXPaint, ANSI or PNG file."""

    gives_way = True

    def configure(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a .xp, .ans or .png file")
        parser.add_argument("--layer", type=int, metavar="N", help="show one layer of a REXPaint file, from 1")
        parser.add_argument("--clear", metavar="#RRGGBB", help="leave out this colour")
        parser.add_argument("--encoding", metavar="NAME", help="of ANSI art, such as utf-8 (default: cp437)")
        parser.add_argument("--width", type=int, metavar="N", help="where ANSI art wraps (default: its own, or 80)")
        parser.add_argument("--ice", action="store_const", const=True, help="give ANSI art bright backgrounds")

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        from age_art.showing import show

        show(arguments)
        return 0


@hookimpl
def age_commands() -> dict[str, Callable[[], Command]]:
    return {"art": _ArtCommand}
