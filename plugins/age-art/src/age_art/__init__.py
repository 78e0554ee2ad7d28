"""REXPaint, ANSI and PNG files, large letters and a canvas of pixels, for AGE games."""

from age_art.lettering import big

__all__ = ["big"]
