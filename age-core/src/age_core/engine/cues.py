"""What a game sends to whoever is playing, beside its frames. A cue changes nothing in the game."""

from __future__ import annotations

from typing import Protocol

from age_core.drawing.frame import Frame
from age_core.drawing.screen import Screen


class Sound(Protocol):
    """Something to hear, such as age-sound makes. It never changes, so mark its class with `constant`."""

    @property
    def is_music(self) -> bool:
        """Music takes the place of the last, and goes round until other music comes. With no samples, it is silence."""

    def wav(self) -> bytes:
        """The bytes of a WAV file."""


class Effect(Protocol):
    """Something to see for a moment, such as age-fx makes. It never changes, so mark its class with `constant`.

    If it has a true `flashes`, it is left out when another such began less than 0.4 seconds before. If it has a true
    `ends_at_a_key`, the player's next move ends it. If it has a `draw_under`, that is called as `draw` is, but before
    any effect's `draw`.
    """

    @property
    def seconds(self) -> float:
        """How long it lasts."""

    def draw(self, screen: Screen, age: float, before: Frame) -> None:
        """Draw it as it is `age` seconds in, over the game and under any dialog. `before` was shown as it was cued."""
