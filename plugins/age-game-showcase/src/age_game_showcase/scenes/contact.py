"""Things that move or bear each other."""

from age_core import Blueprint, Board, art, char, label, movement, rect
from age_game_showcase.scene import scene
from age_game_showcase.signs import sign

_FIGURE = art(" o\n/|\\\n/ \\", colour="cyan")


@scene("A row moves if crates push crates too. On the goal, one becomes green.", ticks=30)
def push(board: Board) -> None:
    box = "┌──┐\n│><│\n└──┘"
    for y, tag, between in ((4, "crate", "push"), (13, "chest", "block")):
        board.add(Blueprint("pusher", _FIGURE, moves=[movement("straight", dx=2)]), (3, y))
        for x in (14, 30, 42):
            board.add(Blueprint(tag, art(box, colour="orange")), (x, y))
        board.add(Blueprint("wall", rect(2, 3, "▒", colour="blue")), (68, y))
        board.collide("pusher", tag, "push")
        board.collide(tag, tag, between)
        board.collide(tag, "wall", "block")
        sign(board, f'collide("{tag}", "{tag}", "{between}")', (3, y - 2))
    board.add(Blueprint("goal", rect(1, 3, ":", colour="green"), layer=-1), (67, 4))
    board.collide("crate", "goal", emit="stored")
    stored = Blueprint("crate", art(box, colour="green"))
    board.on("stored", lambda event: board.become(event.first, stored))


@scene("Riders go with a lift. A wall holds one back, and a roof stops the lift.", ticks=26)
def carry(board: Board) -> None:
    rider = Blueprint("rider", _FIGURE, moves=["gravity"])
    for (x, y), velocity in (((2, 11), (2, 0)), ((64, 18), (0, -1))):
        board.add(Blueprint("lift", rect(9, 1, "=", colour="orange"), moves=["straight"]), (x, y), velocity=velocity)
        board.add(rider, (x + 3, y - 3))
    board.add(Blueprint("wall", rect(2, 9, "▒", colour="blue")), (36, 1))
    board.add(Blueprint("wall", rect(13, 1, "▒", colour="blue")), (62, 1))
    board.add(Blueprint("buffer", char("|", colour="grey")), (56, 11))
    board.collide("lift", "rider", "carry")
    board.collide("rider", "wall", "block")
    board.collide("lift", "buffer", "stop")


@scene("Jump up through a ledge, and land on it.", keys="space jumps, the arrows run", ticks=60)
def ledge(board: Board) -> None:
    moves = [
        movement("run", left=(-3, 0), right=(3, 0)),
        movement("jump", action="fire", speed=3, grace=1),
        movement("accelerate", dy=0.6, limit=3),
    ]
    board.add(Blueprint("hero", _FIGURE, moves=moves), (36, 7))
    for x, y in ((28, 16), (16, 12), (44, 12), (30, 8), (50, 5)):
        board.add(Blueprint("shelf", rect(18, 1, "─", colour="orange")), (x, y))
    board.add(Blueprint("coin", label("($)", colour="green")), (58, 3))
    board.collide("hero", "shelf", "ledge")
    board.collide("hero", "border.bottom", "stop")
    board.collide("hero", "border.top", "stop")
    board.collide("hero", "coin", emit="taken")
    board.on("taken", lambda event: board.remove(event.second))
