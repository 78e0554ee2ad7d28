"""REXPaint, ANSI and PNG files, large letters and a canvas of pixels, for AGE games."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from age_art.canvas import Canvas
    from age_art.geometry import turn
    from age_art.lettering import big
    from age_art.loading import load
    from age_art.pictures import frames, level, pixels
else:
    # Every start of `age` imports this package for its command, and needs none of these.
    _IMPORTED_ON_FIRST_USE = {
        "Canvas": "canvas",
        "big": "lettering",
        "frames": "pictures",
        "level": "pictures",
        "load": "loading",
        "pixels": "pictures",
        "turn": "geometry",
    }

    @cache  # A name is not kept among the globals, since undo would take that for a change in the game's state.
    def __getattr__(name: str) -> object:
        if name not in _IMPORTED_ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_IMPORTED_ON_FIRST_USE[name]}"), name)


__all__ = ["Canvas", "big", "frames", "level", "load", "pixels", "turn"]
