"""All that goes into a frame besides the entities: the camera, the status lines, what is said and what is drawn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from age_core.drawing.characters import fitted
from age_core.drawing.frame import Frame, printable
from age_core.drawing.screen import Screen, Text
from age_core.engine import edition_1
from age_core.engine.rendering.canvas import Canvas
from age_core.engine.world.entity import Entity
from age_core.engine.world.events import Handle
from age_core.engine.world.state import BoardState
from age_core.errors import BehaviourError, brief
from age_core.limits import PLAY_HEIGHT, PLAY_WIDTH, STATUS_LINES, Point

Status = Callable[[], Sequence[str | Text]]
Drawer = Callable[[Screen], object]


class Display:
    def __init__(self, state: BoardState, status: Status) -> None:
        self.size: Point = (PLAY_WIDTH, PLAY_HEIGHT)
        self.said: tuple[tuple[str, int | None], ...] = ()
        """What was said in the last tick, each with the only player who is told, if there is one."""
        self.viewer: int | None = None
        self.panels: dict[str, tuple[int, int, int, int]] = {}
        self.effects: Drawer | None = None
        """A session sets it only while it makes a frame of its own."""
        self.drawers: dict[Handle, Drawer] = {}
        self._state = state
        self._status = status
        self.clear()

    def clear(self) -> None:
        self.corner: Point = (0, 0)
        self.followed: dict[int | None, Entity] = {}  # It is by player, with None for all who are left.
        self._last_said: dict[int | None, str] = {}
        self.resize(self.size)

    def resize(self, size: Point) -> None:
        self.size = size
        state = self._state
        self._frames: dict[int | None, Frame] = {}
        self.canvas = Canvas(state.grid, state.size, size, edition_1.fitted if state.edition == 1 else fitted)

    def say(self, text: object, *, shown: bool, to: int | None) -> None:
        if shown:
            self._last_said = {to: str(text)} if to is None else {**self._last_said, to: str(text)}
        self.said += ((printable(text), to),)

    @property
    def camera(self) -> Point:
        (x, y), (columns, rows) = self.corner, self.size
        if self.followed and (followed := self.followed.get(self.viewer) or self.followed.get(None)):
            x, y = followed.x - columns // 2, followed.y - rows // 2
        width, height = self._state.size
        if 0 <= x <= width - columns and 0 <= y <= height - rows:
            return x, y
        return max(0, min(x, width - columns)), max(0, min(y, height - rows))

    def frame(self, on_top: Drawer | None, inherits_paper: bool) -> Frame:
        """All the players share one painter, so the viewer's secret entities are shown to it just for this frame."""
        state = self._state
        if not state.has_secrets:
            return self._frame(on_top, inherits_paper)
        own = [entity for entity, secret in state.secrets.items() if secret == (self.viewer, True) and entity._alive]
        try:
            self._set_visible(own, True)
            frame = self._frame(on_top, inherits_paper)
        finally:
            self._set_visible(own, False)
        if frame != self._frames.get(self.viewer):
            self._frames[self.viewer] = frame
        return self._frames[self.viewer]

    def _set_visible(self, entities: list[Entity], visible: bool) -> None:
        for entity in entities:
            entity._visible = visible
        self._state.grid.mark_dirty(entities)

    def _frame(self, on_top: Drawer | None, inherits_paper: bool) -> Frame:
        lines = self._status()
        status: list[str | Text] = lines[:] if type(lines) is list else self._listed(lines)
        if len(status) > STATUS_LINES:
            raise BehaviourError(f"status() gave {len(status)} lines; there is room for {STATUS_LINES}", self._status)
        if self._last_said and len(status) < STATUS_LINES:
            status += filter(None, [self._last_said.get(self.viewer, self._last_said.get(None))])
        said = tuple(text for text, to in self.said if to in (None, self.viewer)) if self.said else ()
        drawers = [*self.drawers.values()] if self.drawers else []
        if on_top or self.effects:
            drawers += filter(None, [self.effects, on_top])
        frame = self.canvas.frame(self.camera, status, said, drawers, inherits_paper)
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
