"""`age host` is `age play` in this view, which joins a match to the network, the terminal and the clock."""

from __future__ import annotations

import contextlib
import queue
import socket
import sys
import time
from collections.abc import Set
from types import TracebackType

from age_core import Frame, KeyEvent, Registry, Session, View, controls_in_force, open_view
from age_web import protocol
from age_web.frames import Message
from age_web.host import addresses
from age_web.host.broadcast import SECONDS_OF_REST, Broadcast
from age_web.host.browser_view import open_browser
from age_web.host.guest import Guest, Scene
from age_web.host.match import Match
from age_web.host.screens import Screens
from age_web.host.seating import Person
from age_web.host.server import News, Server

_SECONDS_BETWEEN_LOOKS = 0.004  # a terminal and a queue cannot be waited on together
_LONGEST_WAIT = 0.25  # on Windows, Ctrl-C does not end a wait
_MOST_NEWS_AT_ONCE = 64

_clock = time.perf_counter  # the one that the core's driver tells the session


class HostView:
    """With a `name`, which may be empty, the host has a seat and plays in the view called `terminal`."""

    def __init__(
        self, listener: socket.socket, registry: Registry, name: str | None, terminal: str | None, *, mute: bool = False
    ) -> None:
        self._registry, self._terminal_name, self._mute = registry, terminal, mute
        self._is_in_a_browser = terminal in ("web", "age-web:web")  # the host is then the first guest
        self._host = None if name is None or self._is_in_a_browser else Person(name, line="terminal")
        self._server = Server(listener)
        self._link, self._reach = addresses.link(listener, self._server.secret), addresses.reach(listener)
        self._terminal: View | None = None
        self._people: dict[Guest, Person] = {}
        self._scenes: dict[Guest, Scene] = {}
        self._drawn: Frame | None = None
        self._situation: object = None
        self._features: frozenset[str] = frozenset()
        self._is_naming = False
        self._match: Match | None = None
        self._stack = contextlib.ExitStack()

    def __enter__(self) -> HostView:
        print(self._link, flush=True)
        print(*self._reach, sep="\n", file=sys.stderr, flush=True)
        if self._host is not None:
            self._terminal = self._stack.enter_context(open_view(self._registry, self._terminal_name))
        self._server.start()
        if self._is_in_a_browser:
            open_browser(self._link.replace("#", "?mute#") if self._mute else self._link)
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        session = self._match and self._match.session
        reason = "the game is over" if session and session.mode == "ended" else "the host has left"
        try:
            self._stack.__exit__(kind, error, trace)
            if session and session.mode == "ended" and not session.failed:
                session.shows_effects = False  # Guests keep the last frame, so it has none.
                self._show_guests()
        finally:
            self._server.stop("the game has crashed" if session and session.failed else reason)

    def attach_session(self, session: Session) -> None:
        if self._host is not None:
            self._host.wants_effects = session.shows_effects
        session.shows_effects = True  # The host's settings are for the host's screen alone.
        self._broadcast = Broadcast(session, self._server)
        self._match = Match(session, _clock(), self._host)
        playthrough = session.playthrough
        own = None if self._host is None else controls_in_force(playthrough.name, playthrough.controls)
        self._screens = Screens(self._match, self._link, self._reach, own)

    def hears(self, player: int | None) -> bool:
        return self._host is not None and player in (None, self._host.player)

    def provide(self, features: Set[str]) -> Set[str]:
        self._features = frozenset(features)
        if self._terminal is None:
            return features
        if not hasattr(self._terminal, "provide"):
            return frozenset()
        return frozenset(self._terminal.provide(self._features | {"text"} if self._is_naming else self._features))

    def draw(self, frame: Frame) -> None:
        """Each person has a frame of their own, so this one serves only to say that something has changed."""
        match = self._match
        assert match is not None
        self._situation = _situation_of(match)
        if self._host is not None and self._is_naming != (self._host.draft is not None):
            self._is_naming = not self._is_naming
            self.provide(self._features)
        own = None if self._host is None else self._screens.frame(self._host)
        if self._terminal is not None and own is not None and own is not self._drawn:
            self._terminal.draw(own)
            self._drawn = own
        self._server.tickets = frozenset(each.ticket for each in match.seating.seated)
        self._show_guests()

    def _show_guests(self) -> None:
        match, scenes, made = self._match, {}, dict[object, Scene]()
        assert match is not None
        for guest, person in self._people.items():
            is_plain_watcher = person.seat is None and person.draft is None and not person.hides_box
            kind = (person.wants_sound, person.wants_effects) if is_plain_watcher else person
            scene = made[kind] = made.get(kind) or self._scene(match, person)
            old = self._scenes.get(guest)
            if old is None or old.frame is not scene.frame or old[1:] != scene[1:]:
                scenes[guest] = self._scenes[guest] = scene
        self._server.show(scenes)

    def _scene(self, match: Match, person: Person) -> Scene:
        seat = person.seat
        about: Message = {"type": "about", "game": match.session.playthrough.name, "offers": protocol.OFFERS}
        about |= {"seat": seat and (seat.name or "Player"), "ticket": person.ticket if seat else ""}
        return Scene(self._screens.frame(person), self._screens.controls(person), about, seat is None)

    def read_key(self, timeout: float | None) -> None:
        """It feeds the session itself, so that each key goes to its own player."""
        match = self._match
        assert match is not None
        now = _clock()
        if _situation_of(match) != self._situation:  # which need not have changed the session's frame
            self.draw(match.session.frame())
        listeners = {guest: (None, person.player) for guest, person in self._people.items() if person.wants_sound}
        is_making_sounds = self._broadcast.tend(listeners, timeout)
        waits = [
            timeout,
            _clock() - now + SECONDS_OF_REST if is_making_sounds else _LONGEST_WAIT,
            None if match.wake_at is None else match.wake_at - now,
        ]
        has_heard = self._listen(match, now + max(0, min(each for each in waits if each is not None)))
        match.advance(_clock())
        if not match.session.closed and (has_heard or _situation_of(match) != self._situation):
            self.draw(match.session.frame())

    def _listen(self, match: Match, deadline: float) -> bool:
        """Wait for anything, and then take all that has come: keys from before a tick act in it."""
        for count in range(_MOST_NEWS_AT_ONCE):
            while not self._take_one(match, 0 if count else max(0, deadline - _clock())):
                if count or _clock() >= deadline:
                    return count > 0
        return True

    def _take_one(self, match: Match, wait: float) -> bool:
        if self._terminal is not None and self._host is not None:
            event = self._terminal.read_key(min(wait, _SECONDS_BETWEEN_LOOKS) if self._server.news.empty() else 0)
            if event is not None:
                match.hear(self._host, KeyEvent("typed", event) if isinstance(event, str) else event, _clock())
                return True
            wait = 0
        try:
            self._take(match, self._server.news.get(timeout=wait))
        except queue.Empty:
            return False
        return True

    def _take(self, match: Match, news: News) -> None:
        guest, what = news
        if what == "came":
            self._people[guest], replaced = match.arrive(guest, guest.hello, _clock())
            if isinstance(replaced, Guest):
                self._forget(replaced)
                self._server.dismiss(replaced, protocol.REPLACED, "your seat has been taken up in another window")
        elif guest not in self._people:
            pass
        elif isinstance(what, str):
            match.drop(self._forget(guest), _clock())
        elif isinstance(what, protocol.Wants):
            self._people[guest].wants_sound, self._people[guest].wants_effects = what
        elif not match.hear(self._people[guest], what.event, _clock()):
            self._forget(guest)
            self._server.dismiss(guest, protocol.FAREWELL, "you have left the game")

    def _forget(self, guest: Guest) -> Person:
        self._scenes.pop(guest, None)
        return self._people.pop(guest)


def _situation_of(match: Match) -> object:
    """What can change with no key, and no new frame from the session."""
    session = match.session
    return match.stage, match.state, match.count, len(match.seating.people), session.playthrough.dialog, session.muted
