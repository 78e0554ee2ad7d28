"""A game between machines, as a state machine that touches no socket and reads no clock.

The session runs only while the stage is `on`. It leaves that stage when a player is lost, and comes back through a
countdown once every seat has its person. A seat whose person is away is kept for whoever has its ticket. It goes to a
watcher only if a player says so; or, where there is no host to decide, once a watcher has waited a long time for it.
A seat can also be lent to a bot, until its person is back or a new round has a watcher to take it.
"""

from __future__ import annotations

import contextlib
import math
from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Literal

from age_core import AgeError, BoardFacts, KeyEvent, Player, Session
from age_web.host.naming import edit_name, give_name, keep_name
from age_web.host.seating import TERMINAL, Person, Seating
from age_web.protocol import Hello

Stage = Literal["gathering", "interrupted", "countdown", "on"]
"""Waiting for the first players; waiting for one who has gone; about to start; and whatever the session's mode is."""

COUNTDOWN = 3
SECONDS_A_SEAT_IS_KEPT = 300
"""How long a watcher waits for it, if there is no host to end the wait."""
SECONDS_TO_RELOAD = 30
"""How long a seat is kept before the first game."""
SECONDS_TO_CLAIM = 10
"""How long a seat is kept from a watcher who asks for it, if no player is there to say."""
SECONDS_TO_TYPE = 30
"""How long a countdown waits for the next letter of a name."""
_SECONDS_OF_QUIET = 1
_MOST_HELD = 32
_USUAL_BOTS = ("search", "random")


