"""The game behind the recordings of what edition 2 mends in age-ui. It is stored data: new scenes go in a new file."""

from dataclasses import dataclass

import age_ui as ui
from age_core import Game, Text, art

LONG = "Which of these many winding passages, all of them alike, will you follow into the mountain tonight?"
ACCENTS = "Cafe\u0301 \u6f22\u5b57 " * 6
CROWN = art("\\^/\n|_|", colours={"^": "red"})


@dataclass
class Options:
    scene: str = "titles"


class Dialogs(Game):
    """Each dialog in turn, with words that are too long for it; or with a shape in place of words."""

    tick = 0.05
    options = Options()

    def setup(self, board):
        self.board = board
        board.set_screen(44, 14)
        self.words = LONG if self.options.scene == "titles" else CROWN
        self.log = ui.Log(board, (0, 8), (30, 6), title=LONG)
        self.log.add(self.words)
        self.banner()

    def banner(self):
        ui.banner(self.board, self.words, 3, self.menu)

    def menu(self):
        labels = [self.words, Text("Take ", Text(LONG, colour="red")), ACCENTS, "North", "South", "East", "West"]
        ui.menu(self.board, self.words, [(label, self.side_menu, self.words) for label in labels])

    def side_menu(self):
        items = [("Short", self.message, LONG * 2), (self.words, self.message)]
        ui.menu(self.board, self.words, items, area=(2, 0, 30, 14))

    def message(self):
        ui.message(self.board, self.words, self.question, title=self.words)

    def question(self):
        ui.question(self.board, LONG * 5, self.answered, title=self.words, check=lambda name: "" if name else LONG)

    def answered(self, name):
        self.log.add(ACCENTS)
        ui.banner(self.board, LONG * 6, 3, lambda: self.board.after(3, self.board.win))
