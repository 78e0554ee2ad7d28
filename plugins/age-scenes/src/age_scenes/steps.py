"""Steps, and the plain ones: a wait, a call, a cue, several in a row and several together.

A `Step` is a recipe that never changes, so it can be a constant and be used again. When its turn comes it gives a
`Run`, which holds how far it has got. Both are plain objects, never generators, so a game copies in mid-sequence.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from age_core import AgeError, Board, Dialog, Effect, Sound, check_whole


class Stage:
    """What the steps of one sequence share."""

    def __init__(self, board: Board, go_on: Callable[[], None]) -> None:
        self.board = board
        self.go_on = go_on
        """It takes the steps that are due, with no time passing. A talk calls it as its box closes."""
        self.on_escape: Callable[[], None] | None = None
        self.keys: Dialog | None = None
        """The dialog by which the sequence takes the keys, if it does."""
        self.is_skipping = self.is_over = False

    @property
    def can_talk(self) -> bool:
        return self.board.dialog is None or self.board.dialog is self.keys

    @property
    def is_held(self) -> bool:
        """Whether the next step must wait for a dialog, such as one that the last step opened."""
        goes_on_under_it = self.keys is None and getattr(self.board.dialog, "lets_time_pass", False) is True
        return self.is_over or not (self.can_talk or goes_on_under_it)


class Run:
    def advance(self, ticks: int) -> bool:
        """Go on by one tick, or by none, and return whether it has finished. It begins with none."""
        return True

    def interrupt(self) -> None:
        """Let go of whatever it holds, since the sequence has been cancelled or is being skipped."""


class Step:
    """One thing for a sequence to do, made by `walk`, `wait`, `talk`, `call`, `cue` or `together`."""

    def _begin(self, stage: Stage) -> Run:
        raise NotImplementedError


Steps: TypeAlias = "Step | Callable[[], object] | Sequence[Steps]"
"""A step, a function that needs no arguments, or a list of any of these."""


def wait(ticks: int | None = None, *, until: Callable[[], object] | None = None) -> Step:
    """Wait for some `ticks`, or `until` a function gives true; or with both, for whichever comes first."""
    if ticks is None and until is None:
        raise AgeError("wait needs ticks, or a function as until")
    return _Wait(
        None if ticks is None else check_whole("ticks", ticks, 0), None if until is None else _bound("until", until)
    )


def call(function: Callable[..., object], /, *arguments: object, **keywords: object) -> Step:
    """Call a function. One that needs no arguments can stand in a list of steps by itself."""
    return _Call(_bound("a step's function", function, *arguments, **keywords))


def cue(*cues: Sound | Effect) -> Step:
    """Send sounds and effects. A sequence that is being skipped sends only music."""
    for given in cues:
        if isinstance(given, type) or not (hasattr(given, "is_music") or hasattr(given, "seconds")):
            raise AgeError(f"a cue is a sound or an effect, such as age_sound and age_fx make, not {brief(given)}")
    return _Cue(cues)


def together(*steps: Steps) -> Step:
    """Take several steps, or lists of them, at the same time. It lasts as long as the longest."""
    return _Together(tuple(map(as_step, steps)))


def as_step(given: object) -> Step:
    if isinstance(given, Step):
        return given
    if isinstance(given, list | tuple):
        return _Series(tuple(map(as_step, given)))
    if callable(given):
        return call(given)
    raise AgeError(f"{brief(given)} is not a step: give walk, wait, talk, call, cue, together, a function or a list")


def brief(value: object) -> str:
    return ascii(value)[:60]


def _bound(name: str, function: Any, /, *arguments: object, **keywords: object) -> Callable[[], object]:
    if not callable(function):
        raise AgeError(f"{name} must be the function itself, with no brackets after it, not {brief(function)}")
    try:
        inspect.signature(function).bind(*arguments, **keywords)
    except TypeError as error:
        called = getattr(function, "__name__", brief(function))
        raise AgeError(f"{name}, {called}, cannot be called with what it is given: {error}") from None
    except ValueError:
        pass  # Some built-in functions have no signature.
    return partial(function, *arguments, **keywords)


@dataclass(frozen=True)
class _Call(Step):
    function: Callable[[], object]

    def _begin(self, stage: Stage) -> Run:
        self.function()
        return Run()


@dataclass(frozen=True)
class _Cue(Step):
    cues: tuple[Sound | Effect, ...]

    def _begin(self, stage: Stage) -> Run:
        for sent in self.cues:
            if not stage.is_skipping or getattr(sent, "is_music", False):
                stage.board.cue(sent)
        return Run()


@dataclass(frozen=True)
class _Wait(Step):
    ticks: int | None
    until: Callable[[], object] | None

    def _begin(self, stage: Stage) -> Run:
        return _Waiting(self, stage)


class _Waiting(Run):
    def __init__(self, step: _Wait, stage: Stage) -> None:
        self._step, self._stage, self._waited = step, stage, 0

    def advance(self, ticks: int) -> bool:
        self._waited += ticks
        until = self._step.until
        return self._stage.is_skipping or self._waited == self._step.ticks or (until is not None and bool(until()))


@dataclass(frozen=True)
class _Series(Step):
    steps: tuple[Step, ...]

    def _begin(self, stage: Stage) -> Run:
        return InOrder(self.steps, stage)


class InOrder(Run):
    """A list and a cursor. A step begins in the tick in which the one before it ends."""

    def __init__(self, steps: tuple[Step, ...], stage: Stage) -> None:
        self._steps, self._stage, self._next = steps, stage, 0
        self._current: Run | None = None

    def advance(self, ticks: int) -> bool:
        while self._current is None or self._current.advance(ticks):
            self._current, ticks = None, 0
            if self._next == len(self._steps) or self._stage.is_held:
                return self._next == len(self._steps)
            self._next += 1
            self._current = self._steps[self._next - 1]._begin(self._stage)
        return False

    def interrupt(self) -> None:
        if self._current is not None:
            self._current.interrupt()


@dataclass(frozen=True)
class _Together(Step):
    steps: tuple[Step, ...]

    def _begin(self, stage: Stage) -> Run:
        return _AtOnce([InOrder((step,), stage) for step in self.steps], stage)


class _AtOnce(Run):
    def __init__(self, runs: list[Run], stage: Stage) -> None:
        self._runs, self._stage = runs, stage

    def advance(self, ticks: int) -> bool:
        self._runs = [run for run in self._runs if self._stage.is_over or not run.advance(ticks)]
        return not self._runs

    def interrupt(self) -> None:
        for run in self._runs:
            run.interrupt()
