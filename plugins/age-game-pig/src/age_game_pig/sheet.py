"""A rectangle to write coloured text on."""

from functools import lru_cache

from age_core import Shape, bitmap, rect


class Sheet:
    """Its shape always fills it, so a panel's next picture fits wherever its last one did."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._writings: list[Shape] = []

    def write(self, x: int, y: int, text: str, colour: str | None = None) -> None:
        """What falls off the edge is lost."""
        if writing := _writing(self._width, self._height, x, y, text, colour):
            self._writings.append(writing)

    def shape(self) -> Shape:
        return _blank(self._width, self._height).overlaid(*self._writings)


@lru_cache(maxsize=2048)  # the same few words, and lengths of bar, come again and again
def _writing(width: int, height: int, left: int, y: int, text: str, colour: str | None) -> Shape | None:
    cells = [(x, y, character) for x, character in enumerate(text, left) if 0 <= x < width and 0 <= y < height]
    return bitmap(cells, colour=colour) if cells else None


@lru_cache
def _blank(width: int, height: int) -> Shape:
    return rect(width, height, " ")
