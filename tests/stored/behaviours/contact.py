"""The game behind the recordings of push, carry and ledge. It is stored data too: new scenes go in a new file."""

import zlib
from dataclasses import dataclass

from age_core import Blueprint, Control, Game, art, char, movement, rect, response


@dataclass
class Options:
    scene: str = "push"


class Contacts(Game):
    """A crowd under one kind of contact. The status line is a checksum of every place and hit in every tick."""

    tick = 0.05
    size = (40, 16)
    options = Options()
    controls = {"jump": Control("space")}

    def setup(self, board):
        self.board, self.history, self.hits = board, 0, []
        {"push": self.push, "carry": self.carry, "ledge": self.ledge}[self.options.scene]()
        board.on("hit", lambda event: self.hits.append((event.first.x, event.first.y, event.normal)))
        board.every(1, self.note)

    def put(self, tag, shape, at, *moves, velocity=None):
        self.board.add(Blueprint(tag, shape, moves=moves), at, velocity=velocity)

    def push(self):
        for row, velocity in enumerate([(1, 0), (2.5, 0.2), (0.4, -0.5), (3, 1)]):
            self.put("man", rect(1, 1 + row % 2, "@"), (0, 2 + 3 * row), "straight", velocity=velocity)
            self.put("man", char("@"), (39, 2 + 3 * row), "straight", velocity=(-1, row / 3))
            for column, shape in enumerate([char("c"), rect(2, 2, "c"), art("c\ncc"), char("c")] * 2):
                self.put("crate", shape, (4 + 4 * column, 2 + 3 * row), *["gravity"] * (column == 3))
        self.board.collide("man", "crate", "push", emit="hit")
        self.board.collide("crate", "crate", "push", emit="hit")
        self.board.collide("man", "border", "bounce")

    def carry(self):
        for column, velocity in enumerate([(1, 0), (0, -1), (-0.5, 0.3), (2, -1.5), (0, 2)]):
            self.put("lift", rect(6, 1, "="), (8 * column, 6 + 2 * column), "straight", velocity=velocity)
            for x, moves in enumerate([[], ["gravity"], ["accelerate", "jump"], [movement("straight", dx=0.2)]]):
                self.put("rider", char("o"), (8 * column + x, 5 + 2 * column), *moves)
        self.put("wall", rect(6, 3, "#"), (9, 1))
        self.board.collide("lift", "rider", "carry", emit="hit")
        self.board.collide("rider", "wall", "block", emit="hit")
        self.board.collide("lift", "border", "bounce")

    def ledge(self):
        for column, velocity in enumerate([(0, 0), (0, 0.5), (0, 0), (0, -1), (1, 0)]):
            self.put("shelf", rect(5, 1, "-"), (8 * column, 12 - column), "straight", velocity=velocity)
            fall, jump = movement("accelerate", dy=0.3, limit=3), movement("jump", speed=1.5 + column / 3)
            self.put("hero", rect(1, 1 + column % 3, "o"), (8 * column, 0), fall, jump, movement("straight", dx=0.2))
        self.board.collide("hero", "shelf", "ledge", emit="hit")
        self.board.collide("hero", "border", response("bounce", elasticity=0.6))
        self.board.collide("shelf", "border", "bounce")

    def note(self):
        seen = [(each.x, each.y) for each in self.board.entities], sorted(self.hits)
        self.history = zlib.crc32(ascii(seen).encode(), self.history)
        self.hits.clear()

    def status(self):
        return [f"history {self.history:08x}"]
