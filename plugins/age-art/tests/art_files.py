"""Make files of art, as their editors would."""

import gzip
import struct
import zlib

CLEAR = (32, "000000", "ff00ff")


def xp(*layers, version=b"\xff\xff\xff\xff"):
    """A layer is rows of `(code, ink, paper)`."""
    body = version + struct.pack("<i", len(layers))
    for rows in layers:
        body += struct.pack("<ii", len(rows[0]), len(rows))
        for column in zip(*rows, strict=True):
            body += b"".join(struct.pack("<I", code) + bytes.fromhex(ink + paper) for code, ink, paper in column)
    return gzip.compress(body, mtime=0)


def layer(*lines, ink="ffffff", paper="000000"):
    return [[CLEAR if c == "_" else (c.encode("cp437")[0], ink, paper) for c in line] for line in lines]


def sauce(width=80, *, ice=False, comments=(), font=b"IBM VGA", kind=(1, 1)):
    notes = b"COMNT" + b"".join(comment.ljust(64) for comment in comments) if comments else b""
    return notes + b"SAUCE00".ljust(90) + struct.pack("<4xBBH6xBB22s", *kind, width, len(comments), ice, font)


def png_of(*chunks):
    framed = (
        struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))
        for kind, content in (*chunks, (b"IEND", b""))
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def header(width, height, depth=8, colour_type=2, interlace=0):
    return b"IHDR", struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, interlace)


def picture(shape):
    """Its rows, with `_` for a clear cell."""
    shown = {(x, y): character for x, y, character, _ in shape.cells}
    width, height = (1 + max(axis) for axis in zip(*shown, strict=True))
    return ["".join(shown.get((x, y), "_") for x in range(width)) for y in range(height)]


def colours(shape):
    return [colour for _, _, _, colour in shape.cells]


def lit(shape):
    """The colour of each pixel of a shape in half blocks or braille."""
    found = {}
    for x, y, character, colour in shape.cells:
        ink, _, paper = (colour or "plain").partition(" on ")
        if character in "▀▄█":
            halves = {"▀": (ink, paper), "▄": (paper, ink), "█": (ink, ink)}[character]
            found |= {(x, 2 * y + row): half for row, half in enumerate(halves) if half}
        else:
            dots = enumerate([(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)])
            found |= {(2 * x + dx, 4 * y + dy): ink for bit, (dx, dy) in dots if (ord(character) - 0x2800) >> bit & 1}
    return found
