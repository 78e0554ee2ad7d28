"""Show the menu, play what is chosen, and go round."""

from __future__ import annotations

import os
import sys

from age_core import Registry, run_command
from age_launcher.catalogue import catalogue
from age_launcher.menu import Menu, Visit
from age_launcher.transcript import Transcript

_INTERRUPTED = 130
_NO_TERMINAL = (
    "age: there is no terminal, so the menu is in lines, and only turn-based games can be played. "
    "To do without it, see `age list`, `age play GAME` and `age run GAME`."
)


def launch(registry: Registry, view: str | None, *, debug: bool) -> int:
    """Run until the player leaves, and return the exit status."""
    has_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    if not has_terminal and view is None:
        print(_NO_TERMINAL, file=sys.stderr)
    # In lines, what a game printed is still there to be read. A full screen covers it, and so must say it again.
    full_screen = has_terminal and view != "text" and os.environ.get("TERM") != "dumb"
    flags = [f"--view={view}"] * (view is not None) + ["--debug"] * debug
    visit, transcript = Visit(), Transcript()
    while True:
        with transcript.listening():  # to hear of a damaged save or score file
            entries = catalogue(registry)
        visit.printed, visit.told = (transcript.printed, transcript.told) if full_screen else ([], [])
        visit.wanted = None
        try:
            Menu(entries, registry.broken, visit, full_screen=full_screen).play(view=view)
        except SystemExit as leaving:  # Ctrl-C, or a refusal that has been explained
            return leaving.code if isinstance(leaving.code, int) else 1
        if visit.wanted is None:
            return 0
        transcript = Transcript()
        with transcript.listening():
            visit.status = run_command(["play", *visit.wanted, *flags])
        if visit.status == _INTERRUPTED:
            return _INTERRUPTED
