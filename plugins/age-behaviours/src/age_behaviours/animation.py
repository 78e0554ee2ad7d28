"""Movements that change an entity where it stands."""

from __future__ import annotations

from collections.abc import Sequence

from age_behaviours.looping import Loop
from age_behaviours.wishes import STILL, Wish
from age_core import Entity, Shape, Tick, art, check_point, check_whole


class Cycle:
    """Change through a list of forms, round and round.

    Each form lasts `every` ticks, and the blueprint's shape stands for the first. One that does not fit, at any of
    the `kicks`, is waited for. With `once`, it stays in the last form.
    """

    travels = False

    def __init__(
        self,
        forms: Sequence[Shape | str],
        every: int = 1,
        kicks: Sequence[tuple[int, int]] = ((0, 0),),
        once: bool = False,
    ) -> None:
        if not (isinstance(forms, Sequence) and forms and all(isinstance(each, Shape | str) for each in forms)):
            raise ValueError(f"forms must be a list of one or more shapes, not {forms!r}")
        if not (isinstance(kicks, Sequence) and kicks):
            raise ValueError(f"kicks must be a list of one or more offsets, not {kicks!r}")
        self._forms = [art(form) if isinstance(form, str) else form for form in forms]
        self._every = check_whole("every", every, 1)
        self._kicks = [check_point("a kick", kick) for kick in kicks]
        self._last = len(forms) - 1 if once else None
        self._loop: Loop | None = None
        self._index = 0
        self._age = 0
        self._asked = False

    def start(self, me: Entity, tick: Tick) -> None:
        self._loop = next((movement for movement in me.movements if isinstance(movement, Loop)), None)

    def step(self, me: Entity, tick: Tick) -> Wish:
        if self._asked and (self._loop.form_of(me) if self._loop else me.shape) is not self._forms[self._index]:
            self._ask(me, tick)
            return STILL
        self._age += 1
        self._asked = self._age >= self._every and self._index != self._last
        if self._asked:
            self._age = 0
            self._index = (self._index + 1) % len(self._forms)
            self._ask(me, tick)
        return STILL

    def _ask(self, me: Entity, tick: Tick) -> None:
        if self._loop is None:
            tick.reshape(me, self._forms[self._index], kicks=self._kicks)
        else:
            self._loop.reshape(me, tick, self._forms[self._index], self._kicks)


class Expire:
    """Last for some ticks, and then go.

    The entity is removed quietly, unless `destroy` is true.
    """

    travels = False

    def __init__(self, ticks: int, destroy: bool = False) -> None:
        self._left = check_whole("ticks", ticks, 1)
        self._destroy = destroy

    def step(self, me: Entity, tick: Tick) -> Wish:
        self._left -= 1
        if self._left <= 0:
            (tick.destroy if self._destroy else tick.remove)(me)
        return STILL
