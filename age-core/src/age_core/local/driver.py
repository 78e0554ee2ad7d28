"""The blocking loops, which join a session to a view and to the clock."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from age_core.plugins.protocols import LineView, View
from age_core.session.base import BaseSession
from age_core.session.playing import Session

if TYPE_CHECKING:
    from age_core.session.watching import ReplaySession

# Keys are read even when a tick is overdue, but a flood of them must not hold the game up.
_MOST_LATE_KEYS = 64

# Not `monotonic`, which on Windows moves in steps of 15.6 ms before Python 3.13.
_clock = time.perf_counter

Hold = contextlib.AbstractContextManager[None]
_NO_HOLD: Hold = contextlib.nullcontext()


def drive(session: BaseSession, view: View, hold: Hold = _NO_HOLD, clock: Callable[[], float] = _clock) -> None:
    """Draw frames and read keys until the session closes. It is changed only inside `hold`."""
    shown = None
    with hold:
        session.advance(clock())
    while not session.closed:
        if (frame := session.frame()) is not shown:
            view.draw(shown := frame)
        if _read_keys(session, view, hold, clock):
            with hold:
                session.advance(clock())


def _read_keys(session: BaseSession, view: View, hold: Hold, clock: Callable[[], float]) -> bool:
    """Wait for a key or for the session's next waking, and return whether that has come.

    Keys that are already waiting then are read first, so that they act in the tick that they came before.
    """
    for _ in range(_MOST_LATE_KEYS):
        due = session.wake_at
        event = view.read_key(None if due is None else max(0, due - clock()))
        if event is None:
            break
        with hold:
            session.feed(event, clock())
        if due is None or (due := session.wake_at) is None or due > clock():
            return False
    return True


def narrate(session: ReplaySession, view: LineView) -> None:
    """Tell a whole recording, tick by tick, with no waiting."""
    session.advance(0)
    view.draw(session.playthrough.frame())
    while session.mode != "ended":
        session.feed(".", 0)
        session.advance(0)
        view.draw(session.playthrough.frame())


def converse(session: Session, view: LineView, hold: Hold = _NO_HOLD) -> None:
    """Play one turn-based game, until it ends or the player quits. Lines stay to be read, so nothing is paced."""
    with hold:
        session.advance(_clock())
        session.unpause(_clock())
    session.notice = ""
    view.draw(session.playthrough.frame() if session.mode == "ended" else session.frame())
    while session.mode == "playing":
        action = None
        if (question := session.question()) is not None and (action := view.ask(question, session.controls)) is None:
            return
        with hold:
            session.act(action, _clock())
        view.draw(session.frame() if session.mode == "playing" else session.playthrough.frame())
