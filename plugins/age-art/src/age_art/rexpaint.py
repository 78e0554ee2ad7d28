"""REXPaint's `.xp` files.

One is gzip. Inside are a negative version, which the oldest files lack, and the number of layers; then for each layer
its width, its height and its cells, column by column. A cell is a character's code, an ink and a paper.
"""

from __future__ import annotations

import gzip
import io
import struct
import zlib
from collections.abc import Iterator

from age_art.codepage import PICTURES
from age_art.halves import Cell
from age_art.limits import check_size
from age_core import AgeError

_MOST_LAYERS = 9
_CELL = struct.Struct("<I3s3s")
_CLEAR = b"\xff\x00\xff"
_CHARACTERS = bytes(range(256)).decode("cp437").translate(PICTURES)


def read(data: bytes, layer: int | None) -> list[Cell]:
    """The cells of one layer, counted from 1, or of them all with the higher over the lower."""
    try:
        layers = list(_layers(gzip.GzipFile(fileobj=io.BytesIO(data))))
    except EOFError:
        raise AgeError("it is cut short") from None
    except (OSError, zlib.error) as error:
        raise AgeError(f"it is damaged: {error}") from None
    if layer is not None:
        if layer > len(layers):
            raise AgeError(f"there is no layer {layer}: it has {len(layers)}")
        layers = [layers[layer - 1]]
    shown: dict[int, dict[int, tuple[int, bytes, bytes]]] = {}
    for height, packed in layers:
        for index, cell in enumerate(_CELL.iter_unpack(packed)):
            if cell[2] != _CLEAR:
                shown.setdefault(index % height, {})[index // height] = cell
    return [_cell(x, y, *row[x]) for y, row in sorted(shown.items()) for x in sorted(row)]


def _layers(file: gzip.GzipFile) -> Iterator[tuple[int, bytes]]:
    """Each layer's height and packed cells. Only as much is unpacked as a checked size calls for."""

    def take(count: int) -> bytes:
        if len(taken := file.read(count)) < count:
            raise EOFError
        return taken

    def number() -> int:
        return int.from_bytes(take(4), "little", signed=True)

    count = first if (first := number()) >= 0 else number()
    if not 1 <= count <= _MOST_LAYERS:
        raise AgeError(f"it claims {count:,} layers, and a REXPaint file has 1 to {_MOST_LAYERS}")
    for _ in range(count):
        width, height = number(), number()
        if min(width, height) < 1:
            raise AgeError(f"it is damaged: a layer claims to be {width:,} by {height:,}")
        check_size(width, height)
        yield height, take(width * height * _CELL.size)
    if file.read(1):  # Reading to the end is also what makes gzip compare its checksum.
        raise AgeError("it is damaged: it goes on after its last layer")


def _cell(x: int, y: int, code: int, ink: bytes, paper: bytes) -> Cell:
    if code >= len(_CHARACTERS):
        raise AgeError(f"the cell at {x}, {y} has the code {code:,}, from a font that is larger than code page 437")
    return x, y, _CHARACTERS[code], f"#{ink.hex()} on #{paper.hex()}"
