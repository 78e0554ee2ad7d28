"""What kind of terminal this is, from blessed's database."""

from __future__ import annotations

import io
import os
import sys
from typing import NamedTuple

import blessed

from age_core import UsageError


class Capabilities(NamedTuple):
    enter: str
    leave: str
    colours: int
    modern: bool
    """Whether it can be trusted to ignore a question that it does not know."""


def capabilities() -> Capabilities:
    name = os.environ.get("TERM", "vtwin10" if sys.platform == "win32" else "")
    terminal = _described(name)
    if terminal is None or terminal.move_xy(1, 2) != "\x1b[3;2H":
        raise UsageError(
            f"{f'TERM is {name!r}' if name else 'TERM is not set'}, so this terminal cannot be drawn on. "
            "If it can, set TERM=xterm-256color; if not, use `age run`."
        )
    monochrome = os.environ.get("NO_COLOR") or name.endswith(("-m", "-mono"))
    colours = max(terminal.number_of_colors, 256 if "256color" in name else 0)
    return Capabilities(
        enter=terminal.enter_fullscreen + terminal.hide_cursor,
        # With no second screen, the shell's prompt must not land in the middle of the picture.
        leave=terminal.normal_cursor + (terminal.exit_fullscreen or terminal.clear),
        colours=0 if monochrome else colours,
        modern=bool(terminal.enter_fullscreen) and not name.startswith("linux"),
    )


def _described(name: str) -> blessed.Terminal | None:
    family = name.replace(".", "-").partition("-")[0]
    for kind in filter(None, [name, family, "xterm" if "color" in name else ""]):
        # NO_COLOR would blank every capability, not only colours. And on a stream of its own, blessed asks the
        # real terminal nothing, so it cannot wait for answers that never come.
        hidden = os.environ.pop("NO_COLOR", None)
        try:
            terminal = blessed.Terminal(kind=kind, stream=io.StringIO(), force_styling=True)
        finally:
            if hidden is not None:
                os.environ["NO_COLOR"] = hidden
        if terminal.kind == kind:
            return terminal
    return None
