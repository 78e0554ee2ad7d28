"""What happens when two things meet."""

from age_core import Blueprint, Board, Event, art, char, label, movement, rect, response, spawn_rule
from age_game_showcase.scene import scene
from age_game_showcase.signs import readout, sign, trail


@scene("They go through each other, and the rule emits an event to count.")
def pass_(board: Board) -> None:
    ghost = art(" .-.\n(o o)\n|/\\/|", colour="bright_white")
    for x in (18, 38, 58):
        board.add(Blueprint("wall", rect(3, 12, "#", colour="bright_blue")), (x, 5))
    for at, speed in (((4, 6), 3), ((70, 12), -2)):
        board.add(Blueprint("ghost", ghost, moves=["straight"]), at, velocity=(speed, 0))
    board.collide("ghost", "border", "bounce")
    board.collide("ghost", "wall", "pass", emit="haunted")
    events: list[Event] = []
    board.on("haunted", events.append)
    readout(board, lambda: f"Walls passed through: {len(events)}", (28, 2))


@scene("They are kept apart but keep their velocity, so the balls slide along.", ticks=22)
def block(board: Board) -> None:
    for x, colour in ((2, "bright_yellow"), (14, "bright_cyan")):
        slant = movement("straight", dx=3, dy=1)
        board.add(Blueprint("ball", char("O", colour=colour), moves=[slant], spawns=[trail(colour, 22)]), (x, 1))
    for at in ((10, 7), (44, 14)):
        board.add(Blueprint("wall", rect(28, 1, "#", colour="bright_blue")), at)
    board.collide("ball", "wall", "block")


@scene("They are kept apart and their velocity becomes zero: the darts stick.", ticks=18)
def stop(board: Board) -> None:
    throws = {"bright_yellow": (2, 5, 0.5), "bright_cyan": (11, 7, 0), "bright_green": (18, 4, -0.25)}
    for colour, (y, dx, dy) in throws.items():
        dart = Blueprint("dart", label(">-->", colour=colour), moves=["straight"], spawns=[trail(colour, 18)])
        board.add(dart, (4, y), velocity=(dx, dy))
    board.add(Blueprint("wall", rect(4, 18, "#", colour="bright_red")), (62, 1))
    board.collide("dart", "wall", "stop")


@scene("Velocity turns away. Elasticity is the share of the speed that is kept.", ticks=36)
def bounce(board: Board) -> None:
    board.add(Blueprint("wall", rect(78, 1, "=", colour="green")), (0, 17))
    fall = movement("accelerate", dy=0.5, limit=4)
    kinds = [("rubber", 1, "bright_red"), ("leather", 0.7, "orange"), ("clay", 0, "bright_cyan")]
    for column, (tag, elasticity, colour) in enumerate(kinds):
        board.add(Blueprint(tag, art("/##\\\n\\##/", colour=colour), moves=[fall]), (13 + 24 * column, 1))
        board.collide(tag, "wall", response("bounce", elasticity=elasticity))
        sign(board, f"elasticity={elasticity}", (9 + 24 * column, 18), colour)


@scene("Each hit takes health away. At zero the tower is destroyed.", ticks=28)
def damage(board: Board) -> None:
    def set_up_lane(tag: str, amount: int, y: int) -> None:
        shot = Blueprint(tag, label("=" * amount, colour="bright_yellow"), moves=[movement("straight", dx=6)])
        fire = spawn_rule("every", ticks=3, child=shot, offset=(5, 1))
        board.add(Blueprint("turret", art(" __\n[__]=", colour="bright_cyan"), spawns=[fire]), (14, y))
        walls = art("n_n_n\n|###|\n|#_#|", colour="bright_red")
        tower = board.add(Blueprint("tower", walls, health=6), (48, y))
        board.collide(tag, "tower", response("damage", amount=amount))
        board.collide(tag, "border", "destroy")
        sign(board, f"amount={amount}", (2, y + 1))
        readout(board, lambda: f"health [{'#' * int(tower.health):6}]", (57, y), "bright_green")

    for amount, tag in enumerate(("pellet", "bolt", "shell"), 1):
        set_up_lane(tag, amount, 6 * amount - 4)


@scene("Who is destroyed: the first of the pair, the second, or both.", ticks=16)
def destroy(board: Board) -> None:
    for lane, who in enumerate(("first", "second", "both")):
        y = 3 + 6 * lane
        comet = Blueprint(f"comet-{who}", label("-==O", colour="bright_yellow"), moves=[movement("straight", dx=4)])
        board.add(comet, (16, y + 1))
        for x in (40, 52, 64):
            board.add(Blueprint("brick", rect(4, 3, "#", colour="bright_red")), (x, y))
        board.collide(comet.tag, "brick", response("destroy", who=who))
        sign(board, f'who="{who}"', (2, y + 1))


@scene("These end the game, so here their rules wait until you press space.", keys="arrows move, space arms the rules")
def win_lose(board: Board) -> None:
    cup = " _______\n(|  *  |)\n |     |\n  \\___/\n  _|_|_"
    gleam = [art(form, colour="bright_yellow") for form in (cup, cup.replace("*", "+"))]
    waves = [art("\n".join([row] * 5), colour="bright_yellow on red") for row in ("~^~^~^~^~", "^~^~^~^~^")]
    for tag, forms, x, outcome in (("trophy", gleam, 14, "win"), ("lava", waves, 55, "lose")):
        board.add(Blueprint(tag, forms[0], moves=[movement("cycle", forms=forms)]), (x, 8))
        sign(board, outcome, (x + 3, 14))
    walk = movement("player", left=(-4, 0), right=(4, 0), up=(0, -1), down=(0, 1))
    board.add(Blueprint("hero", art(" o\n/|\\\n/ \\", colour="bright_cyan"), moves=[walk]), (38, 9))
    armed = False

    def arm(_: Event) -> None:
        nonlocal armed
        if not armed:
            armed = True
            board.collide("hero", "trophy", "win")
            board.collide("hero", "lava", "lose")

    board.on_action("fire", arm)
    readout(
        board, lambda: "ARMED: touch either to end the tour" if armed else "Safe: nothing ends the tour yet", (23, 3)
    )
