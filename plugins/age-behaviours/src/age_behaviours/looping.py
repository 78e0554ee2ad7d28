"""Going out by one edge of the board and in by the other, a cell at a time.

Near an edge, the entity's shape gains a copy of itself a board's width or height away on each side. So what slides out
on the right slides in on the left, by the ordinary rules of motion, and can be hit or ridden there. When its middle has
left the board the entity jumps back across, and a copy takes its place, so nothing is seen to change.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from age_behaviours.wishes import STILL, Wish
from age_core import Entity, Shape, Tick, bitmap

Point = tuple[int, int]

_WIDEST_SHAPE = 1_000
_SPARE_CELLS = 2  # The copies are made before the step that needs them, whose length can only be guessed.


class _Look(NamedTuple):
    form: Shape
    shape: Shape
    """It is the form, with any copies."""


class Loop:
    """Go out by one edge of a view border, and come in by the other.

    It goes a cell at a time, so a long shape shows at both edges. It adds no motion of its own.
    """

    travels = False
    gives_way = True

    def __init__(self) -> None:
        self._is_held_in = False
        self._shown: _Look | None = None
        self._asked: _Look | None = None
        self._asked_at = -1
        self._place: Point | None = None

    def start(self, me: Entity, tick: Tick) -> None:
        is_a_players = any(getattr(movement, "player_controlled", False) for movement in me.movements)
        self._is_held_in = tick.border == "solid" or me.blueprint.confined or is_a_players

    def step(self, me: Entity, tick: Tick) -> Wish:
        if self._asked_at != tick.number and not self._is_held_in:
            shape, jump = self._plan(me, tick, self.form_of(me))
            if shape is not me.shape or jump != STILL:
                tick.reshape(me, shape, kicks=[jump])
            self._place = me.x, me.y
        return STILL

    def form_of(self, me: Entity) -> Shape:
        """Return the entity's shape without the copies."""
        shape, shown = me.shape, self._shown
        if self._asked is not None and shape is self._asked.shape:
            shown = self._asked
        elif shown is None or shape is not shown.shape:
            shown = _Look(_without_copies(shape, self._asked, shown), shape)
        self._shown = shown
        return shown.form

    def reshape(self, me: Entity, tick: Tick, form: Shape, kicks: Sequence[Point]) -> None:
        """Ask for a form on behalf of another movement, since only one request for an entity is granted in a tick."""
        self.form_of(me)
        shape, (dx, dy) = (form, (0, 0)) if self._is_held_in else self._plan(me, tick, form)
        tick.reshape(me, shape, kicks=[(x + dx, y + dy) for x, y in kicks])
        self._asked_at = tick.number

    def _plan(self, me: Entity, tick: Tick, form: Shape) -> tuple[Shape, Point]:
        """Return the shape that the entity needs for this tick, and the jump that brings its middle on to the board."""
        place, copies, jump = (me.x, me.y), [], []
        for at, before, speed, (low, high), side in zip(
            place, self._place or place, me.velocity, _spans(form), tick.size, strict=True
        ):
            jump.append(-((at + (low + high) // 2) // side) * side)
            last_step = min((at - before) % side, (before - at) % side)
            reach = _SPARE_CELLS + max(math.ceil(abs(speed)), last_step)
            is_near = at + low < reach or at + high + reach >= side
            needed = 1 + ((high - low) // 2 + reach) // side
            copies.append(min(needed, (_WIDEST_SHAPE - 1 - high + low) // (2 * side)) if is_near else 0)
        shape = _with_copies(form, tick.size, *copies) if any(copies) else form
        self._asked = _Look(form, shape)
        return shape, (jump[0], jump[1])


@lru_cache(maxsize=512)
def _spans(form: Shape) -> tuple[Point, Point]:
    xs, ys, *_ = zip(*form.cells, strict=True)
    return (min(xs), max(xs)), (min(ys), max(ys))


@lru_cache(maxsize=512)
def _with_copies(form: Shape, size: Point, across: int, down: int) -> Shape:
    offsets = [(i * size[0], j * size[1]) for j in range(-down, down + 1) for i in range(-across, across + 1)]
    return bitmap((x + dx, y + dy, mark, colour) for dx, dy in offsets for x, y, mark, colour in form.cells)


def _without_copies(shape: Shape, *looks: _Look | None) -> Shape:
    """A game may have made this shape from a recent one, as by `entity.shape.coloured(...)`, copies and all."""
    for look in looks:
        if look is not None and look.shape is not look.form and _places(shape) == _places(look.shape):
            own = _places(look.form)
            return bitmap(cell for cell in shape.cells if cell[:2] in own)
    return shape


def _places(shape: Shape) -> set[Point]:
    return {cell[:2] for cell in shape.cells}
