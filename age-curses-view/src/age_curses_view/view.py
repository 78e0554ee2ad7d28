"""The view itself."""

from __future__ import annotations

import atexit
import contextlib
import io
import math
import os
import signal
import sys
import time
from collections.abc import Iterable, Iterator

from age_core import Frame, KeyEvent
from age_curses_view.capabilities import capabilities
from age_curses_view.held_keys import HeldKeys
from age_curses_view.layout import cell_of_frame, is_too_small, lay_out
from age_curses_view.link import Link
from age_curses_view.painter import Painter
from age_curses_view.palette import Palette
from age_curses_view.places import LayoutGuess, alphabet_of
from age_curses_view.port import open_port
from age_curses_view.sequences import Click, Heard, Key, Paste, Report

_AWAY = KeyEvent("away")
_FLAG_FOR_RELEASES = 2


class CursesView:
    def __enter__(self) -> CursesView:
        self._port = open_port()
        self._capabilities = capabilities()
        self._link = Link(self._port, self._capabilities)
        self._keys = HeldKeys()
        self._layout = LayoutGuess(os.environ)
        self._light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
        self._frame: Frame | None = None
        self._modes = contextlib.ExitStack()  # closed, and entered again, round a suspend
        with contextlib.ExitStack() as stack:
            stack.enter_context(_holding_back_prints())
            stack.enter_context(self._port.open())
            stack.callback(self._modes.close)
            atexit.register(self._modes.close)  # a daemon thread is ended with no unwinding
            stack.callback(atexit.unregister, self._modes.close)
            self._modes.enter_context(self._link.taken_over())
            self._away = "SIGCONT" in self._port.signalled  # it was started in the background
            self._port.signalled.discard("SIGCONT")
            self._start_afresh()
            self._everything = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._everything.close()

    def provide(self, features: Iterable[str]) -> frozenset[str]:
        """Turn on those that can be had, and turn off any others."""
        possible = {"text", "modifiers", "size", *["mouse"] * self._capabilities.modern}
        self._keys.features = provided = frozenset(possible.intersection(features))
        self._link.listen_for(mouse="mouse" in provided, text="text" in provided)
        return provided

    def draw(self, frame: Frame) -> None:
        if is_too_small(self._size, frame) and not is_too_small(self._size, self._frame):
            self._away = True
        self._frame = frame
        self._behind = True
        if "SIGCONT" not in self._port.signalled:  # or else the screen may be the shell's
            self._catch_up()

    def _catch_up(self) -> None:
        """Send the newest frame if the link has room. Those that came while it had none are never sent."""
        if self._frame is not None and self._link.is_clear():
            self._behind = False
            able = self._capabilities
            picture = lay_out(self._frame, self._size, unicode=able.unicode, shades=able.colours >= 256)
            if output := self._painter.paint(picture):
                self._link.send_frame(output)

    def _start_afresh(self) -> None:
        """Assume nothing of what the terminal shows."""
        self._size = self._port.size()
        self._painter = Painter(Palette(self._capabilities.colours, self._light, self._capabilities.true_colour))
        self._behind = True
        self._away = self._away or is_too_small(self._size, self._frame)

    def read_key(self, timeout: float | None) -> str | KeyEvent | None:
        deadline = math.inf if timeout is None else time.perf_counter() + timeout
        waited = False
        while True:
            if self._port.signalled:
                self._answer_signals()
            if self._behind:
                self._catch_up()
            if self._away:
                self._away = False
                self._keys.forget()
                return _AWAY
            if self._link.heard:
                if (event := self._understand(self._link.heard.popleft())) is not None:
                    return event
            elif waited and time.perf_counter() >= deadline:
                return None
            else:
                self._link.wait(deadline)
                waited = True

    def _answer_signals(self) -> None:
        signalled, self._port.signalled = self._port.signalled, set()
        if "SIGTSTP" in signalled:
            with self._given_back():
                self._port.suspend(whole_job=False)
        elif "SIGCONT" in signalled:  # stopped with no warning, and the shell has had the terminal since
            self._port.wait_for_foreground()
            with self._given_back():
                pass
        elif "SIGWINCH" in signalled or self._port.size() != self._size:
            self._start_afresh()

    @contextlib.contextmanager
    def _given_back(self) -> Iterator[None]:
        """Leave the terminal as it was found for a while, then take it over again, paused."""
        self._modes.close()
        yield
        self._modes.enter_context(self._link.taken_over())
        self._port.signalled.discard("SIGCONT")
        self._away = True
        self._start_afresh()

    def _understand(self, heard: Heard) -> str | KeyEvent | None:
        if isinstance(heard, Report):
            self._take_report(heard)
        elif isinstance(heard, Click):
            return self._event_for_click(heard)
        elif isinstance(heard, Paste):
            return None if is_too_small(self._size, self._frame) else KeyEvent("paste", text=heard.text)
        elif heard.name.startswith("ctrl+") and heard.phase != "release":
            self._obey(heard.name)
        else:
            return self._event_for(heard)
        return None

    def _event_for_click(self, click: Click) -> KeyEvent | None:
        if self._frame is None or "mouse" not in self._keys.features:  # another program may have left it on
            return None
        at = cell_of_frame(click.at, self._frame, self._size)
        return None if at is None else KeyEvent("typed", click.name, at=at)

    def _event_for(self, key: Key) -> str | KeyEvent | None:
        too_small = is_too_small(self._size, self._frame)
        if not key.code:
            self._layout.hear(key.name)
            # Where quitting is all that can be done, a wrong guess costs nothing.
            guess = self._layout.place_of(key.name, otherwise="GREEK" if too_small else "")
            key = key._replace(place=key.place or guess)
        event = self._keys.translate(key)
        if event is None or key.phase == "release" or not too_small:
            return event
        return KeyEvent("quit") if _asks_to_quit(event) else None

    def _take_report(self, report: Report) -> None:
        if report.topic == "keyboard flags":
            self._keys.releases_come |= bool(report.value & _FLAG_FOR_RELEASES)
        elif report.topic == "focus lost":
            self._away = self._away or self._link.reporting_releases
        elif report.topic == "light background" and bool(report.value) != self._light:
            self._light = bool(report.value)
            self._start_afresh()

    def _obey(self, key: str) -> None:
        """Do what the terminal's driver does with these keys, when they reach us instead."""
        if key == "ctrl+c":
            raise KeyboardInterrupt
        if key == "ctrl+z":
            with self._given_back():
                self._port.suspend(whole_job=True)
        elif key == "ctrl+l":
            self._start_afresh()
        elif sys.platform != "win32":
            signal.raise_signal(signal.SIGQUIT)


def _asks_to_quit(event: str | KeyEvent) -> bool:
    """As the core would judge it, if the game bound nothing."""
    key, place = (event, "") if isinstance(event, str) else (event.key, event.place)
    key = key.removeprefix("shift+")
    return key == "q" or (place == "q" and alphabet_of(key) != "LATIN")


class _BoundForTerminal(io.StringIO):
    def isatty(self) -> bool:
        """So that a warning is laid out for the terminal on which it will be shown."""
        return True


@contextlib.contextmanager
def _holding_back_prints() -> Iterator[None]:
    """What a game prints would spoil the picture and be lost with it, so it is shown afterwards."""
    sys.stdout.flush()
    held = _BoundForTerminal()
    try:
        with contextlib.redirect_stdout(held), contextlib.redirect_stderr(held if sys.stderr.isatty() else sys.stderr):
            yield
    finally:
        if held.getvalue():
            with contextlib.suppress(OSError):
                print(held.getvalue(), end="", flush=True)
