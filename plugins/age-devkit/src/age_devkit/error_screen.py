"""A game's error, as a frame."""

from __future__ import annotations

import linecache
import os
import textwrap
import traceback
from collections.abc import Container
from typing import Any

from age_core import AgeError, Frame, harmless

_COLUMNS, _ROWS = 76, 20
_MOST_PLACES = 4
_MOST_ROWS_OF_CAUSE = 9
_ADVICE = "Save a change to try again.   r restart   q quit"

Row = tuple[str, str | None]


def error_screen(error: BaseException, authors_files: Container[str]) -> Frame:
    """What went wrong, and then the author's own lines that led to it, the latest first."""
    # The engine words a slip in the game's own file itself, but the original has the line.
    if isinstance(error, AgeError) and isinstance(error.__context__, SyntaxError):
        error = error.__context__
    rows: list[Row] = [("", None), *((row, "bright_red") for row in _wrapped(_cause(error))[:_MOST_ROWS_OF_CAUSE])]
    rows += [(row, None) for note in getattr(error, "__notes__", ()) for row in _wrapped(note)]
    linecache.clearcache()
    for path, line in _places(error, authors_files)[:_MOST_PLACES]:
        place = f"{path.removeprefix(os.getcwd() + os.sep)} line {line}"
        rows += [("", None), (place if len(place) <= _COLUMNS else "..." + place[3 - _COLUMNS :], "bright_yellow")]
        rows.append(("    " + linecache.getline(path, line).strip(), None))
    return _framed([*rows, *[("", None)] * _ROWS][:_ROWS])


def _cause(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"sys.exit({error.code!r}) was called"
    try:
        words = str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:  # the error's class may be the author's too
        words = ""
    return words if isinstance(error, AgeError) else f"{type(error).__name__}: {words}".removesuffix(": ")


def _places(error: BaseException, authors_files: Container[str]) -> list[tuple[str, int]]:
    stack = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        stack.append((error.filename, error.lineno))
    # What gave the engine a wrong answer has returned, so the error names it.
    culprit: Any = getattr(error, "culprit", None)
    members = vars(culprit).values() if isinstance(culprit, type) else [culprit]
    codes = [each.__code__ for each in members if hasattr(each, "__code__")]
    stack += [(code.co_filename, code.co_firstlineno) for code in codes[:1]]
    own = [place for place in reversed(stack) if place[0] in authors_files]
    return list(dict.fromkeys(own or ([] if isinstance(error, AgeError) else stack[-1:])))


def _wrapped(text: object) -> list[str]:
    return [row for line in str(text)[:2000].splitlines() for row in textwrap.wrap(line, _COLUMNS)]


def _framed(rows: list[Row]) -> Frame:
    width = _COLUMNS + 4
    edge = "+" + "-" * (width - 2) + "+"
    inside = [harmless(text).encode("ascii", "replace").decode()[:_COLUMNS].ljust(_COLUMNS) for text, _ in rows]
    status = [text.ljust(width) for text in (_ADVICE, "", "")]
    plain = (None,) * width
    inks = [(None, None, *[ink] * _COLUMNS, None, None) for _, ink in rows]
    return Frame((edge, *(f"| {text} |" for text in inside), edge, *status), (plain, *inks, *[plain] * 4))
