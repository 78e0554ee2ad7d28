"""`age host` and `--view web`. Each imports its work only when it runs, as this is loaded at every start."""

from __future__ import annotations

from typing import TYPE_CHECKING

import age_core

if TYPE_CHECKING:
    import argparse


class Host:
    """Play with a friend, who needs only a link."""

    gives_way = True

    def configure(self, parser: argparse.ArgumentParser) -> None:
        age_core.PlayCommand().configure(parser)
        parser.add_argument("--port", type=int, metavar="N", help="the port (default: 0, any that is free)")
        about = "the address to listen at, such as 0.0.0.0 (default: 127.0.0.1, this machine alone)"
        parser.add_argument("--bind", metavar="ADDRESS", help=about)
        parser.add_argument("--no-seat", action="store_true", help="only serve, and do not play here")
        parser.add_argument("--name", default="", help="what the others see you called (default: as in the settings)")

    def run(self, arguments: argparse.Namespace, registry: age_core.Registry) -> int:
        from age_web.host.view import HostView

        return age_core.PlayCommand().run(arguments, registry, view=HostView(arguments, registry), hosted=True)


def browser_view() -> age_core.View:
    """Play in this machine's browser."""
    from age_web.host.browser_view import BrowserView

    return BrowserView()


vars(browser_view)["gives_way"] = True
