"""Show a move that the game has already made: a piece slides to its place, or pops up there.

The game's own frame has the piece in its new place from the start. So each of these first hides that place, in
`draw_under`, which a session calls for all effects before it draws any. One piece can then cross another's place.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from age_core import Effect, Frame, Screen, Shape, check_point, constant, split_colour
from age_fx.arguments import check_choice, check_delay, check_seconds, check_shape
from age_fx.cells import scatter
from age_fx.easing import EASINGS, progress

Point = tuple[int, int]

_GROWN = 0.6  # A pop grows for this share of its time, and is swollen for the rest.


def slide(
    shape: Shape,
    start: Point,
    to: Point,
    *,
    over: Shape | None = None,
    easing: str = "out",
    seconds: float = 0.15,
    delay: float = 0,
) -> Effect:
    """Show a shape going from `start` to where the game already has it. The player's next move ends it.

    Until it arrives, its cells at `to` are blank, or the shape `over` is shown there. `easing` is `linear`, `in`,
    `out`, `in_out` or `bounce`.
    """
    return Slide(
        check_shape("shape", shape),
        check_point("start", start),
        check_point("to", to),
        None if over is None else check_shape("over", over),
        check_choice("easing", easing, EASINGS),
        check_delay(delay),
        check_seconds(seconds) + delay,
    )


def pop(shape: Shape, at: Point, *, over: Shape | None = None, seconds: float = 0.15, delay: float = 0) -> Effect:
    """Make a shape that the game shows `at` a place swell for a moment. The player's next move ends it.

    With `over`, that is shown there first, and the shape grows from its middle. Only cells that have paper swell.
    """
    return Pop(
        check_shape("shape", shape),
        check_point("at", at),
        None if over is None else check_shape("over", over),
        check_delay(delay),
        check_seconds(seconds) + delay,
    )


@constant
class Slide(NamedTuple):
    shape: Shape
    start: Point
    to: Point
    over: Shape | None
    easing: str
    delay: float
    seconds: float

    @property
    def ends_at_a_key(self) -> bool:
        return True

    def draw_under(self, screen: Screen, age: float, before: Frame) -> None:
        x, y = _on_screen(screen, self.to)
        if self.over is not None:
            screen.shape(x, y, self.over)
        else:
            for across, down, _, _ in self.shape.cells:
                screen.text(x + across, y + down, " ")

    def draw(self, screen: Screen, age: float, before: Frame) -> None:
        share = EASINGS[self.easing](progress(age, self.delay, self.seconds))
        x, y = (start + round((end - start) * share) for start, end in zip(self.start, self.to, strict=True))
        screen.shape(*_on_screen(screen, (x, y)), self.shape)


@constant
class Pop(NamedTuple):
    shape: Shape
    at: Point
    over: Shape | None
    delay: float
    seconds: float

    @property
    def ends_at_a_key(self) -> bool:
        return True

    def draw_under(self, screen: Screen, age: float, before: Frame) -> None:
        if self.over is not None:
            screen.shape(*_on_screen(screen, self.at), self.over)

    def draw(self, screen: Screen, age: float, before: Frame) -> None:
        if age < self.delay:
            return
        size = 1 if self.over is None else progress(age, self.delay, self.seconds) / _GROWN
        if size < 1:
            self._draw_middle(screen, size)
        else:
            self._draw_rim(screen)
            screen.shape(*_on_screen(screen, self.at), self.shape)

    def _draw_middle(self, screen: Screen, size: float) -> None:
        shape, (left, top) = self.shape, _on_screen(screen, self.at)
        middle_x = min(cell[0] for cell in shape.cells) + (shape.width - 1) / 2
        middle_y = min(cell[1] for cell in shape.cells) + (shape.height - 1) / 2
        across, down = math.ceil(size * shape.width) / 2, math.ceil(size * shape.height) / 2
        for x, y, character, colour in shape.cells:
            if abs(x - middle_x) <= across and abs(y - middle_y) <= down:
                screen.text(left + x, top + y, character, colour)

    def _draw_rim(self, screen: Screen) -> None:
        """A column is as wide as half a row is high, so the rim is whole cells at the sides and half ones elsewhere."""
        left, top = self.at
        papers = [(left + x, top + y, split_colour(colour)[1]) for x, y, _, colour in self.shape.cells]
        filled = [(x, y, paper) for x, y, paper in papers if paper]
        for down, character in ((-1, "▄"), (1, "▀")):
            scatter(screen, [(x + side, y + down, character, paper) for x, y, paper in filled for side in (-1, 1)])
        scatter(screen, [(x + side, y, " ", f"{paper} on {paper}") for x, y, paper in filled for side in (-1, 1)])


def _on_screen(screen: Screen, cell: Point) -> Point:
    return cell[0] - screen.camera[0], cell[1] - screen.camera[1]
