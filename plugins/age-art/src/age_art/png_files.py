"""PNG files, which pypng decodes."""

from __future__ import annotations

import struct
import warnings
import zlib
from collections.abc import Iterator
from typing import Any

import png  # type: ignore[import-untyped]

from age_art.halves import CLEAR, Cell, cells_of
from age_art.limits import check_size
from age_core import AgeError


def read(data: bytes, clear: str | None) -> list[Cell]:
    """A pixel is clear if it is more than half transparent, or has the colour `clear`."""
    if b"IEND\xaeB`\x82" not in data:
        raise AgeError("it is cut short")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", UserWarning)  # pypng only warns of a palette that is missing.
            _check_packing(png.Reader(bytes=data))
            _, height, values, about = png.Reader(bytes=data).read()
            rows = [[CLEAR if ink == clear else ink for ink in _pixels(row, about)] for row in values]
    except AgeError:
        raise
    except (png.Error, zlib.error, UserWarning) as error:
        raise AgeError(f"it is damaged: {' '.join(map(str, error.args))}") from None
    except (AttributeError, LookupError, ValueError, struct.error):  # pypng trusts the header and the pixels to agree.
        raise AgeError("it is damaged: its pixels do not fit its header or its palette") from None
    if len(rows) != height:
        raise AgeError(f"it is damaged: it claims {height:,} rows of pixels, and holds {len(rows):,}")
    return list(cells_of(rows))


def _check_packing(reader: Any) -> None:
    """Refuse what is too large, or does not unpack to what it claims. pypng would unpack it all, however much."""
    reader.preamble()
    if not (reader.width and reader.height):
        raise AgeError(f"it is damaged: it claims to be {reader.width:,} by {reader.height:,} pixels")
    check_size(reader.width, (reader.height + 1) // 2)
    most = (reader.row_bytes + 8) * reader.height  # Interlacing cuts a row into four at most, and each adds two bytes.
    packed = b"".join(content for kind, content in reader.chunks() if kind == b"IDAT")
    held = len(zlib.decompressobj().decompress(packed, most + 1))
    if not (reader.row_bytes + 1) * reader.height <= held <= most:
        claim = f"the {reader.width:,} by {reader.height:,} pixels that it claims"
        raise AgeError(f"it is damaged: it holds {'more' if held > most else 'less'} than {claim}")


def _pixels(row: Any, about: dict[str, Any]) -> Iterator[str]:
    # pypng's own conversion to RGBA loses precision, or fails, on a file that says how many of its bits matter.
    is_indexed = about["planes"] == 1 and not about["greyscale"]
    full = 255 if is_indexed else 2 ** about["bitdepth"] - 1
    colours, keyed = 1 if about["greyscale"] else 3, about.get("transparent")
    pixels = map(about["palette"].__getitem__, row) if is_indexed else zip(*[iter(row)] * about["planes"], strict=True)
    for pixel in pixels:
        if pixel == keyed or (len(pixel) > colours and 2 * pixel[-1] < full):
            yield CLEAR
        else:
            levels = (
                pixel[:colours] if full == 255 else [(level * 255 + full // 2) // full for level in pixel[:colours]]
            )
            yield "#" + bytes(levels).hex() * (3 // colours)
