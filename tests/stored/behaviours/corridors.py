"""The game behind the recordings of `corridor` and `prowl`. It is stored data too, and never changes."""

import zlib
from dataclasses import dataclass

from age_core import Blueprint, Control, Game, label, movement

MAZE = """
###########
#....#....#
#.##.#.##.#
...........
#.#.###.#.#
#.#.....#.#
#...#.#...#
###########
"""


@dataclass
class Options:
    scene: str = "corridor"


def slow_on_the_left(me, tick):
    return 0.3 if me.x < 8 else 0.8


class Corridors(Game):
    """Runners in a maze with a tunnel. The status line is a checksum of every tick."""

    tick = 0.05
    size = (22, 8)
    options = Options()
    controls = {name: Control(name) for name in ("left", "right", "up", "down")}

    def setup(self, board):
        self.board, self.history = board, 0
        board.add_level(MAZE, {"#": Blueprint("wall", label("##"))}, cell=(2, 1))
        board.add(Blueprint("post", label("XX")), (18, 6))
        variants = [{}, {"speed": 1, "heading": "left"}, {"speed": slow_on_the_left}, {"speed": 0.23}]
        if self.options.scene == "prowl":
            variants += [{"target": "post"}, {"target": (0, 0)}, {"target": lambda me, tick: (tick.number % 22, 3)}]
        for arguments in variants:
            moves = [movement(self.options.scene, tile=(2, 1), through="border", **arguments)]
            board.add(Blueprint("o", label("oo"), moves=moves), (8, 3))
        board.collide("o", "wall", "block")
        board.collide("o", "border", "wrap")
        board.every(37, self.renew)
        board.every(1, self.remember)

    def renew(self):
        for each in self.board.find("o"):
            self.board.become(each, each.blueprint)

    def remember(self):
        self.history = zlib.crc32(repr([(each.x, each.y) for each in self.board.find("o")]).encode(), self.history)

    def status(self):
        return [f"history {self.history:08x}"]
