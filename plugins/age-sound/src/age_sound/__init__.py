"""Sounds and music for a game to cue, and the speaker that plays them in a terminal."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

__all__ = [
    "BLIP", "BOUNCE", "COIN", "DICE", "EXPLOSION", "HIT", "HURT", "JUMP", "LASER", "LOSE", "NO_MUSIC", "POWER_UP",
    "STEP", "THUD", "WIN", "Clip", "load", "music", "noise", "tune",
]  # fmt: skip

if TYPE_CHECKING:
    from age_sound.clips import NO_MUSIC, Clip, load, music, noise, tune
    from age_sound.ready_made import (
        BLIP,
        BOUNCE,
        COIN,
        DICE,
        EXPLOSION,
        HIT,
        HURT,
        JUMP,
        LASER,
        LOSE,
        POWER_UP,
        STEP,
        THUD,
        WIN,
    )
else:
    # Every start of `age` imports this module, for its hooks, so the rest waits until a game asks for it.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "ready_made" if name.isupper() and name != "NO_MUSIC" else "clips"
        return globals().setdefault(name, getattr(importlib.import_module(f"age_sound.{module}"), name))
