"""Entities that make others."""

from age_core import Blueprint, Board, Entity, Tick, art, char, label, movement, rect, response, spawn_rule
from age_game_showcase.scene import scene
from age_game_showcase.signs import sign, trail


@scene("A child each time that some ticks have passed.")
def every(board: Board) -> None:
    drip = Blueprint("drip", char("o", colour="bright_cyan"), moves=["gravity"])
    for column, ticks in enumerate((1, 2, 3, 5)):
        leak = spawn_rule("every", ticks=ticks, child=drip, offset=(5, 2))
        board.add(Blueprint("tap", art("  _T_\n====.|", colour="bright_yellow"), spawns=[leak]), (7 + 18 * column, 3))
        sign(board, f"ticks={ticks}", (7 + 18 * column, 1))
    board.add(Blueprint("pool", rect(78, 2, "~", colour="bright_cyan on blue")), (0, 18))
    board.collide("drip", "pool", response("destroy", who="first"))


@scene("A child with some probability in each tick. The seed decides when.")
def chance(board: Board) -> None:
    drip = Blueprint("drip", char("|", colour="bright_cyan"), moves=[movement("gravity", speed=2)])
    cloud = art("    .--~~--.\n .(          ).\n(______________)", colour="bright_white")
    for column, probability in enumerate((0.05, 0.25, 0.7)):
        rain = [spawn_rule("chance", probability=probability, child=drip, offset=(x, 3)) for x in range(2, 15, 3)]
        board.add(Blueprint("cloud", cloud, spawns=rain), (6 + 25 * column, 2))
        sign(board, f"probability={probability}", (6 + 25 * column, 0))
    board.add(Blueprint("pool", rect(78, 2, "~", colour="bright_cyan on blue")), (0, 18))
    board.collide("drip", "pool", response("destroy", who="first"))


@scene("A child when the player acts, and then a tick of cooldown.", keys="space fires, arrows move", ticks=60)
def on_action(board: Board) -> None:
    shot = Blueprint("shot", char("|", colour="bright_yellow"), moves=[movement("straight", dy=-3)])
    fire = spawn_rule("on_action", action="fire", child=shot, offset=(2, -1), cooldown=1)
    walk = movement("player", left=(-3, 0), right=(3, 0))
    board.add(Blueprint("hero", art("  A\n<=#=>", colour="bright_cyan"), moves=[walk], spawns=[fire]), (36, 18))
    for y, speed, colour in ((1, 1, "bright_magenta"), (5, -1, "bright_green")):
        saucer = Blueprint("saucer", art(" _^_\n<ooo>", colour=colour), moves=[movement("straight", dx=speed)])
        for x in range(12, 68, 12):
            board.add(saucer, (x, y))
    board.collide("saucer", "border", "bounce")
    board.collide("saucer", "saucer", "bounce")
    board.collide("shot", "saucer", "destroy")
    board.collide("shot", "border", "destroy")


@scene("Children when the parent is destroyed: each firework leaves sparks.", ticks=18)
def on_destroy(board: Board) -> None:
    ways = [(3, 0), (-3, 0), (0, 1.3), (0, -1.3), (2, 1), (-2, 1), (2, -1), (-2, -1)]
    for x, fuse, colour in ((16, 5, "bright_red"), (39, 8, "bright_yellow"), (62, 11, "bright_cyan")):
        burst = []
        for dx, dy in ways:
            moves = [movement("straight", dx=dx, dy=dy), movement("expire", ticks=6)]
            spark = Blueprint("spark", char("*", colour=colour), moves=moves, spawns=[trail(colour, 3)])
            burst.append(spawn_rule("on_destroy", child=spark))
        climb = [movement("straight", dy=-11 / (fuse - 1)), movement("expire", ticks=fuse, destroy=True)]
        board.add(Blueprint("firework", art("A\n|", colour=colour), moves=climb, spawns=burst), (x, 17))
    skyline = art("  _   ___    __ " * 4 + "  _   ___\n" + "_|.|_|:.:|__|..|" * 4 + "_|.|_|:.:|____", colour="blue")
    board.add(Blueprint("backdrop", skyline, height=-1), (0, 18))


@scene("A child while a condition holds: it waters only what is below it.")
def when(board: Board) -> None:
    def over_a_flower(me: Entity, tick: Tick) -> bool:
        return any(abs(flower.centre[0] - me.centre[0]) <= 3 for flower in tick.find("flower"))

    drip = Blueprint("drip", label(":::", colour="bright_cyan"), moves=[movement("gravity", speed=2)])
    water = spawn_rule("when", condition=over_a_flower, child=drip, offset=(2, 2))
    drone = art("-+- -+-\n [___]", colour="bright_yellow")
    board.add(Blueprint("drone", drone, moves=[movement("straight", dx=2)], spawns=[water]), (2, 2))
    flowers = art("@ @ @ @\n|/|/|/|", colour="bright_green", colours={"@": "bright_magenta"})
    for x in (12, 36, 58):
        board.add(Blueprint("flower", flowers), (x, 17))
    board.add(Blueprint("wall", rect(78, 1, "=", colour="orange")), (0, 19))
    board.collide("drone", "border", "bounce")
    for tag in ("flower", "wall"):
        board.collide("drip", tag, response("destroy", who="first"))
