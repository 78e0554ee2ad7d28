"""Choose a view, and open it."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from age_core.drawing.frame import Frame, rich_frame
from age_core.errors import AgeError, BehaviourError, UsageError
from age_core.local.settings_file import read_settings
from age_core.local.signals import Signals
from age_core.plugins.protocols import View
from age_core.plugins.registry import Registry
from age_core.session.settings import Settings

# The default views come from these, even if a stranger offers a view of the same name.
_DEFAULT_HOMES = frozenset({"age-curses-view", "age-text-view"})


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty())


def is_line_view(view: object) -> bool:
    """Whether it is a `LineView`, and not a `View`."""
    return not hasattr(view, "read_key")


@contextlib.contextmanager
def open_view(registry: Registry, name: str | None = None) -> Iterator[View]:
    """Open a `View` as `age play` does, with the player's settings: the one called `name`, or else the full screen.

    Until it is closed, a signal that ends the process unwinds the stack first, so that the terminal comes back.
    """
    with Signals(), opened_view(registry, name, read_settings(), turn_based=False) as view:
        yield view


@contextlib.contextmanager
def opened_view(registry: Registry, name: str | View | None, settings: Settings, *, turn_based: bool) -> Iterator[Any]:
    """The view that is given, or named. With none, the full screen; or the text view, if that alone can serve."""
    with contextlib.ExitStack() as stack:
        try:
            if name is None and not has_terminal():
                raise UsageError("there is no terminal to play in. To run a game without one, use `age run`.")
            view: Any = _make(registry, name, "curses", turn_based) if isinstance(name, str | None) else name
            stack.enter_context(view)
        except UsageError:
            if name is not None or not turn_based or all(offer.name != "text" for offer in registry.offers("view")):
                raise
            view = _make(registry, None, "text", turn_based)
            stack.enter_context(view)
        yield view if (settings.colour and not settings.ascii) or is_line_view(view) else _Plainer(view, settings)


def ask_for(view: Any, features: Mapping[str, Sequence[str]]) -> set[str]:
    """Have a view turn on what a game uses, and return what it has. Refuse a game that could not be played in it."""
    provided = set(view.provide(frozenset(features))) if hasattr(view, "provide") else set()
    if "size" in features and "size" not in provided and not is_line_view(view):
        raise UsageError("this game's screen is not 80 by 25, and this view has no other size: try another")
    # Any view with keys gives characters, and any that asks takes an action by its name.
    provided.add("modifiers" if is_line_view(view) else "text")
    for feature, actions in features.items():
        if actions and feature not in provided:
            lack = {"mouse": "the mouse", "text": "typed text", "modifiers": "Shift or Ctrl"}[feature]
            raise UsageError(f"this game needs {lack} for {actions[0]!r}, and this view cannot give it: try another")
    return provided


class _Plainer:
    """Any view, given frames that have no colour, or only ASCII, as the settings ask."""

    def __init__(self, view: View, settings: Settings) -> None:
        self._view = view
        self._settings = settings

    def __getattr__(self, name: str) -> Any:
        return getattr(self._view, name)

    def draw(self, frame: Frame) -> None:
        colours, rich_colours = frame.colours, frame.rich_colours
        if not self._settings.colour:
            colours = rich_colours = ((None,) * len(frame.lines[0]),) * len(frame.lines)
        rich_lines = frame.lines if self._settings.ascii else frame.rich_lines
        self._view.draw(rich_frame(frame.lines, colours, frame.said, rich_lines, rich_colours))


def _make(registry: Registry, name: str | None, default: str, turn_based: bool) -> Any:
    try:
        offer = registry._lookup("view", name or default, frozenset() if name else _DEFAULT_HOMES)
    except AgeError as error:
        raise UsageError(str(error) if name else f"{error} Install age-{default}-view to play.") from None
    view = offer.factory()
    for method in ("__enter__", "__exit__", "draw", "read_key"):
        if not hasattr(view, method) and not (method == "read_key" and hasattr(view, "ask")):
            raise BehaviourError(f"{offer.name!r} is not a view: it has no {method}() method", type(view))
    if is_line_view(view) and not turn_based:
        raise UsageError(f"the {offer.name} view serves only turn-based games. To run this one unseen, use `age run`.")
    return view
