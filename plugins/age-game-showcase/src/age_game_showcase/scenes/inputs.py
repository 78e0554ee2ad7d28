"""Held keys, a second player and the mouse."""

from age_core import Blueprint, Board, Event, art, label, movement, rect, response
from age_game_showcase.scene import scene
from age_game_showcase.signs import readout, sign, trail


@scene("Run while a key is down, and leap higher the longer space is.", keys="hold the arrows and space")
def held_keys(board: Board) -> None:
    moves = [
        movement("run", left=(-3, 0), right=(3, 0)),
        movement("leap", action="fire", speed=3.5, grace=1),
        movement("accelerate", dy=0.6, limit=3),
    ]
    board.add(Blueprint("hero", art(" o\n/|\\\n/ \\", colour="cyan"), moves=moves, spawns=[trail("cyan")]), (8, 10))
    for x, y, width in ((0, 19, 78), (24, 16, 14), (48, 11, 20)):
        board.add(Blueprint("wall", rect(width, 19 - y or 1, "▒", colour="green")), (x, y))
    for at in ((30, 14), (57, 9)):
        board.add(Blueprint("coin", label("($)", colour="orange")), at)
    for ground in ("wall", "border"):
        board.collide("hero", ground, response("bounce", elasticity=0))
    board.collide("hero", "coin", response("destroy", who="second"))
    readout(board, lambda: f"Held: {' '.join(sorted(board.input().held)) or 'nothing'}", (2, 1), "cyan")
    sign(board, "It is smoother with --tick 0.1", (46, 1), "grey")


@scene("One movement, two players: each entity hears only its own.", keys="arrows turn one, i j k l the other")
def two_players(board: Board) -> None:
    ways = {"left": (-2, 0), "right": (2, 0), "up": (0, -1), "down": (0, 1)}
    for player, colour, heading, at in ((1, "cyan", "right", (4, 7)), (2, "yellow", "left", (72, 13))):
        shape = label(f"P{player}", colour=f"black on bright_{colour}")
        steer = movement("steer", initially=heading, **ways)
        board.add(Blueprint("hero", shape, moves=[steer], spawns=[trail(colour)]), at, player=player)
    for x, y in ((20, 7), (30, 3), (34, 10), (14, 16), (46, 5)):
        for at in ((x, y), (76 - x, 20 - y)):  # mirrored, so that it is fair
            board.add(Blueprint("apple", label("<3", colour="red")), at)
    eaters: list[int | None] = []
    board.collide("hero", "hero", "block")
    board.collide("hero", "apple", response("destroy", who="second"), emit="eaten")
    board.on("eaten", lambda event: eaters.append(event.player))
    readout(board, lambda: f"P1 {eaters.count(1)} : {eaters.count(2)} P2", (33, 0), "orange")


@scene("A click is an action with a cell, which is in event.at.", keys="click, or Enter, to drop a crate")
def clicks(board: Board) -> None:
    crate = Blueprint("crate", art("┌──┐\n└──┘", colour="orange"), moves=["gravity"])
    board.add(crate, (37, 3))
    board.collide("crate", "crate", "block")
    where = "Click anywhere"

    def drop(event: Event) -> None:
        nonlocal where
        where = f"event.at = {event.at}"
        x, y = event.at or (board.random.randrange(2, 76), 2)  # a key has no cell
        if board.fits(crate, at := (max(0, min(x - 2, 74)), min(y, 18))):
            board.add(crate, at)

    board.on_action("click", drop)
    board.on_draw(lambda screen: screen.text((78 - len(where)) // 2, 0, where, "cyan"))
