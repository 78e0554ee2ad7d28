"""Cut the bytes from a terminal into keys and reports, and drop everything else.

blessed's own reader takes seconds over a paste and raises on invalid UTF-8, so the view reads bytes itself.
"""

from __future__ import annotations

import math
import re

from age_curses_view.sequences import Key, Report, command_string, control_sequence, plain_key, single_shift

_TOKEN = re.compile(
    r"""
      (?P<paste>\x1b\[200~)
    | \x1b\[M...                                                # an old mouse report, with three raw bytes
    | \x1b\[\[[A-E]                                             # the Linux console's function keys
    | (?P<unfinished>\x1b(?:\[M.{0,2}|\[\[|\[[0-?]*[ -/]*|O|[\]P_^][^\x07\x1b]*\x1b?)?\Z)
    | \x1b\[(?P<parameters>[0-?]*[ -/]*)(?P<final>[@-~])
    | \x1b\[[0-?]*[ -/]*                                        # one that was cut short by the next
    | \x1bO(?P<letter>[@-~])
    | \x1b[\]P_^](?P<string>[^\x07\x1b]*)(?:\x07|\x1b\\)?
    | (?P<plain>.)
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
        """When to call `expire`, if nothing more has come."""
        self._rest = ""
        self._pasting = False
        self._last_of_flood: list[Key | Report] = []  # kept, since it may be a real key that followed the paste

    def feed(self, data: bytes, now: float) -> list[Key | Report]:
        text, self._rest = self._rest + data.decode("latin-1"), ""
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
            elif (meaning := _meaning(token)) is not None:
                found.append(meaning)
                characters += token["plain"] is not None
        if characters > _FLOOD or self._last_of_flood:
            self._last_of_flood = list(filter(_could_be_pasted, found))[-1:] or self._last_of_flood
            found = [each for each in found if not _could_be_pasted(each)]
        if self._pasting or len(self._rest) > 1:
            self.deadline = now + _UNFINISHED_WAIT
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
        name = plain_key(ord(token["plain"]))
        return Key(name) if name else None
    if token["final"]:
        return control_sequence(token["parameters"], token["final"])
    if token["letter"]:
        return single_shift(token["letter"])
    return command_string(token["string"] or "")


def _could_be_pasted(each: Key | Report) -> bool:
    return isinstance(each, Key) and not each.code and each.name not in ("left", "right", "up", "down")
