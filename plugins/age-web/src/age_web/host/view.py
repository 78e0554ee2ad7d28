"""`age host` is `age play` in this view, which joins a match to the network, the terminal and the clock."""

from __future__ import annotations

import argparse
import contextlib
import queue
import sys
import time
from collections.abc import Set
from types import TracebackType

from age_core import Frame, KeyEvent, Registry, Session, View, controls_in_force, open_view
from age_web import protocol
from age_web.host import addresses
from age_web.host.broadcast import SECONDS_OF_REST, Broadcast
from age_web.host.browser_view import has_a_desktop, open_browser
from age_web.host.guest import Guest, Scene
from age_web.host.match import Match
from age_web.host.qr import print_code, qr_lines
from age_web.host.screens import Screens
from age_web.host.seat_file import Seat, SeatFile, Venue
from age_web.host.seating import TERMINAL, Person
from age_web.host.server import News, Server

_SECONDS_BETWEEN_LOOKS = 0.004  # a terminal and a queue cannot be waited on together
_LONGEST_WAIT = 0.25  # on Windows, Ctrl-C does not end a wait
_MOST_NEWS_AT_ONCE = 64

_clock = time.perf_counter  # the one that the core's driver tells the session


class HostView:
    """`arguments` are those of `age host`. It listens once it has the session, which may be a resumed match."""

    def __init__(self, arguments: argparse.Namespace, registry: Registry) -> None:
        self._arguments, self._registry, self._name = arguments, registry, protocol.own_name(arguments.name)
        self._host: Person | None = None
        self._awaits_host = False  # With no browser to give their ticket to, the host is the first who comes.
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
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._stack.__exit__(kind, error, trace)

    def attach_session(self, session: Session) -> None:
        arguments = self._arguments
        self._file = SeatFile(session, arguments.save)
        venue = _venue_for(arguments, earlier := self._file.read() if arguments.resume else None)
        listener = self._stack.enter_context(addresses.listen(venue.bind, venue.port))
        self._server = Server(listener, venue.secret)
        self._venue = venue._replace(secret=self._server.secret, port=listener.getsockname()[1])
        kept = self._seat_the_host(venue)
        if self._host is not None:
            self._host.wants_effects = session.shows_effects
        session.shows_effects = True  # The host's settings are for the host's screen alone.
        self._broadcast = Broadcast(session, self._server)
        self._match = match = Match(session, _clock(), self._host, kept)

        link, reach = addresses.link(listener, self._server.secret), addresses.reach(listener)
        code = qr_lines(link) if addresses.is_for_a_network(link) else []
        playthrough = session.playthrough
        own = None if self._host is None else controls_in_force(playthrough.name, playthrough.controls)
        self._screens = Screens(match, link, reach, own, code)
        self._server.start()
        self._stack.callback(self._say_goodbye, match)
        print(link, flush=True)
        print(*reach, sep="\n", file=sys.stderr, flush=True)
        if self._host is not None and self._host.line == TERMINAL:
            self._terminal = self._stack.enter_context(open_view(self._registry, arguments.view))
            return
        print_code(code)
        if self._host is not None:
            self._open_hosts_page(link, self._host, is_new=earlier is None)

    def _seat_the_host(self, venue: Venue) -> dict[int, Person]:
        """Return those who already have seats. If the host no longer plays, theirs is free."""
        if venue.host_plays:
            self._host = Person(self._name, None if venue.host_uses_a_browser else TERMINAL)
        kept = {seat.number: Person(seat.name, None, seat.ticket) for seat in venue.seats if not seat.is_the_hosts}
        for seat in venue.seats:
            if seat.is_the_hosts and self._host is not None:
                self._host.name, self._host.ticket = self._name if self._arguments.name else seat.name, seat.ticket
                kept[seat.number] = self._host
        return kept

    def _open_hosts_page(self, link: str, host: Person, *, is_new: bool) -> None:
        own = f"{link.replace('#', '?mute#') if getattr(self._arguments, 'mute', False) else link}.{host.ticket}"
        self._awaits_host = is_new and not has_a_desktop()
        first = ["Open the link yourself before you send it: the first to come is the host."] * self._awaits_host
        print(*first, f"This one always opens your own seat, so keep it to yourself: {own}", sep="\n", file=sys.stderr)
        open_browser(own)

    def _say_goodbye(self, match: Match) -> None:
        session, reason = match.session, protocol.HOST_HAS_LEFT
        try:
            if session.failed:
                reason = "the game has crashed"
            elif session.mode == "ended":
                reason, session.shows_effects = "the game is over", False  # Guests keep the last frame, so it has none.
                for person in self._people.values():
                    person.has_left, person.draft = True, None
                self._show_guests()
            self._keep_seats(match)
        finally:
            self._server.stop(reason)

    def _keep_seats(self, match: Match) -> None:
        """It is done as they change, since the game is saved as it goes, and a host may be killed."""
        board = match.session.playthrough.board
        if board.outcome is not None:
            self._file.remove()
        elif board.ticks:
            people = match.seating.seated
            seats = (Seat(each.player or 0, each.name, each.ticket, each is self._host) for each in people)
            self._file.write(self._venue._replace(seats=tuple(seats)))

    def hears(self, player: int | None) -> bool:
        return self._terminal is not None and self._host is not None and player in (None, self._host.player)

    def provide(self, features: Set[str]) -> Set[str]:
        self._features = frozenset(features)
        if self._terminal is None:
            return features
        if not hasattr(self._terminal, "provide"):
            return frozenset()
        return frozenset(self._terminal.provide(self._features | {"text"} if self._is_naming else self._features))

    def draw(self, frame: Frame) -> None:
        """Each person has a frame of their own, so this one serves only to say that something has changed."""
        assert self._match is not None
        self._show(self._match)

    def _show(self, match: Match) -> None:
        self._situation = _situation_of(match)
        if self._terminal is not None and self._host is not None:
            if self._is_naming != (self._host.draft is not None):
                self._is_naming = not self._is_naming
                self.provide(self._features)
            if (own := self._screens.frame(self._host)) is not self._drawn:
                self._terminal.draw(own)
                self._drawn = own
        self._server.tickets = frozenset(each.ticket for each in (*match.seating.seated, *match.lent.values()) if each)
        self._keep_seats(match)
        self._show_guests()

    def _show_guests(self) -> None:
        changed, scenes = {}, self._screens.scenes(self._people.values())
        for guest, scene in zip(self._people, scenes, strict=True):
            old = self._scenes.get(guest)
            if old is None or old.frame is not scene.frame or old[1:] != scene[1:]:
                changed[guest] = self._scenes[guest] = scene
        self._server.show(changed)

    def read_key(self, timeout: float | None) -> None:
        """It feeds the session itself, so that each key goes to its own player."""
        match = self._match
        assert match is not None
        now = _clock()
        if _situation_of(match) != self._situation:  # which need not have changed the session's frame
            self._show(match)
        listeners = {guest: (None, person.player) for guest, person in self._people.items() if person.wants_sound}
        is_making_sounds = self._broadcast.tend(listeners, timeout)
        waits = [
            timeout,
            _clock() - now + SECONDS_OF_REST if is_making_sounds else _LONGEST_WAIT,
            None if match.wake_at is None else match.wake_at - now,
        ]
        has_heard = self._listen(match, now + max(0, min(each for each in waits if each is not None)))
        match.advance(_clock())
        for guest in [guest for guest, person in self._people.items() if person.has_left]:
            self._dismiss(guest, protocol.LATE, "the game has gone on without you")  # They come back, to watch.
        if not match.session.closed and (has_heard or _situation_of(match) != self._situation):
            self._show(match)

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
            self._welcome(match, guest)
        elif (person := self._people.get(guest)) is None or person.has_left:
            pass
        elif what == "fell silent":
            match.fall_silent(person, _clock())
        elif what == "answered":
            match.answer_again(person, _clock())
        elif isinstance(what, str):
            match.drop(self._forget(guest), _clock())
        elif isinstance(what, protocol.Wants):
            person.wants_sound, person.wants_effects = what
        elif not match.hear(person, what.event, _clock()):
            if match.state == "ended":  # They keep the result, which should offer them no keys.
                self._server.show({guest: self._screens.scenes([person])[0]})
            self._dismiss(guest, protocol.FAREWELL, "you have left the game")

    def _welcome(self, match: Match, guest: Guest) -> None:
        hello = guest.hello
        if self._awaits_host and self._host is not None:
            hello, self._awaits_host = hello._replace(ticket=self._host.ticket), False
        self._people[guest], replaced = match.arrive(guest, hello, _clock())
        if isinstance(replaced, Guest):
            self._dismiss(replaced, protocol.REPLACED, "your seat has been taken up in another window")

    def _dismiss(self, guest: Guest, code: int, reason: str) -> None:
        self._forget(guest)
        self._server.dismiss(guest, code, reason)

    def _forget(self, guest: Guest) -> Person:
        self._scenes.pop(guest, None)
        return self._people.pop(guest)


