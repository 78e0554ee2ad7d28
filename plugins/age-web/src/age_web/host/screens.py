"""What each person sees of a match, and what they can do.

Whatever comes from the game is asked for by the person's own seat, so that nobody is sent another's secrets.
"""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from age_core import Control, Frame, Text, with_box
from age_web.controls import ControlsMessages, own_uses, stopped_controls
from age_web.frames import Message
from age_web.host.boxes import aligned, beside_code, blank, captioned, headed, lines_of, with_status
from age_web.host.guest import Scene
from age_web.host.key_lists import key_row, key_rows, key_table, spaced
from age_web.host.match import Match
from age_web.host.seating import TERMINAL, Person
from age_web.protocol import OFFERS
from age_web.sheets import sheet

_EDGE, _STRONG, _YOU, _FAINT, _WARNING = "bright_cyan", "bright_white", "bright_green", "grey", "bright_yellow"
_GAP = Text()
_MOST_RESULT_LINES = 12


class Screens:
    """`reach` is the host's advice on who can open the `link`, and `code` is the link as a QR code, if that is of use.

    The host's settings may give them `host_controls`.
    """

    def __init__(
        self,
        match: Match,
        link: str,
        reach: Sequence[str],
        host_controls: Mapping[str, Control] | None = None,
        code: Sequence[str] = (),
    ) -> None:
        self._match, self._reach, self._host_controls, self._code = match, reach, host_controls, tuple(code)
        self._link = lines_of(link, _STRONG)
        self._blank = blank()
        self._made: dict[tuple[Any, ...], tuple[Frame, Frame]] = {}
        self._controls: dict[int, ControlsMessages] = {}

    def scenes(self, guests: Iterable[Person]) -> list[Scene]:
        """What each should be sent. Watchers share one, unless they have asked for something else."""
        made: dict[object, Scene] = {}
        scenes = []
        for person in guests:
            is_plain = person.draft is None and not (person.seat or person.hides_box or person.complaint)
            kind = (person.wants_sound, person.wants_effects) if is_plain and person is not self._match.host else person
            scenes.append(made.get(kind) or made.setdefault(kind, self._scene(person)))
        return scenes

    def _scene(self, person: Person) -> Scene:
        match, seat = self._match, person.seat
        about: Message = {"type": "about", "game": match.session.playthrough.name, "offers": OFFERS}
        about["ticket"] = person.ticket if seat or person is match.host else ""
        about |= {"seat": seat and (seat.name or "Player"), "name": person.name if seat else ""}
        about["pulse"] = seat is not None and match.is_real_time
        return Scene(self.frame(person), self.controls(person), about, seat is None)

    def frame(self, person: Person) -> Frame:
        """While nothing changes it is the same object, and people who see the same have the same one."""
        match = self._match
        if person.draft is not None:
            name = [Text(f"{person.draft}_", colour=_STRONG), *lines_of(person.complaint, _WARNING)]
            body = [_GAP, *name, _GAP, key_row(self._commands(person))]
            return self._boxed(self._board(person), "YOUR NAME", body)
        if match.state == "playing":
            return self._playing(person)
        if person.is_leaving:
            body = [_GAP, *lines_of("Your seat will go to someone else."), _GAP, key_row(self._commands(person))]
            return self._boxed(self._board(person), "LEAVE THE GAME?", body)
        if match.stage == "countdown":
            return self._countdown(person)
        if match.stage != "on":
            return self._waiting(person)
        return self._ended(person) if match.state == "ended" else self._paused(person)

    def controls(self, person: Person) -> Message:
        """A box would shrink with the board on a phone, so its words go too, for the page to set as its own text."""
        message = self._keys_and_pads(person)
        if self._match.state == "playing" and person.draft is None:
            return message
        frame, rows_of_keys = self.frame(person), {str(self._key_row(person)), str(key_row(self._commands(person)))}
        for (make, *words), (_, made) in self._made.items():
            if made is frame and make is with_box:
                body, table = [str(each) for each in words[2]], {str(each) for each in self._keys(person)}
                left_out = {*rows_of_keys, *table, str(key_row({"n": "your name"}))}
                lines = [line.rstrip() for line in body if line.strip() and line not in left_out]
                drawn = {**sheet(words[0], *lines, keys=self._commands(person)), "drawn": True}
                if table and table <= {*body}:  # Only the page knows whether to name keys or buttons.
                    drawn |= own_uses(self._controls_of(person))
                return {**message, "sheet": drawn}
        return message

    def _keys_and_pads(self, person: Person) -> Message:
        match, number, state = self._match, person.player, self._match.state
        is_counting = match.stage == "countdown" and not person.is_leaving
        if number is None or person.draft is not None or not (state == "playing" or is_counting):
            return stopped_controls(state, self._commands(person), text=person.draft is not None)
        if number not in self._controls:
            self._controls[number] = ControlsMessages(number)
        message = {**self._controls[number].now(match.session), "state": state}
        if is_counting and not match.has_begun and match.can_rename(person):  # The last to come has no other time.
            (pad,) = message["pads"]
            buttons = [each for each in pad["buttons"] if each["key"] != "n"]
            message["pads"] = [{**pad, "buttons": [*buttons, {"key": "n", "label": "your name"}]}]
        return message

    def _commands(self, person: Person) -> dict[str, str]:
        """For one who is watching, or whose game is stopped."""
        match, is_host = self._match, person is self._match.host
        has_a_say, commands = person.seat is not None or not match.seating.seats, {}
        if person.has_left:
            return {}
        if person.draft is not None:
            return {"enter": "keep", "escape": "cancel"}
        if person.is_leaving:
            return {match.key_to_leave: "leave", "escape": "stay"}
        if match.state == "ended":
            commands = {"enter": "play again", "tab": "board"} if has_a_say and not person.agrees else {"tab": "board"}
        elif match.stage == "interrupted" and is_host and match.can_go_on_short:
            commands = {"enter": "go on without them"}
        elif match.stage == "on" and has_a_say:
            commands = {"p": "resume" if match.state == "paused" else "pause"}
        if handover := match.handover(person):
            commands["l" if match.state == "ended" else "enter"] = "sit" if handover[1] is person else "let them in"
        if match.seat_to_lend(person):
            commands["b"] = "seat a bot"
        return {**commands, "n": "your name", "q": "quit" if is_host else "leave"}

    # The screens

    def _waiting(self, person: Person) -> Frame:
        match, is_host = self._match, person is self._match.host
        invitation = [*lines_of("To join, open this link in a browser, or give it to age join:"), *self._link]
        keys = [*self._offer(person), *lines_of(person.complaint, _WARNING), self._key_row(person)]
        if match.stage == "gathering":
            title = f"{match.session.playthrough.name.upper()}: WAITING FOR PLAYERS"
            if is_host and 0 < len(self._code) <= len(self._blank.play_area):
                return self._with_code(person, title)
            advice = [line for each in (*self._reach, self._advice()) for line in lines_of(each, _FAINT)]
            more = [*advice, _GAP] if is_host else self._keys(person)
            return self._boxed(self._blank, title, [_GAP, *self._roll(person), *invitation, _GAP, *more, *keys])
        gone = " and ".join(each.title for each in match.seating.away)
        why = f"The connection to {gone} has dropped. Their seat is kept." if gone else match.notice
        if gone and all(each.chose_to_go for each in match.seating.away):
            why = f"{gone} left. Their seat is kept."
        why = f"The match is resumed. Waiting for {gone}." if gone and match.is_just_resumed else why
        body = [_GAP, *lines_of(why, _STRONG), _GAP, *self._roll(person), *invitation, _GAP, *keys]
        return self._boxed(self._board(person), "PAUSED", body)

    def _with_code(self, person: Person, title: str) -> Frame:
        """The code takes half of the screen, so the rest is narrow, and the link goes below, where it stays whole."""
        width = len(self._blank.lines[0]) - len(self._code[0]) - 6
        advice = [line for each in (" ".join(self._reach), self._advice()) for line in lines_of(each, _FAINT, width)]
        words = [*lines_of(title, _EDGE, width), _GAP, *self._roll(person, width)]
        words += [*lines_of("To join, scan this, or open the link.", width=width), _GAP, *advice]
        below = (*self._link, self._key_row(person))
        return self._made_by(beside_code, self._blank, self._code, tuple(words), below)

    def _countdown(self, person: Person) -> Frame:
        match = self._match
        if typists := " and ".join(each.title for each in match.typists):
            body = [_GAP, *lines_of(f"Waiting for {typists} to type a name."), _GAP]
            return self._boxed(self._board(person), "ABOUT TO START", body)
        return self._boxed(self._board(person), f"STARTING IN {match.count}", self._briefing(person))

    def _briefing(self, person: Person) -> list[Text]:
        match = self._match
        if person.seat is None:
            return [_GAP, *lines_of("You are watching", _YOU), _GAP]
        who = [] if match.is_solo else [*lines_of(_you_are(person), _YOU), _GAP]
        link = [*lines_of("Friends can watch at"), *self._link, _GAP] if len(match.seating.people) == 1 else []
        advice = lines_of(self._advice(), _FAINT) if match.plays_alone(person) else []
        naming = [key_row({"n": "your name"})] if not match.has_begun and match.can_rename(person) else []
        return [_GAP, *who, *self._keys(person), *link, *advice, *lines_of(person.complaint, _WARNING), *naming]

    def _advice(self) -> str:
        """Whatever else a session says at the start is about the shared keyboard."""
        return self._match.advice if self._match.is_solo or "--resume" in self._match.advice else ""

    def _playing(self, person: Person) -> Frame:
        match = self._match
        frame = self._with_own_keys(self._in_play(person), person)
        if person.is_leaving:  # The game goes on for the others, so no box may hide it.
            return self._made_by(captioned, frame, f"Leave the game? {match.key_to_leave} leaves, any other key stays")
        if empty := " or ".join(each.name for each in match.seating.empty_seats):
            return self._made_by(captioned, frame, f"No one is playing {empty}: the link still works")
        if away := " and ".join(each.title for each in match.seating.away):
            return self._made_by(captioned, frame, f"The game is going on without {away}, whose seat is kept")
        who = not match.is_solo and self._who_plays(person, len(frame.lines[0]) - 6)
        return self._made_by(headed, frame, who) if who else frame

    def _paused(self, person: Person) -> Frame:
        match = self._match
        if not match.plays_alone(person):
            body = [_GAP, *self._roll(person), *self._keys(person), self._key_row(person)]
            return self._boxed(self._board(person), "PAUSED", body)
        frame = match.session.frame_for(person.player)
        return frame if match.session.mode == "help" else self._boxed(frame, "TO WATCH", self._link, low=True)

    def _ended(self, person: Person) -> Frame:
        match, seating = self._match, self._match.seating
        frame = self._in_play(person)
        if not (ending := match.session.ending()):  # The box waits for the last effects.
            return self._with_own_keys(frame, person)
        verdict, *result = ending
        if verdict == "You win" and seating.seated and (person.seat is None or person.name):
            verdict = f"{seating.seated[0].title} wins"
        if person.has_left:  # No list of keys is of any use to them now.
            frame = self._made_by(with_status, frame, tuple(match.session.playthrough.board.key_lines), ())
        else:
            frame = self._with_own_keys(frame, person)
        if person.hides_box and not person.has_left:
            return self._made_by(captioned, frame, "tab results")
        keys = [] if person.has_left else [*self._rematch(), *self._offer(person), key_row(self._commands(person))]
        body = [_GAP, *map(Text, result[:_MOST_RESULT_LINES]), *[_GAP] * bool(result and keys), *keys, _GAP]
        colour = {"win": _YOU, "tie": _WARNING}.get(str(match.session.playthrough.board.outcome), "bright_red")
        return self._made_by(with_box, frame, verdict.upper(), colour, tuple(body))

    # Their parts

    def _in_play(self, person: Person) -> Frame:
        session = self._match.session
        is_plain = session.effects_are_running and not person.wants_effects
        return session.playthrough.frame(person.player) if is_plain else session.frame_for(person.player)

    def _key_row(self, person: Person) -> Text:
        has_sound = not self._match.session.muted if person.line == TERMINAL else person.wants_sound
        return key_row(self._commands(person) | ({} if has_sound is None else {"m": "mute" if has_sound else "unmute"}))

    def _rematch(self) -> list[Text]:
        seating = self._match.seating
        present = [each for each in seating.seated if not each.is_away]
        ready = [each.title for each in present if each.agrees]
        if not (ready or seating.empty_seats or seating.away):
            return []
        awaited = [each.title for each in present if not each.agrees]
        awaited += [f"{each.title} (away)" for each in seating.away]
        awaited += [f"someone to be {each.name}" for each in seating.empty_seats]
        words = f"Ready: {', '.join(ready)}. " * bool(ready) + f"Waiting for {', '.join(awaited)}."
        return [*lines_of(f"ANOTHER ROUND? {words}", _STRONG), _GAP]

    def _offer(self, person: Person) -> list[Text]:
        if (handover := self._match.handover(person)) is None:
            return []
        absent, watcher = handover
        who = "You" if watcher is person else watcher.title
        return lines_of(f"{who} could have the seat that is kept for {absent.title}.", _WARNING)

    def _who_plays(self, person: Person, width: int) -> Text:
        """The guests of a game that runs by the clock share one line, so that they can share one frame."""
        match, seating = self._match, self._match.seating
        if (turn := match.turn) is None and match.is_real_time and not (match.has_secrets or person.line == TERMINAL):
            named = [each for each in seating.seated if each.name]
            lists = "   ".join(each.full_title for each in named), ", ".join(each.name for each in named)
            return Text(next((each for each in lists if len(each) <= width), ""), colour=_STRONG)
        who = Text(_you_are(person), colour=_YOU) if person.seat else Text("You are watching", colour=_FAINT)
        if turn is None:
            rivals = ", ".join(each.name for each in seating.seated if each.name and each is not person)
            more = Text(f"with {rivals}" * bool(rivals), colour=_STRONG)
        elif turn == person.player:
            more = Text("Your turn", colour=_WARNING)
        else:
            mover = seating.sitter(turn)
            more = Text(f"{mover.title if mover else match.session.playthrough.players[turn - 1].name}'s turn")
        return next((each for each in (spaced([who, more] if more else [who]), more) if len(each) <= width), who)

    def _board(self, person: Person) -> Frame:
        playthrough = self._match.session.playthrough
        board, frame = playthrough.board, playthrough.frame(person.player)
        is_secret = board.hides_when_paused and board.ticks and not board.outcome and self._match.state != "playing"
        return blank(frame) if is_secret else self._with_own_keys(frame, person)

    def _with_own_keys(self, frame: Frame, person: Person) -> Frame:
        numbers = self._match.session.playthrough.board.key_lines
        if not numbers:
            return frame
        rows = [Text("You are watching", colour=_FAINT)]
        if person.seat is not None:
            who, width = Text(_you_are(person), colour=_YOU), len(frame.lines[0]) - 2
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

    def _roll(self, viewer: Person, room: int = 60) -> list[Text]:
        seating, lines = self._match.seating, list[Text]()
        session = self._match.session
        seats = [each for each in session.playthrough.players if not each.is_computer]
        width = max((len(each.name) for each in seats), default=0)
        for seat in seats:
            person, nobody = seating.sitter(seat.number), "a bot" if seat.number in session.bots else "..."
            who = person.name or ("the host" if person is self._match.host else "a guest") if person else nobody
            state = "" if person is None else " (you)" if person is viewer else " (away)" * person.is_away
            colour = _YOU if person is viewer else _STRONG if person and not person.is_away else _FAINT
            lines.append(Text(f"{seat.name}: ".rjust(width + 2), Text(who + state, colour=colour)))
        watchers = seating.watchers
        named = ", ".join(each.name for each in watchers if each.name)
        watching = textwrap.shorten(f"{len(watchers)} watching{f': {named}' * bool(named)}", room, placeholder="...")
        return [*aligned(lines), *lines_of(watching * bool(watchers), _FAINT), _GAP]

    def _boxed(self, under: Frame, title: str, body: Sequence[Text], *, low: bool = False) -> Frame:
        return self._made_by(with_box, under, title, _EDGE, tuple(body), low=low)

    def _made_by(self, make: Callable[..., Frame], under: Frame, *words: Any, **how: Any) -> Frame:
        key = make, *words, *how.items()
        if key not in self._made or self._made[key][0] != under:
            if len(self._made) > 64:
                self._made.clear()
            self._made[key] = under, make(under, *words, **how)
        return self._made[key][1]


def _you_are(person: Person) -> str:
    """The seat comes first, since a game may know them only by that."""
    seat = person.seat.name if person.seat else ""
    return f"You are {seat} ({person.name})" if seat and person.name else f"You are {person.title}"
