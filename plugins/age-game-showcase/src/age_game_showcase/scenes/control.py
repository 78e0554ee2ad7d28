"""Movements that obey the player."""

from age_core import Blueprint, Board, art, char, label, movement, rect, response, spawn_rule
from age_game_showcase.scene import scene
from age_game_showcase.signs import trail


@scene("One step for each key press. Catch the falling coins.", keys="arrows move")
def player(board: Board) -> None:
    walk = movement("player", left=(-4, 0), right=(4, 0), up=(0, -1), down=(0, 1))
    board.add(Blueprint("hero", label("\\_____/", colour="bright_cyan"), moves=[walk]), (36, 17))
    coin = Blueprint("coin", char("$", colour="bright_yellow"), moves=["gravity"])
    for x, ticks in ((12, 7), (24, 5), (36, 3), (48, 4), (60, 6)):
        drop = spawn_rule("every", ticks=ticks, child=coin, offset=(3, 2))
        board.add(Blueprint("chute", art("[=====]\n  \\ /", colour="orange"), spawns=[drop]), (x, 0))
    board.collide("coin", "hero", response("destroy", who="first"))
    board.collide("coin", "border", "destroy")


@scene("It keeps going the way last chosen, with no key held.", keys="arrows turn", ticks=34)
def steer(board: Board) -> None:
    turn = movement("steer", initially="right", u_turns=False, left=(-2, 0), right=(2, 0), up=(0, -1), down=(0, 1))
    tail = Blueprint("tail", label("()", colour="green"), height=-1, moves=[movement("expire", ticks=10)])
    head = label("@@", colour="bright_green")
    board.add(Blueprint("hero", head, moves=[turn], spawns=[spawn_rule("every", ticks=1, child=tail)]), (8, 10))
    for at in ((20, 10), (30, 4), (40, 10), (46, 16), (60, 6), (66, 10), (14, 15)):
        board.add(Blueprint("apple", label("<3", colour="bright_red")), at)
    board.collide("hero", "apple", response("destroy", who="second"))


@scene("A leap from firm ground. Accelerate brings it down again.", keys="space jumps, arrows move")
def jump(board: Board) -> None:
    moves = [
        movement("player", left=(-3, 0), right=(3, 0)),
        movement("jump", action="fire", speed=3, grace=1),
        movement("accelerate", dy=0.6, limit=3),
    ]
    figure = art(" o\n/|\\\n/ \\", colour="bright_cyan")
    board.add(Blueprint("hero", figure, moves=moves, spawns=[trail("cyan")]), (12, 1))
    for x, y, width in ((0, 19, 78), (22, 15, 14), (42, 11, 14), (62, 7, 14)):
        board.add(Blueprint("wall", rect(width, 1, "=", colour="bright_green")), (x, y))
    spin = [label(form, colour="bright_yellow") for form in ("($)", " | ")]
    for at in ((28, 13), (48, 9), (68, 5)):
        board.add(Blueprint("coin", spin[0], moves=[movement("cycle", forms=spin)]), at)
    for ground in ("wall", "border"):
        board.collide("hero", ground, response("bounce", elasticity=0))
    board.collide("hero", "coin", response("destroy", who="second"))
