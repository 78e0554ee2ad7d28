"""`age host` and `--view web`. Each imports its work only when it runs, as this is loaded at every start."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import age_core

if TYPE_CHECKING:
    import argparse


class Host:
    """Play with a friend, who needs only a link."""

    gives_way = True

    def configure(self, parser: argparse.ArgumentParser) -> None:
        age_core.PlayCommand().configure(parser)
        parser.add_argument("--port", type=int, default=0, metavar="N", help="the port (default: 0, any that is free)")
        about = "the address to listen at, such as 0.0.0.0 (default: 127.0.0.1, this machine alone)"
        parser.add_argument("--bind", default="127.0.0.1", metavar="ADDRESS", help=about)
        parser.add_argument("--no-seat", action="store_true", help="only serve, and do not play here")
        parser.add_argument("--name", default="", help="what the others see you called")

    def run(self, arguments: argparse.Namespace, registry: age_core.Registry) -> int:
        from age_web.host.addresses import listen
        from age_web.host.view import HostView
        from age_web.protocol import tidy_name

        has_seat = not arguments.no_seat and sys.stdin.isatty() and sys.stdout.isatty()
        with listen(arguments.bind, arguments.port) as listener:
            name = tidy_name(arguments.name) if has_seat else None
            view = HostView(listener, registry, name, arguments.view, mute=getattr(arguments, "mute", False))
            return age_core.PlayCommand().run(arguments, registry, view=view, hosted=True)


def browser_view() -> age_core.View:
    """Play in this machine's browser."""
    from age_web.host.browser_view import BrowserView

    return BrowserView()


vars(browser_view)["gives_way"] = True
