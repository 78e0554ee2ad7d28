"""The game behind the recordings of inputs in format 2. It is stored data too: new scenes go in a new file."""

import zlib
from dataclasses import dataclass

from age_core import Blueprint, Control, Game, char, movement, response


@dataclass
class Options:
    scene: str = "run"


class Inputs(Game):
    """Two who run or leap. The status line is a checksum of every tick, and of all that was clicked and typed."""

    tick = 0.05
    options = Options()
    controls = {
        **{name: Control(name, holds=True) for name in ("left", "right", "up", "down")},
        "dig": Control("click"),
        "type": Control("text"),
    }

    def setup(self, board):
        self.board, self.history = board, 0
        moves = [movement("run", left=(-0.75, 0), right=(1.5, 0), up=(0, -0.5), down=(0, 1))]
        if self.options.scene == "leap":
            moves = [movement("accelerate", dy=0.2, limit=2), movement("leap", action="up", speed=2)]
        for x, name in enumerate("AB"):
            board.add(Blueprint("hero", char(name), moves=moves), (30 + 9 * x, 19), player=board.add_player(name))
        board.collide("hero", "border", response("bounce", elasticity=0))
        for action in ("dig", "type"):
            board.on_action(action, lambda event: self.note((event.player, event.at, event.text)))
        board.every(1, lambda: self.note([(each.x, each.y) for each in board.entities]))
        board.after(120, board.tie)

    def note(self, seen):
        self.history = zlib.crc32(ascii(seen).encode(), self.history)

    def status(self):
        return [f"history {self.history:08x}"]
