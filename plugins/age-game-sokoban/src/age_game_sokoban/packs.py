"""Read a pack of levels. The format is a custom more than a standard: all that is not a level is a note."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from age_game_sokoban.levels import MAX_SIDE, Level

_FLOORS = str.maketrans("-_\N{NO-BREAK SPACE}", "   ")
_LETTERS = str.maketrans("pPbB", "@+$*")  # for places where the signs have other meanings
_LONGEST_RUNS = (MAX_SIDE + 1) ** 2 * 4
_LONGEST_TITLE = 60


class Pack(NamedTuple):
    title: str
    levels: tuple[Level, ...]


class _Block(NamedTuple):
    """A level's rows, and the lines of the file that they take up, from 0."""

    start: int
    end: int
    rows: list[str]


@lru_cache(maxsize=4)
def read_pack(text: str) -> Pack:
    lines = text.replace("\N{ZERO WIDTH NO-BREAK SPACE}", "").replace("\x1a", "").split("\n")
    blocks = list(_blocks(lines))
    if not blocks:
        return Pack("", ())
    starts, ends = [each.start for each in blocks], [each.end for each in blocks]
    gaps = [lines[end:start] for end, start in zip([0, *ends], [*starts, len(lines)], strict=True)]
    # A note between two levels could be of either. The last level shows which way the whole file has it.
    fields_follow = bool(_field("title", gaps[-1]))
    names_follow = all(gap and _bare_title(gap[:1]) for gap in gaps[1:]) and not _bare_title(gaps[0][-1:])
    header = gaps[0] if fields_follow or names_follow else _all_but_the_last_paragraph(gaps[0])
    levels = []
    for number, block in enumerate(blocks, 1):
        before, after = gaps[number - 1], gaps[number]
        notes = after if fields_follow else before[::-1]
        title = _field("title", notes) or _bare_title(after[:1] if names_follow else before[::-1])
        author = _field("author", notes) or _field("author", header)
        rows = tuple(textwrap.dedent("\n".join(block.rows)).split("\n"))
        is_a_number = re.fullmatch(r"(level|puzzle|maze)?\s*#?\d+\.?", title, re.IGNORECASE)
        levels.append(Level(number, block.start + 1, rows, "" if is_a_number else title, author, _solution(after)))
    return Pack(_field("title|collection|set", header), tuple(levels))


def _blocks(lines: Sequence[str]) -> Iterator[_Block]:
    start, rows, end = 0, list[str](), 0
    doubtful: list[str] = []  # these are rows only if a sure one follows
    for place, line in enumerate([*lines, ""]):
        if found := _rows_in(line):
            start = start if rows else place
            rows, doubtful, end = [*rows, *doubtful, *found], [], place + 1
        elif rows and _may_be_a_row(line, rows):
            doubtful.append(line.translate(_FLOORS).rstrip())
        else:
            if _is_a_level(rows):
                yield _Block(start, end, rows)
            rows, doubtful = [], []


def _rows_in(line: str) -> list[str]:
    """None if the line is not surely part of a level; more than one if it is run-length coded."""
    line = line.partition(";")[0].expandtabs(8).translate(_FLOORS).rstrip()
    if re.fullmatch(r"[#@+$*. pPbB\d()|]*[#*|)] *", line) and "#" in line:
        line = _expanded(line).translate(_LETTERS).removesuffix("|")
    if re.fullmatch(r"[# ]*(##[^#\s|]#|#[^#\s|]##)[# ]*", line):
        return [line]  # a wall with a slip of the finger in it, which may well be the first row or the last
    is_sure = re.fullmatch(r"[#@+$*. |]+", line) and ("#" in line or re.fullmatch(r" *\*(.*\*)?", line))
    return [row.rstrip() for row in line.split("|")] if is_sure else []


def _may_be_a_row(line: str, above: Sequence[str]) -> bool:
    """A row with no wall in it, or with a slip of the finger. Dashes or dots under a closed level are a rule."""
    if re.fullmatch(r"\s*[-_.]{3,}\s*", line):
        return not re.fullmatch(r"[# ]+", above[-1]) or not re.search(r"[@+]", "".join(above))
    return bool(re.fullmatch(r"\s*#\S.*#|\s*#.*[@+$*.].*#|\s*# +\S{1,2} *#|[-_@+$*. ]+", line.rstrip()))


def _is_a_level(rows: Sequence[str]) -> bool:
    """Banners and rules are drawn with the same signs."""
    drawing = "\n".join(rows)
    if "#" not in drawing or re.search(r"[^\W\d_]{3}", drawing):
        return "#" in drawing and "$" in drawing
    return bool(re.search(r"[@+$]", drawing) or (len(rows) > 2 and re.search(r"#[ .*]+#", drawing)))


def _expanded(coded: str) -> str:
    """`3#2(-$)` is `###-$-$`. A huge count is cut short, at more than any level may have."""
    groups, counts = [""], []
    for digits, sign in re.findall(r"(\d*)(\D)", coded):
        count = int(digits[:7] or 1)
        if sign == "(":
            groups.append("")
            counts.append(count)
            continue
        if sign == ")" and counts:
            sign, count = groups.pop(), counts.pop()
        groups[-1] += sign * min(count, (_LONGEST_RUNS - sum(map(len, groups))) // max(1, len(sign)))
    return "(".join(groups)


def _uncommented(line: str) -> str:
    return line.strip().lstrip(";:#/ \t").strip()


def _field(names: str, notes: Sequence[str]) -> str:
    found = (re.fullmatch(rf"(?:{names})\s*:\s*(.+)", _uncommented(line), re.IGNORECASE) for line in notes)
    return next((each[1] for each in found if each), "")


def _bare_title(notes: Sequence[str]) -> str:
    """The nearest note, if it reads as a name and not as prose."""
    has_solutions = any(_uncommented(line).lower().startswith("solution") for line in notes)
    for line in notes:
        words = _uncommented(line)
        if line.lstrip().startswith("::") or re.match(r"(?i)solution|comment-end", words):
            break
        if _moves_in(line, is_expected=has_solutions):
            break
        if re.search(r"[^\W_]", words) and not re.match(r"[A-Za-z -]+:", words):
            is_quoted = words[0] == words[-1] and words[0] in "'\""
            is_prose = len(words) > _LONGEST_TITLE or (words.endswith(".") and " " in words)
            return words[1:-1] if is_quoted else "" if is_prose else words
    return ""


def _all_but_the_last_paragraph(notes: Sequence[str]) -> list[str]:
    return "\n".join(line.strip() for line in notes).strip().rpartition("\n\n")[0].split("\n")


def _moves_in(line: str, *, is_expected: bool = False) -> str:
    """Unless moves are expected, a word such as `Dull` is a title."""
    label, letters = re.fullmatch(r"(?is)(solution[^:]*:)?\s*(.*)", _uncommented(line)).groups()  # type: ignore[union-attr]
    is_coded = re.fullmatch(r"[lurdLURD\d()]*[lurdLURD)]", letters)
    is_sure = label or is_expected or re.search(r".[LURD]", letters)
    return _expanded(letters) if is_coded and is_sure else ""


def _solution(notes: Sequence[str]) -> str:
    """The first in the notes, which may run over several lines."""
    solution, is_expected = "", False
    for line in notes:
        is_label = _uncommented(line).lower().startswith("solution")
        moves = _moves_in(line, is_expected=is_expected)
        if solution and (is_label or not moves):
            break
        solution += moves
        is_expected = is_label or bool(moves)
    return solution
