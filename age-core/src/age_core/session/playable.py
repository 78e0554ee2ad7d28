"""What the controller needs to know of the thing that it plays."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Protocol

from age_core.model.controls import Control
from age_core.model.frame import Frame


class Playable(Protocol):
    title: str
    summary: str
    controls: Mapping[str, Control]
    tick: float | None
    play_again: bool

    @property
    def outcome(self) -> str | None: ...

    def idle_after(self) -> float | None:
        """In a turn-based game, the seconds until the next step comes by itself, or None if a person must act."""

    def prompt(self) -> str: ...

    def step(self, action: str | None) -> None: ...

    def rest(self) -> None:
        """No step will come for a while."""

    def standing(self) -> str:
        """How the finished game ranks, or ""."""

    def frame(self) -> Frame: ...

    def result(self) -> Sequence[str]: ...
