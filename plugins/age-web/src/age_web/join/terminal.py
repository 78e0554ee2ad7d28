"""Join a line to a view."""

from __future__ import annotations

import contextlib
import math
import sys
import time

from age_core import AgeError, Audio, KeyEvent, Registry, UsageError, View, effects_in_force, harmless, open_view
from age_web import protocol
from age_web.join.line import Line, Over
from age_web.join.own_keys import OwnKeys

_SECONDS_BETWEEN_LOOKS = 0.004  # a terminal and a thread cannot be waited on together
_SECONDS_OF_NOTICE = 3


def join(link: str, name: str, registry: Registry, view_name: str | None, *, mute: bool = False) -> int:
    """Returns the exit status."""
    line = Line(link, protocol.own_name(name))
    try:
        if line.open():  # before the screen is taken, so that a wrong link is refused plainly
            _play_in_view(line, registry, view_name, mute)
    except (KeyboardInterrupt, UsageError):
        line.give_up_seat()
        raise
    finally:
        line.close()
    if line.end is not None and not isinstance(line.end, AgeError):
        raise line.end
    if line.picture.state == "ended" and (frame := line.picture.frame()) is not None:
        print(*(each.rstrip() for each in frame.lines), sep="\n")  # the result would go with the screen
    # Raised, it would be reported as a fault in this plugin.
    print(harmless(f"age: {line.end or 'you have left the game'}"), file=sys.stderr)
    return 0 if line.end is None or (isinstance(line.end, Over) and not line.end.is_a_failure) else 1


def _play_in_view(line: Line, registry: Registry, name: str | None, mute: bool) -> None:
    has_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    if name is None and not has_terminal:
        raise UsageError("there is no terminal to play in. Open the link in a browser instead.")
    audio = Audio(registry, mute=mute or not has_terminal)
    with contextlib.suppress(EOFError), open_view(registry, name) as view, contextlib.closing(audio):
        _play(line, view, audio)


def _play(line: Line, view: View, audio: Audio) -> None:
    features: frozenset[str] | None = None
    keys, caption, remark, remarked_at = OwnKeys(), "", "", -math.inf
    line.want(wants := protocol.Wants(sound=not audio.muted, effects=effects_in_force()))
    while line.end is None:
        with line.lock:
            line.picture.hearing.play_on(audio, is_connected=line.is_up)
        notice = remark * (time.monotonic() < remarked_at + _SECONDS_OF_NOTICE)
        notice = "The connection has gone quiet. Your seat is kept" if line.is_quiet else notice
        notice = notice if line.is_up else "The connection has dropped: trying again. q leaves"
        if line.has_news or notice != caption:
            with line.lock:
                line.has_news, picture, caption = False, line.picture, notice
                frame, wanted, game, controls = picture.frame(caption), picture.features, picture.game, picture.controls
            keys.follow(game, controls)
            if (wanted := wanted | keys.features) != features and hasattr(view, "provide"):
                view.provide(features := wanted)
            if frame is not None:
                view.draw(frame)
        event = view.read_key(_SECONDS_BETWEEN_LOOKS)
        if event is not None:
            event = KeyEvent("typed", event) if isinstance(event, str) else event
            if not line.is_up and (event.kind == "quit" or "q" in (event.key, event.place)):
                return
            if len(event.text) > protocol.MOST_TEXT:
                remark = f"That text is over the limit of {protocol.MOST_TEXT:,} characters"
                remarked_at = time.monotonic()
            elif event.kind in ("press", "typed") and keys.is_mute_key(event) and not line.picture.uses_m:
                audio.muted = not audio.muted
                line.want(wants._replace(sound=not audio.muted))
                remark, remarked_at = f"Sound is {'off' if audio.muted else 'on'}", time.monotonic()
            else:
                line.send(keys.for_host(event))
