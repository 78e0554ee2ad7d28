"""A game between machines, as a state machine that touches no socket and reads no clock."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import replace
from typing import Literal

from age_core import AgeError, KeyEvent, Session
from age_web.host.seating import Person, Seating
from age_web.protocol import MOST_NAME, Hello, tidy_name

Stage = Literal["gathering", "interrupted", "countdown", "on"]
"""Waiting for the first players; waiting for one who has gone; about to start; and whatever the session's mode is."""

COUNTDOWN = 3
SECONDS_A_SEAT_IS_KEPT = 300
_MOST_HELD = 32


class Match:
    """`host` is the person at this machine's terminal, if they have a seat."""

    def __init__(self, session: Session, now: float, host: Person | None = None) -> None:
        self.session, self.host = session, host
        self.seating = Seating(session.playthrough.board.players)
        self.stage: Stage = "gathering"
        self.notice = ""
        """Why it is interrupted, if no seat is being kept."""
        self._starts_at = 0.0
        self._now = now
        session.advance(now)
        session.pause(now)
        if host is not None:
            self.seating.add(host)
        self._go_on_if_all_are_here()

    @property
    def count(self) -> int:
        return max(1, math.ceil(self._starts_at - self._now - 1e-6))

    @property
    def wake_at(self) -> float | None:
        dues = [each.dropped_at + SECONDS_A_SEAT_IS_KEPT for each in self.seating.dropped if self.host is None]
        return self._starts_at - self.count + 1 if self.stage == "countdown" else min(dues, default=None)

    def advance(self, now: float) -> None:
        self._now = now
        if self.stage == "countdown" and now >= self._starts_at:
            self.stage = "on"
            self.session.unpause(now)
        for person in self.seating.dropped if self.host is None else ():  # there is no one to end the wait
            if now >= person.dropped_at + SECONDS_A_SEAT_IS_KEPT:
                self.leave(person, now)

    # Coming and going

    def arrive(self, line: Hashable, hello: Hello, now: float) -> tuple[Person, Hashable | None]:
        """Returns who it is, and any connection of theirs that this one replaces."""
        self._now, person, replaced = now, self.seating.holder(hello.ticket), None
        if person is None or person is self.host or not (person.line is None or hello.takes_over):
            self.seating.add(person := Person(hello.name, line))
        else:
            replaced, person.line, person.name = person.line, line, person.name or hello.name
            self._let_go(person)
        self._go_on_if_all_are_here()
        return person, replaced

    def drop(self, person: Person, now: float) -> None:
        """Their connection has failed."""
        if person.seat is None:
            self.seating.remove(person)
        else:
            person.line, person.dropped_at, person.draft = None, now, None
            self._interrupt(now)

    def leave(self, person: Person, now: float) -> None:
        """They have gone for good, and their seat is free."""
        self.seating.remove(person)
        if person.seat is not None:
            self.notice = f"{person.title} has left."
            self._interrupt(now)
            self._go_on_if_all_are_here()

    def _interrupt(self, now: float) -> None:
        self._now = now
        if self.stage != "gathering" and self.session.mode != "ended":
            self.stage = "interrupted"
            self.session.pause(now)

    def _go_on_if_all_are_here(self) -> None:
        if self.seating.empty_seats or self.seating.dropped:
            return
        if self.session.mode == "ended":
            self.stage = "on"
            self._play_again_if_all_agree()
        elif self.stage in ("gathering", "interrupted"):
            self._count_down()

    def _count_down(self) -> None:
        self.stage, self._starts_at, self.notice = "countdown", self._now + COUNTDOWN, ""
        for person in self.seating.people:
            person.held, person.draft = {}, None

    def _play_again_if_all_agree(self) -> None:
        seating = self.seating
        if seating.seated and not seating.empty_seats and all(each.agrees and each.line for each in seating.seated):
            self.session.play_again(self._now)
            self.session.pause(self._now)
            for person in seating.people:
                person.agrees = person.hides_box = False
            self._count_down()

    # Keys

    def hear(self, person: Person, event: KeyEvent, now: float) -> bool:
        """Returns False if it means that a guest is leaving."""
        self._now = now
        is_playing = self.stage == "on" and self.session.mode == "playing"
        if event.kind == "away":  # another window is no reason to stop everyone's game
            self._let_go(person)
        elif event.kind == "quit":
            return self._quit(person)
        elif person.draft is not None:
            self._edit_name(person, event)
        elif person is self.host and self.stage == "on" and self.session.mode != "ended":
            self._feed(person, event)
        elif not (is_playing and person.seat is not None and self._feed(person, event)):
            return self._command(person, event) if event.kind in ("press", "typed") else True
        return True

    def _feed(self, person: Person, event: KeyEvent) -> bool:
        if event.kind == "release":
            person.held.pop(event.key, None)
        elif event.kind == "press" and len(person.held) < _MOST_HELD:
            person.held[event.key] = event
        if person is self.host:
            self.session.feed(event, self._now, player=person.player)
            return True
        try:
            return person.seat is not None and self.session.feed_guest(event, self._now, person.seat.number)
        except AgeError:
            if self.session.failed:
                raise
            return True  # a later round has fewer players

    def _let_go(self, person: Person) -> None:
        for event in list(person.held.values()):
            self._feed(person, replace(event, kind="release"))

    def _command(self, person: Person, event: KeyEvent) -> bool:
        is_plain = len(event.key) != 1 or event.key.isascii() or not event.place
        key = (event.key if is_plain else event.place).lower().removeprefix("shift+")
        mode = self.session.mode if self.stage == "on" else None
        is_games = any(key in each.keys for each in self.session.playthrough.controls.values())
        if key == "q" and not (is_games and self.stage == "countdown"):
            return self._quit(person)
        if key == "n" and mode != "playing" and self.stage != "countdown" and not (is_games and mode == "ended"):
            person.draft = person.name
        elif key == "enter" and person is self.host and self.stage == "interrupted":
            self._end_the_wait()
        elif key in ("tab", "escape") and mode == "ended":
            person.hides_box = not person.hides_box
        elif person.seat is None:
            pass
        elif key == "enter" and mode == "ended" and self.session.playthrough.game.play_again:
            person.agrees, person.hides_box = True, False
            self._play_again_if_all_agree()
        elif key in ("p", "escape", "?", "ctrl+p") and mode == "playing":
            self.session.pause(self._now)
        elif key in ("p", "escape", "enter") and mode in ("paused", "help"):
            self.session.pause(self._now)  # the host may be reading the help
            self.session.unpause(self._now)
        return True

    def _quit(self, person: Person) -> bool:
        if person is self.host:
            self.session.close()
            return True
        self.leave(person, self._now)
        return False

    def _end_the_wait(self) -> None:
        """Watchers take the seats that were being kept. Any that are still empty stand idle until someone comes."""
        for person in self.seating.dropped:
            self.seating.remove(person)
        self._count_down()

    def _edit_name(self, person: Person, event: KeyEvent) -> None:
        draft, key = person.draft or "", event.key if event.kind in ("press", "typed") else ""
        if key in ("enter", "escape"):
            person.name, person.draft = tidy_name(draft) if key == "enter" else person.name, None
        elif key == "backspace":
            person.draft = draft[:-1]
        elif event.kind != "release":
            typed = event.text or {"space": " "}.get(key, key if len(key) == 1 else "")
            person.draft = (draft + "".join(filter(str.isprintable, typed)))[:MOST_NAME]
