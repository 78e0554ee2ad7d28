"""The game behind the recordings of ride, loop and a cycle that runs once. It is stored data too."""

import zlib
from dataclasses import dataclass

from age_core import Blueprint, Control, Game, art, char, movement, rect


@dataclass
class Options:
    scene: str = "ride"


def going(dx=0, dy=0):
    return movement("straight", dx=dx, dy=dy)


class River(Game):
    """The status line is a checksum of every cell and hit in every tick."""

    tick = 0.05
    size = (40, 16)
    options = Options()
    controls = {name: Control(name) for name in ("left", "right", "up", "down")}

    def setup(self, board):
        self.board, self.history, self.hits = board, 0, []
        {"ride": self.ride, "loop": self.loop, "once": self.once}[self.options.scene]()
        board.on("hit", lambda event: self.hits.append((event.first.x, event.first.y, event.normal)))
        board.every(1, self.note)

    def put(self, tag, shape, at, *moves):
        return self.board.add(Blueprint(tag, shape, moves=moves), at)

    def ride(self):
        for row, velocity in enumerate([(1, 0), (-0.3, 0), (2.5, 0.2), (0, -0.5), (-1, 1)]):
            self.put("log", rect(9, 2, "="), (4 + 5 * row, 3 * row), going(*velocity))
            for column, moves in enumerate([[], [going(0.1)], [going(-0.5, 0.05)], ["player"]]):
                self.put("frog", rect(1 + column % 2, 1, "o"), (4 + 5 * row + 2 * column, 3 * row + 1), *moves)
        self.put("rock", rect(1, 5, "#"), (30, 0))
        self.board.collide("frog", "log", "ride", emit="hit")
        self.board.collide("frog", "rock", "block", emit="hit")
        self.board.collide("log", "border", "bounce")

    def loop(self):
        self.board.clear(border="view")
        for row, (dx, length) in enumerate([(1, 5), (-0.3, 30), (7, 2), (0.5, 55)]):
            self.put("log", rect(length, 1, "="), (30, 2 * row), going(dx), "loop")
        forms = [art("/\\\n\\/"), art("<>")]
        self.put("log", forms[0], (3, 9), "loop", going(-0.7, 0.4), movement("cycle", forms=forms, every=5))
        self.put("ball", art("()"), (20, 12), going(1.5), "loop")
        self.put("post", char("#"), (6, 12))
        self.board.collide("ball", "post", "bounce", emit="hit")
        self.board.collide("log", "log", emit="hit")

    def once(self):
        for row, every in enumerate([1, 7, 30]):
            growing = movement("cycle", forms=["o", "oo", "ooo"], every=every, once=True)
            self.put("seed", char("o"), (2, row), growing)
            self.put("seed", char("o"), (10, row), growing)
        wall = self.put("wall", rect(1, 3, "#"), (12, 0))
        self.board.collide("seed", "wall", "block", emit="hit")
        self.board.after(120, lambda: self.board.remove(wall))

    def note(self):
        shown = [[(x, y) for x, y in each.cells if 0 <= x < 40 and 0 <= y < 16] for each in self.board.entities]
        self.history = zlib.crc32(ascii(([*map(sorted, shown)], sorted(self.hits))).encode(), self.history)
        self.hits.clear()

    def status(self):
        return [f"history {self.history:08x}"]
