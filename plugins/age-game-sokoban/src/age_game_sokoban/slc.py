"""Read a pack in the XML form, `.slc`. The engine has already decoded it, whatever encoding it declares."""

from __future__ import annotations

import contextlib
from xml.parsers import expat

from age_game_sokoban.levels import MAX_SIDE, BadPack, Level, Pack, check_signs, dedented
from age_game_sokoban.notes import unless_a_number
from age_game_sokoban.rows import read_line


class _RootFound(Exception):
    """The parser has come to the first element."""


def read_slc(text: str) -> Pack:
    document = text.lstrip().encode(errors="replace")
    blank_lines = text.count("\n", 0, text.index("<"))
    try:
        line, start = _root_of(document)
        blank_lines += line - 1
        return _Reader(blank_lines).read(document[start:])
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise BadPack(f"is not well-formed XML: see line {blank_lines + error.lineno} ({cause})") from None


def _root_of(document: bytes) -> tuple[int, int]:
    """The line and the byte at which the first element starts.

    What comes before it is only checked. The rest is read without it, and so with no DTD: under one that is named and
    not fetched, the parser would drop an unknown entity from a title without a word.
    """
    parser, places = expat.ParserCreate("utf-8"), []

    def stop(*_: object) -> None:
        places.append((parser.CurrentLineNumber, parser.CurrentByteIndex))
        raise _RootFound

    def refuse(*_: object) -> None:
        raise BadPack("declares XML entities, which a pack may not do")

    parser.StartElementHandler, parser.EntityDeclHandler = stop, refuse
    with contextlib.suppress(_RootFound):
        parser.Parse(document, True)
    return places[0]


class _Reader:
    """Takes the parser's events. A tree of elements would not have their lines, which a refusal must name."""

    def __init__(self, lines_before: int) -> None:
        self._lines_before = lines_before
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        self._text: list[str] = []
        parser.CharacterDataHandler = self._text.append
        self._title = self._author = ""
        self._levels: list[Level] = []
        self._signs = 0
        # These are of the level that is being read.
        self._line = 0
        self._attributes: dict[str, str] = {}
        self._rows: list[tuple[str, int]] = []

    def read(self, document: bytes) -> Pack:
        self._parser.Parse(document, True)
        return Pack(self._title, tuple(self._levels))

    def _current_line(self) -> int:
        return self._lines_before + self._parser.CurrentLineNumber

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._text.clear()
        if tag == "LevelCollection":
            self._author = _on_one_line(attributes.get("Copyright", ""))
        elif tag == "Level":
            self._line, self._attributes, self._rows = self._current_line(), attributes, []

    def _end(self, tag: str) -> None:
        if tag == "L" and len(self._rows) <= MAX_SIDE:  # one row more than that is enough to have a level refused
            self._add_rows("".join(self._text))
        elif tag == "Level":
            self._add_level()
        elif tag == "Title" and not self._title:
            self._title = _on_one_line("".join(self._text))
        self._text.clear()

    def _add_rows(self, text: str) -> None:
        for row in read_line(text.replace("\n", "")).rows or [""]:
            self._rows.append((row, self._current_line()))
            self._signs += len(row) + 1
        check_signs(self._signs)

    def _add_level(self) -> None:
        rows = self._rows or [("", self._line)]
        level = Level(
            number=len(self._levels) + 1,
            line=self._line,
            rows=dedented(row for row, _ in rows),
            title=unless_a_number(_on_one_line(self._attributes.get("Id", ""))),
            author=_on_one_line(self._attributes.get("Copyright", "")) or self._author,
            row_lines=tuple(line for _, line in rows),
        )
        self._levels.append(level)
        self._rows = []


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
