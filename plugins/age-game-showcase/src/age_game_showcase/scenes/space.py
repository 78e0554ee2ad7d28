"""Borders, heights and the camera."""

from age_core import Blueprint, Board, Entity, art, bitmap, char, label, movement, rect, spawn_rule
from age_game_showcase.scene import scene
from age_game_showcase.signs import readout, sign, trail


@scene("Nothing leaves a solid border, and meeting it is a hit like any other.")
def solid_border(board: Board) -> None:
    throws = {"bright_red": (3, -2), "bright_yellow": (-4, 1), "bright_green": (2, 2), "bright_cyan": (5, -1)}
    for colour, velocity in throws.items():
        ball = Blueprint("ball", char("O", colour=colour), moves=["straight"], spawns=[trail(colour)])
        board.add(ball, (39, 12), velocity=velocity)
    hits = dict.fromkeys(("top", "bottom", "left", "right"), 0)
    for side in hits:
        board.collide("ball", f"border.{side}", "bounce", emit=side)
        board.on(side, lambda event: hits.update({event.name: hits[event.name] + 1}))
    readout(board, lambda: "   ".join(f"{side} {count}" for side, count in hits.items()), (21, 9))


@scene("Things fly on past a view border, and despawn after five ticks out.", ticks=28)
def view_border(board: Board) -> None:
    board.clear(border="view")
    rocket = Blueprint("rocket", label(">==>", colour="bright_yellow"), moves=["straight"], spawns=[trail("orange")])

    def launch(speed: int, y: int) -> None:
        me = board.add(rocket, (36, y), velocity=(speed, 0))
        readout(board, lambda: f"ticks outside: {me.ticks_outside}" if me.alive else "despawned", (12, y))

    for lane, speed in enumerate((7, 5, 4, 3)):
        launch(speed, 6 + 3 * lane)
    gone: list[Entity] = []
    board.on("despawned", lambda event: gone.append(event.first), tag="rocket")
    readout(board, lambda: f"Despawn count: {len(gone)}", (12, 2), "bright_green")


@scene("The higher shows, and only equal heights collide: scenery is free.")
def heights(board: Board) -> None:
    peak = "\n".join(" " * (7 - row) + "/" + ("*" if row < 3 else ".") * 2 * row + "\\" for row in range(8))
    for x, y in ((1, 11), (16, 9), (33, 11), (46, 8), (61, 11)):
        board.add(Blueprint("backdrop", art(peak, colour="blue", colours={"*": "white"}), height=-1), (x, y))
    board.add(Blueprint("backdrop", rect(78, 4, '"', colour="green"), height=-1), (0, 16))
    plane = Blueprint("plane", art("\\__|__/\n  (o)", colour="bright_yellow"), moves=["straight"])
    for at, speed in (((4, 11), 2), ((66, 11), -3), ((10, 5), 3)):
        board.add(plane, at, velocity=(speed, 0))
    cloud = art("   .--~~~~--.\n.(############).\n(##############)\n `--~~~~~~~~--'", colour="bright_white")
    for at, drift in (((22, 4), 0.5), ((52, 9), -0.5)):
        board.add(Blueprint("cloud", cloud, height=1, moves=["straight"]), at, velocity=(drift, 0))
    for pair in (("plane", "plane"), ("plane", "border"), ("cloud", "border")):
        board.collide(*pair, "bounce")
    board.collide("plane", "cloud", "block")  # never met: they are at different heights
    sign(board, "mountains: height -1      planes: height 0      clouds: height 1", (7, 1))


@scene("Fog of war: tiles at a greater height, made invisible near the player.", keys="arrows turn", ticks=36)
def fog(board: Board) -> None:
    walk = movement("steer", initially="right", left=(-2, 0), right=(2, 0), up=(0, -1), down=(0, 1))
    hero = board.add(Blueprint("hero", char("@", colour="bright_cyan"), moves=[walk]), (6, 10))
    room = art("######  ######\n#  $      $  #\n#            #\n######  ######", colours={"#": "orange", "$": "yellow"})
    for at in ((4, 5), (18, 12), (30, 4), (44, 12), (58, 5)):
        board.add(Blueprint("wall", room), at)
    board.collide("hero", "wall", "block")
    tile = Blueprint("fog", rect(2, 1, ":", colour="grey"), height=1)
    tiles = {(x, y): board.add(tile, (2 * x, y)) for x in range(39) for y in range(20)}
    lantern = [(x, y) for x in range(-6, 7) for y in range(-6, 7) if x * x + y * y < 40]
    lit: set[tuple[int, int]] = set()

    def shine() -> None:
        near = {(hero.x // 2 + x, hero.y + y) for x, y in lantern}
        for place in (near ^ lit) & tiles.keys():
            tiles[place].visible = place not in near
        lit.clear()
        lit.update(near)

    shine()
    board.every(1, shine)


@scene("On a board of 240 by 40, the camera follows the ship.", keys="arrows turn", ticks=54)
def camera(board: Board) -> None:
    board.clear(size=(240, 40))
    stars = [(board.random.randrange(240), board.random.randrange(40), ".") for _ in range(260)]
    board.add(Blueprint("backdrop", bitmap(stars, colour="white"), height=-2), (0, 0))
    planet = art("  .-~~~-.\n /#######\\\n=(#######)=\n \\#######/\n  `-~~~-'")
    for index, colour in enumerate(("bright_red", "bright_blue", "orange", "bright_green", "bright_magenta") * 2):
        x, y = 8 + 23 * index, (12, 23, 3, 13, 24, 32)[index % 6]
        board.add(Blueprint("planet", planet.coloured(colour), height=-1), (x, y))
        sign(board, f"x={x}", (x + 3, y + 5), colour)
    fly = movement("steer", initially="right", left=(-4, 0), right=(4, 0), up=(0, -2), down=(0, 2))
    puff = Blueprint("puff", char("~", colour="orange"), height=-1, moves=[movement("expire", ticks=5)])
    exhaust = spawn_rule("every", ticks=1, child=puff)
    ship = Blueprint("hero", label("<[O]>", colour="bright_yellow"), moves=[fly], spawns=[exhaust])
    board.follow(board.add(ship, (30, 20)))
