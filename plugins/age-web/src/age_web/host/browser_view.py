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
from age_web.host import addresses
from age_web.host.guest import Guest, Scene
from age_web.host.server import Server

_LONGEST_WAIT = 0.25  # on Windows, Ctrl-C does not end a wait


class BrowserView:
    def __init__(self) -> None:
        self._windows: set[Guest] = set()
        self._session: Session | ReplaySession | None = None
        self._controls = ControlsMessages()
        self._frame: Frame | None = None
        self._sent: object = None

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
        self._session = session
        link = addresses.link(self._listener, self._server.secret)
        print(link, flush=True)
        print("Open that link, if a browser does not. Ctrl-C stops the game.", file=sys.stderr, flush=True)
        open_browser(link)
        while not self._windows:
            self.read_key(_LONGEST_WAIT)

    def draw(self, frame: Frame) -> None:
        self._frame, session = frame, self._session
        controls = stopped_controls("playing", {}) if session is None else self._controls.now(session)
        self._sent = controls
        about = {"type": "about", "game": session.playthrough.name if session else "", "seat": None, "ticket": ""}
        self._server.show(dict.fromkeys(self._windows, Scene(frame, controls, {**about, "local": True})))

    def read_key(self, timeout: float | None) -> KeyEvent | None:
        if self._frame is not None and self._session and self._controls.now(self._session) is not self._sent:
            self.draw(self._frame)  # a change of mode need not change the frame
        try:
            guest, what = self._server.news.get(
                timeout=_LONGEST_WAIT if timeout is None else min(timeout, _LONGEST_WAIT)
            )
        except queue.Empty:
            return None
        if what == "came":
            self._windows.add(guest)
            if self._frame is not None:
                self.draw(self._frame)
        elif isinstance(what, str):
            self._windows.discard(guest)
            return KeyEvent("away")
        elif isinstance(self._session, Session) and _has_player(self._session, what.player):
            self._session.feed(what.event, time.perf_counter(), player=what.player)
        else:
            return what.event
        return None


def _has_player(session: Session, number: int | None) -> bool:
    return any(each.number == number for each in session.playthrough.players)


def open_browser(link: str) -> None:
    """With no desktop, `webbrowser` would start one such as lynx in this terminal."""
    if sys.platform in ("win32", "darwin") or os.environ.keys() & {"BROWSER", "DISPLAY", "WAYLAND_DISPLAY"}:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()  # some wait until they are closed
