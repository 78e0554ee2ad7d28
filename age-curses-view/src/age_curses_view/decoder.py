"""Cut the bytes from a terminal into keys and reports, and drop everything else.

blessed's own reader takes seconds over a paste and raises on invalid UTF-8, so the view reads bytes itself.
"""

from __future__ import annotations

import math
import re

from age_curses_view.sequences import (
    Key,
    Report,
    command_string,
    console_function_key,
    control_sequence,
    plain_key,
    single_shift,
)

_TOKEN = re.compile(
    r"""
      (?P<paste>\x1b\[200~)
    | \x1b\[M...                                                # an old mouse report, with three raw bytes
    | \x1b\[\[(?P<console>[A-E])
    | \x1b\[(?P<number>\d\d?)\$                                 # rxvt ends a key where the standard would go on
    | (?P<unfinished>
        (?: \x1b(?:\[M.{0,2}|\[\[|\[[0-?]*[ -/]*|O[\d;]*|[\]P_^][^\x07\x1b]*\x1b?)?
          | \x1b?(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})
        )\Z
      )
    | \x1b\[(?P<parameters>[0-?]*[ -/]*)(?P<final>[@-~])
    | \x1b\[[0-?]*[ -/]*                                        # one that was cut short by the next
    | \x1bO[\d;]*(?P<letter>[ @-~])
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


class Decoder:
    def __init__(self) -> None:
        self.deadline = math.inf
        """When to call `expire`, if nothing more is waiting to be read."""
        self._rest = ""
        self._rest_began = 0.0
        self._pasting = False
        self._last_of_flood: list[Key | Report] = []  # kept, since it may be a real key that followed the paste

    def feed(self, data: bytes, now: float) -> list[Key | Report]:
        carried = len(self._rest)
        text, self._rest = self._rest + data.decode("latin-1"), ""  # byte for byte: not all that comes is UTF-8
        found: list[Key | Report] = []
        characters = at = 0
        while at < len(text):
            if self._pasting:
                at = self._skip_paste(text, at)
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
                characters += token["plain"] is not None
        if characters > _FLOOD or self._last_of_flood:
            self._last_of_flood = list(filter(_could_be_pasted, found))[-1:] or self._last_of_flood
            found = [each for each in found if not _could_be_pasted(each)]
        if self._pasting:  # it may be of any length, so only a silence ends it
            self.deadline = now + _UNFINISHED_WAIT
        elif self._rest not in ("", "\x1b"):  # it may have been Alt and a key, and the keys after must not prolong it
            self.deadline = self._rest_began + _UNFINISHED_WAIT
        else:
            self.deadline = now + _MOMENT if self._rest or self._last_of_flood else math.inf
        return found

    def _skip_paste(self, text: str, at: int) -> int:
        end = text.find(_PASTE_END, at)
        if end < 0:
            self._rest = text[at:][-len(_PASTE_END) :]  # the end mark may come in two parts
            return len(text)
        self._pasting = False
        return end + len(_PASTE_END)

    def expire(self) -> list[Key | Report]:
        """Nothing more has come: a flood is over, and an escape alone was the key."""
        alone = self._rest == "\x1b" and not self._pasting
        self._rest, self._pasting, self.deadline = "", False, math.inf
        last, self._last_of_flood = self._last_of_flood, []
        return [Key("escape")] if alone else last


def _meaning(token: re.Match[str]) -> Key | Report | None:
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
        return single_shift(token["letter"])
    return command_string(token["string"] or "")


def _could_be_pasted(each: Key | Report) -> bool:
    return isinstance(each, Key) and not each.code and each.name not in ("left", "right", "up", "down")
