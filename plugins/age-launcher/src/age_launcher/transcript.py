"""Note what a game prints, while letting it through to the terminal."""

from __future__ import annotations

import contextlib
import sys
from collections import deque
from collections.abc import Iterator
from typing import Any, TextIO

_MOST_WRITES, _LONGEST_WRITE = 400, 4000


class Transcript:
    def __init__(self) -> None:
        self._out: deque[str] = deque(maxlen=_MOST_WRITES)
        self._errors: deque[str] = deque(maxlen=_MOST_WRITES)

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        out: Any = _Tee(sys.stdout, self._out)
        errors: Any = _Tee(sys.stderr, self._errors)
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(errors):
            yield

    @property
    def printed(self) -> list[str]:
        """The lines of standard output, such as a result."""
        return _lines("".join(self._out))

    @property
    def told(self) -> list[str]:
        """The messages on standard error, each on one line again, since they were wrapped for a wider place."""
        text = "".join(self._errors)
        if "Traceback" not in text:
            text = text.replace("\n  in ", "\nin ").replace("\n  ", " ")
        return [line.removeprefix("age: ") for line in _lines(text)]


def _lines(text: str) -> list[str]:
    # A line that is rewritten in place is a report of progress, and is out of date.
    return [line.rstrip() for line in text.replace("\r\n", "\n").split("\n") if line.strip() and "\r" not in line]


class _Tee:
    """In all else it is the stream itself, so that a view still finds its terminal."""

    def __init__(self, stream: TextIO, writes: deque[str]) -> None:
        self._stream, self._writes = stream, writes

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        written = self._stream.write(text)
        if "\x1b" not in text:  # which is a view at its drawing
            self._writes.append(text[-_LONGEST_WRITE:])
        return written
