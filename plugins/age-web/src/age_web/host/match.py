"""A game between machines, as a state machine that touches no socket and reads no clock."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import replace
from typing import Literal

from age_core import KeyEvent, Session
from age_web.host.seating import Person, Seating
from age_web.protocol import MOST_NAME, Hello, tidy_name

Stage = Literal["gathering", "interrupted", "countdown", "on"]
"""Waiting for the first players; waiting for one who has gone; about to start; and whatever the session's mode is."""

COUNTDOWN = 3
SECONDS_A_SEAT_IS_KEPT = 300
"""In a game, if there is no host to end the wait."""
SECONDS_TO_RELOAD = 30
"""How long a seat is kept before a game, and after one."""
_SECONDS_OF_QUIET = 1
_MOST_HELD = 32


class Match:
    """`host` is the person at this machine's terminal, if they have a seat."""

    def __init__(self, session: Session, now: float, host: Person | None = None) -> None:
        self.session, self.host = session, host
        self.seating = Seating(session.playthrough.players)
        self.stage: Stage = "gathering"
        self.notice = ""
        """Why it is interrupted, if no seat is being kept."""
        self.advice, session.notice = session.notice, ""
        """The session's opening notice. It may name the host's files, and so is kept off the frames that all see."""
        self._has_begun = self._was_paused = False
        self._starts_at = 0.0
        self._now = now
        session.pause(now)  # The cues of its `setup` then wait for the start.
        if host is not None:
            self.seating.add(host)
        self._go_on_if_all_are_here()

    @property
    def state(self) -> str:
        """As a page shows it: `"waiting"`, `"playing"`, `"paused"` or `"ended"`."""
        if self.stage == "on":
            return "paused" if self.session.mode == "help" else self.session.mode
        return "paused" if self.stage == "interrupted" else "waiting"

    @property
    def count(self) -> int:
        return max(1, math.ceil(self._starts_at - self._now - 1e-6))

    @property
    def is_solo(self) -> bool:
        return len(self.seating.seats) <= 1

    def plays_alone(self, person: Person) -> bool:
        """A host with no rival has all that `age play` gives, such as help and rewinding."""
        return person is self.host and self.is_solo

    @property
    def wake_at(self) -> float | None:
        if self.stage == "countdown":
            return self._starts_at - self.count + 1
        return min((each.dropped_at + self._patience for each in self.seating.dropped if self._patience), default=None)

    @property
    def _patience(self) -> int:
        """For how many seconds a seat is kept; or 0, if that is for the host to say."""
        return SECONDS_TO_RELOAD if self.stage != "interrupted" else 0 if self.host else SECONDS_A_SEAT_IS_KEPT

    def advance(self, now: float) -> None:
        self._now = now
        if self.stage == "countdown" and now >= self._starts_at:
            self.stage, self._has_begun = "on", True
            self.session.unpause(now)
        for person in self.seating.dropped:
            if self._patience and now >= person.dropped_at + self._patience:
                self.leave(person, now)

    # Coming and going

    def arrive(self, line: Hashable, hello: Hello, now: float) -> tuple[Person, Hashable | None]:
        """Returns who it is, and any connection of theirs that this one replaces."""
        self._now, person, replaced = now, self.seating.holder(hello.ticket), None
        if person is None or person is self.host or not (person.line is None or hello.takes_over):
            self.seating.add(person := Person(hello.name, line))
            if person.seat is not None:  # if the game has gone on without them, they too need a countdown
                self._interrupt(now)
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
        if self.stage == "on":
            self._was_paused = self.state == "paused"
        if self.session.mode != "ended":
            self.stage = "interrupted" if self._has_begun else "gathering"
            self.session.pause(now)

    def _go_on_if_all_are_here(self) -> None:
        if self.seating.empty_seats or self.seating.dropped:
            return
        if self.session.mode == "ended":
            self.stage = "on"
            self._play_again_if_all_agree()
        elif self.stage == "interrupted" and self._was_paused:  # whoever paused it may not be back
            self.stage, self.notice = "on", ""
        elif self.stage in ("gathering", "interrupted"):
            self._count_down()

    def _count_down(self) -> None:
        self.stage, self._starts_at, self.notice = "countdown", self._now + COUNTDOWN, ""
        self._was_paused = False
        for person in self.seating.seated:
            person.held, person.was_cut_short = {}, person.draft is not None
            self._keep_name(person)

    def _play_again_if_all_agree(self) -> None:
        seating = self.seating
        if seating.seats:
            all_agree = not seating.empty_seats and all(each.agrees and each.line for each in seating.seated)
        else:  # computers play, and anyone may have them play again
            all_agree = any(each.agrees for each in seating.people)
        if all_agree:
            self.session.play_again(self._now)
            self.session.pause(self._now)
            seating.lay_out(self.session.playthrough.players)
            for person in seating.people:
                person.agrees = person.hides_box = False
            self.stage, self._has_begun, self.advice = "gathering", False, ""
            self._go_on_if_all_are_here()

    # Keys

    def hear(self, person: Person, event: KeyEvent, now: float) -> bool:
        """Returns False if it means that a guest is leaving."""
        self._now, state = now, self.state
        if event.kind == "quit":
            return self._quit(person)
        if self.plays_alone(person) and state != "ended" and self.stage == "on":
            self._feed(person, event)
        elif event.kind == "away":  # another window is no reason to stop everyone's game
            self._let_go(person)
        elif person.draft is not None:
            self._edit_name(person, event)
        elif not (state == "playing" and self._feed(person, event)) and event.kind in ("press", "typed"):
            return self._command(person, event)
        return True

    def _feed(self, person: Person, event: KeyEvent) -> bool:
        """Returns whether the session has taken the key."""
        if event.kind == "release":
            person.held.pop(event.key, None)
        elif event.kind == "press" and len(person.held) < _MOST_HELD:
            person.held[event.key] = event
        if person is self.host:
            was_muted = self.session.muted
            self.session.feed(event, self._now, player=person.player)
            if self.session.muted != was_muted and len(self.seating.people) > 1:
                self.session.notice = ""  # It says that the sound is off, and everyone would see it.
            if self.session.mode == "help" and not self.is_solo:  # it lists a shared keyboard's keys
                self.session.pause(self._now)
        elif person.seat is None or not self.session.feed_guest(event, self._now, person.seat.number):
            return False
        if event.kind != "release":
            person.played_at = -math.inf if self.state == "paused" else self._now
        return True

    def _let_go(self, person: Person) -> None:
        for event in list(person.held.values()):
            self._feed(person, replace(event, kind="release"))

    def _command(self, person: Person, event: KeyEvent) -> bool:
        is_plain = len(event.key) != 1 or event.key.isascii() or not event.place
        key = (event.key if is_plain else event.place).lower().removeprefix("shift+")
        state, is_stopped = self.state, self.stage == "on" and self.state == "paused"
        # Fingers do not stop when the game does, and they start before the countdown is over.
        is_hasty = self.stage == "countdown" or self._now - person.played_at < _SECONDS_OF_QUIET
        is_a_button = state == "paused" and event.kind == "press" and not event.text  # a phone's are under the thumbs
        if person.seat is not None and state != "playing" and is_hasty and (is_a_button or self._is_the_games(key)):
            return True
        if key == "q" and not (person.was_cut_short and self.stage == "countdown"):
            return self._quit(person)
        if key == "m":  # A guest's own end deals with it.
            self.session.muted ^= person is self.host
        elif state == "ended" and self.session.effects_are_running:
            if person.seat is not None or not self.seating.seats:
                self._end_effects()
        elif key == "n" and (person.seat is None or (state != "playing" and self.stage != "countdown")):
            person.draft = person.name
        elif key == "enter" and person is self.host and self.stage == "interrupted":
            self._end_the_wait()
        elif key in ("tab", "escape") and state == "ended":
            person.hides_box = not person.hides_box
        elif person.seat is None and self.seating.seats:
            pass
        elif key == "enter" and state == "ended" and self.session.playthrough.game.play_again:
            person.agrees, person.hides_box = True, False
            self._play_again_if_all_agree()
        elif key in ("p", "escape", "?", "ctrl+p") and state == "playing":
            person.played_at = -math.inf
            self.session.pause(self._now)
        elif key in ("p", "escape", "enter", "ctrl+p") and is_stopped:
            self._resume()
        return True

    def _end_effects(self) -> None:
        """The box at the end is waiting for them, and no key should act on a box that no one has seen."""
        self.session.shows_effects = False
        self.session.shows_effects = True

    def _is_the_games(self, key: str) -> bool:
        keys = {each for control in self.session.playthrough.controls.values() for each in control.keys}
        return key in keys or (len(key) == 1 and "text" in keys)

    def _resume(self) -> None:
        if any(each.draft is not None for each in self.seating.seated):  # they cannot see the board
            self._count_down()
        else:
            self.session.pause(self._now)  # the host may be reading the help
            self.session.unpause(self._now)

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

    def _keep_name(self, person: Person) -> None:
        if person.draft is not None:
            person.name, person.draft = tidy_name(person.draft), None

    def _edit_name(self, person: Person, event: KeyEvent) -> None:
        draft, key = person.draft or "", event.key if event.kind in ("press", "typed") else ""
        if key == "enter":
            self._keep_name(person)
        elif key == "escape":
            person.draft = None
        elif key == "backspace":
            person.draft = draft[:-1]
        elif event.kind != "release":
            typed = event.text or {"space": " "}.get(key, key if len(key) == 1 else "")
            person.draft = (draft + "".join(filter(str.isprintable, typed)))[:MOST_NAME]
