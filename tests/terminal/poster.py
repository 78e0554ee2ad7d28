"""A game that draws rich cells, on a screen of any size."""

from dataclasses import dataclass

from age_core import Control, Game, Text


@dataclass
class Options:
    width: int = 78
    height: int = 20


class Poster(Game):
    """Draw the same on every tick."""

    tick = 0.02
    options = Options()
    controls = {"poke": Control("click", "space")}

    def setup(self, board):
        self.poked = None
        board.set_screen(self.options.width, self.options.height)
        board.on_action("poke", lambda event: setattr(self, "poked", event.at))
        board.on_draw(self.paint)

    def paint(self, screen):
        screen.text(0, 0, "┌é█", "#ff8800")
        screen.text(0, 1, "pale", "#ffffcc")
        screen.text(0, 2, "pair", "#102030 on #f0e0d0")
        screen.text(0, 3, "a\x1b]0;title\x07\x9b2J\x0e\u202e漢z")

    def status(self):
        return [Text(Text("hot", colour="red"), " née\x1b]0;title\x07"), f"poked {self.poked}", "end of status"]
