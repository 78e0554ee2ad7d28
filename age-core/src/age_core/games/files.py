"""Read the files that people name, however their editors saved them."""

from __future__ import annotations

import codecs
import contextlib
import os
import re
import warnings
from typing import BinaryIO

from age_core.drawing.frame import harmless
from age_core.errors import UsageError
from age_core.limits import MAX_FILE_BYTES

_XML_DECLARATION = re.compile(rb"""\s*<\?xml\s[^>]{,80}encoding\s*=\s*["']([-\w.]{1,40})["']""")


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:
            return read_limited(file, os.fspath(path))
    except OSError as error:
        raise UsageError(f"cannot read {os.fspath(path)}: {error.strerror}") from None


def read_limited(file: BinaryIO, name: str) -> bytes:
    return check_size(file.read(MAX_FILE_BYTES + 1), name)


def check_size(data: bytes, name: str) -> bytes:
    if len(data) > MAX_FILE_BYTES:
        raise UsageError(f"{name} is too large: the limit is {MAX_FILE_BYTES // 2**20} MB")
    return data


def read_any_text(path: str | os.PathLike[str]) -> str:
    """Read a file as Unicode; or failing that, as its XML declaration says, or else as Windows-1252."""
    data, name = read_bytes(path).removeprefix(codecs.BOM_UTF8), os.fspath(path)
    for mark, encoding in (codecs.BOM_UTF16_LE, "utf-16-le"), (codecs.BOM_UTF16_BE, "utf-16-be"):
        if data.startswith((mark, "<?xml".encode(encoding))):
            return decode(mark + data.removeprefix(mark), name)
    with contextlib.suppress(UsageError):  # an editor that saves as UTF-8 leaves the declaration as it was
        return decode(data, name)
    declared = _declared_encoding(data, name)
    encoding = declared or "UTF-8"
    try:
        return _with_plain_line_ends(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = _with_plain_line_ends(data[: error.start].decode(encoding)).count("\n") + 1
    if b"\0" in data:
        raise UsageError(f"{name} is not {encoding} text: see line {line}")
    result = "what cannot be read is replaced" if declared else "the whole file is read as Windows-1252"
    message = f"line {line} of {name} is not {encoding}, so {result}. Accents may be wrong"
    warnings.warn(harmless(message), UnicodeWarning, stacklevel=1)
    return _with_plain_line_ends(data.decode(declared or "cp1252", "replace"))


def _declared_encoding(data: bytes, name: str) -> str | None:
    """The encoding in an XML declaration. It is None if there is none, or if it is UTF-8, which has already failed."""
    if not (found := _XML_DECLARATION.match(data)):
        return None
    encoding = found[1].decode()
    with contextlib.suppress(LookupError, UnicodeError):
        if found[0].decode(encoding, "replace") == found[0].decode("latin-1"):
            # Files that are called Latin-1 often have Windows-1252's quotes and dashes.
            return {"utf-8": None, "ascii": None, "iso8859-1": "cp1252"}.get(codecs.lookup(encoding).name, encoding)
    raise UsageError(f"{name} declares the encoding {encoding}, which is unknown or is not the one that it is in")


def decode(data: bytes, name: str) -> str:
    """Text with no byte-order mark, and with `\\n` for every kind of line end."""
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{name} is not UTF-8 text: see line {line}") from None
    return _with_plain_line_ends(text)


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
