"""What a view is given to draw."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from age_core.constants import constant
from age_core.drawing.characters import fitted, in_ascii, is_printable
from age_core.drawing.colours import check_colour, join_colour, named, split_colour
from age_core.limits import STATUS_LINES

ColourRow = tuple["str | None", ...]

RichCell = tuple[str, "str | None", "str | None"]


@constant
@dataclass(frozen=True, init=False, eq=False)
class Frame:
    """One screen: the border, the play area and the status lines. `str(frame)` joins its lines.

    It is 80 by 25, unless the game sets another size. `lines` and `colours` hold the nearest stand-ins for whatever is
    not ASCII or a named colour; the real thing is in `cells`. Made without `cells`, it derives them.
    """

    lines: tuple[str, ...]
    """Lines of equal length, in printable ASCII."""
    colours: tuple[ColourRow, ...]
    """`colours[y][x]` is `None`, a name from `COLOURS`, or `"INK on PAPER"`."""
    said: tuple[str, ...] = ()
    """What the game said in the tick that made this frame."""

    def __init__(
        self,
        lines: tuple[str, ...],
        colours: tuple[ColourRow, ...],
        said: tuple[str, ...] = (),
        cells: Sequence[Sequence[RichCell]] | None = None,
    ) -> None:
        rich = lines, colours
        if cells is not None:
            characters = tuple("".join(cell[0] for cell in row) for row in cells)
            rich = characters, tuple(tuple(join_colour(*cell[1:]) for cell in row) for row in cells)
        vars(self).update(lines=lines, colours=colours, said=said, _rich=rich)

    @classmethod
    def from_rich(cls, lines: Sequence[str], colours: Sequence[Sequence[str | None]]) -> Frame:
        """One with these `rich_lines` and `rich_colours`, and their stand-ins. What a cell cannot hold becomes `?`."""
        rich_lines, rich_colours = tuple(map(fitted, lines)), tuple(map(tuple, colours))
        stand_ins = {colour: named(check_colour(colour)) for colour in set().union(*rich_colours)}
        plain_colours = tuple(tuple(map(stand_ins.__getitem__, row)) for row in rich_colours)
        return rich_frame(tuple(map(in_ascii, rich_lines)), plain_colours, (), rich_lines, rich_colours)

    @cached_property
    def _rich(self) -> tuple[tuple[str, ...], tuple[ColourRow, ...]]:
        return self.lines, self.colours

    @property
    def rich_lines(self) -> tuple[str, ...]:
        """As `lines`, with the real characters. It is a quicker way to read `cells`."""
        return self._rich[0]

    @property
    def rich_colours(self) -> tuple[ColourRow, ...]:
        """As `colours`, with any `#rrggbb`."""
        return self._rich[1]

    @cached_property
    def cells(self) -> tuple[tuple[RichCell, ...], ...]:
        """`cells[y][x]` is `(character, ink, paper)`. Ink and paper are each `None`, a name or `"#rrggbb"`."""
        rows = zip(self.rich_lines, self.rich_colours, strict=True)
        return tuple(tuple((c, *split_colour(ink)) for c, ink in zip(line, inks, strict=True)) for line, inks in rows)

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

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Frame):
            return NotImplemented
        return (self.lines, self.colours, self.said, self._rich) == (
            other.lines,
            other.colours,
            other.said,
            other._rich,
        )

    def __hash__(self) -> int:
        return hash((self.lines, self.colours, self.said))


def rich_frame(
    lines: tuple[str, ...],
    colours: tuple[ColourRow, ...],
    said: tuple[str, ...],
    rich_lines: tuple[str, ...],
    rich_colours: tuple[ColourRow, ...],
) -> Frame:
    frame = Frame(lines, colours, said)
    vars(frame)["_rich"] = rich_lines, rich_colours
    return frame


def printable(text: object) -> str:
    """`text` with `?` for all that is not printable ASCII, so that it can never act on a terminal."""
    line = str(text)
    if line.isascii() and line.isprintable():
        return line
    return "".join(c if " " <= c <= "~" else " " if c in "\t\n\r" else "?" for c in line)


def harmless(text: object) -> str:
    """`text` on one line, with nothing that could act on a terminal. Letters of any alphabet stay."""
    line = str(text)
    if line.isascii() and line.isprintable():
        return line
    return "".join(c if is_printable(c) else " " if c in "\t\n\r" else "?" for c in line)
