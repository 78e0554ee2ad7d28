"""A roguelike: age play examples/dungeon.py"""

from collections import Counter
from functools import partial
from itertools import pairwise, product
from random import Random

import age_ui as ui
from age_core import Blueprint, Board, Control, Entity, Event, Game, Text, label, movement
from age_sight import Sight

WIDTH, HEIGHT, TILE = 39, 16, (2, 1)  # a tile is two cells wide, so as to look square
FLOORS, HEALTH = 5, 30
STEPS = {"left": (-2, 0), "right": (2, 0), "up": (0, -1), "down": (0, 1)}
# Each monster's colour, health, hardest blow, and speed in tiles a turn.
KINDS: dict[str, tuple[str, int, int, float]] = {"rat": ("orange", 3, 2, 1), "goblin": ("bright_green", 7, 4, 1)}
KINDS |= {"bat": ("bright_magenta", 3, 3, 2), "Ogre": ("bright_red", 18, 9, 0.5)}
LOOT = {"$": "gold", "!": "potion", "?": "fire scroll", "/": "better sword", ">": "stairs", "*": "Amulet"}
NOTES = {"potion": "Heals 12.", "fire scroll": "Burns every monster in sight for 8."}

FLOOR = Blueprint("floor", label("· ", colour="yellow"), height=-1)
HERO = Blueprint("hero", label("@ ", colour="bright_white"), moves=[movement("player", **STEPS)], layer=1)
LEGEND = {".": [FLOOR], "@": [FLOOR, HERO], "#": [Blueprint("wall", label("##", colour="#d7af5f on #875f00"))]}
for mark, name in LOOT.items():
    shape = label(f"{mark} ", colour="bright_yellow" if mark in "$*" else "bright_cyan")
    LEGEND[mark] = [FLOOR, Blueprint("loot", shape, data={"name": name})]
AWAKE = {}
for name, (colour, health, blow, speed) in KINDS.items():
    shape, data = label(f"{name[0]} ", colour=colour), {"name": name, "blow": blow}
    monster = partial(Blueprint, "monster", shape, health=health, layer=1, data=data)
    AWAKE[name] = monster(moves=[movement("chase", target="hero", speed=speed, tile=TILE)])
    LEGEND[name[0]] = [FLOOR, monster(moves=["straight"])]  # asleep; but with no movement it would be scenery


