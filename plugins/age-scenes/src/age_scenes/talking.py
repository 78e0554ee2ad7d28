"""The step that opens age-ui's talk box, and then takes the steps of whatever is chosen."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import age_ui as ui
from age_core import AgeError, Dialog, Shape, Text
from age_scenes.steps import InOrder, Run, Stage, Step, Steps, as_step, brief


def talk(
    text: str | Text | Shape,
    *,
    speaker: str = "",
    choices: Mapping[str, Steps] | None = None,
    at: str = "bottom",
    colour: str = "bright_cyan",
) -> Step:
    """Show a talk box `at` the `top` or the `bottom`, until it has been read.

    `choices` gives each answer the steps that follow it, which may be an empty list.
    """
    if not isinstance(text, str | Text | Shape):
        raise AgeError(f"a talk's text must be a string, a Text or a shape, not {brief(text)}")
    if not isinstance(speaker, str):
        raise AgeError(f"speaker must be a name, not {brief(speaker)}")
    if at not in ("top", "bottom"):
        raise AgeError(f"at must be 'top' or 'bottom', not {brief(at)}")
    Text(colour=colour)
    if colour is None or "on" in colour.split():
        raise AgeError(f"colour must be one colour, which serves as both ink and paper, not {brief(colour)}")
    if choices is not None and not (isinstance(choices, Mapping) and choices):
        raise AgeError(f"choices must be a dict from one or more answers to their steps, not {brief(choices)}")
    branches = tuple((str(answer), as_step(steps)) for answer, steps in (choices or {}).items())
    return _Talk(text, speaker, branches, at, colour)


@dataclass(frozen=True)
class _Talk(Step):
    text: str | Text | Shape
    speaker: str
    branches: tuple[tuple[str, Step], ...]
    at: str
    colour: str

    def _begin(self, stage: Stage) -> Run:
        return _Talking(self, stage)


class _Talking(Run):
    def __init__(self, step: _Talk, stage: Stage) -> None:
        self._step, self._stage = step, stage
        self._box: Dialog | None = None
        self._rest: Run | None = None  # It is what follows, once the box has closed.

    def advance(self, ticks: int) -> bool:
        step, stage = self._step, self._stage
        if self._rest is not None:
            return self._rest.advance(ticks)
        if stage.is_skipping and not step.branches:
            return True
        if self._box is None and stage.can_talk:
            stage.is_skipping = False
            ui.talk(
                stage.board,
                step.text,
                None if step.branches else self._close,
                speaker=step.speaker,
                choices=[(answer, partial(self._close, branch)) for answer, branch in step.branches] or None,
                at=step.at,
                cancel=None if step.branches else stage.on_escape,
                colour=step.colour,
            )
            self._box = stage.board.dialog
        return False

    def _close(self, *branch: Step) -> None:
        self._rest = InOrder(branch, self._stage)
        self._stage.go_on()

    def interrupt(self) -> None:
        stage = self._stage
        if self._rest is not None:
            self._rest.interrupt()
        elif self._step.branches and not stage.is_over:
            stage.is_skipping = False  # A question has to be answered.
        elif self._box is not None:
            stage.board.close_dialog(self._box)
            self._rest = Run()
