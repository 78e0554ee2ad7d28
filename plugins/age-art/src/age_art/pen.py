"""The colours that an ANSI file has chosen so far."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

_VGA = "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa 555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff"
PALETTE = (
    *(f"#{colour}" for colour in _VGA.split()),
    *(f"#{bytes(levels).hex()}" for levels in product((0, 95, 135, 175, 215, 255), repeat=3)),
    *(f"#{bytes([level] * 3).hex()}" for level in range(8, 248, 10)),
)
"""The sixteen colours of a PC, on which the art was drawn, and then the rest of xterm's 256."""

_SWITCHES = {
    1: ("bold", True), 22: ("bold", False), 5: ("blinks", True), 6: ("blinks", True), 25: ("blinks", False),
    7: ("reversed", True), 27: ("reversed", False), 8: ("hidden", True), 28: ("hidden", False),
}  # fmt: skip


@dataclass
class Pen:
    """Ink and paper are each an exact colour, or one of the eight numbers that bold or blinking can brighten."""

    ink: int | str = 7
    paper: int | str = 0
    bold: bool = False
    blinks: bool = False
    reversed: bool = False
    hidden: bool = False

    def select(self, numbers: Sequence[int]) -> None:
        """Follow the numbers of a sequence that ends in `m`."""
        rest = iter(numbers)
        for number in rest:
            tens, units = divmod(number, 10)
            if number == 0:
                vars(self).update(vars(Pen()))
            elif number in _SWITCHES:
                setattr(self, *_SWITCHES[number])
            elif tens in (3, 4):
                part = "ink" if tens == 3 else "paper"
                chosen = units if units < 8 else _extended(rest) if units == 8 else getattr(Pen, part)
                if chosen is not None:
                    setattr(self, part, chosen)
            elif tens in (9, 10) and units < 8:
                setattr(self, "ink" if tens == 9 else "paper", PALETTE[8 + units])

    def colour(self, ice: bool) -> str:
        # On a PC, reversing swaps the hues, and bold still brightens whichever is then the ink.
        ink, paper = (self.paper, self.ink) if self.reversed else (self.ink, self.paper)
        ink = ink if isinstance(ink, str) else PALETTE[ink + 8 * self.bold]
        paper = paper if isinstance(paper, str) else PALETTE[paper + 8 * (self.blinks and ice)]
        return f"{paper if self.hidden else ink} on {paper}"


def _extended(rest: Iterator[int]) -> str | None:
    """The colour that follows 38 or 48: 5 and a number in the palette, or 2 and three levels."""
    count = {5: 1, 2: 3}.get(next(rest, 0), 0)
    numbers = list(islice(rest, count))
    if not numbers or len(numbers) < count or max(numbers) > 255:
        return None
    return PALETTE[numbers[0]] if count == 1 else f"#{bytes(numbers).hex()}"