def generate(chance: Random, depth: int) -> list[str]:
    """Draw eight rooms in a ring, joined by corridors. The way on is across the ring from the hero."""
    rooms = []
    for left, top in [(1, 1), (11, 1), (21, 1), (30, 1), (30, 9), (21, 9), (11, 9), (1, 9)]:
        columns = range(left + chance.randint(0, 2), left + chance.randint(6, 8))
        rows = range(top + chance.randint(0, 1), top + chance.randint(4, 6))
        rooms.append(chance.sample(list(product(columns, rows)), len(columns) * len(rows)))
    marks = {tile: "." for room in rooms for tile in room}
    for (x1, y1), (x2, y2) in pairwise(room[0] for room in [*rooms, rooms[0]]):
        marks |= {(x, y1): "." for x in range(min(x1, x2), max(x1, x2) + 1)}
        marks |= {(x2, y): "." for y in range(min(y1, y2), max(y1, y2) + 1)}
    start = chance.randrange(8)
    for room, loot in zip(rooms[start + 1 :] + rooms[:start], chance.sample("$$$!!?/", 7), strict=True):
        monsters = chance.choices("rrbgbgOgO"[depth - 1 : 2 * depth + 1], k=chance.randint(1, 1 + depth // 2))
        marks.update(zip(room[1:], [loot, *monsters], strict=False))
    marks |= {rooms[start][0]: "@", rooms[start - 4][-1]: ">" if depth < FLOORS else "*"}
    return ["".join(marks.get((x, y), "#") for x in range(WIDTH)) for y in range(HEIGHT)]


class Dungeon(Game):
    """Find the Amulet on the fifth floor. Walk into a monster to strike it."""

    tick = None
    score: float = 0
    controls = {way: Control(way, key) for way, key in zip(STEPS, "adws", strict=True)}
    controls |= {"wait": Control("space", "."), "pack": Control("i", help="look in your pack, which costs no turn")}

    def setup(self, board: Board) -> None:
        self.board, self.name, self.pack = board, "", ["potion"]
        self.depth, self.health, self.blow = 0, HEALTH, 4
        self.log = ui.Log(board, at=(0, HEIGHT), size=(78, 4))
        board.key_lines = (1,)
        board.take_turns()
        self.descend()
        ui.question(board, "Who goes down?", self.begin, limit=16)

    def begin(self, name: str) -> None:
        self.name = name.strip() or "Stranger"
        self.log.add(f"{self.name}, the Amulet (*) lies on floor {FLOORS}. Find the stairs (>).")

    def descend(self) -> None:
        board, self.depth = self.board, self.depth + 1
        board.clear()
        board.add_level(generate(board.random, self.depth), LEGEND, cell=TILE, together=True)
        board.collide("hero", "wall", "block", emit="wall")
        board.collide("hero", "monster", "block", emit="bump")
        board.collide("hero", "loot", emit="loot")
        board.collide("monster", "wall", "block")
        board.collide("monster", "monster", "block")
        board.on("wall", lambda event: board.free_action())
        board.on("bump", self.bump)
        board.on("loot", self.take)
        board.on_action("pack", self.open_pack)
        board.every(1, self.wake)
        self.sight = Sight(board, board.find("hero")[0], opaque="wall", radius=7, tile=TILE)
        board.on_draw(self.log.draw)
        self.wake()

    def wake(self) -> None:
        for each in self.board.find("monster"):
            if each.blueprint is not AWAKE[each.data["name"]] and self.sight.sees(each):
                self.board.become(each, AWAKE[each.data["name"]])
                self.log.add(f"The {each.data['name']} sees you.")

    def bump(self, event: Event) -> None:
        if self.board.phase == "players":
            self.hurt(event.second, self.board.random.randint(self.blow // 2, self.blow))
        else:
            harm = self.board.random.randint(1, event.second.data["blow"])
            self.health = max(0, self.health - harm)
            self.log.add(f"The {event.second.data['name']} hits you for {harm}.", "bright_red")
            if not self.health:
                self.board.lose()

    def hurt(self, foe: Entity, harm: int) -> None:
        foe.health -= harm
        self.score += 0 if foe.alive else foe.blueprint.health
        self.log.add(f"You {'wound' if foe.alive else 'kill'} the {foe.data['name']}.", "bright_white")

    def take(self, event: Event) -> None:
        name = event.second.data["name"]
        self.board.remove(event.second)
        self.log.add(f"You take the {name}.", "bright_cyan")
        self.score += {"gold": 20, "stairs": 50, "Amulet": 500}.get(name, 0)
        if name == "Amulet":
            self.board.win()
        elif name == "stairs":
            self.descend()
            self.board.free_action()
        elif name == "better sword":
            self.blow += 1
        elif name in NOTES:
            self.pack.append(name)

    def open_pack(self, event: Event) -> None:
        items = [(f"{name} x{n}", partial(self.use, name), NOTES[name]) for name, n in Counter(self.pack).items()]
        ui.menu(self.board, "Pack" if items else "Your pack is empty", items, cancel=lambda: None)

    def use(self, name: str) -> None:
        self.pack.remove(name)
        self.log.add(f"You use the {name}.", "bright_cyan")
        if name == "potion":
            self.health = min(HEALTH, self.health + 12)
        else:
            for foe in filter(self.sight.sees, self.board.find("monster")):
                self.hurt(foe, 8)
        self.board.spend_turn()

    def status(self) -> list[str | Text]:
        figures = f" {self.health}   Sword {self.blow}   Floor {self.depth} of {FLOORS}   Score {self.score:g}"
        health = ui.bar(self.health, HEALTH, 15, "green" if self.health > 10 else "red")
        return [Text(self.name, " ", health, figures), f"Arrows move. Space waits. i: pack ({len(self.pack)})"]

    def result(self) -> list[str]:
        return [f"{self.name} reached floor {self.depth}, and scored {self.score:g}"]
