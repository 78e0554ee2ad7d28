"""What goes wrong round a command: say what failed and in whose code, and cope with streams that are closed."""

from __future__ import annotations

import errno
import os
import sys
from typing import Any

from age_core.errors import AgeError, BotFailed, UsageError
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
    place = _deepest_place(error.__cause__, registry) if isinstance(error, BotFailed) and error.__cause__ else None
    place = place or _culprit(getattr(error, "culprit", None)) or _deepest_place(error, registry)
    if place is not None:
        filename, line = place
        owner = registry._owner(filename)
        notes.insert(0, f"in {owner}, {filename} line {line}" if owner else f"in {filename} line {line}")
    if place is None and isinstance(error, AgeError) and not notes:
        return [f"age: {cause}"]
    commands = [note for note in notes if note.startswith(("to see ", "no recording"))]
    where = ", ".join(note for note in notes if note not in commands)
    return [f"age: {cause}", "  " + "; ".join(filter(None, [where, "--debug shows the traceback", *commands]))]


def _culprit(culprit: Any) -> Place | None:
    """Where a function or class that gave a wrong answer is written."""
    members = vars(culprit).values() if isinstance(culprit, type) else [culprit]
    code = next((member.__code__ for member in members if hasattr(member, "__code__")), None)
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


def open_missing_streams() -> None:
    """Python gives None for a stream that the caller closed. Have it read as empty, or swallow what is written."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 - it lasts as long as the process


def reader_has_gone(error: BaseException) -> bool:
    """Whether an error in a plugin is a broken pipe that is our own output, and not one of its own."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        import _winapi
        import msvcrt

        try:  # A flush would not find out, since an unbuffered stream has nothing to write.
            _winapi.WriteFile(msvcrt.get_osfhandle(1), b"")
        except OSError as failure:
            return isinstance(failure, BrokenPipeError)
    if not isinstance(error, BrokenPipeError):
        return False
    import select  # only a broken pipe pays for this import

    if not hasattr(select, "poll"):
        return True
    poll = select.poll()
    poll.register(1, select.POLLOUT)
    return any(events & (select.POLLERR | select.POLLHUP) for _, events in poll.poll(0))


def flush_or_discard() -> None:
    """Python flushes once more as it leaves, and a failure then would change the exit status."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
