"""`--view web`: the game runs here, and this machine's browser is its screen and keyboard."""

from __future__ import annotations

import os
import queue
import sys
import threading
import time
import webbrowser
from collections.abc import Set

from age_core import Frame, KeyEvent, ReplaySession, Session
from age_web.controls import ControlsMessages, stopped_controls
from age_web.frames import Message
from age_web.host import addresses
from age_web.host.broadcast import SECONDS_OF_REST, Broadcast
from age_web.host.guest import Guest, Scene
from age_web.host.server import Server
from age_web.protocol import OFFERS, Wants
from age_web.sounds import at_one_keyboard

_LONGEST_WAIT = 0.25  # on Windows, Ctrl-C does not end a wait


class BrowserView:
    def __init__(self) -> None:
        self._windows: set[Guest] = set()
        self._session: Session | ReplaySession | None = None
        self._controls = ControlsMessages()
        self._frame: Frame | None = None
        self._sent: object = None
        self._listeners: set[Guest] = set()

    def __enter__(self) -> BrowserView:
        self._listener = addresses.listen("127.0.0.1", 0)
        self._server = Server(self._listener)
        self._server.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.stop("the game has closed")
        self._listener.close()

    def provide(self, features: Set[str]) -> Set[str]:
        return features

    def attach_session(self, session: Session | ReplaySession) -> None:
        """The game's clock does not start until there is someone to see it."""
        self._session, self._broadcast = session, Broadcast(session, self._server)
        self._settings_allow_effects = session.shows_effects
        link = addresses.link(self._listener, self._server.secret)
        print(link, flush=True)
        print("Open that link, if a browser does not. Ctrl-C stops the game.", file=sys.stderr, flush=True)
        open_browser(link)
        while not self._windows:
            self.read_key(_LONGEST_WAIT)

    def hears(self, player: int | None) -> bool:
        """The page plays the sounds, so this machine's speaker should not."""
        return False

    def draw(self, frame: Frame) -> None:
        self._frame, session = frame, self._session
        controls = stopped_controls("playing", {}) if session is None else self._controls.now(session)
        self._sent = controls, session and session.muted
        about: Message = {"type": "about", "game": "", "seat": None, "ticket": "", "local": True}
        if session is not None:
            about |= {"game": session.playthrough.name, "offers": OFFERS, "muted": session.muted}
        self._server.show(dict.fromkeys(self._windows, Scene(frame, controls, about)))

    def read_key(self, timeout: float | None) -> KeyEvent | None:
        session, wait = self._session, _LONGEST_WAIT if timeout is None else min(timeout, _LONGEST_WAIT)
        if self._frame is not None and session is not None:
            if (self._controls.now(session), session.muted) != self._sent:
                self.draw(self._frame)  # a change of mode need not change the frame
            listeners = {} if session.muted else dict.fromkeys(self._listeners, at_one_keyboard(session))
            if self._broadcast.tend(listeners, timeout):
                wait = min(wait, SECONDS_OF_REST)
        try:
            guest, what = self._server.news.get(timeout=wait)
        except queue.Empty:
            return None
        if what == "came":
            self._windows.add(guest)
            if self._frame is not None:
                self.draw(self._frame)
        elif isinstance(what, str):
            if what != "went":
                return None
            self._windows.discard(guest)
            self._listeners.discard(guest)
            return KeyEvent("away")
        elif isinstance(what, Wants):
            if session is not None:
                self._listeners.add(guest)
                session.muted, session.shows_effects = not what.sound, what.effects and self._settings_allow_effects
        elif isinstance(self._session, Session) and _has_player(self._session, what.player):
            self._session.feed(what.event, time.perf_counter(), player=what.player)
        else:
            return what.event
        return None


def _has_player(session: Session, number: int | None) -> bool:
    return any(each.number == number for each in session.playthrough.players)


def has_a_desktop() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.keys() & {"BROWSER", "DISPLAY", "WAYLAND_DISPLAY"})


def open_browser(link: str) -> None:
    """With no desktop, `webbrowser` would start one such as lynx in this terminal."""
    if has_a_desktop():
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()  # some wait until they are closed
