"""A rectangle to write coloured text on."""

from age_core import Shape, bitmap


class Sheet:
    """Its shape always fills it, so a panel's next picture fits wherever its last one did."""

    def __init__(self, width: int, height: int) -> None:
        self._cells: dict[tuple[int, int], tuple[str, str | None]] = {
            (x, y): (" ", None) for y in range(height) for x in range(width)
        }

    def write(self, x: int, y: int, text: str, colour: str | None = None) -> None:
        """What falls off the edge is lost."""
        for column, character in enumerate(text, x):
            if (column, y) in self._cells:
                self._cells[column, y] = character, colour

    def shape(self) -> Shape:
        return bitmap((x, y, character, colour) for (x, y), (character, colour) in self._cells.items())
