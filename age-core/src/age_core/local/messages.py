"""All that the core prints. It passes through `harmless`, so that nobody's text can act on a terminal."""

from __future__ import annotations

import contextlib
import errno
import os
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from functools import cache

from age_core.drawing.frame import Frame, harmless
from age_core.errors import AgeError

_BEFORE_COMMAND = ": age "
_SECONDS_BEFORE_PROGRESS = 1
_SECONDS_BETWEEN_REPORTS = 0.25


class ReaderGone(Exception):
    """Nobody reads the output any more, as in `age list | head -1`."""


def show(text: object) -> None:
    """Write a command's result to standard output."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    lines = "\n".join(map(harmless, str(text).split("\n")))
    with reporting_output_failure():
        print(lines.encode(encoding, "replace").decode(encoding), flush=True)


def show_frame(frame: Frame, *, colour: bool, rich: bool) -> None:
    """Write a frame: in ASCII for a program to read, and as it really is on a terminal that can show that."""
    if not sys.stdout.isatty():
        show(frame)
        return
    from age_core.timeline.asciicast import in_colour

    is_utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    lines = [harmless(line) for line in (frame.rich_lines if rich and is_utf8 else frame.lines)]
    if colour and not os.environ.get("NO_COLOR") and os.environ.get("TERM", "dumb") != "dumb":
        colours = frame.rich_colours if os.environ.get("COLORTERM") in ("truecolor", "24bit") else frame.colours
        lines = [in_colour(*row) + "\x1b[m" if any(row[1]) else row[0] for row in zip(lines, colours, strict=True)]
    with reporting_output_failure():
        print(*lines, sep="\n", flush=True)


@contextlib.contextmanager
def reporting_output_failure() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL):
            raise ReaderGone from None
        raise AgeError(f"cannot write the output: {error.strerror}") from None


def tell(*messages: str) -> None:
    for message in messages:
        complain(f"age: {message}")


def warn(*messages: str) -> None:
    tell(*(f"warning: {message}" for message in messages))


@contextlib.contextmanager
def showing_warnings() -> Iterator[None]:
    """Have a warning about a player's file look like our others, with no line of Python under it."""
    usual, warn_once = warnings.showwarning, cache(warn)  # A command may read a file several times.
    warnings.showwarning = lambda message, category, *where: (
        warn_once(str(message)) if category is UnicodeWarning else usual(message, category, *where)
    )
    try:
        yield
    finally:
        warnings.showwarning = usual


def complain(line: str, *, wrap: bool = True) -> None:
    """Write one line for a program to read, or as many as it takes to fit a terminal."""
    line = harmless(line)
    with contextlib.suppress(OSError):  # the terminal may be gone
        print(_wrapped(line) if wrap and sys.stderr.isatty() else line, file=sys.stderr)


@contextlib.contextmanager
def showing_progress(doing: str) -> Iterator[Callable[[float], None]]:
    """Yield a function that reports the share of the work that is done. Work that is soon over shows nothing."""
    due, shown, latest = time.monotonic() + _SECONDS_BEFORE_PROGRESS, False, 0.0

    def report(end: str) -> None:
        with contextlib.suppress(OSError):
            print(f"\r{doing}: {latest:.0%}", end=end, file=sys.stderr, flush=True)

    def progress(share: float) -> None:
        nonlocal due, shown, latest
        latest = share
        if time.monotonic() >= due:
            due, shown = time.monotonic() + _SECONDS_BETWEEN_REPORTS, True
            report("")

    try:
        yield progress
    finally:
        if shown:
            report("\n")


def age_command(*words: object) -> str:
    """A command that the player can paste into a shell."""
    if sys.platform == "win32":
        from subprocess import list2cmdline as join
    else:
        from shlex import join

    return join(["age", *map(str, words)])


def replay_command(recording: object, game_file: str | None) -> str:
    return age_command("replay", recording, *(["--game", game_file] if game_file else []))


def _wrapped(line: str) -> str:
    """Break a line between words to fit the terminal. A command at its end stays whole, so that it can be copied."""
    import textwrap  # only a message pays for this import

    width = 80
    with contextlib.suppress(OSError):
        width = os.get_terminal_size(2).columns or width
    if len(line) <= width:
        return line
    prose, _, command = line.partition(_BEFORE_COMMAND)
    prose += ":" if command else ""
    lines = textwrap.wrap(prose, width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
    return "\n".join([*lines, f"  age {command}"] if command else lines)
