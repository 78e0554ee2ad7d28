"""Text as people write it: pictures in source code, and lines bound for the screen."""

from __future__ import annotations

import textwrap

from age_core.model.errors import AgeError, brief


def drawn_rows(drawing: str) -> list[str]:
    """The rows of a picture. One that opens with a line break loses that break and its indentation."""
    if not isinstance(drawing, str):
        raise AgeError(f"a drawing must be text, not {brief(drawing)}")
    drawing = drawing.removeprefix("\ufeff").replace("\r\n", "\n")
    if drawing.startswith("\n"):
        drawing = textwrap.dedent(drawing[1:])
    return drawing.rstrip("\n").split("\n")


def printable(text: object) -> str:
    """`text` with `?` for all that is not printable ASCII, so that it can never act on a terminal."""
    line = str(text)
    if line.isascii() and line.isprintable():
        return line
    return "".join(c if " " <= c <= "~" else " " if c in "\t\n\r" else "?" for c in line)
