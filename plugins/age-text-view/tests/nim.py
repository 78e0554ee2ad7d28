"""A turn-based game that the view has never heard of."""

from dataclasses import dataclass

from age_core import Control, Game


@dataclass(frozen=True)
class Options:
    speaks: bool = True


class Nim(Game):
    tick = None
    options = Options()
    controls = {"one": Control("1", help="take one"), "two": Control("2")}

    def setup(self, board):
        self.board, self.sticks, self.waiting = board, 6, True
        board.every(1, self.take)

    def take(self):
        count = {"one": 1, "two": 2}[self.board.action] if self.waiting else 1
        self.sticks -= count
        if self.options.speaks:
            self.board.say(f"{'You take' if self.waiting else 'I take'} {count}.\x1b[2J")
        if self.sticks <= 0:
            self.board.win()
        self.waiting = not self.waiting

    def status(self):
        return [f"{self.sticks} sticks"]

    def prompt(self):
        return "How many?"

    def result(self):
        return [f"{self.sticks} left."]
