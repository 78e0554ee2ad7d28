"""AGE 0.2 copied the sword in an undo, after which it did 2 damage in place of 10."""

from armoury import weapons

from age_core import Control, Game


class Duel(Game):
    """Strike, and think again."""

    tick = None
    controls = {"strike": Control("s"), "undo": Control("u", undoes=True)}

    def setup(self, board):
        self.weapon, self.damage = weapons.SWORD, 0
        board.on_action("strike", self.strike)

    def strike(self, event):
        self.damage += 10 if self.weapon is weapons.SWORD else 2

    def status(self):
        return [f"damage {self.damage}"]
