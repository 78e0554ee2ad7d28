"""Find the levels among the lines of a text pack.

Lines that are surely rows make up pieces. Most pieces are whole levels, but a stray sign or a note can cut a level into
two, and a heading can look like a row. The walls decide: where a piece's floor runs out of its top or its bottom, the
level goes on. A faulty line there becomes one of its rows, so the level is refused, and half of it is never played.
"""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from age_game_sokoban.levels import KEEPERS, MAX_SIDE, check_signs, dedented, reached_from
from age_game_sokoban.rows import Kind, Line, read_line

_TOP, _BOTTOM = 0, -1
_INDOORS = KEEPERS + "$."  # a box on a goal may be an ornament, outside the walls


class Drawing(NamedTuple):
    start: int
    end: int
    """The lines of the file that it takes up are from `start` to before `end`, counted from 0."""
    rows: tuple[str, ...]
    row_lines: tuple[int, ...]
    blank_line: int
    """These two are as in `Level`."""


class _Piece:
    def __init__(self, lines: Sequence[Line], start: int, end: int) -> None:
        self.start, self.end = start, end
        self._rows = _rows_of(lines[start:end])
        signs = "".join(self._rows)
        self.has_a_player = any(sign in signs for sign in KEEPERS)
        self.is_empty = not any(sign in signs for sign in _INDOORS)

    @cached_property
    def _open_rows(self) -> set[int]:
        if max(len(self._rows), *map(len, self._rows)) > 2 * MAX_SIDE:
            return set()  # it will be refused for its size
        return {y for _, y in reached_from(_INDOORS, self._rows)}

    def is_open(self, side: int) -> bool:
        return side % len(self._rows) in self._open_rows

    def is_finished(self, side: int) -> bool:
        return self.has_a_player and not self.is_open(side)


def drawings_in(texts: Sequence[str]) -> Iterator[Drawing]:
    lines = _read_lines(texts)
    groups, end = list(_groups(texts, lines)), 0
    for place, group in enumerate(groups):
        start, earliest, end = group[0].start, end, group[-1].end
        latest = groups[place + 1][0].start if place + 1 < len(groups) else len(lines)
        while start > earliest and _could_be_an_end(lines[start - 1]) and not group[0].is_finished(_TOP):
            start -= 1
        while end < latest and _could_be_an_end(lines[end]) and not group[-1].is_finished(_BOTTOM):
            end += 1
        if _is_a_level(_rows_of(lines[start:end])):
            yield _drawing(lines, start, end)


def _read_lines(texts: Sequence[str]) -> list[Line]:
    known, signs = dict[str, Line](), 0
    for text, count in Counter(texts).items():
        known[text] = line = read_line(text)
        check_signs(signs := signs + count * (len("\n".join(line.rows)) + bool(line.rows)))
    return list(map(known.__getitem__, texts))


def _rows_of(lines: Sequence[Line]) -> list[str]:
    """Millions of lines can come here, so the loop is left to the standard library."""
    return list(itertools.chain.from_iterable(map(attrgetter("rows"), lines)))


def _pieces(lines: Sequence[Line]) -> Iterator[_Piece]:
    end = 0
    for kind, run in itertools.groupby(map(attrgetter("kind"), lines)):
        start, end = end, end + len(list(run))
        if kind is Kind.ROW:
            yield _Piece(lines, start, end)
        elif kind is Kind.LIKELY_ROW and end - start > 2 and (piece := _Piece(lines, start, end)).has_a_player:
            yield piece  # every row has a stray sign, as when a level is copied out of a program


def _groups(texts: Sequence[str], lines: Sequence[Line]) -> Iterator[list[_Piece]]:
    """Yield the pieces of each level, or of each banner."""
    group, has_a_player = list[_Piece](), False
    for piece in _pieces(lines):
        if group:
            gap = slice(group[-1].end, piece.start)
            if not _goes_on(group[-1], piece, texts[gap], lines[gap], has_a_player and piece.has_a_player):
                yield group
                group, has_a_player = [], False
        group.append(piece)
        has_a_player = has_a_player or piece.has_a_player
    if group:
        yield group


def _goes_on(upper: _Piece, lower: _Piece, texts: Sequence[str], gap: Sequence[Line], two_players: bool) -> bool:
    """Whether two pieces, and the lines between them, are one level."""
    if all(line.kind is Kind.LIKELY_ROW for line in gap):
        is_a_rule = any(re.fullmatch(r"[-_.]{3,}", text.strip()) for text in texts)
        return not ((two_players or is_a_rule) and upper.is_finished(_BOTTOM))
    if two_players or (len(gap) > 1 and any(line.kind is Kind.BLANK for line in gap)):
        return False
    if upper.is_empty and lower.is_empty:
        return False
    return (upper.is_empty or upper.is_open(_BOTTOM)) and (lower.is_empty or lower.is_open(_TOP))


def _could_be_an_end(line: Line) -> bool:
    """Whether a line could be a level's first or last row, with a stray sign or with words after it."""
    if line.kind is Kind.NOTE:
        return bool(re.match(r" *# *#", line.rows[0])) and not line.rows[0].endswith("#")
    return line.kind is Kind.LIKELY_ROW and "#" in line.rows[0]


def _is_a_level(rows: Sequence[str]) -> bool:
    """Banners and rules are drawn with the same signs."""
    drawing = "\n".join(rows)
    if "#" not in drawing or "$" in drawing:
        return "#" in drawing
    if re.search(r"[^\W\d_]{3}", drawing):
        return False
    return bool(re.search(r"[@+]", drawing) or (len(rows) > 2 and re.search(r"#[ .*]+#", drawing)))


def _drawing(lines: Sequence[Line], start: int, end: int) -> Drawing:
    """One row more than the limit is enough to have a level refused."""
    numbered = ((row, place + 1) for place in range(start, end) for row in lines[place].rows)
    rows, row_lines = zip(*itertools.islice(numbered, MAX_SIDE + 1), strict=True)
    blank_line = next((place + 1 for place in range(start, row_lines[-1]) if lines[place].kind is Kind.BLANK), 0)
    return Drawing(start, end, dedented(rows), row_lines, blank_line)
