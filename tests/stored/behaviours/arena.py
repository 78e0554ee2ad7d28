"""The game behind the recordings in this folder. It is stored data too: new scenes go in a new file.

A recording checks one frame in a hundred, so the status line shows a checksum of all that has happened in every tick.
Watch one with `age replay movement-chase.json --game arena.py`.
"""

import zlib
from dataclasses import dataclass

from age_core import Blueprint, Control, Game, art, bitmap, char, movement, rect, response, spawn_rule

SCENES = {}
WALL = Blueprint("wall", char("#"))
PLAYER = Blueprint("player", char("@"), moves=["player"])
POST = Blueprint("post", char("X"))
SPARK = Blueprint("spark", char("*"), moves=[movement("straight", dx=0.5), movement("expire", ticks=9)])
SPARKS = spawn_rule("every", ticks=25, child=SPARK)
CROSS = bitmap([(0, -1, "+"), (-1, 0, "+"), (0, 0, "+"), (1, 0, "+"), (0, 1, "+")])  # its origin is its middle

MAZE = """
#########################################
#.....#.........#.......#.......#.......#
#.###.#.#######.#.#####.#.###.#.#.#####.#
#.#...#.....#...#.#...#...#...#...#.....#
#.#.#######.#.###.#.#.#####.#######.###.#
#.#.........#.......#.........#.....#...#
#.#####.#####.#####.#####.###.#.#####.#.#
#.....#.......#.........#...#...#.....#.#
#####.#.#####.#.###.###.###.#####.#####.#
#.....#.....#...#.....#...#.......#.....#
#.#########.#####.###.###.#########.###.#
#.................#.................#...#
#########################################
"""


@dataclass
class Options:
    scene: str = "movement-straight"


class Arena(Game):
    """One scene for each behaviour."""

    tick = 0.05
    options = Options()
    controls = {name: Control(name) for name in ("left", "right", "up", "down", "space")}

    def setup(self, board):
        self.board, self.history, self.heard = board, 0, []
        stage, size, border = SCENES[self.options.scene]
        board.clear(size=size, border=border)
        board.declare(events=["hit"])
        stage(board)
        for name in ("hit", "spawned", "spawn_blocked", "destroyed", "despawned"):
            board.on(name, lambda event: self.heard.append((event.name, event.first.tag)))
        board.every(1, self.remember)

    def remember(self):
        things = [each for each in self.board.entities if each.tag != "wall"]
        seen = [(each.tag, sorted(each.cells), round(each.health * 100)) for each in things]
        self.history = zlib.crc32(repr((seen, sorted(self.heard))).encode(), self.history)
        self.heard.clear()

    def status(self):
        return [f"{self.options.scene}, history {self.history:08x}"]


def scene(size=(78, 20), border="solid"):
    return lambda stage: SCENES.setdefault(stage.__name__.replace("__", "-"), (stage, size, border))


def put(board, at, *moves, tag="o", shape=None, velocity=None, **rest):
    return board.add(Blueprint(tag, shape or char(tag[0]), moves=moves, **rest), at=at, velocity=velocity)


def wall(board, at, width=1, height=1):
    return board.add(Blueprint("wall", rect(width, height, "#")), at=at)


def going(dx=0, dy=0):
    return movement("straight", dx=dx, dy=dy)


def rule(board, first, seconds, *responses):
    for second in seconds.split():
        board.collide(first, second, *responses, emit="hit")


# Movements of age-behaviours


@scene()
def movement__straight(board):
    for row, velocity in enumerate([(1, 0), (0.1, 0), (1 / 3, -0.7), (-2.5, 1.25), (0, 0)]):
        put(board, (10, 3 * row), going(*velocity))
    put(board, (40, 5), "straight", velocity=(0.5, 0.5))
    put(board, (45, 5), "straight")
    put(board, (50, 5), going(dx=0.3), going(dy=0.2))
    rule(board, "o", "border", "bounce")


@scene(border="view")
def movement__gravity(board):
    put(board, (2, 0), "gravity")
    for toward, speed in (("down", 0.1), ("up", 1 / 3), ("left", 0.7), ("right", 1.5)):
        put(board, (40, 10), movement("gravity", toward=toward, speed=speed))
    put(board, (10, 0), movement("gravity", speed=0.3), going(0.5, -0.1))


