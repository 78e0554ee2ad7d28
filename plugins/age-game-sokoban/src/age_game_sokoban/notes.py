"""Read titles, fields and solutions from the notes round a level. Every revision of the game reads them so."""

from __future__ import annotations

import re
from collections.abc import Sequence

from age_game_sokoban.levels import MAX_SIGNS
from age_game_sokoban.run_lengths import expanded

_LONGEST_TITLE = 60


def _uncommented(line: str) -> str:
    return line.strip().lstrip(";:#/ \t").strip()


def field(names: str, notes: Sequence[str]) -> str:
    found = (re.fullmatch(rf"(?:{names})\s*:\s*(.+)", _uncommented(line), re.IGNORECASE) for line in notes)
    return next((each[1] for each in found if each), "")


def bare_title(notes: Sequence[str]) -> str:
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


def all_but_the_last_paragraph(notes: Sequence[str]) -> list[str]:
    return "\n".join(line.strip() for line in notes).strip().rpartition("\n\n")[0].split("\n")


def _moves_in(line: str, *, is_expected: bool = False) -> str:
    """Unless moves are expected, a word such as `Dull` is a title."""
    label, letters = re.fullmatch(r"(?is)(solution[^:]*:)?\s*(.*)", _uncommented(line)).groups()  # type: ignore[union-attr]
    is_coded = re.fullmatch(r"[lurdLURD\d()]*[lurdLURD)]", letters)
    is_sure = label or is_expected or re.search(r".[LURD]", letters)
    return expanded(letters) if is_coded and is_sure else ""


def solution_in(notes: Sequence[str]) -> str:
    """The first in the notes, which may run over several lines."""
    solution, is_expected = "", False
    for line in notes:
        is_label = _uncommented(line).lower().startswith("solution")
        moves = _moves_in(line, is_expected=is_expected)
        if (solution and (is_label or not moves)) or len(solution) > MAX_SIGNS:
            break
        solution += moves
        is_expected = is_label or bool(moves)
    return solution


def unless_a_number(title: str) -> str:
    """The game numbers the levels itself, so a title such as `Level 7` says nothing."""
    return "" if re.fullmatch(r"(level|puzzle|maze)?\s*#?\d+\.?", title, re.IGNORECASE) else title
