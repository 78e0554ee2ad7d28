"""Drawing over the board: text, shapes, boxes and fills, which collide with nothing."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from age_core.drawing.characters import fitted
from age_core.drawing.colours import check_colour, over_paper
from age_core.drawing.shapes import Shape, check_character, check_shape
from age_core.errors import AgeError, brief
from age_core.limits import MAX_COORDINATE, Point, check_point, check_whole

Row = tuple[list[str], list["str | None"]]

_BOXES = {"single": "┌┐└┘─│", "double": "╔╗╚╝═║", "round": "╭╮╰╯─│", "ascii": "++++-|"}


@dataclass(frozen=True, init=False)
class Text:
    """A line in several colours, for `status` or `screen.text`: `Text("Lives ", Text("3", colour="red"))`."""

    spans: tuple[tuple[str, str | None], ...]
    """Each stretch of it, with its colour."""

    def __init__(self, *parts: object, colour: str | None = None) -> None:
        spans: list[tuple[str, str | None]] = []
        for part in parts:
            spans += part.spans if isinstance(part, Text) else [(str(part), None)]
        inked = [(words, own or colour) for words, own in spans] if check_colour(colour) else spans
        object.__setattr__(self, "spans", tuple(inked))

    def __str__(self) -> str:
        return self.spans[0][0] if len(self.spans) == 1 else "".join([words for words, _ in self.spans])

    def __len__(self) -> int:
        return len(str(self))


class Screen:
    """What an `on_draw` callback draws on. (0, 0) is the play area's top left; what falls outside is cut off."""

    def __init__(
        self,
        _rows: Sequence[Row],
        _size: Point,
        _camera: Point,
        _inherits_paper: bool,
        _fitted: Callable[[object], str] = fitted,
    ) -> None:
        self._fitted = _fitted
        self._under = _rows
        self._size = _size
        self._camera = _camera
        self._inherits_paper = _inherits_paper
        self._drawn: dict[int, Row] = {}

    @property
    def size(self) -> Point:
        """The play area's width and height."""
        return self._size

    @property
    def camera(self) -> Point:
        """The board's cell that is at (0, 0). Take it from an entity's place, or a click's, to get the screen's."""
        return self._camera

    def text(self, x: int, y: int, text: object, colour: str | None = None) -> None:
        """Write any text or a `Text`. A line break starts the next row, and what a cell cannot hold shows as `?`."""
        left, y = x, y = check_point("where to draw", (x, y))
        for words, ink in Text(text, colour=colour).spans:
            for number, line in enumerate(unicodedata.normalize("NFC", words).split("\n")):
                if number:
                    x, y = left, y + 1
                self._write(x, y, self._fitted(line), ink)
                x += len(line)

    def shape(self, x: int, y: int, shape: Shape) -> None:
        """Draw a shape, with its origin at (x, y)."""
        x, y = check_point("where to draw", (x, y))
        for dx, dy, character, colour in check_shape(shape).cells:
            self._write(x + dx, y + dy, character, colour)

    def fill(self, x: int, y: int, width: int, height: int, character: str = " ", colour: str | None = None) -> None:
        """Fill a rectangle with one character."""
        check_character(character)
        check_colour(colour)
        x, y = check_point("where to draw", (x, y))
        width, height = (check_whole("a size", side, -MAX_COORDINATE, MAX_COORDINATE) for side in (width, height))
        left, right = max(0, x), min(x + width, self._size[0])
        for row in range(max(0, y), min(y + height, self._size[1])):
            self._write(left, row, character * (right - left), colour)

    def box(
        self,
        x: int,
        y: int,
        width: int,
        height: int,
        colour: str | None = None,
        *,
        title: str = "",
        style: str = "single",
    ) -> None:
        """Draw a blank box. Its size includes its edge, whose `style` is `single`, `double`, `round` or `ascii`."""
        if style not in _BOXES:
            raise AgeError(f"a box's style must be one of {', '.join(_BOXES)}, not {brief(style)}")
        corners, across, down = _BOXES[style][:4], _BOXES[style][4], _BOXES[style][5]
        inherits, self._inherits_paper = self._inherits_paper, False
        self.fill(x, y, width, height, " ", colour)
        if width > 1 and height > 1:
            right, bottom = x + width - 1, y + height - 1
            for row in (y, bottom):
                self.fill(x, row, width, 1, across, colour)
            for column in (x, right):
                self.fill(column, y, 1, height, down, colour)
            for corner, place in zip(corners, ((x, y), (right, y), (x, bottom), (right, bottom)), strict=True):
                self._write(*place, corner, colour)
            if title and width > 4:
                words = f" {self._fitted(unicodedata.normalize('NFC', title))[: width - 4]} "
                self._write(x + (width - len(words)) // 2, y, words, colour)
        self._inherits_paper = inherits

    def read(self, y: int) -> tuple[str, list[str | None]]:
        """A row as it now stands: its characters, and the colour of each."""
        y = check_whole("a row", y, 0, self._size[1] - 1)
        characters, inks = self._drawn.get(y) or self._under[y]
        return "".join(characters[1:-1]), inks[1:-1]

    def write(self, y: int, characters: str, colours: Sequence[str | None]) -> None:
        """Replace a whole row, in the form that `read` gives. It is the quick way to change many cells."""
        y, line = check_whole("a row", y, 0, self._size[1] - 1), self._fitted(characters)
        if not len(line) == len(colours) == self._size[0]:
            raise AgeError(f"a row has {self._size[0]} characters and as many colours")
        for colour in set(colours):
            check_colour(colour)
        (left, *_, right), (left_ink, *_, right_ink) = self._under[y]
        self._drawn[y] = [left, *line, right], [left_ink, *colours, right_ink]

    def _write(self, x: int, y: int, line: str, colour: str | None) -> None:
        line = line[max(0, -x) : max(0, self._size[0] - x)]
        if not (line and 0 <= y < self._size[1]):
            return
        if y not in self._drawn:
            self._drawn[y] = self._under[y][0][:], self._under[y][1][:]
        characters, inks = self._drawn[y]
        span = slice(max(0, x) + 1, max(0, x) + 1 + len(line))  # A row begins with the border.
        characters[span] = line
        inks[span] = (
            [over_paper(colour, under) for under in inks[span]] if self._inherits_paper else [colour] * len(line)
        )
