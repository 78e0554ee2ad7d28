"""The blocking loops, which join a session to a view and to the clock."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from age_core.drawing.frame import rich_frame
from age_core.engine.input.controls import Control
from age_core.engine.input.dialogs import LINE, action_for
from age_core.local.audio import Audio
from age_core.local.views import ask_for
from age_core.plugins.protocols import LineView, View
from age_core.session.base import BaseSession
from age_core.session.session import Session

if TYPE_CHECKING:
    from age_core.session.replay_session import ReplaySession

# Keys are read even when a tick is overdue, but a flood of them must not hold the game up.
_MOST_LATE_KEYS = 64
_PASS = "pass.keyboard"  # No action of a game has a dot.

# `monotonic` would not do: on Windows it moves in steps of 15.6 ms before Python 3.13.
_clock = time.perf_counter

Hold = contextlib.AbstractContextManager[None]
NO_HOLD: Hold = contextlib.nullcontext()


def drive(
    session: BaseSession,
    view: View,
    hold: Hold = NO_HOLD,
    clock: Callable[[], float] = _clock,
    audio: Audio | None = None,
) -> None:
    """Draw frames and read keys until the session closes. It changes only inside `hold`, where signals wait."""
    shown, features, cued, has_woken = None, dict[str, list[str]](), 0, False
    if hasattr(view, "attach_session"):
        view.attach_session(session)
    hears = getattr(view, "hears", None) or partial(_is_heard, session)
    if audio is not None:
        session.muted = audio.muted
        session.on_sound(lambda sound, player: audio.play(sound) if hears(player) else None)
    with hold:
        session.advance(clock())
    while not session.closed:
        if session.features() != features:
            ask_for(view, features := session.features())
        is_changed = (frame := session.frame()) is not shown
        if is_changed:
            view.draw(shown := frame)
        if audio is not None and (is_changed or not has_woken or cued != session._cues.count):
            cued = session._cues.count
            audio.muted, tunes = session.muted, [tune for player, tune in session.music.items() if hears(player)]
            audio.loop(tunes[-1] if tunes else None, paused=session.mode != "playing")
        if has_woken := _read_keys(session, view, hold, clock):
            with hold:
                session.advance(clock())


def _is_heard(session: BaseSession, player: int | None) -> bool:
    return player in (None, session.viewer) or not session.playthrough.board._simulation.has_secrets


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


def converse(session: Session, view: LineView, hold: Hold = NO_HOLD) -> None:
    """Play one turn-based game, until it ends or the player quits. Lines stay to be read, so nothing is paced."""
    with hold:
        session.advance(_clock())
        session.unpause(_clock())
    session.notice = ""
    ask_for(view, session.features())
    untold: dict[int, tuple[str, ...]] = {}
    _tell(session, view, untold)
    while session.mode == "playing" and not session.closed:
        action = None
        if (player := session.curtain) is not None and not _lift_curtain(session, view, untold.pop(player, ())):
            return
        if (question := session.question()) is not None:
            action = view.ask(question, _choices(session, view))
            if action is None:
                return
        if action == _PASS:
            session.feed("f4", _clock())
            continue
        with hold:
            session.act(action, _clock())
        _tell(session, view, untold)


def _tell(session: Session, view: LineView, untold: dict[int, tuple[str, ...]]) -> None:
    """In a game with secrets, what the others should hear is kept for when they have the keyboard."""
    playthrough, viewer = session.playthrough, session.viewer
    view.draw(session.frame_for(viewer) if session.mode == "playing" else playthrough.frame(viewer))
    simulation = playthrough.board._simulation
    for number in [seat.number for seat in simulation.players.all if simulation.has_secrets and seat.number != viewer]:
        untold[number] = untold.get(number, ()) + playthrough.frame(number).said


def _lift_curtain(session: Session, view: LineView, untold: tuple[str, ...]) -> bool:
    """Return False if the player quits instead."""
    getattr(view, "conceal", bool)()
    name = session.playthrough.board._simulation.name_of(session.curtain or 1)
    if view.ask(f"Pass the keyboard to {name}. Ready?", {"yes": Control("y", "enter")}) is None:
        return False
    session.feed("enter", _clock() + 1)  # A whole line is no slip of the finger, so it need not wait.
    frame = session.playthrough.frame(session.viewer)
    view.draw(rich_frame(frame.lines, frame.colours, untold, frame.rich_lines, frame.rich_colours))
    return True


def _choices(session: Session, view: LineView) -> Mapping[str, Control]:
    """A dialog is answered with a line; or with its keys, one at a time, by a view that can give no text."""
    controls = session.controls
    if LINE not in controls:
        return {**controls, _PASS: Control("f4")} if session._live.curtain.is_open_to_all else controls
    if "text" in ask_for(view, {**session.features(), "text": []}):
        return {action: control for action, control in controls.items() if action in (LINE, action_for("escape"))}
    return {action: control for action, control in controls.items() if action != LINE}
