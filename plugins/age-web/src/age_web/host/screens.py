"""What each person sees of a match, and what they can do."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from age_core import Frame
from age_web.controls import ControlsMessages, stopped_controls
from age_web.frames import Message
from age_web.host.boxes import blank, boxed
from age_web.host.match import Match
from age_web.host.seating import Person


class Screens:
    """`reach` is the host's advice on who can open the `link`."""

    def __init__(self, match: Match, link: str, reach: Sequence[str]) -> None:
        self._match, self._link, self._reach = match, link, reach
        self._made: dict[object, tuple[Frame, Frame]] = {}
        self._controls: dict[int, ControlsMessages] = {}

    def frame(self, person: Person) -> Frame:
        """While nothing changes it is the same object, and people who see the same have the same one."""
        match = self._match
        session, is_host = match.session, person is match.host
        mode = session.mode if match.stage == "on" else None
        if person.draft is not None:
            return self._boxed(self._board(), "YOUR NAME", [f"{person.draft}_", "", "enter keep   esc leave as it was"])
        if mode == "playing" or (is_host and mode == "help"):
            return session.frame()
        if match.stage == "countdown":
            return self._boxed(self._board(), f"STARTING IN {match.count}", self._briefing(person))
        if mode is None:
            return self._waiting(person)
        if mode == "ended":
            return self._ended(person)
        if is_host:
            return self._boxed(session.frame(), "LINK", [self._link], low=True)
        keys = "p resume   n your name   q leave" if person.seat else "n your name   q leave"
        return self._boxed(self._board(), "PAUSED", [*self._roll(person), "", *self._keys(person), keys])

    def controls(self, person: Person) -> Message:
        match, number = self._match, person.player
        session = match.session
        mode = session.mode if match.stage == "on" else "waiting"
        if person.draft is not None:
            return stopped_controls(
                "paused" if mode == "help" else mode, {"enter": "keep", "escape": "cancel"}, text=True
            )
        if number is None:
            return stopped_controls("paused" if mode == "help" else mode, {"n": "name"} if mode != "playing" else {})
        if mode == "ended":
            return stopped_controls(mode, {"enter": "play again", "tab": "board"})
        if mode in ("paused", "help") or match.stage in ("gathering", "interrupted"):
            state = "waiting" if match.stage == "gathering" else "paused"
            return stopped_controls(state, {"p": "go on", "n": "name"} if match.stage == "on" else {"n": "name"})
        actions = {action: each.keys for action, each in session.playthrough.controls.items()}
        is_the_games = session.playthrough.board.dialog is None
        message = self._controls.setdefault(number, ControlsMessages(number)).now(session)
        return {**message, "state": mode, "actions": actions if is_the_games else {}}

    def _board(self) -> Frame:
        playthrough = self._match.session.playthrough
        is_secret = playthrough.board.hides_when_paused and playthrough.board.ticks and not playthrough.board.outcome
        return blank(playthrough.frame()) if is_secret else playthrough.frame()

    def _waiting(self, person: Person) -> Frame:
        match, is_host = self._match, person is self._match.host
        lines = [*self._roll(person), "", "To join, open this in a browser, or give it to age join:", self._link]
        lines += ["", *self._reach] if is_host else []
        keys = f"n your name   q {'quit' if is_host else 'leave'}"
        if match.stage == "gathering":
            title = f"{match.session.playthrough.name.upper()}: WAITING FOR PLAYERS"
            return self._boxed(blank(), title, ["", *lines, "", keys, ""])
        gone = " and ".join(each.title for each in match.seating.dropped)
        why = f"The connection to {gone} has dropped. Their seat is kept." if gone else match.notice
        keys = f"enter go on without them   {keys}" if is_host else keys
        return self._boxed(self._board(), "PAUSED", [*textwrap.wrap(why, 70), "", *lines, "", keys])

    def _ended(self, person: Person) -> Frame:
        match = self._match
        session = match.session
        if not session.playthrough.game.play_again:
            return session.frame()
        if person.hides_box:
            return session.playthrough.frame()
        agreed = [each.title for each in match.seating.seated if each.agrees]
        awaited = [each.title for each in match.seating.seated if not (each.agrees and each.line)]
        awaited += [f"someone to be {each.name}" for each in match.seating.empty_seats]
        if not agreed and not match.seating.empty_seats:
            return session.frame()
        ready = [f"Ready: {', '.join(agreed)}"] if agreed else []
        return self._boxed(session.frame(), "ANOTHER ROUND?", [*ready, f"Waiting for {', '.join(awaited)}"], low=True)

    def _briefing(self, person: Person) -> list[str]:
        seating = self._match.seating
        if person.seat is None:
            return ["", "You are watching", ""]
        who = [f"You are {person.seat.name}", ""] if len(seating.seats) > 1 else []
        link = ["Friends can watch at", self._link, ""] if len(seating.people) == 1 else []
        return ["", *who, *self._keys(person), *link]

    def _keys(self, person: Person) -> list[str]:
        """A game's own panels may show the keys of a shared keyboard, which are not these."""
        session = self._match.session
        in_force = person is self._match.host and session.playthrough.board.dialog is None
        controls = session.controls if in_force else session.playthrough.controls
        words = "   ".join(
            f"{each.keys[0]}:\0{action}".replace(f"{action}:\0{action}", action) for action, each in controls.items()
        )
        lines = textwrap.wrap(words, 60, max_lines=4, break_on_hyphens=False)
        return [*(line.replace("\0", " ") for line in lines), ""] if person.seat else []

    def _roll(self, viewer: Person) -> list[str]:
        seating, lines = self._match.seating, []
        for seat in seating.seats:
            person = next((each for each in seating.people if each.seat == seat), None)
            who = "..." if person is None else person.name or ("the host" if person is self._match.host else "a guest")
            state = "" if person is None else " (you)" if person is viewer else "" if person.line else " (away)"
            lines.append(f"{seat.name or f'Player {seat.number}'}: {who}{state}")
        width = max(map(len, lines), default=0)
        watchers = [each for each in seating.people if each.seat is None]
        named = ", ".join(each.name for each in watchers if each.name)
        watching = textwrap.shorten(f"{len(watchers)} watching{f': {named}' * bool(named)}", 60, placeholder="...")
        return [*(line.ljust(width) for line in lines), *[watching] * bool(watchers)]

    def _boxed(self, under: Frame, title: str, body: list[str], *, low: bool = False) -> Frame:
        key = title, tuple(body)
        if key not in self._made or self._made[key][0] != under:
            if len(self._made) > 32:
                self._made.clear()
            self._made[key] = under, boxed(under, title, "bright_cyan", body, low=low)
        return self._made[key][1]
