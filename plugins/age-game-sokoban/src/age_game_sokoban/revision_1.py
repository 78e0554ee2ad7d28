"""How revision 1 read a pack, faults and all. Its recordings and saves need the same levels, so change no result."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from age_game_sokoban.levels import FLOORS, LETTERS, Level, Pack, dedented
from age_game_sokoban.notes import all_but_the_last_paragraph, bare_title, field, solution_in, unless_a_number
from age_game_sokoban.run_lengths import expanded


@lru_cache(maxsize=4)
def read_pack(text: str) -> Pack:
    lines = text.replace("\N{ZERO WIDTH NO-BREAK SPACE}", "").replace("\x1a", "").split("\n")
    found = list(drawings_in(lines))
    if not found:
        return Pack("", ())
    starts, ends, drawings = zip(*found, strict=True)
    gaps = [lines[end:start] for end, start in zip([0, *ends], [*starts, len(lines)], strict=True)]
    fields_follow = bool(field("title", gaps[-1]))
    names_follow = all(gap and bare_title(gap[:1]) for gap in gaps[1:]) and not bare_title(gaps[0][-1:])
    header = gaps[0] if fields_follow or names_follow else all_but_the_last_paragraph(gaps[0])
    levels, pack_author = [], field("author", header)
    for number, (start, rows) in enumerate(zip(starts, drawings, strict=True), 1):
        before, after = gaps[number - 1], gaps[number]
        notes = after if fields_follow else before[::-1]
        title = field("title", notes) or bare_title(after[:1] if names_follow else before[::-1])
        author = field("author", notes) or pack_author
        levels.append(Level(number, start + 1, rows, unless_a_number(title), author, solution_in(after)))
    return Pack(field("title|collection|set", header), tuple(levels))


def drawings_in(lines: Sequence[str]) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """Yield the start, the end and the rows of each level."""
    start, rows, end = 0, list[str](), 0
    doubtful: list[str] = []  # these are rows only if a sure one follows
    for place, line in enumerate([*lines, ""]):
        if found := _rows_in(line):
            start = start if rows else place
            rows += [*doubtful, *found]
            doubtful, end = [], place + 1
        elif rows and _may_be_a_row(line, rows):
            doubtful.append(line.translate(FLOORS).rstrip())
        else:
            if _is_a_level(rows):
                yield start, end, dedented(rows)
            rows, doubtful = [], []


def _rows_in(line: str) -> list[str]:
    line = line.partition(";")[0].expandtabs(8).translate(FLOORS).rstrip()
    if re.fullmatch(r"[#@+$*. pPbB\d()|]*[#*|)] *", line) and "#" in line:
        line = expanded(line).translate(LETTERS).removesuffix("|")
    if re.fullmatch(r"[# ]*(##[^#\s|]#|#[^#\s|]##)[# ]*", line):
        return [line]
    is_sure = re.fullmatch(r"[#@+$*. |]+", line) and ("#" in line or re.fullmatch(r" *\*(.*\*)?", line))
    return [row.rstrip() for row in line.split("|")] if is_sure else []


def _may_be_a_row(line: str, above: Sequence[str]) -> bool:
    if re.fullmatch(r"\s*[-_.]{3,}\s*", line):
        return not re.fullmatch(r"[# ]+", above[-1]) or not re.search(r"[@+]", "".join(above))
    return bool(re.fullmatch(r"\s*#\S.*#|\s*#.*[@+$*.].*#|\s*# +\S{1,2} *#|[-_@+$*. ]+", line.rstrip()))


def _is_a_level(rows: Sequence[str]) -> bool:
    drawing = "\n".join(rows)
    if "#" not in drawing or re.search(r"[^\W\d_]{3}", drawing):
        return "#" in drawing and "$" in drawing
    return bool(re.search(r"[@+$]", drawing) or (len(rows) > 2 and re.search(r"#[ .*]+#", drawing)))
