"""One line of notes, and how they sound."""

from __future__ import annotations

from typing import NamedTuple

from age_sound.mml import Note, notes_of

MOST_VOICES = 4
WAVES = ("square", "pulse", "triangle", "saw", "noise")


class Voice(NamedTuple):
    score: str | Note
    """MML, or a single note."""
    wave: str
    volume: float
    attack: float
    decay: float | None
    sustain: float
    release: float
    slide: float

    @property
    def notes(self) -> tuple[Note, ...]:
        return notes_of(self.score) if isinstance(self.score, str) else (self.score,)

    @property
    def seconds(self) -> float:
        return sum(note[1] for note in self.notes)
