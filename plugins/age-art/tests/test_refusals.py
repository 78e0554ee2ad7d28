"""Bad files: each is refused with its cause, and none gets further than an `AgeError`."""

import gzip
import struct
import tracemalloc
import zlib
from random import Random

import pytest
from art_files import header, layer, png_of, sauce, xp

import age_art as art
from age_core import AgeError, harmless

XP = xp(layer("ab_", "░_d"), layer("__X", "___"))
PNG_CHUNKS = [header(2, 2, 8, 3), (b"PLTE", b"abcdef"), (b"tRNS", b"\0"), (b"IDAT", zlib.compress(b"\0\0\1\0\1\1"))]
PNG = png_of(*PNG_CHUNKS)
ANS = b"\x1b[1;33;44m\xdb\xdb\x1b[3C\xb0\r\n\x1b[2;4H\x1b[s\x1b[38;5;9mab\x1b[K\x1b[u\x1b[?7h\x1a" + sauce(
    9, comments=[b"c"]
)


def claiming(*numbers):
    return gzip.compress(struct.pack(f"<{len(numbers) + 1}i", -1, *numbers))


BAD = [
    ("a.xp", b"", {}, "it is empty"),
    ("a.xp", b"hello", {}, "not a REXPaint file"),
    ("a.xp", PNG, {}, "not a REXPaint file, but a PNG file"),
    ("a.xp", claiming(2**31 - 1), {}, "2,147,483,647 layers"),
    ("a.xp", claiming(1, 1001, 2), {}, "too large: it needs 1,001 by 2 cells"),
    ("a.xp", claiming(1, -5, 2), {}, "claims to be -5 by 2"),
    ("a.xp", claiming(9, 1000, 1000), {}, "cut short"),
    ("a.xp", XP[:-8] + bytes(8), {}, "damaged: CRC"),
    ("a.xp", xp([[(300, "000000", "000000")]]), {}, "at 0, 0 has the code 300"),
    ("a.xp", xp(layer("a"), layer("_")), {"layer": 2}, "every cell of layer 2 is clear"),
    ("a.xp", XP, {"layer": 3}, "no layer 3: it has 2"),
    ("a.xp", XP, {"layer": 0}, "at least 1"),
    ("a.xp", XP, {"width": 3}, "width is for ANSI art"),
    ("a.xp", XP, {"clear": "black"}, "#rrggbb"),
    ("a.png", b"\xff\xd8\xff\xe0", {}, "not a PNG file, but a JPEG file"),
    ("a.png", png_of(header(2, 2001), PNG_CHUNKS[3]), {}, "too large: it needs 2 by 1,001 cells"),
    ("a.png", png_of(header(0, 2), PNG_CHUNKS[3]), {}, "0 by 2 pixels"),
    ("a.png", png_of(header(2, 3, 8, 0), PNG_CHUNKS[3]), {}, "holds less than the 2 by 3 pixels"),
    ("a.png", png_of(header(2, 1, 8, 0), PNG_CHUNKS[3]), {}, "claims 1 rows of pixels, and holds 2"),
    ("a.png", png_of(PNG_CHUNKS[0], PNG_CHUNKS[3]), {}, "PLTE"),
    ("a.png", PNG.replace(b"abc", b"abd"), {}, "Checksum"),
    ("a.ans", PNG, {}, "not ANSI art, but a PNG file"),
    ("a.ans", XP, {}, "not ANSI art, but gzip"),
    ("a.ans", b"a\x1b[1;3", {}, "cut short, in the middle of an escape sequence"),
    ("a.ans", ANS[:-1], {}, "SAUCE record is cut short"),
    ("a.ans", b"a" + sauce(kind=(5, 40)), {}, "not ANSI art"),
    ("a.ans", b"a" + sauce(60000), {}, "too large: it claims 60,000 columns"),
    ("a.ans", b"\x1b[1000Ba", {}, "too large: it draws in row 1,001"),
    ("a.ans", b"\x1b[" + b"9" * 5000 + b"Ba", {}, "too large"),
    ("a.ans", b"a" * (2**24 + 1), {}, "16 MB"),
    ("a.ans", b"\x1b[31m\r\n", {}, "every cell of it is clear"),
    ("a.ans", b"\xdb", {"encoding": "utf-8"}, "not in utf-8"),
    ("a.ans", b"a", {"encoding": "klingon"}, "no encoding called 'klingon'"),
    ("a.ans", "a漢".encode(), {"encoding": "utf-8"}, r"\(at 1, 0\) is wide"),
    ("a.ans", "\x9b2J".encode(), {"encoding": "utf-8"}, "is not printable"),
    ("a.gif", b"GIF89a", {}, "must end in one of .xp, .png, .ans"),
]


