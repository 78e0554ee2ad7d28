"""All that goes into a frame besides the entities: the camera, the status lines, what is said and what is drawn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from age_core.drawing.characters import fitted
from age_core.drawing.frame import Frame, printable
from age_core.drawing.screen import Screen, Text
from age_core.engine import edition_1
from age_core.engine.rendering.canvas import Canvas
from age_core.engine.world.entity import Entity
from age_core.engine.world.state import BoardState
from age_core.errors import BehaviourError, brief
from age_core.limits import PLAY_HEIGHT, PLAY_WIDTH, STATUS_LINES, Point

Status = Callable[[], Sequence[str | Text]]
Drawer = Callable[[Screen], object]


class Display:
    def __init__(self, state: BoardState, status: Status) -> None:
        self.size: Point = (PLAY_WIDTH, PLAY_HEIGHT)
        self.said: tuple[str, ...] = ()
        self.effects: Drawer | None = None
        """A session sets it only while it makes a frame of its own."""
        self._state = state
        self._status = status
        self.clear()

    def clear(self) -> None:
        self.corner: Point = (0, 0)
        self.followed: Entity | None = None
        self.drawers: list[Drawer] = []
        self._last_said = ""
        self.resize(self.size)

    def resize(self, size: Point) -> None:
        self.size = size
        state = self._state
        self.canvas = Canvas(state.grid, state.size, size, edition_1.fitted if state.edition == 1 else fitted)

    def say(self, text: object, *, shown: bool) -> None:
        if shown:
            self._last_said = str(text)
        self.said += (printable(text),)

    @property
    def camera(self) -> Point:
        (x, y), (columns, rows) = self.corner, self.size
        if self.followed is not None:
            x, y = self.followed.x - columns // 2, self.followed.y - rows // 2
        width, height = self._state.size
        if 0 <= x <= width - columns and 0 <= y <= height - rows:
            return x, y
        return max(0, min(x, width - columns)), max(0, min(y, height - rows))

    def frame(self, on_top: Drawer | None, inherits_paper: bool) -> Frame:
        lines = self._status()
        status: list[str | Text] = lines[:] if type(lines) is list else self._listed(lines)
        if len(status) > STATUS_LINES:
            raise BehaviourError(f"status() gave {len(status)} lines; there is room for {STATUS_LINES}", self._status)
        if self._last_said and len(status) < STATUS_LINES:
            status.append(self._last_said)
        drawers = [*self.drawers, *filter(None, [self.effects, on_top])] if on_top or self.effects else self.drawers
        frame = self.canvas.frame(self.camera, status, self.said, drawers, inherits_paper)
        for number, line in enumerate(status):
            # A line that changed in place is not redrawn. To mend that would change the frames of old recordings.
            if type(line) is not str and not printable(line).ljust(self.size[0] + 2).startswith(frame.status[number]):
                self._state.names.doubt(f"status() gave a {type(line).__name__}, whose changes do not show: use str().")
        return frame

    def _listed(self, lines: object) -> list[str | Text]:
        if isinstance(lines, Text):
            return [lines]
        if not isinstance(lines, Iterable):
            raise BehaviourError(f"status() must return a list of lines, not {brief(lines)}", self._status)
        return [*lines.split("\n")] if isinstance(lines, str) else list(lines)