@scene()
def movement__accelerate(board):
    put(board, (2, 0), "accelerate")
    put(board, (6, 0), movement("accelerate", dy=0.07, limit=2), going(dx=0.4))
    put(board, (70, 4), movement("accelerate", dx=-0.05, dy=0, limit=0.8))
    put(board, (20, 0), movement("accelerate", limit=0.5), velocity=(0, 1.5))
    rule(board, "o", "border", response("bounce", elasticity=0.8))
    shelf = wall(board, (30, 3), 5)
    put(board, (32, 2), movement("accelerate", dy=0.02), tag="rester")
    rule(board, "rester", "wall", "block")
    board.after(40, lambda: board.remove(shelf))


@scene(border="view")
def movement__aim(board):
    put(board, (5, 5), movement("aim", target="post", dx=0.5, dy=0.25))
    put(board, (5, 7), movement("aim", target="post"))
    for place in ((50, 10), (30, 10), (40, 2), (40, 18)):
        board.add(POST, at=place)
    put(board, (70, 1), tag="post", shape=rect(4, 3, "X"))
    for place in ((40, 10), (45, 6), (35, 14), (3, 17), (30, 10), (60, 0)):
        put(board, place, movement("aim", target="post", speed=0.7))
    put(board, (75, 18), movement("aim", target="post"))


@scene(size=(30, 12), border="view")
def movement__player(board):
    board.add(PLAYER, at=(2, 2))
    put(board, (15, 6), movement("player", left=(-3, 0), right=(0.5, 0), space=(1, -1), down=(0, 2)))


@scene(size=(40, 16), border="view")
def movement__steer(board):
    put(board, (20, 8), "steer")
    put(board, (10, 4), movement("steer", initially="left", u_turns=False))
    put(board, (30, 8), movement("steer", ticks=3))
    put(board, (20, 12), movement("steer", u_turns=False, left=(-2, 0), right=(0.5, 0), space=(1, -1), down=(0, 1)))


@scene(size=(40, 16))
def movement__jump(board):
    wall(board, (8, 12), 6)
    wall(board, (22, 13), 6)
    for x in range(2, 38, 5):
        leap = movement("jump", action="space", speed=0.6 + x / 50, grace=x % 4)
        put(board, (x, 11), movement("accelerate", dy=0.15), leap, movement("player", left=(-1, 0), right=(1, 0)))
    for x in range(6):
        put(board, (8 + x, 11 - x), "accelerate", movement("jump", action="up"), going(dx=0.3))
    for x in range(14, 40, 2):
        put(board, (x, x % 11), "accelerate", movement("jump", action="down"))
    rule(board, "o", "wall border.bottom", response("bounce", elasticity=0))
    rule(board, "o", "border.left border.right", "bounce")


@scene()
def movement__cycle(board):
    forms = [art("-"), art("---"), art("|\n|\n|")]
    put(board, (2, 2), movement("cycle", forms=["a", "bb", "c\nc"]))
    put(board, (10, 2), movement("cycle", forms=forms, every=7), going(dx=0.3))
    put(board, (20, 10), movement("cycle", forms=forms, every=3))
    put(board, (20, 14), movement("cycle", forms=forms, every=4, kicks=[(0, 0), (-1, 0), (-2, 0)]))
    obstacle = wall(board, (22, 10), 1, 5)
    rule(board, "o", "wall", "block")
    board.after(50, lambda: board.remove(obstacle))


@scene()
def movement__expire(board):
    for row, arguments in enumerate([{"ticks": 1}, {"ticks": 30}, {"ticks": 17, "destroy": True}]):
        put(board, (2, row), movement("expire", **arguments), going(1), spawns=[spawn_rule("on_destroy", child=POST)])


# Responses


def pairs(board, name, *variants, health=1):
    """Under each set of arguments, a pair that meets head on and a pair that meets at a slant."""
    for index, arguments in enumerate(variants):
        first, second, x = f"a{index}", f"b{index}", 2 + 15 * index
        put(board, (x, 1), going(1), tag=first, health=health)
        put(board, (x + 11, 1), going(-0.5), tag=second, health=health)
        put(board, (x, 5), going(0.5, 0.25), tag=first, health=health)
        put(board, (x + 7, 4), going(-0.2, 0.1), tag=second, shape=rect(2, 8, "b"), health=health)
        put(board, (x, 13), going(0.1, 0.5), tag=first, health=health)
        put(board, (x - 1, 18), going(0, -0.3), tag=second, shape=rect(5, 1, "b"), health=health)
        rule(board, first, second, response(name, **arguments))
        for tag in (first, second):
            rule(board, tag, "border", "bounce")


