"""Read the files that people name, however their editors saved them."""

from __future__ import annotations

import codecs
import os
from typing import BinaryIO

from age_core.model.errors import UsageError
from age_core.model.limits import MAX_FILE_BYTES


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


def read_text(path: str | os.PathLike[str]) -> str:
    return decode(read_bytes(path), os.fspath(path))


def read_any_text(path: str | os.PathLike[str]) -> str:
    """As `read_text`, but what is not Unicode is taken for Windows-1252, in which older files were written."""
    data, name = read_bytes(path), os.fspath(path)
    try:
        return decode(data, name)
    except UsageError:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data:
            raise  # it is damaged, or no text at all
        return _with_plain_line_ends(data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace"))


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
