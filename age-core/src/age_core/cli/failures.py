"""Say in a line or two what failed, and whose code it was."""

from __future__ import annotations

import os
import sys
from typing import Any

from age_core.errors import AgeError, UsageError
from age_core.plugins.registry import Registry

Place = tuple[str, int]

_CORE = os.path.dirname(os.path.dirname(__file__)) + os.sep


def describe_failure(error: BaseException, registry: Registry) -> list[str]:
    if isinstance(error, UsageError):
        return [f"age: {error}"]
    if isinstance(error, SystemExit):
        cause = f"sys.exit({error.code!r}) was called"
    else:
        cause = str(error) if isinstance(error, AgeError) else f"{type(error).__name__}: {error}".removesuffix(": ")
    notes = list(getattr(error, "__notes__", ()))
    place = _culprit(getattr(error, "culprit", None)) or _deepest_place(error, registry)
    if place is not None:
        filename, line = place
        owner = registry._owner(filename)
        notes.insert(0, f"in {owner}, {filename} line {line}" if owner else f"in {filename} line {line}")
    if place is None and isinstance(error, AgeError) and not notes:
        return [f"age: {cause}"]
    commands = [note for note in notes if note.startswith(("to see it again", "no recording"))]
    where = ", ".join(note for note in notes if note not in commands)
    return [f"age: {cause}", "  " + "; ".join(filter(None, [where, "--debug shows the traceback", *commands]))]


def _culprit(culprit: Any) -> Place | None:
    """Where a function or class that gave a wrong answer is written."""
    members = vars(culprit).values() if isinstance(culprit, type) else [culprit]
    code = next((each.__code__ for each in members if hasattr(each, "__code__")), None)
    if code is not None:
        return code.co_filename, code.co_firstlineno
    filename = getattr(sys.modules.get(getattr(culprit, "__module__", "")), "__file__", None)
    return (filename, 1) if filename else None


def _deepest_place(error: BaseException, registry: Registry) -> Place | None:
    """The last line in the traceback that is a game's or a plugin's, and not the engine's or a library's."""
    import sysconfig  # only failures pay for this import

    libraries = (_CORE, "<", *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "scripts")))
    found = None
    traceback = error.__traceback__
    while traceback is not None:
        filename = traceback.tb_frame.f_code.co_filename
        if registry._owner(filename) or not filename.startswith(libraries):
            found = filename, traceback.tb_lineno
        traceback = traceback.tb_next
    return found
