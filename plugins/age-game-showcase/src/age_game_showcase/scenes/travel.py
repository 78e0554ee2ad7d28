"""Movements that go by themselves."""

from age_core import Blueprint, Board, art, char, label, movement, rect, response, spawn_rule
from age_game_showcase.scene import scene
from age_game_showcase.signs import readout, sign, trail


@scene("A steady velocity, in cells a tick. Fractions are kept exactly.", ticks=16)
def straight(board: Board) -> None:
    lanes = [(0.25, "bright_red"), (0.5, "orange"), (1, "bright_yellow"), (2, "bright_green"), (4, "bright_cyan")]
    for lane, (speed, colour) in enumerate(lanes):
        car = art("=[]>", colour=colour)
        go = movement("straight", dx=speed)
        board.add(Blueprint("car", car, moves=[go], spawns=[trail(colour, 16)]), (11, 1 + 4 * lane))
        sign(board, f"dx={speed}", (2, 1 + 4 * lane), colour)
    for y in (3, 7, 11, 15):
        board.add(Blueprint("backdrop", art("--  " * 19, colour="grey")), (2, y))


@scene("Things fall towards any of the four borders, and stack up there.", ticks=18)
def gravity(board: Board) -> None:
    pulls = {
        "up": ("^", "bright_cyan", 1, [(30, 4), (30, 7), (31, 11), (35, 9)]),
        "down": ("v", "bright_yellow", 1, [(45, 15), (45, 12), (44, 8), (40, 10)]),
        "left": ("<", "bright_green", 2, [(12, 9), (18, 9), (24, 10), (20, 12)]),
        "right": (">", "bright_magenta", 2, [(62, 9), (56, 9), (50, 8), (54, 6)]),
    }
    for toward, (arrow, colour, speed, places) in pulls.items():
        fall = movement("gravity", toward=toward, speed=speed)
        for at in places:
            board.add(Blueprint("crate", rect(4, 2, arrow, colour=f"black on {colour}"), moves=[fall]), at)
    board.collide("crate", "crate", "block")


@scene("Velocity grows in each tick, so a thrown ball flies in an arc.", ticks=26)
def accelerate(board: Board) -> None:
    pull = movement("accelerate", dy=0.4, limit=4)
    for throw, colour in (((3, -3.4), "bright_yellow"), ((2, -2.4), "bright_cyan")):
        ball = Blueprint("ball", char("O", colour=colour), moves=[pull], spawns=[trail(colour, 26)])
        board.add(ball, (1, 18), velocity=throw)
    board.add(Blueprint("wall", rect(78, 1, "=", colour="green")), (0, 19))
    board.collide("ball", "wall", response("bounce", elasticity=0.7))


@scene("Each shot sets off towards where its target is at that moment.")
def aim(board: Board) -> None:
    board.clear(border="view")
    saucer = art(" _^_\n<ooo>", colour="bright_green")
    board.add(Blueprint("saucer", saucer, moves=[movement("straight", dx=1)], confined=True), (26, 2))
    homing = movement("aim", target="saucer", speed=4)
    shot = Blueprint("shot", char("*", colour="bright_yellow"), moves=[homing], spawns=[trail("red", 5)])
    fire = spawn_rule("every", ticks=3, child=shot, offset=(2, -1))
    for x in (8, 36, 65):
        board.add(Blueprint("turret", art(" /^\\\n[===]", colour="bright_red"), spawns=[fire]), (x, 18))
    board.collide("saucer", "border", "bounce")


@scene("An entity lasts for some ticks, and then goes.", ticks=18)
def expire(board: Board) -> None:
    for column, ticks in enumerate((3, 6, 9, 12, 15)):
        x = 7 + 15 * column
        flames = [art(form, colour="bright_yellow") for form in (" (\n(_)", " )\n(_)")]
        moves = [movement("cycle", forms=flames), movement("expire", ticks=ticks)]
        board.add(Blueprint("flame", flames[0], moves=moves), (x + 1, 14 - ticks // 2 - 3))
        board.add(Blueprint("candle", rect(3, ticks // 2 + 1, "|", colour="red on white")), (x + 1, 13 - ticks // 2))
        sign(board, f"ticks={ticks}", (x - 1, 16))
    lit = board.ticks
    readout(board, lambda: f"tick {board.ticks - lit}", (35, 1))


@scene("An entity's movements add up.", ticks=18)
def combinations(board: Board) -> None:
    east = movement("straight", dx=3)
    wings = [label(form, colour="bright_cyan") for form in ("\\o/", "-o-", "/o\\", "-o-")]
    flap, sink = movement("cycle", forms=wings), movement("gravity", speed=0.25)
    mixes = {
        "straight + cycle": (wings[0], [east, flap], 1),
        "straight + gravity": (label("==>", colour="bright_yellow"), [east, sink], 4),
        "all three": (wings[0], [east, sink, flap], 9),
        "gravity up + right": (
            label("(_)", colour="bright_magenta"),
            [movement("gravity", toward="up", speed=0.2), movement("gravity", toward="right", speed=3)],
            18,
        ),
    }
    for name, (shape, moves, y) in mixes.items():
        board.add(Blueprint("flier", shape, moves=moves, spawns=[trail("white", 18)]), (21, y))
        sign(board, name, (1, y))
