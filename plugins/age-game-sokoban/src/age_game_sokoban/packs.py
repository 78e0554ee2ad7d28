"""Read a pack of levels. The text format is a custom more than a standard: all that is not a level is a note."""

from __future__ import annotations

import dataclasses
import itertools
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from age_game_sokoban import revision_1
from age_game_sokoban.drawings import Drawing, drawings_in
from age_game_sokoban.levels import BOXES, MAX_SIDE, Level, Pack, check_signs
from age_game_sokoban.notes import all_but_the_last_paragraph, bare_title, field, solution_in, unless_a_number


class _Gap(NamedTuple):
    """The notes between two levels."""

    under: Sequence[str]
    """Those that touch only the level above, and so are its own."""
    loose: Sequence[str]
    """Those that touch both levels or neither."""
    over: Sequence[str]
    """Those that touch only the level below."""


@lru_cache(maxsize=4)
def read_pack(text: str) -> Pack:
    """Raises `BadPack` if the file as a whole is at fault. A faulty level has a `refusal`, and spoils no other."""
    text = text.replace("\N{ZERO WIDTH NO-BREAK SPACE}", "").replace("\x1a", "").replace("\f", "")
    if text.lstrip().startswith("<") and "<SokobanLevels" in text:
        from age_game_sokoban.slc import read_slc  # only such a pack pays for the XML parser

        return read_slc(text)
    lines = text.split("\n")
    drawings = list(drawings_in(lines))
    if not drawings:
        return Pack("", ())
    starts, ends = [drawing.start for drawing in drawings], [drawing.end for drawing in drawings]
    notes = [lines[end:start] for end, start in zip([0, *ends], [*starts, len(lines)], strict=True)]
    names_follow = all(gap and bare_title(gap[:1]) for gap in notes[1:]) and not bare_title(notes[0][-1:])
    titles, titles_follow = _field_of_each_level("title", notes)
    authors, authors_follow = _field_of_each_level("author", notes)
    header = notes[0] if titles_follow or names_follow else all_but_the_last_paragraph(notes[0])
    if authors_follow:
        pack_author = field("author", notes[0])
    else:  # where other levels have an author above them, the last one above the first level is its own
        pack_author = field("author", all_but_the_last_paragraph(notes[0]) if any(authors[1:]) else header)
    levels, moves = [], 0
    for place, drawing in enumerate(drawings):
        before, after = notes[place], notes[place + 1]
        title = titles[place] or _without_banner(bare_title(after[:1] if names_follow else before[::-1]))
        level = Level(
            number=place + 1,
            line=drawing.start + 1,
            rows=drawing.rows,
            title=unless_a_number(title),
            author=authors[place] or pack_author,
            solution=solution_in(after),
            row_lines=drawing.row_lines,
            blank_line=drawing.blank_line,
        )
        check_signs(moves := moves + len(level.solution))
        levels.append(_with_former_rows(level, drawing, lines))
    return Pack(field("title|collection|set", header), tuple(levels))


def _field_of_each_level(name: str, notes: Sequence[Sequence[str]]) -> tuple[list[str], bool]:
    """Each level's value of a field, and whether the pack writes that field below its levels.

    A loose note could be of either level. It goes the way that the pack has that field wherever there is no doubt.
    """
    gaps = [_split(gap) for gap in notes]
    follows = bool(field(name, notes[-1])) or any(_has_it_below(name, gap) for gap in gaps[1:-1])
    if follows:  # then the notes that open the file are the pack's own
        gaps[0] = _Gap((), (), () if field(name, notes[1]) else gaps[0].over)
    gaps[-1] = _Gap(gaps[-1].under, [*gaps[-1].loose, *gaps[-1].over], ())  # no level is below the last notes
    values = []
    for before, after in itertools.pairwise(gaps):
        if follows:
            own = [*after.under, *before.over[::-1], *after.loose]
        else:
            own = [*before.under, *before.loose, *before.over][::-1]
        values.append(field(name, own))
    return values, follows


def _split(notes: Sequence[str]) -> _Gap:
    blanks = [place for place, line in enumerate(notes) if not line.strip()]
    if not blanks:
        return _Gap((), notes, ())
    return _Gap(notes[: blanks[0]], notes[blanks[0] : blanks[-1]], notes[blanks[-1] :])


def _has_it_below(name: str, gap: _Gap) -> bool:
    """Whether a field touches the level above, or is parted from the level below by that level's title."""
    *earlier, last = "\n".join(line.strip() for line in [*gap.loose, *gap.over]).strip().split("\n")
    is_titled = earlier[-1:] == [""] and bare_title([last])
    return bool(field(name, gap.under) or (is_titled and field(name, earlier)))


def _without_banner(title: str) -> str:
    """`Easy ###` is `Easy`, and `C#` is left as it is."""
    words = title.rstrip("#")
    return words.rstrip() if words.endswith(" ") or words.isdigit() or title.endswith("##") else title


def _with_former_rows(level: Level, drawing: Drawing, lines: Sequence[str]) -> Level:
    """Progress is kept under a level's picture, and revision 1 may have read a row more or fewer of the same puzzle."""
    if drawing.end - drawing.start > MAX_SIDE and level.refusal:
        return level  # before a search of what may be millions of lines
    around = lines[max(drawing.start - 1, 0) : drawing.end + 1]
    could_differ = any(re.search(r"\d|//", line) and re.match(r"[-_\s\d]*[#|]", line) for line in around)
    if could_differ and not level.refusal and max(map(len, around)) <= 2 * MAX_SIDE:
        for _, _, rows in revision_1.drawings_in(around):
            former = Level(level.number, level.line, rows)
            if rows != level.rows and not former.refusal and former.count(BOXES) == level.count(BOXES):
                return dataclasses.replace(level, former_rows=rows)
    return level
