"""AGE games in a browser."""

from __future__ import annotations

from collections.abc import Callable

from age_core import Command, View, hookimpl
from age_web.export.command import Export
from age_web.host.command import Host, browser_view
from age_web.join.command import Join

__all__: list[str] = []


@hookimpl
def age_commands() -> dict[str, Callable[[], Command]]:
    return {"export": Export, "host": Host, "join": Join}


@hookimpl
def age_views() -> dict[str, Callable[[], View]]:
    return {"web": browser_view}
