"""SAUCE: the record of 128 bytes at the end of an ANSI file, which says how to show it."""

from __future__ import annotations

import re
import struct
from typing import NamedTuple

from age_core import AgeError

_RECORD = struct.Struct("<94xBBH6xBB22s")
_COMMENT_BYTES = 64
_END_OF_TEXT = b"\x1a"
_TEXT_TYPES = {(0, 0), (1, 0), (1, 1), (1, 2)}  # They are: not stated, ASCII, ANSI and animated ANSI.


class Sauce(NamedTuple):
    width: int = 80
    ice: bool = False
    """Whether the code for blinking gives a bright background."""
    encoding: str = "cp437"


def split_sauce(data: bytes) -> tuple[bytes, Sauce]:
    """The picture's own bytes, and what its record says; or with no record, what is usual."""
    start = data.rfind(b"SAUCE00")
    # A transfer may have padded the file, or an editor may have ended its last line.
    if start < 0 or len(data) < start + _RECORD.size or data[start + _RECORD.size :].strip(b"\0\x1a\r\n"):
        text, _, rest = data.partition(_END_OF_TEXT)
        if rest.startswith((b"SAUCE", b"COMNT")):
            raise AgeError("its SAUCE record is cut short or damaged")
        return text, Sauce()
    kind, subkind, width, comments, flags, font = _RECORD.unpack_from(data, start)
    if (kind, subkind) not in _TEXT_TYPES:
        raise AgeError(f"its SAUCE record says that it is not ANSI art, but of data type {kind}, file type {subkind}")
    notes = start - len(b"COMNT") - comments * _COMMENT_BYTES
    text = data[: notes if comments and notes >= 0 and data.startswith(b"COMNT", notes) else start]
    page = re.match(rb"IBM \w+ (\d{3})", font)
    encoding = "latin-1" if font.startswith(b"Amiga") else f"cp{page[1].decode()}" if page else "cp437"
    return text.partition(_END_OF_TEXT)[0], Sauce((kind and width) or 80, bool(flags & 1), encoding)