class Match:
    """`host` is the person at this machine, if they play. `kept` has those who sat in a resumed game, by seat."""

    def __init__(
        self, session: Session, now: float, host: Person | None = None, kept: Mapping[int, Person] | None = None
    ) -> None:
        self.session, self.host = session, host
        self.seating = Seating(self._players)
        self.stage: Stage = "interrupted" if kept else "gathering"
        self.notice = ""
        """Why it is interrupted, if no seat is being kept."""
        self.advice, session.notice = session.notice, ""
        """The session's opening notice. It may name the host's files, and so is kept off the frames that all see."""
        self.has_begun = self._has_ever_begun = bool(kept)
        self.is_just_resumed = bool(kept)
        self.lent: dict[int, Person | None] = {}
        """The seats that bots have been given in this match, each with whoever may come back to it."""
        self._was_paused = False
        self._starts_at = 0.0
        self._now = now
        session.set_guests(())
        session.pause(now)  # The cues of its `setup` then wait for the start.
        for seat in self.seating.seats:
            if person := (kept or {}).get(seat.number):
                person.seat, person.dropped_at = seat, now
                self.seating.people.append(person)
        if host is not None and host not in self.seating.people:
            self.seating.add(host)
        self._go_on_if_all_are_here()

    # What can be asked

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
    def _players(self) -> list[Player]:
        """A bot has its seat, and nobody need come for that."""
        return [each for each in self.session.playthrough.players if each.number not in self.session.bots]

    @property
    def is_solo(self) -> bool:
        return len(self.seating.seats) + len(self.lent) <= 1

    @property
    def is_real_time(self) -> bool:
        return self.session.playthrough.game.tick is not None

    @property
    def has_secrets(self) -> bool:
        return BoardFacts(self.session.playthrough.board).has_secrets

    @property
    def turn(self) -> int | None:
        """Whose turn it is, if the game says. One with a single player may have a `board.turn` of its own."""
        playthrough = self.session.playthrough
        turn = playthrough.board.turn if len(playthrough.players) > 1 else None
        return getattr(turn, "number", turn)

    @property
    def typists(self) -> list[Person]:
        """The players who are typing their names. They cannot see the board, so a countdown waits for them."""
        return [each for each in self.seating.seated if each.draft is not None]

    @property
    def can_go_on_short(self) -> bool:
        """Whether the game would move with a seat empty. One that takes turns would stick at that seat's."""
        asked = BoardFacts(self.session.playthrough.board).dialog_player
        absent = [each.number for each in self.seating.idle_seats]
        return self.is_real_time and self.turn is None and asked not in absent

    def plays_alone(self, person: Person) -> bool:
        """A host at the terminal with no rival has all that `age play` gives, such as help and rewinding."""
        return person.line == TERMINAL and self.is_solo

    def can_rename(self, person: Person) -> bool:
        if person.seat is None or (self.state != "playing" and self.stage != "countdown"):
            return True
        return self.stage == "countdown" and not (self._is_the_games("n") and (person.name or self.has_begun))

    def handover(self, person: Person) -> tuple[Person, Person] | None:
        """Whose seat this person could now give to which watcher."""
        guests = [each for each in self.seating.away if each is not self.host and each is not person]
        if not guests or self.state == "playing":
            return None
        if person.seat is not None:
            absent = max(guests, key=lambda each: each.name in {other.name for other in self.seating.watchers} - {""})
            watcher = self.seating.stand_in_for(absent)
            return None if watcher is None else (absent, watcher)
        # With nobody to ask they may let themselves in, but not to a seat that has secrets.
        absent = max(guests, key=lambda each: each.name == person.name)
        is_deserted = len(guests) == len(self.seating.seated) and self._now >= absent.dropped_at + SECONDS_TO_CLAIM
        return (absent, person) if is_deserted and not self.has_secrets else None

    def seat_to_lend(self, person: Person) -> Player | None:
        """The seat that this person could now give to a bot. The host decides, or with no host here, any player."""
        host = self.host
        decides = person is host if host is not None and not host.is_away else person.seat is not None
        if not (decides and self._has_ever_begun and self.stage in ("interrupted", "gathering")):
            return None
        absent = sorted((each for each in self.seating.away if each is not host), key=lambda each: each.dropped_at)
        return next(iter([*self.seating.empty_seats, *(each.seat for each in absent)]), None)

    @property
    def key_to_leave(self) -> str:
        """It confirms that a player is leaving, and so is not one that a finger on the game's keys could give."""
        return next((key for key in ("y", "enter", "backspace") if not self._is_the_games(key)), "y")

    # Time

    @property
    def wake_at(self) -> float | None:
        if self.stage != "countdown":
            return min(filter(math.isfinite, map(self._kept_until, self.seating.away)), default=None)
        return min((each.typed_at + SECONDS_TO_TYPE for each in self.typists), default=self._starts_at - self.count + 1)

    @property
    def _holds_secrets(self) -> bool:
        """Whether whoever took a seat would see what is not theirs. Only a player can then give one away."""
        return self.has_secrets and self.has_begun and self.session.mode != "ended"

    def _kept_until(self, person: Person) -> float:
        """To free a seat is of no use until somebody wants it."""
        if person is self.host or not (watchers := self.seating.watchers):
            return math.inf
        if not self._has_ever_begun:
            return person.dropped_at + SECONDS_TO_RELOAD
        return (
            math.inf
            if self.host or self._holds_secrets
            else max(person.dropped_at, watchers[0].came_at) + SECONDS_A_SEAT_IS_KEPT
        )

    def advance(self, now: float) -> None:
        self._now = now
        if self.stage == "countdown" and (typists := self.typists):
            self._starts_at = now + COUNTDOWN
            for person in typists:
                if now >= person.typed_at + SECONDS_TO_TYPE:
                    keep_name(person)
                    self._tell_the_game_who_plays()
        elif self.stage == "countdown" and now >= self._starts_at:
            self.stage, self.is_just_resumed = "on", False
            self.has_begun = self._has_ever_begun = True
            self.session.unpause(now)
        for person in self.seating.away:
            if now >= self._kept_until(person):
                self.leave(person, now)
        if self.state == "playing" and (idle := self.seating.idle_seats) and not self.can_go_on_short:
            self.notice = f"The game cannot go on until someone is {idle[0].name}."
            self._interrupt(now)

    # Coming and going

    def arrive(self, line: Hashable, hello: Hello, now: float) -> tuple[Person, Hashable | None]:
        """Returns who it is, and any connection of theirs that this one replaces."""
        self._take_back_from_a_bot(hello, now)
        self._now, person, replaced = now, self._claimed_by(hello), None
        if person is None:
            self.seating.add(person := Person("", line, came_at=now))
            if person.seat is not None:  # if the game has gone on without them, they too need a countdown
                self._interrupt(now)
        else:
            if person.is_away and person.seat is not None and self.state == "playing":
                self._interrupt(now)
            replaced, person.line, person.is_silent, person.chose_to_go = person.line, line, False, False
            self._let_go(person)
        if not person.name:
            give_name(person, hello.name)
        self._go_on_if_all_are_here()
        return person, replaced

    def _take_back_from_a_bot(self, hello: Hello, now: float) -> None:
        """The seat is then kept for them, as it was before the bot had it."""
        if self.seating.holder(hello.ticket) is not None:
            return
        for number, person in self.lent.items():
            if person is not None and any(map(person.has_ticket, (hello.ticket, *hello.spares))):
                self._interrupt(now)
                self.seating.people.append(person)
                self._end_loan(number)
                return

    def _end_loan(self, number: int) -> None:
        del self.lent[number]
        self.session.set_bot(number, "none")
        self.seating.lay_out(self._players)

    def _lend(self, seat: Player, asker: Person) -> None:
        """The game's own bot for the seat is tried first."""
        for bot in filter(None, (seat.bot, *_USUAL_BOTS)):
            with contextlib.suppress(AgeError):
                self.session.set_bot(seat.number, bot)
                break
        else:
            asker.complaint = "The host has no bot that can play this game. The package age-bots has two."
            return
        self.lent[seat.number] = None
        if (absent := self.seating.sitter(seat.number)) is not None:
            self.lent[seat.number], absent.has_left = replace(absent, line=None, held={}, agrees=False), True
            self.seating.people.remove(absent)
        self.seating.lay_out(self._players)
        self._was_paused = False
        self._go_on_if_all_are_here()

    def _claimed_by(self, hello: Hello) -> Person | None:
        """A browser may have several tabs' tickets. Only its own tab's can take a seat from an open connection."""
        own, *others = map(self.seating.holder, (hello.ticket, *hello.spares))
        if own is not None and own.line != TERMINAL and (own.is_away or hello.takes_over):
            return own
        return next((each for each in others if each is not None and each.is_away), None)

    def fall_silent(self, person: Person, now: float) -> None:
        """Their connection is open, but is not answering. Only a game that runs by the clock need stop for that."""
        if person.seat is not None and self.is_real_time:
            person.is_silent, person.dropped_at = True, now
            self._interrupt(now)

    def answer_again(self, person: Person, now: float) -> None:
        if person.is_silent:
            self._now, person.is_silent = now, False
            self._go_on_if_all_are_here()

    def drop(self, person: Person, now: float) -> None:
        """Their connection has failed."""
        person.line, person.draft, person.is_leaving, person.chose_to_go = None, None, False, False
        person.dropped_at = person.dropped_at if person.is_silent else now
        if person.seat is not None:
            self._interrupt(now)
        elif person is not self.host:
            self.seating.remove(person)

    def leave(self, person: Person, now: float) -> None:
        """They have gone for good, and their seat is free, unless it holds secrets."""
        if person.seat is not None and self._holds_secrets:
            self.drop(person, now)
            person.chose_to_go = True
            return
        person.has_left, person.is_leaving = True, False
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
            self.stage = "interrupted" if self.has_begun else "gathering"
            self.session.pause(now)

    def _go_on_if_all_are_here(self) -> None:
        if self.seating.empty_seats or self.seating.away:
            return
        if self.session.mode == "ended":
            self.stage = "on"
            self._play_again_if_all_agree()
        elif self.stage == "interrupted" and self._was_paused:  # whoever paused it may not be back
            self.stage, self.notice = "on", ""
            self._tell_the_game_who_plays()
        elif self.stage in ("gathering", "interrupted"):
            self._count_down()

    def _count_down(self) -> None:
        self.stage, self._starts_at, self.notice = "countdown", self._now + COUNTDOWN, ""
        self._was_paused = False
        self._tell_the_game_who_plays()
        for person in self.seating.seated:
            person.held = {}

    def _tell_the_game_who_plays(self) -> None:
        """A game that has had no tick is set up again, and so has new players."""
        session, seating = self.session, self.seating
        names = dict.fromkeys([seat.number for seat in seating.seats if session.playthrough.board.ticks], "")
        session.set_names(names | {each.seat.number: each.name for each in seating.people if each.seat and each.name})
        seating.lay_out(self._players)
        session.set_guests({seat.number for seat in seating.seats} - {self.host.player or 0 if self.host else 0})

    def _play_again_if_all_agree(self) -> None:
        seating = self.seating
        if seating.seats:
            all_agree = not (seating.empty_seats or seating.away) and all(each.agrees for each in seating.seated)
        else:  # computers play, and anyone may have them play again
            all_agree = any(each.agrees for each in seating.people)
        if all_agree:
            self.session.play_again(self._now)
            self.session.pause(self._now)
            seating.lay_out(self._players)
            for number in [*self.lent][: len(seating.watchers)]:
                self._end_loan(number)
            for person in seating.people:
                person.agrees = person.hides_box = person.is_leaving = False
            self.stage, self.has_begun, self.advice = "gathering", False, ""
            self._go_on_if_all_are_here()

    # Keys

    def hear(self, person: Person, event: KeyEvent, now: float) -> bool:
        """Returns False if it means that a guest is leaving."""
        self._now, state, is_a_press = now, self.state, event.kind in ("press", "typed")
        if event.kind == "quit":
            return self._quit(person)
        if person.is_leaving and is_a_press:
            if _name_of(event) == self.key_to_leave:
                return self._quit(person)
            person.is_leaving = _name_of(event) == "q"  # A finger that has slipped may stay down.
            if state == "playing":
                self._feed(person, event)
        elif self.plays_alone(person) and state != "ended" and self.stage == "on":
            self._feed(person, event)
        elif event.kind == "away":  # another window is no reason to stop everyone's game
            self._let_go(person)
        elif person.draft is not None:
            self._edit_name(person, event)
        elif not (state == "playing" and self._feed(person, event)) and is_a_press:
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
            if self.session.mode == "help" and not self.plays_alone(person):  # it lists a shared keyboard's keys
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
        key, state = _name_of(event), self.state
        # Fingers do not stop when the game does, and they start before the countdown is over.
        is_hasty = self.stage == "countdown" or self._now - person.played_at < _SECONDS_OF_QUIET
        is_a_button = state == "paused" and event.kind == "press" and not event.text  # a phone's are under the thumbs
        is_a_slip = is_hasty and (is_a_button or self._is_the_games(key))
        if person.seat and state != "playing" and is_a_slip and not (key == "n" and self.stage == "countdown"):
            return True
        if key == "q":
            person.is_leaving = bool(person.seat) and person is not self.host and self.has_begun and state != "ended"
            return person.is_leaving or self._quit(person)
        if key == "m":  # A guest's own end deals with it.
            self.session.muted ^= person.line == TERMINAL
        elif state == "ended" and self.session.effects_are_running:
            if person.seat is not None or not self.seating.seats:
                self._end_effects()
        elif key == "n" and self.can_rename(person):
            person.draft, person.typed_at, person.complaint = person.name, self._now, ""
        elif key == ("l" if state == "ended" else "enter") and (handover := self.handover(person)):
            self.seating.hand_over(*handover)
            self._go_on_if_all_are_here()
        elif key == "enter" and person is self.host and self.stage == "interrupted" and self.can_go_on_short:
            self._go_on_short()
        elif key == "b" and (seat := self.seat_to_lend(person)):
            self._lend(seat, person)
        elif key in ("tab", "escape") and state == "ended":
            person.hides_box = not person.hides_box
        elif person.seat is None and self.seating.seats:
            pass
        elif key == "enter" and state == "ended":
            person.agrees, person.hides_box = True, False
            self._play_again_if_all_agree()
        elif key in ("p", "escape", "?", "ctrl+p") and state == "playing":
            person.played_at = -math.inf
            self.session.pause(self._now)
        elif key in ("p", "escape", "enter", "ctrl+p") and self.stage == "on" and state == "paused":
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
        """Only the one who goes on knows when that will be, so the others have a countdown if time matters."""
        self.session.pause(self._now)  # the host may be reading the help
        if self.typists or (self.is_real_time and not self.is_solo):
            self._count_down()
        else:
            self.session.unpause(self._now)

    def _quit(self, person: Person) -> bool:
        if person is self.host:
            self.session.close()
            return True
        self.leave(person, self._now)
        return False

    def _go_on_short(self) -> None:
        """The seats that were being kept stand idle until someone comes. Those with secrets are still kept."""
        for person in () if self._holds_secrets else self.seating.away:
            person.has_left = True
            self.seating.remove(person)
        self._count_down()

    def _edit_name(self, person: Person, event: KeyEvent) -> None:
        edit_name(person, event)
        person.typed_at = self._now
        if person.draft is None and person.seat is not None:
            self._tell_the_game_who_plays()
            self._starts_at = self._now + COUNTDOWN


def _name_of(event: KeyEvent) -> str:
    """A key as one of the match's commands, on any layout."""
    is_plain = len(event.key) != 1 or event.key.isascii() or not event.place
    return (event.key if is_plain else event.place).lower().removeprefix("shift+")
