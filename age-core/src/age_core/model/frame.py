"""What a view is given to draw."""

from __future__ import annotations

from dataclasses import dataclass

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

    def __str__(self) -> str:
        return "\n".join(self.lines)
