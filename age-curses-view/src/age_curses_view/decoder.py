"""Cut the bytes from a terminal into keys, clicks, pastes and reports, and drop everything else.

blessed's own reader takes seconds over a paste and raises on invalid UTF-8, so the view reads bytes itself.
"""

from __future__ import annotations

import math
import re

from age_curses_view.pastes import PasteBuffer
from age_curses_view.sequences import (
    Heard,
    Key,
    Paste,
    Report,
    command_string,
    console_function_key,
    control_sequence,
    mouse_report,
    plain_key,
    single_shift,
)

_TOKEN = re.compile(
    r"""
      (?P<paste>\x1b\[200~)
    | \x1b\[M(?P<mouse>...)                                     # an old mouse report, with three raw bytes
    | \x1b\[\[(?P<console>[A-E])
    | \x1b\[(?P<number>\d\d?)\$                                 # rxvt ends a key where the standard would go on
    | (?P<unfinished>
        (?: \x1b(?:\[M.{0,2}|\[\[|\[[0-?]*[ -/]*|O[\d;]*|[\]P_^][^\x07\x1b]*\x1b?)?
          | \x1b?(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})
        )\Z
      )
    | \x1b\[(?P<parameters>[0-?]*[ -/]*)(?P<final>[@-~])
    | \x1b\[[0-?]*[ -/]*                                        # one that was cut short by the next
    | \x1bO(?P<modifiers>[\d;]*)(?P<letter>[ @-~])
    | \x1b[\]P_^](?P<string>[^\x07\x1b]*)(?:\x07|\x1b\\)?
    | \x1b(?:[ -~]|[\xc2-\xf4][\x80-\xbf]{1,3})                 # Alt and a character, which is neither Escape nor that
    | (?P<plain>[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|.)
    """,
    re.VERBOSE | re.DOTALL,
)
_PASTE_END = "\x1b[201~"

_MOMENT = 0.03
_UNFINISHED_WAIT = 0.3
_LONGEST_SEQUENCE = 1024

# Nobody types this many characters at once: it is a paste that the terminal did not mark.
_FLOOD = 200
# The silence that ends a paste which is wanted as text. What came after it would be taken for commands.
_GAP_IN_FLOOD, _GAP_IN_MARKED_PASTE = 0.5, 5.0


class Decoder:
    def __init__(self) -> None:
        self.deadline = math.inf
        """When to call `expire`, if nothing more is waiting to be read."""
        self.keeps_pastes = False
        """Whether a paste is given as a `Paste`, or dropped."""
        self._paste = PasteBuffer()
        self._flooding = False
        self._rest = ""
        self._rest_began = 0.0
        self._pasting = False
        self._last_of_flood: list[Heard] = []  # kept, since it may be a real key that followed the paste

    def feed(self, data: bytes, now: float) -> list[Heard]:
        carried = len(self._rest)
        text, self._rest = self._rest + data.decode("latin-1"), ""  # byte for byte: not all that comes is UTF-8
        found: list[Heard] = []
        characters = at = 0
        while at < len(text):
            if self._pasting:
                at = self._read_paste(text, at)
                if not self._pasting:
                    found += self._paste.take()
                continue
            token = _TOKEN.match(text, at)
            assert token is not None
            at = token.end()
            if token["paste"]:
                self._pasting = True
            elif token["unfinished"]:
                self._rest = token[0] if len(token[0]) < _LONGEST_SEQUENCE else ""
                if token.start() > 0 or not carried:
                    self._rest_began = now
            elif (meaning := _meaning(token)) is not None:
                found.append(meaning)
                characters += token["plain"] is not None and _has_name(meaning)
        if self.keeps_pastes and (characters > _FLOOD or self._flooding):
            self._flooding = True
            if characters or self._pasting:  # answers and releases must not prolong it
                self.deadline = now + (_GAP_IN_MARKED_PASTE if self._pasting else _GAP_IN_FLOOD)
            return self._gather(found)
        if characters > _FLOOD or self._last_of_flood:
            last = [each for each in found if _could_be_pasted(each) and _has_name(each)][-1:]
            self._last_of_flood = last or self._last_of_flood
            found = [each for each in found if not _could_be_pasted(each)]
        if self._pasting:  # it may be of any length, so only a silence ends it
            self.deadline = now + (_GAP_IN_MARKED_PASTE if self.keeps_pastes else _UNFINISHED_WAIT)
        elif self._rest not in ("", "\x1b"):  # it may have been Alt and a key, and the keys after must not prolong it
            self.deadline = self._rest_began + _UNFINISHED_WAIT
        else:
            self.deadline = now + _MOMENT if self._rest or self._last_of_flood else math.inf
        return found

    def _gather(self, found: list[Heard]) -> list[Heard]:
        """Keep the text of a flood, and let through only what cannot be a command."""
        passed: list[Heard] = []
        for each in found:
            if isinstance(each, Key) and not each.code:
                self._paste.add_key(each)
            elif isinstance(each, Report | Paste) or (isinstance(each, Key) and each.phase == "release"):
                passed.append(each)
        return passed

    def _read_paste(self, text: str, at: int) -> int:
        end = text.find(_PASTE_END, at)
        if end < 0:  # the end mark may come in two parts
            end = max(at, len(text) - len(_PASTE_END))
            self._rest = text[end:]
        else:
            self._pasting = False
        if self.keeps_pastes:
            self._paste.add(text[at:end].encode("latin-1"))
        return len(text) if self._pasting else end + len(_PASTE_END)

    def expire(self) -> list[Heard]:
        """Nothing more has come: a paste is over, and an escape alone was the key."""
        alone = self._rest == "\x1b" and not (self._pasting or self._flooding)
        if self._pasting and self.keeps_pastes:
            self._paste.add(self._rest.encode("latin-1"))
        self._rest, self._pasting, self._flooding, self.deadline = "", False, False, math.inf
        last, self._last_of_flood = self._last_of_flood, []
        return [Key("escape")] if alone else [*last, *self._paste.take()]


def _meaning(token: re.Match[str]) -> Heard | None:
    if token["mouse"]:
        return mouse_report(*(ord(each) - 32 for each in token["mouse"]))
    if token["plain"] is not None:
        character = token["plain"].encode("latin-1").decode(errors="ignore")
        return plain_key(character) if character else None
    if token["console"]:
        return console_function_key(token["console"])
    if token["number"]:
        return control_sequence(token["number"], "$")
    if token["final"]:
        return control_sequence(token["parameters"], token["final"])
    if token["letter"]:
        return single_shift(token["modifiers"], token["letter"])
    return command_string(token["string"] or "")


def _has_name(each: Heard) -> bool:
    return isinstance(each, Key) and bool(each.name)


def _could_be_pasted(each: Heard) -> bool:
    return isinstance(each, Key) and not each.code and each.name not in ("left", "right", "up", "down")
