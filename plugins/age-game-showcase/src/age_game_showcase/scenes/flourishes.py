"""Effects, which are drawn by the clock and change nothing in the game."""

from functools import partial

import age_fx as fx
from age_core import Blueprint, Board, Effect, Entity, Screen, label, rect
from age_game_showcase.scene import scene

_TILE = label("        \n  tile  \n        ", colour="black on #e8d850")
_LEFT, _RIGHT = (16, 8), (54, 8)
_NIGHT, _DUSK = "#102048", "#40183c"
_TICKS_EACH = 3


def _steps(tile: Entity) -> dict[str, tuple[Effect, tuple[int, int], str]]:
    """Each effect, with where the tile is and what colour the sky is once it has been cued."""
    gap = rect(8, 3, " ", colour=f"white on {_NIGHT}")
    return {
        "burst": (fx.burst(tile, count=80, radius=18, seconds=1), _LEFT, _NIGHT),
        "rising_text": (fx.rising_text("+100", tile, rows=5, seconds=1.2), _LEFT, _NIGHT),
        "shake": (fx.shake(3, seconds=0.6), _LEFT, _NIGHT),
        "flash": (fx.flash("orange", seconds=0.6), _LEFT, _NIGHT),
        "slide": (fx.slide(_TILE, _LEFT, _RIGHT, over=gap, easing="bounce", seconds=1), _RIGHT, _NIGHT),
        "pop": (fx.pop(_TILE, _RIGHT, over=gap, seconds=0.6), _RIGHT, _NIGHT),
        "wipe": (fx.wipe("left", push=True, seconds=0.8), _LEFT, _DUSK),
        "fade": (fx.fade(seconds=1.2), _RIGHT, _NIGHT),
    }


@scene("A tick is half a second, but age-fx's effects run by the clock.", ticks=8 * _TICKS_EACH + 2)
def effects(board: Board) -> None:
    board.inherits_paper = True
    sky = board.add(Blueprint("backdrop", rect(78, 20, " ", colour=f"white on {_NIGHT}"), height=-1), (0, 0))
    tile = board.add(Blueprint("sample", _TILE), _LEFT)
    steps, shown = _steps(tile), ""

    def show(name: str) -> None:
        nonlocal shown
        shown, (effect, (x, y), colour) = name, steps[name]
        if tile.alive and sky.alive:  # A movement that the player swapped in may have removed them.
            board.move(tile, (x - tile.x, y - tile.y))
            board.reshape(sky, sky.shape.coloured(f"white on {colour}"))
        board.cue(effect)

    def paint(screen: Screen) -> None:
        x = 6
        for name in steps:
            screen.text(x, 17, *((f"[{name}]", "bright_yellow") if name == shown else (f" {name}", "white")))
            x += len(name) + 3

    for number, name in enumerate(steps):
        board.after(1 + number * _TICKS_EACH, partial(show, name))
    board.on_draw(paint)
