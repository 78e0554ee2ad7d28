"""The conversation with a terminal: its modes, its answers, and output that never makes the game wait."""

from __future__ import annotations

import contextlib
import math
import time
from collections import deque
from collections.abc import Iterator

from age_curses_view.capabilities import Capabilities
from age_curses_view.decoder import Decoder
from age_curses_view.pacing import Pacing
from age_curses_view.port import Port
from age_curses_view.sequences import Heard, Report

_NO_WRAP, _WRAP = "\x1b[?7l", "\x1b[?7h"
_MARK_PASTES, _UNMARK_PASTES = "\x1b[?2004h", "\x1b[?2004l"
_ASK_KEYBOARD, _ASK_SYNCHRONIZED, _ASK_BACKGROUND = "\x1b[?u", "\x1b[?2026$p", "\x1b]11;?\x1b\\"
# The kitty keyboard protocol, with releases, shifted keys and every key; and reports of focus, since a key that is
# let go in another window is never reported.
_REPORT_RELEASES, _STOP_REPORTING = "\x1b[>15u\x1b[?1004h", "\x1b[<u\x1b[?1004l"
_REPORT_TEXT_TOO = "\x1b[>31u\x1b[?1004h"
# Presses and releases of buttons, in the SGR form where the terminal has it.
_MOUSE_ON, _MOUSE_OFF = "\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"

_WAIT_FOR_SILENT = 0.3
_WAIT_FOR_SLOW = 3.0


class Link:
    """Nothing here waits for an answer on the way in: each takes effect when it comes, however late."""

    def __init__(self, port: Port, capabilities: Capabilities) -> None:
        self.heard: deque[Heard] = deque()
        self.reporting_releases = False
        self._port = port
        self._capabilities = capabilities
        self._decoder = Decoder()
        self._pacing = Pacing()
        self._unsent = b""
        self._synchronized = False
        self._knows_kitty = False
        self._asked = False
        self._wants_mouse = self._wants_text = False

    @contextlib.contextmanager
    def taken_over(self) -> Iterator[None]:
        with self._port.game_modes():
            try:
                self._enter()
                yield
            finally:
                with contextlib.suppress(EOFError):
                    self._leave()

    def _enter(self) -> None:
        modern = self._capabilities.modern
        greeting = self._capabilities.enter + _NO_WRAP + _MARK_PASTES * modern + _MOUSE_ON * self._wants_mouse
        if not self._asked:
            self._asked = True
            greeting += (_ASK_KEYBOARD + _ASK_SYNCHRONIZED + _ASK_BACKGROUND) * modern
            greeting += self._pacing.ask(time.perf_counter())
        self._send(greeting)
        if self._knows_kitty:
            self._report_releases()

    def _leave(self) -> None:
        pacing, now = self._pacing, time.perf_counter()
        farewell = "\x1b[m" + _WRAP + _UNMARK_PASTES * self._capabilities.modern + self._capabilities.leave
        if stop := _STOP_REPORTING * self.reporting_releases + _MOUSE_OFF * self._wants_mouse:
            farewell = stop + pacing.ask(now) + farewell
        self.reporting_releases = False
        self._send(farewell)
        # Answers, releases and clicks that are still on their way would be typed into the shell.
        answers_by = pacing.last_heard + (_WAIT_FOR_SLOW if pacing.answers else _WAIT_FOR_SILENT)
        while True:
            deadline = now + _WAIT_FOR_SLOW if self._unsent else answers_by if pacing.unanswered else 0
            if time.perf_counter() >= deadline:
                break
            self.wait(deadline, leaving=True)
        self.heard.clear()

    def _report_releases(self) -> None:
        self._knows_kitty = self.reporting_releases = True
        request = _REPORT_TEXT_TOO if self._wants_text else _REPORT_RELEASES
        self._send(request + _ASK_KEYBOARD + self._pacing.ask(time.perf_counter()))

    def listen_for(self, *, mouse: bool, text: bool) -> None:
        """From now on, and each time that the terminal is taken over again."""
        if mouse != self._wants_mouse:
            self._wants_mouse = mouse
            self._send(_MOUSE_ON if mouse else _MOUSE_OFF)
        if text != self._wants_text:
            self._wants_text = self._decoder.keeps_pastes = text
            if self.reporting_releases:
                self._send(_STOP_REPORTING)
                self._report_releases()

    def is_clear(self) -> bool:
        """Whether a frame sent now would be seen soon."""
        now = time.perf_counter()
        return not self._unsent and now >= self._pacing.hold_until(now)

    def send_frame(self, output: str) -> None:
        if self._synchronized:
            output = f"\x1b[?2026h{output}\x1b[?2026l"
        self._send(output + self._pacing.after(output, time.perf_counter()))

    def _send(self, output: str) -> None:
        self._unsent += output.encode("utf-8", "replace")
        self._unsent = self._unsent[self._port.write(self._unsent) :]

    def wait(self, deadline: float, *, leaving: bool = False) -> None:
        """Wait until something happens, at the latest until `deadline`, and put what came in `heard`."""
        now = time.perf_counter()
        if self._pacing.unanswered and now < (held_until := self._pacing.hold_until(now)) < deadline:
            deadline = held_until
        if self._decoder.deadline < deadline:
            deadline = self._decoder.deadline
        data = self._port.read(None if deadline == math.inf else max(0, deadline - now), or_writable=bool(self._unsent))
        if self._unsent:
            self._send("")
        if not data and self._decoder.deadline == math.inf:  # It is how nearly every wait for a tick ends.
            return
        now = time.perf_counter()
        if data or now >= self._decoder.deadline:
            for each in self._decoder.feed(data, now) if data else self._decoder.expire():
                if isinstance(each, Report) and each.topic == "position":
                    if each.key is None or self._pacing.unanswered:
                        self._pacing.hear(now)
                    elif not leaving:
                        self._hear(each.key)
                elif not leaving:
                    self._hear(each)

    def _hear(self, each: Heard) -> None:
        if each == Report("synchronized output"):
            self._synchronized = True
        elif isinstance(each, Report) and each.topic == "keyboard flags" and not self.reporting_releases:
            self._report_releases()
        else:
            self.heard.append(each)
