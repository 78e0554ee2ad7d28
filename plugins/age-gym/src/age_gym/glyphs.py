"""A small picture for each character. Letters are from Pillow's own font; lines, blocks and signs are drawn here."""

from __future__ import annotations

import unicodedata
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from PIL.ImageFont import ImageFont

WIDTH, HEIGHT = 6, 12

Glyph = NDArray[np.float32]

_QUADRANTS = {"UPPER LEFT": (0, 0), "UPPER RIGHT": (0, 1), "LOWER LEFT": (1, 0), "LOWER RIGHT": (1, 1)}
_SIDES = {"UP": "U", "DOWN": "D", "LEFT": "L", "RIGHT": "R", "VERTICAL": "UD", "HORIZONTAL": "LR"}
_WEIGHTS = {"LIGHT": (0,), "SINGLE": (0,), "HEAVY": (0, 1), "DOUBLE": (-1, 1)}  # its strokes, from the middle
# Rows of five dots, for the characters on the left.
_SIGNS = {
    "●⬤◉": ".###. ##### ##### ##### .###.",
    "○◯◦◌": ".###. #...# #...# #...# .###.",
    "•∙▪": "..... .###. .###. .###. .....",
    "■◼": "##### ##### ##### ##### #####",
    "□◻▫": "##### #...# #...# #...# #####",
    "◆♦": "..#.. .###. ##### .###. ..#..",
    "◇◊": "..#.. .#.#. #...# .#.#. ..#..",
    "▲▴": "..#.. ..#.. .###. .###. #####",
    "▼▾": "##### .###. .###. ..#.. ..#..",
    "▶►▸": "#.... ###.. ##### ###.. #....",
    "◀◄◂": "....# ..### ##### ..### ....#",
    "↑": "..#.. .###. #.#.# ..#.. ..#..",
    "↓": "..#.. ..#.. #.#.# .###. ..#..",
    "→": "..#.. ...#. ##### ...#. ..#..",
    "←": "..#.. .#... ##### .#... ..#..",
    "♥❤": ".#.#. ##### ##### .###. ..#..",
    "★✦": "..#.. ##### .###. .###. #...#",
    "✓✔": "..... ....# ...#. #.#.. .#...",
    "…": "..... ..... ..... ..... #.#.#",
}


def glyph_of(character: str, stand_in: str) -> Glyph:
    """How much ink each pixel of a cell has, from 0 to 1. A character that has no picture gets its stand-in's."""
    glyph = np.zeros((HEIGHT, WIDTH), np.float32)
    code, name = ord(character), unicodedata.name(character, "")
    if 0x2580 <= code <= 0x259F:
        _draw_block(glyph, code, name)
    elif name.startswith("BOX DRAWINGS"):
        _draw_lines(glyph, name)
    elif name.startswith("BRAILLE"):
        for bit, (row, column) in enumerate([(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (3, 0), (3, 1)]):
            glyph[row * 3 : row * 3 + 2, column * 3 : column * 3 + 2] = code >> bit & 1
    elif rows := next((rows for signs, rows in _SIGNS.items() if character in signs), None):
        glyph[4:9, :5] = [[dot == "#" for dot in row] for row in rows.split()]
    else:
        glyph[:] = _letter(character if code < 256 else stand_in)
    return glyph


def _draw_block(glyph: Glyph, code: int, name: str) -> None:
    if "SHADE" in name:
        glyph[:] = (code - 0x2590) / 4
    elif "QUADRANT" in name:
        for row, column in (place for words, place in _QUADRANTS.items() if words in name):
            glyph[row * HEIGHT // 2 : (row + 1) * HEIGHT // 2, column * WIDTH // 2 : (column + 1) * WIDTH // 2] = 1
    else:
        # Unicode has the lower blocks rising by eighths to the full one, and then the left ones falling.
        eighths = 4 if "HALF" in name else 1 if "ONE EIGHTH" in name else 8 - abs(code - 0x2588)
        side = name.split()[0]
        lines = {"UPPER": glyph, "LEFT": glyph.T, "RIGHT": glyph.T[::-1]}.get(side, glyph[::-1])
        lines[: round(len(lines) * eighths / 8)] = 1


def _draw_lines(glyph: Glyph, name: str) -> None:
    """Unicode's name says which arms there are, and how thick: DOWN LIGHT AND RIGHT HEAVY."""
    if "DIAGONAL" in name:
        rows = np.arange(HEIGHT)
        glyph[rows, rows * WIDTH // HEIGHT] = "UPPER RIGHT" not in name
        glyph[rows, WIDTH - 1 - rows * WIDTH // HEIGHT] = "UPPER LEFT" not in name
        return
    arms, weight = {}, _WEIGHTS["LIGHT"]
    for part in name.replace("DOUBLE DASH", "").split(" AND "):
        weight = next((_WEIGHTS[word] for word in part.split() if word in _WEIGHTS), weight)
        arms.update({arm: weight for word in part.split() for arm in _SIDES.get(word, "")})
    # Each double arm is a solid bar whose middle is then rubbed out, so that corners and crossings join up.
    for ink in (1, 0):
        for arm, strokes in arms.items():
            lines, across = (glyph, "UD") if arm in "LR" else (glyph.T, "LR")
            middle, centre = (len(lines) - 1) // 2, (len(lines[0]) - 1) // 2
            if ink:
                crossing = [stroke for each in across for stroke in arms.get(each, (0,))]
                low, high, first, last = strokes[0], strokes[-1], min(crossing), max(crossing)
            elif strokes == _WEIGHTS["DOUBLE"]:
                low = high = first = last = 0
            else:
                continue
            along = slice(centre + last + 1) if arm in "LU" else slice(centre + first, None)
            lines[middle + low : middle + high + 1, along] = ink


def _letter(character: str) -> NDArray[np.bool_]:
    from PIL import Image, ImageDraw

    image = Image.new("1", (WIDTH, HEIGHT))
    ImageDraw.Draw(image).text((0, 0), character, fill=1, font=_font())
    return np.array(image)


@cache
def _font() -> ImageFont:
    from PIL.ImageFont import load_default_imagefont  # only now, since most training draws nothing

    return load_default_imagefont()
