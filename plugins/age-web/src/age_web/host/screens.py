"""What each person sees of a match, and what they can do."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from age_core import Control, Frame, Text, with_box
from age_web.controls import ControlsMessages, stopped_controls
from age_web.frames import Message
from age_web.host.boxes import aligned, blank, captioned, lines_of, with_status
from age_web.host.key_lists import key_row, key_rows, key_table, spaced
from age_web.host.match import Match
from age_web.host.seating import Person

_EDGE, _STRONG, _YOU, _FAINT = "bright_cyan", "bright_white", "bright_green", "grey"
_GAP = Text()


class Screens:
    """`reach` is the host's advice on who can open the `link`. The host's settings may give them `host_controls`."""

    def __init__(
        self, match: Match, link: str, reach: Sequence[str], host_controls: Mapping[str, Control] | None = None
    ) -> None:
        self._match, self._reach, self._host_controls = match, reach, host_controls
        self._link = lines_of(link, _STRONG)
        self._made: dict[object, tuple[Frame, Frame]] = {}
        self._controls: dict[int, ControlsMessages] = {}

    def frame(self, person: Person) -> Frame:
        """While nothing changes it is the same object, and people who see the same have the same one."""
        match = self._match
        if person.draft is not None:
            name = (Text(f"{person.draft}_", colour=_STRONG), _GAP, key_row({"enter": "keep", "esc": "cancel"}))
            return self._boxed(self._board(person), "YOUR NAME", [_GAP, *name])
        if match.stage == "countdown":
            return self._boxed(self._board(person), f"STARTING IN {match.count}", self._briefing(person))
        if match.stage != "on":
            return self._waiting(person)
        if match.state == "playing":
            return self._playing(person)
        return self._ended(person) if match.state == "ended" else self._paused(person)

    def controls(self, person: Person) -> Message:
        match, number, state = self._match, person.player, self._match.state
        session = match.session
        if person.draft is not None:
            return stopped_controls(state, {"enter": "keep", "escape": "cancel"}, text=True)
        if number is None or not (state == "playing" or match.stage == "countdown"):
            return stopped_controls(state, self._commands(person))
        actions = {action: each.keys for action, each in session.playthrough.controls.items()}
        is_the_games = session.playthrough.dialog is None
        message = self._controls.setdefault(number, ControlsMessages(number)).now(session)
        return {**message, "state": state, "actions": actions if is_the_games else {}}

    def _commands(self, person: Person) -> dict[str, str]:
        """For one who is watching, or whose game is stopped."""
        match, is_host = self._match, person is self._match.host
        has_a_say, commands = person.seat is not None or not match.seating.seats, {}
        if match.state == "ended":
            if not match.session.playthrough.game.play_again:
                return {}
            commands = {"enter": "play again", "tab": "board"} if has_a_say else {"tab": "board"}
        elif match.stage == "interrupted" and is_host:
            commands = {"enter": "go on without them"}
        elif match.stage == "on" and has_a_say:
            commands = {"p": "resume" if match.state == "paused" else "pause"}
        return {**commands, "n": "your name", "q": "quit" if is_host else "leave"}

    # The screens

    def _waiting(self, person: Person) -> Frame:
        match, is_host = self._match, person is self._match.host
        invitation = [*lines_of("To join, open this link in a browser, or give it to age join:"), *self._link]
        keys = self._key_row(person)
        if match.stage == "gathering":
            advice = [line for each in (*self._reach, self._advice()) for line in lines_of(each, _FAINT)]
            more = [*advice, _GAP] if is_host else self._keys(person)
            title = f"{match.session.playthrough.name.upper()}: WAITING FOR PLAYERS"
            return self._boxed(blank(), title, [_GAP, *self._roll(person), *invitation, _GAP, *more, keys])
        gone = " and ".join(each.title for each in match.seating.dropped)
        why = f"The connection to {gone} has dropped. Their seat is kept." if gone else match.notice
        body = [_GAP, *lines_of(why, _STRONG), _GAP, *self._roll(person), *invitation, _GAP, keys]
        return self._boxed(self._board(person), "PAUSED", body)

    def _briefing(self, person: Person) -> list[Text]:
        match = self._match
        if person.seat is None:
            return [_GAP, *lines_of("You are watching", _YOU), _GAP]
        who = [] if match.is_solo else [*lines_of(f"You are {person.seat.name}", _YOU), _GAP]
        link = [*lines_of("Friends can watch at"), *self._link, _GAP] if len(match.seating.people) == 1 else []
        advice = lines_of(self._advice(), _FAINT) if match.plays_alone(person) else []
        return [_GAP, *who, *self._keys(person), *link, *advice]

    def _advice(self) -> str:
        """Whatever else a session says at the start is about the shared keyboard."""
        return self._match.advice if self._match.is_solo or "--resume" in self._match.advice else ""

    def _playing(self, person: Person) -> Frame:
        frame = self._in_play(person)
        if empty := " or ".join(each.name for each in self._match.seating.empty_seats):
            return self._made_by(captioned, frame, f"No one is playing {empty}: the link still works")
        return frame

    def _paused(self, person: Person) -> Frame:
        match = self._match
        if not match.plays_alone(person):
            body = [_GAP, *self._roll(person), *self._keys(person), self._key_row(person)]
            return self._boxed(self._board(person), "PAUSED", body)
        frame = match.session.frame()
        return frame if match.session.mode == "help" else self._boxed(frame, "TO WATCH", self._link, low=True)

    def _ended(self, person: Person) -> Frame:
        match, seating = self._match, self._match.seating
        frame = self._in_play(person)
        if not match.session.playthrough.game.play_again or match.session.effects_are_running:
            return frame
        if person.hides_box:
            return self._made_by(captioned, self._board(person), "tab results")
        ready = [each.title for each in seating.seated if each.agrees and each.line]
        awaited = [each.title for each in seating.seated if each.line and not each.agrees]
        awaited += [f"{each.title} (away)" for each in seating.dropped]
        awaited += [f"someone to be {each.name}" for each in seating.empty_seats]
        if not (ready or seating.empty_seats or seating.dropped):
            return frame
        words = f"Ready: {', '.join(ready)}. " * bool(ready) + f"Waiting for {', '.join(awaited)}."
        return self._boxed(frame, "ANOTHER ROUND?", lines_of(words), low=True)

    # Their parts

    def _in_play(self, person: Person) -> Frame:
        session = self._match.session
        is_plain = session.effects_are_running and not person.wants_effects
        frame = session.playthrough.frame(person.player) if is_plain else session.frame_for(person.player)
        return self._with_own_keys(frame, person)

    def _key_row(self, person: Person) -> Text:
        has_sound = not self._match.session.muted if person is self._match.host else person.wants_sound
        return key_row(self._commands(person) | ({} if has_sound is None else {"m": "mute" if has_sound else "unmute"}))

    def _board(self, person: Person) -> Frame:
        playthrough = self._match.session.playthrough
        board, frame = playthrough.board, playthrough.frame()
        is_secret = board.hides_when_paused and board.ticks and not board.outcome and self._match.state != "playing"
        return blank(frame) if is_secret else self._with_own_keys(frame, person)

    def _with_own_keys(self, frame: Frame, person: Person) -> Frame:
        numbers = self._match.session.playthrough.board.key_lines
        if not numbers:
            return frame
        rows = [Text("You are watching", colour=_FAINT)]
        if person.seat is not None:
            who, width = Text(f"You are {person.seat.name}", colour=_YOU), len(frame.lines[0]) - 2
            engine = key_row({"esc": "pause"})
            if len(rows := key_rows(self._controls_of(person), width)) < len(numbers):
                rows.insert(0, spaced([who, engine]))
            elif len(numbers) == 1:
                rows = [spaced([who, key_rows(self._controls_of(person), width - len(who) - 3)[0]])]
        return self._made_by(with_status, frame, tuple(numbers), tuple(rows))

    def _controls_of(self, person: Person) -> Mapping[str, Control]:
        own = self._host_controls if person is self._match.host else None
        return own or self._match.session.playthrough.controls

    def _keys(self, person: Person) -> list[Text]:
        table = [] if person.seat is None else key_table(self._controls_of(person))
        return [*table, _GAP] if table else []

    def _roll(self, viewer: Person) -> list[Text]:
        seating, lines = self._match.seating, list[Text]()
        width = max((len(each.name) for each in seating.seats), default=0)
        for seat in seating.seats:
            person = next((each for each in seating.people if each.seat is seat), None)
            who = "..." if person is None else person.name or ("the host" if person is self._match.host else "a guest")
            state = "" if person is None else " (you)" if person is viewer else "" if person.line else " (away)"
            colour = _YOU if person is viewer else _STRONG if person and person.line else _FAINT
            lines.append(Text(f"{seat.name}: ".rjust(width + 2), Text(who + state, colour=colour)))
        watchers = [each for each in seating.people if each.seat is None]
        named = ", ".join(each.name for each in watchers if each.name)
        watching = textwrap.shorten(f"{len(watchers)} watching{f': {named}' * bool(named)}", 60, placeholder="...")
        return [*aligned(lines), *lines_of(watching * bool(watchers), _FAINT), _GAP]

    def _boxed(self, under: Frame, title: str, body: Sequence[Text], *, low: bool = False) -> Frame:
        return self._made_by(with_box, under, title, _EDGE, tuple(body), low=low)

    def _made_by(self, make: Callable[..., Frame], under: Frame, *words: Any, **how: Any) -> Frame:
        key = make, *words, *how.items()
        if key not in self._made or self._made[key][0] != under:
            if len(self._made) > 64:
                self._made.clear()
            made = make(under, *words, **how)
            # People's names have accents. In ASCII these are then shown as plain letters, and not as `?`.
            self._made[key] = under, Frame.from_rich(made.rich_lines, made.rich_colours)
        return self._made[key][1]
