"""AGE's full-screen view. Use it by its name, `curses`."""

from __future__ import annotations

from collections.abc import Callable

from age_core import View, hookimpl


def _curses_view() -> View:
    """The whole terminal, in colour."""
    # Every `age` command imports this file, and most need no terminal.
    from age_curses_view.view import CursesView

    return CursesView()


@hookimpl
def age_views() -> dict[str, Callable[[], View]]:
    return {"curses": _curses_view}
