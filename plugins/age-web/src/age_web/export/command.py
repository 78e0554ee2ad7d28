"""The command's arguments. It imports its work only when it runs, since this is loaded at every start of `age`."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import argparse

    from age_core import Registry


class Export:
    """Write games as a static site, to be played in a browser."""

    gives_way = True

    def configure(self, parser: argparse.ArgumentParser) -> None:
        from age_core import add_setup_arguments

        about = "an installed game, or the path of a Python file; several give a site with an index"
        parser.add_argument("games", nargs="+", metavar="GAME", help=about)
        parser.add_argument("--out", metavar="DIR", help="the folder to write; a name ending in .zip gives an archive")
        about = "also take this file, or the files in this folder; may be repeated"
        parser.add_argument("--include", action="append", default=[], metavar="PATH", help=about)
        about = "also take this installed distribution; may be repeated"
        parser.add_argument("--package", action="append", default=[], metavar="NAME", help=about)
        about = "bundle the Pyodide in this folder, so that the site needs no other"
        parser.add_argument("--runtime", metavar="DIR", help=about)
        parser.add_argument(
            "--title", metavar="TEXT", help="the site's heading (default: the game's name, or Games for several)"
        )
        about = "keep players' saves and scores under this name, so that they outlast a change of the site's folder"
        parser.add_argument("--id", metavar="NAME", help=about)
        parser.add_argument("--serve", action="store_true", help="show the site on this machine, until Ctrl-C")
        about = "the port for --serve; 0 is any free one (default: 8000, if that is free)"
        parser.add_argument("--port", type=int, metavar="N", help=about)
        add_setup_arguments(parser, default_seed="random")
        about = "give a seat, by its number, to an installed bot or one in a Python file; NAME may have arguments"
        parser.add_argument("--bot", dest="bots", action="append", default=[], metavar="SEAT=NAME", help=about)

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        from age_web.export.exporting import export

        export(arguments, registry)
        return 0