@pytest.mark.parametrize(("name", "content", "options", "cause"), BAD, ids=[case[-1] for case in BAD])
def test_a_refusal_names_the_file_and_the_cause(load, name, content, options, cause):
    with pytest.raises(AgeError, match=f"cannot load .*{name}: .*{cause}"):
        load(name, content, **options)


def test_a_missing_file_is_named_harmlessly():
    with pytest.raises(AgeError, match=r"cannot load \?\[2J.xp: "):
        art.load("\x1b[2J.xp")


@pytest.mark.parametrize(("name", "content"), [("a.xp", XP), ("a.png", PNG)], ids=["xp", "png"])
def test_a_file_that_is_cut_anywhere_is_cut_short(load, name, content):
    assert load(name, content)
    for length in range(1, len(content)):
        with pytest.raises(AgeError, match="cut short"):
            load(name, content[:length])


@pytest.mark.parametrize("name", ["a.xp", "a.png"])
def test_what_unpacks_to_more_than_it_claims_is_not_unpacked(load, name):
    load(name, {"a.xp": XP, "a.png": PNG}[name])  # The reader's own imports are not to be counted.
    zeros = bytes(40_000_000)
    if name == "a.xp":
        content = gzip.compress(struct.pack("<4i", -1, 1, 1, 1) + zeros, 1)
    else:
        content = png_of(header(1, 1), (b"IDAT", zlib.compress(zeros, 1)))
    tracemalloc.start()
    try:
        with pytest.raises(AgeError, match=r"goes on after|holds more than"):
            load(name, content)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000  # The buffer for the file itself has 16 MB.
    finally:
        tracemalloc.stop()


def mutated(random, data):
    data = bytearray(data)
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(data) + 1)
        new = random.choice(
            [random.randbytes(1), bytes([random.choice(b"\0\1\2\x1b\xff[;9mHJKt")]), b"", data[:at][-9:]]
        )
        data[at : at + random.choice([0, 1, 1, 1, 4])] = new
    return bytes(data)


def mutated_png(random):
    """The checksums are made afresh, or nearly every change would stop there."""
    chunks = [header(2, 2, random.choice([1, 8, 8, 16]), random.choice([0, 2, 3, 3, 4, 6]), random.randrange(2))]
    chunks = [random.choice([PNG_CHUNKS[0], *chunks]), *PNG_CHUNKS[1:3], (b"IDAT", b"\0\0\1\0\1\1")]
    at = random.randrange(len(chunks))
    chunks[at] = chunks[at][0], mutated(random, chunks[at][1])
    return png_of(
        *((kind, zlib.compress(data) if kind == b"IDAT" else data) for kind, data in chunks if random.random() < 0.9)
    )


FUZZERS = {
    "packed.xp": lambda random: mutated(random, XP),
    "unpacked.xp": lambda random: gzip.compress(mutated(random, gzip.decompress(XP))),
    "packed.png": lambda random: mutated(random, PNG),
    "unpacked.png": mutated_png,
    "text.ans": lambda random: mutated(random, ANS.partition(b"\x1a")[0]),
    "record.ans": lambda random: mutated(random, ANS),
    "utf-8.ans": lambda random: b"\xef\xbb\xbf" + mutated(random, ANS.decode("cp437").encode()),
}


@pytest.mark.parametrize("name", FUZZERS)
@pytest.mark.parametrize("rounds", [300, pytest.param(20_000, marks=pytest.mark.soak)])
def test_a_mutated_file_gives_a_harmless_picture_or_a_harmless_refusal(load, name, rounds):
    random = Random(rounds)
    for _ in range(rounds):
        try:
            shown = "".join(character for _, _, character, _ in load(name, FUZZERS[name](random)).cells)
        except AgeError as error:
            shown = str(error)
        assert harmless(shown) == shown