def _venue_for(arguments: argparse.Namespace, earlier: Venue | None) -> Venue:
    """A resumed match is held as it was, but for what the command says."""
    venue = earlier or Venue("", "127.0.0.1", 0, host_plays=True, host_uses_a_browser=False)
    uses_a_browser = arguments.view in ("web", "age-web:web") if arguments.view else venue.host_uses_a_browser
    can_play = uses_a_browser or (sys.stdin.isatty() and sys.stdout.isatty())
    return venue._replace(
        bind=venue.bind if arguments.bind is None else arguments.bind,
        port=venue.port if arguments.port is None else arguments.port,
        host_plays=venue.host_plays and can_play and not arguments.no_seat,
        host_uses_a_browser=uses_a_browser,
    )


def _situation_of(match: Match) -> object:
    """What can change with no key, and no new frame from the session.

    That frame has none of the secrets, so in a game that has some, any tick or any step of an effect counts.
    """
    session, seating = match.session, match.seating
    unseen = (session.playthrough.board.ticks, session.wake_at, session.notice) if match.has_secrets else None
    people = len(seating.people), len(match.typists), any(map(match.handover, seating.watchers[:1]))
    effects = session.effects_are_running
    return match.stage, match.state, match.count, people, session.playthrough.dialog, session.muted, effects, unseen
