"""What a view is given to draw."""

from __future__ import annotations

from dataclasses import dataclass

from age_core.model.limits import STATUS_LINES

ColourRow = tuple["str | None", ...]


@dataclass(frozen=True, slots=True)
class Frame:
    """One screen: the border, the play area and the status lines. `str(frame)` joins its lines."""

    lines: tuple[str, ...]
    """25 lines, each of 80 printable ASCII characters."""
    colours: tuple[ColourRow, ...]
    """`colours[y][x]` is `None`, a name from `COLOURS`, or `"INK on PAPER"`."""
    said: tuple[str, ...] = ()
    """What the game said in the tick that made this frame."""

    @property
    def play_area(self) -> list[str]:
        """The rows inside the border."""
        return [line[1:-1] for line in self.lines[1 : -1 - STATUS_LINES]]

    @property
    def status(self) -> tuple[str, ...]:
        """The lines under the border."""
        return self.lines[-STATUS_LINES:]

    def __str__(self) -> str:
        return "\n".join(self.lines)


def printable(text: object) -> str:
    """`text` with `?` for all that is not printable ASCII, so that it can never act on a terminal."""
    line = str(text)
    if line.isascii() and line.isprintable():
        return line
    return "".join(c if " " <= c <= "~" else " " if c in "\t\n\r" else "?" for c in line)


def harmless(text: object) -> str:
    """`text` on one line, with nothing that could act on a terminal. Letters of any alphabet stay."""
    line = str(text)
    return (
        line if line.isprintable() else "".join(c if c.isprintable() else " " if c in "\t\n\r" else "?" for c in line)
    )
