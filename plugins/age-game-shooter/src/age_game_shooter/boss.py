"""The mothership. First its hull, which nothing harms, carries two cannons; then its core fights alone."""

from collections.abc import Sequence
from functools import cache, partial

import age_fx as fx
import age_sound as sound
from age_core import Behaviour, Blueprint, Board, Event, Shape, art, bitmap, char, movement, spawn_rule
from age_game_shooter import sounds
from age_game_shooter.difficulty import Difficulty
from age_game_shooter.effects import EXPLOSION, WORDS, animation, explodes
from age_game_shooter.fleet import bolt, fires
from age_game_shooter.flight import Patrol
from age_game_shooter.placing import add_if_it_fits
from age_game_shooter.timing import SECOND

PARTS = ("hull", "cannon", "boss")

_HULL = r"""
       __/|####|\
    __/###|====|#>~
 /[[#####/(    )\#|
<[[[####|( (**) )|>~
 \[[#####\(    )/#|
    ''\###|====|#>~
       ''\|####|/
"""
_CANNON = r"""
   .----.__
===[ OO ]##>
   '----'--
"""
_CORE = r"""
  \\.----.//
 <=/ \  / \=>~
<=( (@)(@) )=>~
 <=\ VVVV /=>~
  //'----'\\
"""
_COLUMN, _ROW, _SWING = 57, 7, 3
_BAR = 40
_GAUGE = Blueprint("gauge", char(" "), height=WORDS)


def _forms(drawing: str, colour: str) -> list[Shape]:
    inks = {"~": "orange", "O@o": "bright_yellow", "(*)": "bright_red", "[]": "bright_white"}
    blinking = drawing.replace("~", "").replace("O", "o").replace("@", "O")
    return [art(each, colour=colour, colours=inks) for each in (drawing, blinking)]


@cache
def _parts(difficulty: Difficulty) -> tuple[tuple[Blueprint, int, int], ...]:
    """Those of the first phase, each with its offset from the hull."""
    pace, rest = difficulty.pace, difficulty.rest
    aimed = bolt(movement("aim", target="ship", speed=0.8 * pace, dx=-1))

    def fan(ticks: float, slopes: Sequence[float], row: int) -> list[Behaviour]:
        bolts = [bolt(movement("straight", dx=-0.7 * pace, dy=slope * pace)) for slope in slopes]
        return [spawn_rule("every", ticks=round(ticks * rest), child=each, offset=(-1, row)) for each in bolts]

    def part(tag: str, forms: list[Shape], patrol: Behaviour, health: int, *spawns: Behaviour) -> Blueprint:
        return Blueprint(
            tag, forms[0], moves=[patrol, animation(forms, 5)], spawns=spawns, health=health, despawns=False
        )

    def in_step(x: int, y: int) -> Behaviour:
        return movement(Patrol, column=_COLUMN + x, top=_ROW + y - _SWING, bottom=_ROW + y + _SWING, speed=0.1)

    core = part(
        "boss",
        _forms(_CORE, "bright_magenta"),
        movement(Patrol, column=_COLUMN + 4, top=1, bottom=15, speed=0.2),
        3 * difficulty.armour,
        fires(aimed, 35 * rest, (-1, 2)),
        *fan(60, (-0.16, -0.08, 0, 0.08, 0.16), row=2),
        explodes(4, 1),
    )
    hull = part(
        "hull",
        _forms(_HULL, "bright_blue"),
        in_step(0, 0),
        1000,
        *fan(70, (-0.1, 0, 0.1), row=3),
        *(explodes(x, y) for x, y in ((0, 2), (5, 0), (5, 4), (13, 0), (13, 4))),
        spawn_rule("on_destroy", child=core, offset=(4, 1)),
    )
    cannons = [
        (
            part(
                "cannon",
                _forms(_CANNON, "bright_red"),
                in_step(4, y),
                difficulty.armour,
                fires(aimed, period * rest, (-1, 1)),
                explodes(1),
                explodes(6),
            ),
            4,
            y,
        )
        for y, period in ((-3, 50), (7, 60))
    ]
    return (hull, 0, 0), *cannons


def _gauge(filled: int) -> Shape:
    pieces = (
        ("BOSS [", "bright_white"),
        ("#" * filled, "bright_red"),
        ("-" * (_BAR - filled), "grey"),
        ("]", "bright_white"),
    )
    marks = [(mark, colour) for text, colour in pieces for mark in text]
    return bitmap((x, 0, mark, colour) for x, (mark, colour) in enumerate(marks))


class Boss:
    def __init__(self, board: Board, difficulty: Difficulty) -> None:
        self._board = board
        self._armour = difficulty.armour
        self._parts = _parts(difficulty)
        self._waiting: Sequence[tuple[Blueprint, int, int]] = self._parts
        self._filled = -1
        self.exposed = self.beaten = False
        board.declare(_GAUGE, *(blueprint for blueprint, _, _ in self._parts))
        board.on("destroyed", self._on_core_destroyed, tag="boss")

    def update(self) -> None:
        board = self._board
        if self._waiting:
            edge = board.size[0] - 1
            self._waiting = [
                (part, x, y) for part, x, y in self._waiting if not add_if_it_fits(board, part, (edge + x, _ROW + y))
            ]
        hulls, cannons, cores = map(board.find, PARTS)
        if hulls and not cannons:
            board.destroy(hulls[0])
        self.exposed = self.exposed or bool(cores)
        if not (hulls or cannons or cores or self._waiting or self.beaten):
            self._beat(_COLUMN, _ROW)  # a mod has left nothing to shoot
        for part in hulls + cannons + cores:
            if part.alive and part.ticks_outside > 2 * SECOND:  # a mod has flown it out of reach
                board.move(part, (_COLUMN - part.x, _ROW - part.y))
        health = sum(part.health for part in cannons + cores) + (0 if self.exposed else 3 * self._armour)
        self._show(min(_BAR, -int(-health * _BAR // (5 * self._armour))))

    def _show(self, filled: int) -> None:
        gauges = self._board.find("gauge")
        if not gauges:
            self._filled = -1
            add_if_it_fits(self._board, _GAUGE, (15, 0))
        elif filled != self._filled:
            self._filled = filled
            self._board.reshape(gauges[0], _gauge(filled))

    def _on_core_destroyed(self, event: Event) -> None:
        if not self.beaten:
            self._beat(event.first.x, event.first.y)

    def _beat(self, x: int, y: int) -> None:
        board = self._board
        self.beaten = True
        board.cue(sound.NO_MUSIC)
        board.cue(sounds.LAST_BLAST)
        board.cue(fx.flash(strength=0.5, seconds=0.4))
        board.cue(fx.burst((x + 4, y + 1), count=200, radius=40, seconds=1.6))
        board.cue(fx.shake(3, seconds=1))
        for each in board.find("bolt"):
            board.remove(each)
        for blast in range(16):
            at = (x - 4 + blast * 7 % 17, y - 1 + blast * 3 % 5)
            board.after(2 * blast, partial(add_if_it_fits, board, EXPLOSION, at))
        board.after(2 * SECOND, partial(board.cue, sound.WIN))
        board.after(2 * SECOND, board.win)
