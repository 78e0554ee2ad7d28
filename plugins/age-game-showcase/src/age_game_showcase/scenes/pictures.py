"""Files of art, large letters and pixels, from age-art."""

from pathlib import Path

import age_art as art
from age_core import Blueprint, Board, Screen, movement
from age_game_showcase.scene import scene
from age_game_showcase.signs import sign

_TITLE = art.big("REAL ART", gradient=["#ff5070", "#ffd050", "#40d0a0", "#5090ff"], across=True)
_TOWER = art.frames(art.load(Path(__file__).with_name("tower.xp")), 13, 9)
_FISH = art.pixels(
    """
    .....rrr.....
    r...oowooo...
    rr.ooowooko..
    .rroowwoooooo
    .rroowwoooow.
    rr.ooowoooo..
    r...oowooo...
    ......rr.....
    """,
    {"o": "#f08020", "r": "#d04020", "w": "#fff0e0", "k": "#202030"},
)
_STAR = [art.turn([(0, -0.45 if corner % 2 else -1)], 36 * corner)[0] for corner in range(10)]


@scene("age-art opens REXPaint, ANSI and PNG files, and draws letters and pixels.")
def real_art(board: Board) -> None:
    board.add(Blueprint("sample", _TITLE), (13, 1))
    board.add(Blueprint("sample", _TOWER[0], moves=[movement("cycle", forms=_TOWER)]), (3, 7))
    board.add(Blueprint("sample", _FISH), (21, 10))
    for words, x in (("a .xp sheet", 4), ("typed pixels", 21), ("half blocks", 42), ("braille", 64)):
        sign(board, words, (x, 17), "cyan")

    def paint(screen: Screen) -> None:
        for left, canvas in ((38, art.Canvas(18, 9)), (58, art.Canvas(18, 9, braille=True))):
            radius = canvas.width // 2 - 1
            canvas.circle((radius, radius), radius, "#5090ff")
            star = art.turn(_STAR, 9 * board.ticks, scale=radius - 2, at=(radius, radius))
            canvas.polygon(star, "#ffd050", fill=True)
            canvas.draw(screen, (left, 7))

    board.on_draw(paint)
