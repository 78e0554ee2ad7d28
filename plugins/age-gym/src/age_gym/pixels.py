"""A frame as a picture in colour."""

from __future__ import annotations

from functools import lru_cache

import gymnasium
import numpy as np
from numpy.typing import NDArray

from age_core import Frame, Playthrough, split_colour
from age_gym.glyphs import HEIGHT, WIDTH, glyph_of
from age_gym.window import Window

Picture = NDArray[np.uint8]

_INK, _PAPER = "#cccccc", "#000000"
_NAMED = {
    **{"black": "#000000", "grey": "#888888", "white": "#dddddd", "bright_white": "#ffffff", "orange": "#ff8800"},
    **{"red": "#ee4444", "green": "#22bb77", "yellow": "#dddd22", "blue": "#3388ff"},
    **{"magenta": "#cc55cc", "cyan": "#22aacc", "bright_magenta": "#ee88ee", "bright_cyan": "#44ccee"},
    **{"bright_red": "#ff6666", "bright_green": "#33dd99", "bright_yellow": "#ffff55", "bright_blue": "#66aaff"},
}


class Pixels:
    """Observes the window as an image. A block of cells is averaged down to the size of one."""

    def __init__(self, window: Window) -> None:
        self._window = window
        rows, columns = window.height * HEIGHT // window.cell_height, window.width * WIDTH // window.cell_width
        self._size = columns, rows
        self.space = gymnasium.spaces.Box(0, 255, (rows, columns, 3), np.uint8)

    def __call__(self, play: Playthrough, viewer: int | None = None) -> Picture:
        left, top, width, height, across, down = self._window
        inside_the_border = slice(top + 1, top + 1 + height), slice(left + 1, left + 1 + width)
        picture = picture_of(play.frame(viewer), *inside_the_border)
        if across == down == 1:
            return picture
        from PIL import Image

        return np.array(Image.fromarray(picture).resize(self._size, Image.Resampling.BOX))


def picture_of(frame: Frame, rows: slice = slice(None), columns: slice = slice(None)) -> Picture:
    """A new array of shape (height, width, 3), with 6 by 12 pixels for each cell."""
    lines = zip(frame.rich_lines[rows], frame.lines[rows], frame.rich_colours[rows], strict=True)
    return np.concatenate([_strip(line[columns], plain[columns], inks[columns]) for line, plain, inks in lines])


@lru_cache(maxsize=256)
def _strip(line: str, stand_ins: str, colours: tuple[str | None, ...]) -> Picture:
    tiles = np.frombuffer(b"".join(map(_tile, line, stand_ins, colours)), np.uint8)
    return tiles.reshape(len(line), HEIGHT, WIDTH * 3).swapaxes(0, 1).reshape(HEIGHT, -1, 3)


@lru_cache(maxsize=8192)
def _tile(character: str, stand_in: str, colour: str | None) -> bytes:
    ink, paper = split_colour(colour)
    cover = glyph_of(character, stand_in)[..., np.newaxis]
    mixed: NDArray[np.float64] = cover * _rgb(ink or _INK) + (1 - cover) * _rgb(paper or _PAPER)
    return mixed.round().astype(np.uint8).tobytes()


def _rgb(colour: str) -> NDArray[np.uint8]:
    return np.frombuffer(bytes.fromhex(_NAMED.get(colour, colour)[1:]), np.uint8)
