"""The link as a QR code, so that a phone can join."""

from __future__ import annotations

import os
import sys
from itertools import zip_longest

COLOUR = "#ffffff on #000000"
_MARGIN = 2  # The standard asks for 4 modules, which would not fit on the screen. Phones need fewer.


def qr_lines(link: str) -> list[str]:
    """Two rows of modules to a line. The light ones are drawn, so that it is right on a dark screen with no colour."""
    import segno  # only --bind pays for it

    rows = list(segno.make_qr(link, error="L").matrix_iter(border=_MARGIN))
    return [
        "".join("█▄▀ "[bool(upper) + 2 * bool(lower)] for upper, lower in zip(above, below, strict=True))
        for above, below in zip_longest(rows[::2], rows[1::2], fillvalue=rows[0])
    ]


def print_code(lines: list[str]) -> None:
    """For a host who has no screen in this terminal."""
    if lines and (sys.stderr.encoding or "").lower().replace("-", "") == "utf8":
        has_colour = sys.stderr.isatty() and not os.environ.get("NO_COLOR")
        print(*(f"\x1b[97;40m{line}\x1b[m" if has_colour else line for line in lines), sep="\n", file=sys.stderr)
