"""Join a line to a view."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Mapping
from dataclasses import replace

from age_core import AgeError, Control, KeyEvent, Registry, UsageError, View, controls_in_force, open_view
from age_web.join.line import Line, Over

_SECONDS_BETWEEN_LOOKS = 0.004  # a terminal and a thread cannot be waited on together


def join(link: str, name: str, registry: Registry, view_name: str | None) -> None:
    line = Line(link, name)
    line.open()  # before the screen is taken, so that a wrong link is refused plainly
    try:
        if view_name is None and not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise UsageError("there is no terminal to play in. Open the link in a browser instead.")
        with contextlib.suppress(EOFError), open_view(registry, view_name) as view:
            _play(line, view)
    except (KeyboardInterrupt, UsageError):
        line.send(KeyEvent("quit"))  # the seat need not be kept
        raise
    finally:
        line.close()
    if line.end is not None and not (isinstance(line.end, Over) and not line.end.is_a_failure):
        raise AgeError(str(line.end))
    if line.picture.state == "ended" and (frame := line.picture.frame()) is not None:
        print(*(each.rstrip() for each in frame.lines), sep="\n")  # the result would go with the screen
    print(f"age: {line.end or 'you have left the game'}", file=sys.stderr)


def _play(line: Line, view: View) -> None:
    features: frozenset[str] | None = None
    controls: Mapping[str, Control] = {}
    own_keys: dict[str, str] = {}
    while line.end is None:
        if line.has_news:
            with line.lock:
                line.has_news, picture = False, line.picture
                frame = picture.frame("" if line.is_up else "The connection has dropped: trying again. q leaves")
                wanted, offered = picture.features, picture.controls
            if wanted != features and hasattr(view, "provide"):
                view.provide(features := wanted)
            if offered != controls:
                own_keys = _own_keys(picture.game, controls := offered)
            if frame is not None:
                view.draw(frame)
        event = view.read_key(_SECONDS_BETWEEN_LOOKS)
        if event is not None:
            event = KeyEvent("typed", event) if isinstance(event, str) else event
            if not line.is_up and (event.kind == "quit" or event.key == "q"):
                return
            line.send(replace(event, key=own_keys[event.key], place="", text="") if event.key in own_keys else event)


def _own_keys(game: str, controls: Mapping[str, Control]) -> dict[str, str]:
    """For each key that this player's settings have bound, the game's own key for the same action."""
    return {
        key: controls[action].keys[0]
        for action, control in controls_in_force(game, controls).items()
        for key in control.keys
        if key not in controls[action].keys
    }
