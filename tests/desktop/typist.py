"""A game that binds every key that a game may, and shows the last that reached it."""

import string

from age_core import Control, Game

NAMED = ["left", "right", "up", "down", "space", "enter", "tab", "escape", "backspace", "insert", "delete", "home"]
NAMED += ["end", "pageup", "pagedown", *(f"f{number}" for number in range(1, 13))]
KEYS = [*NAMED, *(key for key in string.ascii_lowercase + string.digits + string.punctuation if key not in "qp?")]
KEY_OF = {f"key{number}": key for number, key in enumerate(KEYS)}


class Typist(Game):
    """Press keys."""

    tick = 0.02
    controls = {action: Control(key) for action, key in KEY_OF.items()}

    def setup(self, board):
        self.board, self.heard = board, []
        board.every(1, self.listen)

    def listen(self):
        if self.board.action:
            self.heard.append(KEY_OF[self.board.action])

    def status(self):
        return [f"heard {len(self.heard)}: {' '.join(self.heard[-6:])}"]
