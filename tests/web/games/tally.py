"""A game of turns whose whole state is the keys that have been pressed."""

from age_core import Control, Game


class Tally(Game):
    """Press keys."""

    tick = None
    controls = {"a": Control("a"), "b": Control("b"), "end": Control("e")}

    def setup(self, board):
        self.pressed, self.score = "", 0
        self.last = board.recall("last", "")
        for letter in "ab":
            board.on_action(letter, lambda event, letter=letter: self.add(letter))
        board.on_action("end", lambda event: self.end(board))

    def add(self, letter):
        self.pressed += letter
        self.score += 1

    def end(self, board):
        board.remember("last", self.pressed)
        board.win()

    def status(self):
        return [f"pressed={self.pressed}; last={self.last};"]
