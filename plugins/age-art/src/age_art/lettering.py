"""Large letters."""

from __future__ import annotations

from collections.abc import Sequence

from age_art.colours import blend, check_ink
from age_art.font import HEIGHT, letters
from age_art.limits import MAX_SIDE
from age_core import AgeError, Shape, bitmap, check_whole

_BLOCKS = {("#", "#"): "█", ("#", " "): "▀", (" ", "#"): "▄"}


def big(
    text: str,
    *,
    colour: str | None = None,
    gradient: Sequence[str] | None = None,
    across: bool = False,
    scale: int = 1,
) -> Shape:
    """Text in large capitals, four rows high and about seven columns to a letter. Its lines are centred.

    A `gradient` is two colours or more, which run down each line, or from left to right if `across`.
    """
    check_ink(colour)
    check_whole("the scale of large letters", scale, 1, 20)
    if colour is not None and gradient is not None:
        raise AgeError("large letters take a colour or a gradient, not both")
    if not isinstance(text, str) or not text.strip():
        raise AgeError(f"large letters need some text, not {text!r:.60}")
    lines = [_pixels(line.strip(), scale) for line in text.strip().splitlines()]
    width, height = max(len(line[0]) for line in lines), HEIGHT // 2 * scale
    if max(width, height * len(lines)) > MAX_SIDE:
        raise AgeError(f"a shape can be 1,000 by 1,000 at most, and this text is {width} by {height * len(lines)}")
    # A cell has one ink and no paper, so that the letters can be read where there is no colour.
    steps = width if across else height
    inks: Sequence[str | None] = [colour] * steps if gradient is None else blend(gradient, steps)
    return bitmap(
        (x, number * height + y, _BLOCKS[halves], inks[x if across else y])
        for number, line in enumerate(lines)
        for y in range(height)
        for x, halves in enumerate(zip(line[2 * y], line[2 * y + 1], strict=True), (width - len(line[0])) // 2)
        if halves in _BLOCKS
    )


def _pixels(line: str, scale: int) -> list[str]:
    font = letters()
    for character in line:
        if not font.keys() >= set(character.upper()):
            signs = "".join(sign for sign in font if not sign.isalnum())
            raise AgeError(f"there is no large {character!r}. There are A to Z, 0 to 9 and {signs.strip()}")
    rows = (" ".join(font[character][y] for character in line.upper()) for y in range(HEIGHT))
    return ["".join(pixel * scale for pixel in row) for row in rows for _ in range(scale)]
