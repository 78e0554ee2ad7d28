"""The game behind the recordings of what edition 2 mends in ledges. It is stored data: new scenes go in a new file."""

from dataclasses import dataclass

from age_core import Blueprint, Control, Game, art, char, label, movement

FALL, JUMP = movement("accelerate", dy=0.05, limit=0.8), movement("jump", speed=0.72)
MAN = art(" o\n/|\\\n/ \\")


@dataclass
class Options:
    scene: str = "shelves"


class Ledges(Game):
    """Jumps through shelves on every other row; or figures that are partway through tiles."""

    tick = 0.05
    size = (60, 20)
    options = Options()
    controls = {"jump": Control("space")}

    def setup(self, board):
        self.hits = []
        {"shelves": self.shelves, "tiles": self.tiles}[self.options.scene](board)
        board.collide("hero", "shelf", "ledge", emit="hit")
        board.collide("hero", "border", "stop")
        board.on("hit", lambda event: self.hits.append(event.normal))

    def shelves(self, board):
        for y in range(2, 19, 2):
            board.add(Blueprint("shelf", label("-" * 12)), (0, y))
        board.add(Blueprint("hero", char("@"), moves=[FALL, JUMP]), (5, 19))
        board.add(Blueprint("hero", char("@"), moves=[JUMP, FALL]), (7, 19))
        board.add(Blueprint("hero", char("@"), moves=[FALL, JUMP]), (20, 19))

    def tiles(self, board):
        for column, (dx, dy) in enumerate([(0, 0), (0, -0.1), (0, 0.1), (0.05, -0.3)]):
            tile = Blueprint("shelf", char("-"), moves=[movement("straight", dx=dx, dy=dy)])
            board.add_level(["-" * 9], {"-": tile}, at=(12 * column, 13))
            board.add(Blueprint("hero", MAN, moves=[FALL, JUMP]), (12 * column + 3, 11))

    def status(self):
        return [f"{len(self.hits)} hits, of which {self.hits.count((0, -1))} are from above"]
