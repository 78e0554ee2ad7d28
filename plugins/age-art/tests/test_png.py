import io
import zlib
from random import Random

import png
import pytest
from art_files import header, lit, png_of
from PIL import Image

import age_art as art
from age_core import AgeError


def written(rows, **form):
    file = io.BytesIO()
    png.Writer(5, len(rows), **form).write(file, rows)
    return file.getvalue()


def noise(planes, depth):
    random = Random(1)
    return [[random.randrange(2**depth) for _ in range(5 * planes)] for _ in range(7)]


PALETTE = [(10, 20, 30, 0), (40, 50, 60, 127), (70, 80, 90, 128), (255, 0, 255)]
FORMS = {
    "rgb": (noise(3, 8), {"greyscale": False}),
    "rgba": (noise(4, 8), {"greyscale": False, "alpha": True}),
    "interlaced": (noise(4, 8), {"greyscale": False, "alpha": True, "interlace": True}),
    "rgb with a key": (noise(3, 1), {"greyscale": False, "transparent": (0, 1, 0)}),
    "five bits that matter": (noise(3, 5), {"greyscale": False, "bitdepth": 5}),
    "one bit": (noise(1, 1), {"bitdepth": 1}),
    "one bit, interlaced": (noise(1, 1), {"bitdepth": 1, "interlace": True}),
    "four bits": (noise(1, 4), {"bitdepth": 4}),
    "grey with a key": (noise(1, 1), {"transparent": 0}),
    "grey and alpha": (noise(2, 8), {"alpha": True}),
    "indexed": (noise(1, 2), {"palette": PALETTE, "bitdepth": 2}),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_pixel_is_what_pillow_reads(load, form):
    content = written(FORMS[form][0], **FORMS[form][1])
    image = Image.open(io.BytesIO(content)).convert("RGBA")
    pixels = {(x, y): image.getpixel((x, y)) for x in range(5) for y in range(7)}
    expected = {place: f"#{bytes(rgb).hex()}" for place, (*rgb, alpha) in pixels.items() if alpha >= 128}
    assert lit(load("art.png", content)) == expected


def test_sixteen_bits_are_rounded_to_eight(load):
    content = png_of(header(1, 1, 16), (b"IDAT", zlib.compress(b"\0\xff\xff\x80\x80\0\x01")))
    assert lit(load("deep.png", content)) == {(0, 0): "#ff8000"}


def test_a_colour_can_stand_for_clear(load):
    content = written([[3, 2, 3, 3, 3], [3, 3, 2, 3, 3]], palette=PALETTE, bitdepth=2)
    assert load("art.png", content, clear="#FF00FF").cells == ((1, 0, "▀", "#46505a"), (2, 0, "▄", "#46505a"))


def test_a_picture_is_typed_with_a_palette():
    shape = art.pixels(
        """
        .rRb
        r b
        w
        """,
        {"rR": "red", "b": "#0000ff", "w": None},
    )
    assert shape.cells == (
        (0, 0, "▄", "red"), (1, 0, "▀", "red"), (2, 0, "▀", "red on #0000ff"), (3, 0, "▀", "#0000ff"),
        (0, 1, "▀", None),
    )  # fmt: skip
    with pytest.raises(AgeError, match="line 2, column 1 of the picture has 'x'"):
        art.pixels("r\nx", {"r": "red"})
