"""Particles, shakes, flashes, slides and wipes for AGE games. Each function makes an effect, for `board.cue`."""

from age_fx.jolts import flash, shake
from age_fx.particles import burst, rising_text
from age_fx.pieces import pop, slide
from age_fx.transitions import fade, wipe

__all__ = ["burst", "fade", "flash", "pop", "rising_text", "shake", "slide", "wipe"]