WHO = ({}, {"who": "first"}, {"who": "second"})


@scene()
def response__pass(board):
    pairs(board, "pass", {})


@scene()
def response__block(board):
    pairs(board, "block", {})


@scene()
def response__stop(board):
    pairs(board, "stop", *WHO)


@scene()
def response__bounce(board):
    pairs(board, "bounce", *WHO, {"elasticity": 0.5}, {"elasticity": 0})
    for index in range(24):
        put(board, (30 + index % 8, 8 + index // 8), going(index % 3 - 1, index % 2 * 2 - 1))
    rule(board, "o", "o border", "bounce")


@scene()
def response__damage(board):
    pairs(board, "damage", *WHO, {"amount": 0.75}, {"amount": 2}, health=2)


@scene()
def response__destroy(board):
    pairs(board, "destroy", *WHO, health=2)


@scene()
def response__win(board):
    pairs(board, "win", {})


@scene()
def response__lose(board):
    pairs(board, "lose", {})


@scene(size=(30, 12))
def response__wrap(board):
    wall(board, (0, 2), 3, 2)
    wall(board, (14, 11), 6)
    for index, velocity in enumerate([(1, 0), (-0.7, 0), (0, 0.5), (0, -1), (1, 1), (-2, 0.3)]):
        put(board, (6 + 3 * index, 2 + index), going(*velocity))
    put(board, (8, 8), going(0.6, -0.4), shape=rect(3, 2, "O"))
    put(board, (20, 4), going(-0.5, 0.3), tag="second")
    rule(board, "o", "border wall", "wrap")
    rule(board, "border", "second", "wrap")


@scene(size=(24, 8))
def response__teleport(board):
    wall(board, (10, 0), 4, 8)
    put(board, (15, 0), tag="roof", shape=rect(9, 4, "."), height=1)
    put(board, (0, 5), tag="puddle", shape=rect(8, 3, "~"))
    put(board, (2, 1), going(1))
    put(board, (5, 2), going(-0.5, 0.3), shape=rect(3, 2, "O"))
    put(board, (18, 5), going(0.4), shape=CROSS)
    rule(board, "o", "wall border", "teleport")


# Spawn rules


def spawners(board, name, *variants):
    """One that travels and one that stands, for each set of arguments. A wall refuses some of the children."""
    for index, arguments in enumerate(variants):
        spawns = [spawn_rule(name, child=SPARK, **arguments)]
        put(board, (2, 2 + 4 * index), going(0.3), spawns=spawns)
        board.after(3, lambda index=index, spawns=spawns: put(board, (60, 2 + 4 * index), spawns=spawns))
    wall(board, (20, 0), 4, 20)
    rule(board, "spark", "wall", "block")


@scene()
def spawn_rule__every(board):
    spawners(board, "every", {"ticks": 1}, {"ticks": 7, "offset": (2, -1)}, {"ticks": 30, "offset": (0, 1)})


@scene()
def spawn_rule__chance(board):
    spawners(board, "chance", {"probability": 0}, {"probability": 0.3, "offset": (2, -1)}, {"probability": 0.05})


@scene()
def spawn_rule__on_action(board):
    spawners(board, "on_action", {"action": "space"}, {"action": "left", "cooldown": 3, "offset": (2, -1)})


@scene()
def spawn_rule__when(board):
    now_and_then = {"condition": lambda me, tick: tick.number % 11 < 2}
    spawners(board, "when", now_and_then, {"condition": lambda me, tick: me.x % 5 == 1, "offset": (2, -1)})


@scene(border="view")
def spawn_rule__on_destroy(board):
    leaves = [spawn_rule("on_destroy", child=SPARK), spawn_rule("on_destroy", child=POST, offset=(-2, 1))]
    wall(board, (20, 0), 1, 5)
    put(board, (2, 2), going(1), spawns=leaves)
    put(board, (60, 8), going(1), spawns=leaves)
    put(board, (2, 12), going(1), movement("expire", ticks=9), spawns=leaves)
    rule(board, "o", "wall", response("destroy", who="first"))


@scene()
def spawn_rule__ambush(board):
    board.add(PLAYER, at=(38, 10))
    board.add(PLAYER, at=(60, 4))
    for x in range(4, 78, 9):
        put(board, (x, 16), spawns=[spawn_rule("ambush", child=SPARK)])
    put(board, (44, 9), spawns=[spawn_rule("ambush", child=SPARK, radius=8, cooldown=5, offset=(1, -1))])
    # The oldest post is far away. Two more tie at exactly the radius, and go one after the other.
    posts = [board.add(POST, at=place) for place in ((70, 19), (4, 4), (10, 1))]
    put(board, (72, 18), spawns=[spawn_rule("ambush", child=SPARK, target="post")])
    for radius in (5.9, 6):
        put(board, (10, 4), spawns=[spawn_rule("ambush", child=SPARK, target="post", radius=radius, cooldown=9)])
    board.after(40, lambda: board.remove(posts[1]))
    board.after(80, lambda: board.remove(posts[2]))
    put(board, (0, 12), going(0.4), tag="post", spawns=[spawn_rule("ambush", child=SPARK, target="post", radius=15)])


# Movements of age-steering


def newcomers(board, move):
    """Some that start beyond the view border."""
    put(board, (-14, 5), move)
    put(board, (60, 27), move, shape=rect(3, 2, "O"))
    put(board, (84, -3), move, despawns=False)


@scene(border="view")
def movement__wave(board):
    wall(board, (45, 0), 1, 14)
    for place in ((3, 1), (38, 10), (39, 16), (70, 8)):
        put(board, place, "wave")
    put(board, (20, 2), movement("wave", dx=0.1, dy=0.15, amplitude=9, period=21))
    put(board, (30, 6), going(0.3), "wave")
    put(board, (1, 0), movement("wave", dy=0.1), going())
    put(board, (35, 7), "wave", tag="stopper")
    newcomers(board, "wave")
    rule(board, "o", "wall", "block")
    rule(board, "stopper", "wall", "stop")


@scene(border="view")
def movement__orbit(board):
    wall(board, (26, 8), 6, 1)
    put(board, (20, 4), "orbit")
    put(board, (1, 18), movement("orbit", radius=5, period=17, clockwise=False))
    put(board, (70, 2), movement("orbit", radius=11, period=45), shape=rect(3, 2, "O"))
    newcomers(board, "orbit")
    rule(board, "o", "wall", "block")


@scene()
def movement__orbit__ties(board):
    posts = [board.add(POST, at=place) for place in ((8, 4), (24, 4), (24, 15), (8, 15))]
    put(board, (60, 3), going(0.3, 0.2), tag="post", shape=rect(2, 2, "X"))
    for place in ((16, 4), (16, 15), (16, 4), (16, 15), (42, 10), (70, 10)):
        put(board, place, movement("orbit", target="post", radius=4, period=30))
    put(board, (16, 9), movement("orbit", target="post"))
    rule(board, "post", "border", "bounce")
    board.after(90, lambda: board.remove(posts[0]))


@scene(border="view")
def movement__patrol(board):
    wall(board, (46, 3), 1, 6)
    put(board, (20, 1), "patrol")
    put(board, (40, 4), "patrol")
    put(board, (4, 12), "patrol", shape=rect(3, 2, "O"))
    put(board, (30, 6), movement("patrol", route=((19, 0), (9, 5), (-3, 7), (0, 0)), speed=2.3))
    put(board, (60, 0), movement("patrol", route=((5, 0), (-5, 0)), speed=0.1), movement("gravity", speed=0.1))
    put(board, (30, 18), "patrol", going(0.2))
    newcomers(board, "patrol")
    put(board, (-2, 15), "patrol", shape=rect(3, 2, "O"))
    put(board, (70, -1), "patrol", shape=rect(3, 2, "O"))
    for place in ((1, 15), (70, 1)):
        door = wall(board, place)
        board.after(30, lambda door=door: board.remove(door))
    rule(board, "o", "wall", "block")


@scene(border="view")
def movement__wander(board):
    wall(board, (36, 3), 2, 14)
    for place in ((2, 2), (33, 8), (40, 12)):
        put(board, place, "wander")
    put(board, (20, 10), movement("wander", speed=1.5, turn=40), shape=rect(3, 2, "O"))
    put(board, (30, 10), going(0.5), movement("wander", turn=0))
    put(board, (45, 10), movement("wander", speed=0.9), going(), tag="bouncer")
    newcomers(board, "wander")
    rule(board, "o", "wall", "block")
    rule(board, "bouncer", "wall", "bounce")


@scene(size=(50, 16), border="view")
def movement__flee(board):
    board.add(PLAYER, at=(25, 8))
    wall(board, (33, 3), 1, 9)
    wall(board, (12, 4), 9, 1)
    for place in ((27, 8), (22, 6), (25, 11), (2, 2), (48, 14), (25, 8)):
        put(board, place, "flee")
    put(board, (28, 4), movement("flee", speed=1.3, radius=9), shape=rect(3, 2, "O"))
    rule(board, "o", "wall o", "block")
    board.after(63, lambda: board.add(PLAYER, at=(4, 12)))


@scene()
def movement__flee__ties(board):
    posts = [board.add(POST, at=place) for place in ((8, 4), (24, 4), (24, 15), (8, 15), (60, 6), (54, 9))]
    for place in ((16, 4), (16, 15), (60, 9), (24, 4), (68, 6)):
        put(board, place, movement("flee", target="post", radius=8))
    for place in ((38, 10), (42, 10), (40, 9), (40, 11)):
        put(board, place, movement("flee", target="shy"), tag="shy")
    board.after(70, lambda: [board.remove(each) for each in posts])


@scene(border="view")
def movement__flock(board):
    wall(board, (50, 5), 2, 10)
    for index in range(10):
        put(board, (20 + 3 * (index % 5), 6 + 2 * (index // 5)), "flock")
    for index in range(4):
        put(board, (25 + 4 * index, 12), movement("flock", speed=0.9, radius=5), tag="goose", shape=art("\\v/"))
    newcomers(board, "flock")
    rule(board, "o", "wall", "block")


def chasing(target=None, speed=1):
    return movement("chase", target=target, speed=speed)


@scene(size=(41, 13))
def movement__chase(board):
    """A maze with loops, whose walls change, and a player who runs."""
    board.add_level(MAZE, {"#": WALL})
    board.add(PLAYER, at=(19, 7))
    for place, move in (((1, 1), "chase"), ((39, 11), chasing(speed=0.7)), ((39, 1), chasing(speed=2.5))):
        put(board, place, move)
        board.every(45, lambda place=place, move=move: put(board, place, move))
    rule(board, "o", "wall", "block")
    rule(board, "player", "wall", "block")
    rule(board, "o", "player", response("destroy", who="first"))
    board.after(50, lambda: [board.remove(each) for each in board.at(32, 1) + board.at(6, 1) + board.at(36, 11)])
    board.after(100, lambda: wall(board, (31, 1), 1, 2))


@scene()
def movement__chase__ties(board):
    """Targets at equal distances go as they are caught. One is near, but far by the way round; one is walled in."""
    for place in ((8, 4), (24, 4), (24, 15), (8, 15), (46, 10), (60, 4), (66, 10), (60, 16), (54, 10), (37, 2)):
        board.add(POST, at=place)
    wall(board, (43, 3), 1, 15)
    board.add_level("###\n#.#\n###", {"#": WALL}, at=(36, 1))
    for place in ((16, 4), (16, 15), (41, 10), (60, 10)):
        put(board, place, chasing("post", 0.5))
    put(board, (0, 8), chasing("post", 0.3), shape=art("OOO\nO O"))
    put(board, (77, 19), chasing("post", 0.2), height=1)
    for place in ((30, 19), (40, 19), (50, 19), (70, 0)):
        put(board, place, chasing("kin", 0.2), tag="kin")
    rule(board, "o", "wall", "block")
    rule(board, "o", "post", response("destroy", who="second"))
    rule(board, "kin", "kin", "destroy")


@scene(size=(44, 15))
def movement__chase__crowd(board):
    """Chasers that block each other meet in doors, among blockers that travel, and press on targets that block."""
    wall(board, (21, 0), 3, 7)
    wall(board, (21, 8), 3, 7)
    put(board, (41, 7), tag="east")
    put(board, (2, 7), going(dy=0.1), tag="west")
    for row in range(1, 15, 3):
        put(board, (6, row), chasing("east"))
        put(board, (37, row), chasing("west", 0.8))
    put(board, (14, 2), going(dy=0.2), tag="gate", shape=rect(1, 7, "|"))
    put(board, (30, 1), "straight", tag="gate", shape=rect(1, 13, "|"))
    rule(board, "o", "o wall gate east west", "block")
    rule(board, "gate", "border", "bounce")
    rule(board, "west", "border", "bounce")


@scene(size=(40, 12), border="view")
def movement__chase__edges(board):
    """The only way round is partly off the board. Targets come late, leave the board, and hide in walls."""
    wall(board, (20, 0), 2, 12)
    put(board, (3, 4), chasing("post"), shape=rect(2, 2, "O"))
    put(board, (3, 8), chasing("post"), shape=rect(2, 2, "O"), confined=True)
    put(board, (-9, -2), chasing("post", 0.6), shape=rect(3, 3, "O"))
    put(board, (46, 14), chasing("post", 1.5))
    rule(board, "o", "wall", "block")
    board.declare(POST)
    board.after(20, lambda: put(board, (26, 3), going(0.2, 0.05), tag="post", shape=art("X X\nXXX")))
    board.after(130, lambda: board.add(POST, at=(20, 6)))


@scene(size=(44, 18))
def movement__chase__shapes(board):
    """Doors that only some shapes fit, and a wide target that is partly in a wall."""
    for top, height in ((0, 2), (3, 3), (8, 4), (15, 3)):
        wall(board, (20, top), 2, height)
    wall(board, (30, 5), 9, 2)
    put(board, (33, 4), tag="post", shape=art("X   X\nXXXXX\nXX XX"))
    put(board, (43, 17), tag="post")
    for row in (1, 7, 14):
        for shape in (char("o"), rect(2, 2, "O"), CROSS, art("O O\nOOO"), rect(1, 4, "|")):
            put(board, (3, row), chasing("post", 0.6), shape=shape)
        put(board, (40, row), chasing("post", 0.3), tag="outsider", shape=CROSS)
    rule(board, "o", "wall", "block")
    rule(board, "outsider", "wall post", "block")


@scene(size=(30, 9))
def movement__chase__jam(board):
    """A blocker that could travel, and never does, leaves no way through; the sidesteps grow to their longest."""
    put(board, (27, 4), tag="post")
    put(board, (24, 0), "straight", tag="gate", shape=rect(1, 9, "|"))
    for row in (1, 4, 7):
        put(board, (20, row), chasing("post"))
    rule(board, "o", "gate", "block")


@scene(size=(160, 70))
def movement__chase__far(board):
    """A board too big for one tick's search. The target jumps, and leaves a cold trail."""
    post = put(board, (4, 4), going(0.05, 0.04), tag="post")
    board.after(25, lambda: board.move(post, (0, 55)))
    board.after(60, lambda: put(board, (140, 50), chasing("post", 9)))
    wall(board, (130, 35), 1, 30)
    wall(board, (130, 35), 22, 1)
    board.follow(put(board, (140, 45), chasing("post", 2)))
    put(board, (158, 3), chasing("post", 1.5))
    put(board, (70, 69), chasing("post"))
    rule(board, "o", "wall", "block")


@scene(size=(200, 50))
def movement__chase__cold(board):
    """The chaser comes to where the target was, far from where it is, and has to search afresh."""
    post = put(board, (4, 4), "straight", tag="post")
    wall(board, (100, 0), 1, 30)
    board.follow(put(board, (105, 4), chasing("post", 7)))
    board.after(16, lambda: board.move(post, (194, 4)))
    rule(board, "o", "wall", "block")


@scene(size=(40, 16))
def movement__chase__players(board):
    """Of two players, the nearer in a straight line is the further by the way round."""
    wall(board, (17, 1), 1, 14)
    board.add(PLAYER, at=(15, 8))
    board.add(PLAYER, at=(30, 8))
    board.every(20, lambda: put(board, (19, 8), chasing(speed=0.5)))
    rule(board, "wall", "o player", "block")
    rule(board, "o", "player", response("destroy", who="first"))


# For mods


@scene(size=(50, 16))
def yard(board):
    board.add(PLAYER, at=(25, 8))
    wall(board, (34, 3), 2, 10)
    blink = movement("cycle", forms=["o", "oo"], every=9)
    put(board, (3, 3), going(0.7, 0.3), blink, health=3)
    board.after(30, lambda: put(board, (45, 12), going(-0.5, -0.2), blink, health=3))
    put(board, (10, 10), going(0.4, -0.3), tag="crate", shape=rect(3, 2, "c"), spawns=[SPARKS])
    rule(board, "o", "wall border", "bounce")
    rule(board, "crate", "wall border crate", "bounce")
