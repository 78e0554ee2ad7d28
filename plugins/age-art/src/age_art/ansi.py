"""ANSI art: what a PC's screen would hold once the file had been typed on it.

The text is cut into runs of characters, line ends and escape sequences, and `_Page` follows them with a cursor. The
page has a fixed width and grows downward. Only characters and colours leave it, so no sequence can reach a terminal.
A terminal emulator such as pyte would not do: it scrolls, wraps late, and has no pictures for the codes under 32.
"""

from __future__ import annotations

import codecs
import re
import unicodedata

from age_art.codepage import PICTURES
from age_art.halves import Cell
from age_art.limits import MAX_SIDE, too_large
from age_art.pen import PALETTE, Pen
from age_art.sauce import split_sauce
from age_core import AgeError

_TOKEN = re.compile(
    r"""(?P<text>[^\x1b\r\n\t]+)
    | \x1b\[ (?P<private>[<=>?]?) (?P<numbers>[0-?]*) (?P<command>[ -/]*[@-~])
    | (?P<unfinished>\x1b (?:\[[ -?]*)? \Z)
    | \x1b[]PX^_] [^\x07\x1b\n]* \x07?  # a string for the terminal, such as a window's title
    | \x1b[ -/]*[0-~]
    | .""",
    re.VERBOSE | re.DOTALL,
)
_COLOUR_SPACE = re.compile(r"(?<=[34]8:2):\d*(?=(:\d*){3})")  # With colons, there is a field before the three levels.
_STEPS = {"A": (0, -1), "B": (0, 1), "C": (1, 0), "D": (-1, 0)}

_Glyph = tuple[str, str]


def read(data: bytes, encoding: str | None, width: int | None, ice: bool | None) -> list[Cell]:
    """What is given here overrules the file's SAUCE record."""
    data, record = split_sauce(data)
    encoding = encoding or ("utf-8" if data.startswith(codecs.BOM_UTF8) else record.encoding)
    try:
        text = unicodedata.normalize("NFC", data.decode(encoding).removeprefix("\ufeff"))
    except LookupError:
        raise AgeError(f"there is no encoding called {encoding!a}: name one such as cp437 or utf-8") from None
    except ValueError as error:
        raise AgeError(f"it is not in {encoding}: {error}") from None
    if (width := width or record.width) > MAX_SIDE:
        raise too_large(f"it claims {width:,} columns")
    if (last := _TOKEN.match(text, max(0, text.rfind("\x1b")))) and last["unfinished"]:
        raise AgeError("it is cut short, in the middle of an escape sequence")
    page = _Page(width, record.ice if ice is None else ice, codecs.lookup(encoding).name.startswith("utf"))
    for token in _TOKEN.finditer(text):
        if token["text"]:
            page.write(token["text"].translate(PICTURES))
        elif token["command"]:
            fields = re.split("[;:]", _COLOUR_SPACE.sub("", token["numbers"][:200]))
            numbers = [int(field) if field.isdigit() else 0 for field in fields]
            (page.set_mode if token["private"] else page.obey)(token["command"], numbers)
        else:
            page.control(token[0])
    return [(x, y, *glyph) for y, row in enumerate(page.rows) for x, glyph in enumerate(row) if glyph]


class _Page:
    def __init__(self, width: int, ice: bool, is_modern: bool) -> None:
        self.rows: list[list[_Glyph | None]] = []  # A row is empty until it is written in.
        self.width, self.ice, self.is_modern = width, ice, is_modern
        self.pen = Pen()
        self.x = self.y = 0
        self.saved = 0, 0
        self.wraps = True
        self.has_just_wrapped = False

    def write(self, text: str) -> None:
        colour, done = self.pen.colour(self.ice), 0
        while done < len(text):
            part = text[done : done + self.width - self.x]
            self._row()[self.x : self.x + len(part)] = [(character, colour) for character in part]
            done += len(part)
            if self.x + len(part) < self.width:
                self._move(self.x + len(part), self.y)
            elif self.wraps:
                self._move(0, self.y + 1)
                self.has_just_wrapped = True
            else:
                self._move(self.width - 1, self.y)
                done = max(done, len(text) - 1)  # The rest all land in the last column, so only the last shows.

    def control(self, code: str) -> None:
        if code == "\n":
            # A PC wraps at once, so a full line and a line end leave an empty line. Today's terminals do not.
            self._move(0, self.y + (not (self.is_modern and self.has_just_wrapped)))
        elif code == "\r":
            self.x = 0
        elif code == "\t":
            self._move(self.x // 8 * 8 + 8, self.y)
        elif code in ("\x1b7", "\x1b8"):
            self.obey("s" if code == "\x1b7" else "u", [0])

    def obey(self, command: str, numbers: list[int]) -> None:
        """Follow a sequence. One that draws nothing and moves nothing is passed over."""
        first, count = numbers[0], numbers[0] or 1
        if command == "m":
            self.pen.select(numbers)
        elif command == "t" and first < 2 and len(numbers) == 4:  # This is how PabloDraw gives an exact colour.
            self.pen.select([38 if first else 48, 2, *numbers[1:]])
        elif command in _STEPS:
            self._move(self.x + _STEPS[command][0] * count, self.y + _STEPS[command][1] * count)
        elif command in ("H", "f"):
            self._move([*numbers, 1][1] - 1, count - 1)
        elif command in ("E", "F"):
            self._move(0, self.y + (count if command == "E" else -count))
        elif command == "G":
            self._move(count - 1, self.y)
        elif command == "d":
            self._move(self.x, count - 1)
        elif command == "s":
            self.saved = self.x, self.y
        elif command == "u":
            self._move(*self.saved)
        elif command == "J" and first == 2:
            self.rows.clear()
            self._move(0, 0)
        elif command in ("J", "K") and first <= 2:
            self._erase(*[(self.x, self.width), (0, self.x + 1), (0, self.width)][first], paints=command == "K")
            if command == "J" and first:
                self.rows[: self.y] = [[]] * min(self.y, len(self.rows))
            elif command == "J":
                del self.rows[self.y + 1 :]

    def set_mode(self, command: str, numbers: list[int]) -> None:
        if command in ("h", "l") and 7 in numbers:
            self.wraps = command == "h"
        if command in ("h", "l") and 33 in numbers:
            self.ice = command == "h"

    def _erase(self, start: int, end: int, *, paints: bool) -> None:
        colour = self.pen.colour(self.ice)
        blank = (" ", colour) if paints and not colour.endswith(PALETTE[0]) else None
        if blank or self.y < len(self.rows):
            self._row()[start:end] = [blank] * (end - start)

    def _move(self, x: int, y: int) -> None:
        self.x, self.y, self.has_just_wrapped = max(0, min(x, self.width - 1)), max(0, min(y, 10**9)), False

    def _row(self) -> list[_Glyph | None]:
        if self.y >= MAX_SIDE:
            raise too_large(f"it draws in row {self.y + 1:,}")
        self.rows += [[]] * (self.y + 1 - len(self.rows))
        self.rows[self.y] = self.rows[self.y] or [None] * self.width
        return self.rows[self.y]
