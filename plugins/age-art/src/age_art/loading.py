"""Open a file of art, and hand it to the reader for its format. A reader is imported when it is first needed."""

from __future__ import annotations

import os
import re
import sys

from age_art.halves import Cell
from age_art.limits import MAX_FILE_BYTES, MAX_SIDE
from age_core import AgeError, Shape, bitmap, check_whole, harmless

ANSI, PNG, REXPAINT = "ANSI art", "a PNG file", "a REXPaint file"

_SUFFIXES = {".xp": REXPAINT, ".png": PNG, **dict.fromkeys((".ans", ".asc", ".diz", ".ice", ".nfo", ".txt"), ANSI)}
_SIGNATURES = {REXPAINT: b"\x1f\x8b", PNG: b"\x89PNG", ANSI: b""}
# Any bytes at all are ANSI art of a kind, so a file of another format can be told only by how it begins.
_LOOKS = {
    b"\x89PNG": PNG, b"\x1f\x8b\x08": "gzip, as a REXPaint file is", b"\xff\xd8\xff": "a JPEG file",
    b"GIF87a": "a GIF file", b"GIF89a": "a GIF file", b"RIFF": "a WebP or WAV file", b"PK\x03\x04": "a zip file",
    b"%PDF-": "a PDF file", b"XBIN\x1a": "an XBin file", b"\x7fELF": "a program", b"<!DOCTYPE": "a web page",
    b"<!doctype": "a web page", b"version https://git-lfs": "a pointer of Git LFS",
}  # fmt: skip


def load(
    path: str | os.PathLike[str],
    *,
    layer: int | None = None,
    clear: str | None = None,
    encoding: str | None = None,
    width: int | None = None,
    ice: bool | None = None,
) -> Shape:
    """The picture in a REXPaint `.xp`, an ANSI `.ans` or a `.png`. Its origin is the file's top left.

    A relative path is looked for beside the file that calls this, and then in the current folder.

    `layer` takes one of REXPaint's, from 1. `clear` is a `#rrggbb` to leave out: pixels of that colour, and blank cells
    on that paper. `encoding`, `width` and `ice` (bright backgrounds) are for ANSI art, and overrule what the file says.
    """
    if not isinstance(path, str | os.PathLike):
        raise AgeError(f"art is loaded from the path of a file, not from {path!a:.60}")
    beside = os.path.join(os.path.dirname(sys._getframe(1).f_globals.get("__file__") or ""), path)
    found = beside if os.path.exists(beside) else path
    try:
        kind = format_of(path)
        _check_arguments(kind, layer, clear, encoding, width, ice)
        cells = _cells(kind, _content(found, kind), layer, clear and clear.lower(), encoding, width, ice)
        if not cells:
            raise AgeError(f"every cell of {'it' if layer is None else f'layer {layer}'} is clear")
        return bitmap(cells)
    except AgeError as error:
        raise AgeError(harmless(f"cannot load {os.fspath(path)}: {error}")) from None


def format_of(path: str | os.PathLike[str]) -> str:
    if (kind := _SUFFIXES.get(os.path.splitext(path)[1].lower())) is None:
        raise AgeError(f"its name must end in one of {', '.join(_SUFFIXES)}")
    return kind


def _check_arguments(kind: str, layer: object, clear: object, encoding: object, width: object, ice: object) -> None:
    meant = {"layer": (layer, REXPAINT), "encoding": (encoding, ANSI), "width": (width, ANSI), "ice": (ice, ANSI)}
    for name, (value, owner) in meant.items():
        if value is not None and kind != owner:
            raise AgeError(f"{name} is for {owner}, and this is {kind}")
    if layer is not None:
        check_whole("the layer", layer, 1)
    if width is not None:
        check_whole("the width", width, 1, MAX_SIDE)
    if not isinstance(encoding, str | None):
        raise AgeError(f'an encoding is a name such as "utf-8", not {encoding!a:.60}')
    if clear is not None and not (isinstance(clear, str) and re.fullmatch("#[0-9a-fA-F]{6}", clear)):
        raise AgeError(f"the colour to clear must be written as #rrggbb, not {clear!a:.60}")


def _content(path: str | os.PathLike[str], kind: str) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise AgeError(getattr(error, "strerror", None) or str(error)) from None
    if not data:
        raise AgeError("it is empty")
    if len(data) > MAX_FILE_BYTES:
        raise AgeError(f"it is too large: a file can have {MAX_FILE_BYTES // 2**20} MB at most")
    if kind == ANSI or not data.startswith(_SIGNATURES[kind]):
        if look := next((look for start, look in _LOOKS.items() if data.startswith(start)), None):
            raise AgeError(f"it is not {kind}, but {look}")
        if kind != ANSI:
            raise AgeError("it is cut short" if _SIGNATURES[kind].startswith(data) else f"it is not {kind}")
    return data


def _cells(
    kind: str,
    data: bytes,
    layer: int | None,
    clear: str | None,
    encoding: str | None,
    width: int | None,
    ice: bool | None,
) -> list[Cell]:
    if kind == PNG:
        from age_art.png_files import read as read_png

        return read_png(data, clear)
    if kind == REXPAINT:
        from age_art.rexpaint import read as read_rexpaint

        cells = read_rexpaint(data, layer)
    else:
        from age_art.ansi import read as read_ansi

        cells = read_ansi(data, encoding, width, ice)
    return [cell for cell in cells if cell[2] != " " or not str(cell[3]).endswith(clear)] if clear else cells
