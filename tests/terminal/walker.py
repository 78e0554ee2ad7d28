"""A game that shows what reached it and when, for tests of the terminal."""

from dataclasses import dataclass, field

from age_core import Blueprint, Control, Game, char, label, movement

NOISE = [
    label("\n".join([c * 78] * 10), colour=colour) for c, colour in zip("#%@", ["red", "green", "blue"], strict=True)
]


@dataclass
class Heard:
    actions: list = field(default_factory=list)
    score: int = 0


@dataclass(frozen=True)
class Options:
    noisy: bool = False


class Walker(Game):
    """Walk about."""

    tick = 0.05
    options = Options()
    controls = {
        "left": Control("left", "a", repeats=True),
        "right": Control("right", "d", repeats=True),
        "up": Control("up", "w", repeats=True),
        "menu": Control("escape"),
        "crash": Control("!"),
        "end": Control("e", help="give up"),
    }

    def setup(self, board):
        self.board, self.state = board, Heard()
        steps = movement("player", left=(-1, 0), right=(1, 0), up=(0, -1))
        board.add(Blueprint("walker", char("@", colour="yellow"), moves=[steps]), at=(39, 8))
        if self.options.noisy:
            board.add(Blueprint("noise", NOISE[0], moves=[movement("cycle", forms=NOISE)]), at=(0, 10))
        board.every(1, self.listen)
        board.on_action("crash", lambda event: 1 / 0)
        board.on_action("end", lambda event: board.lose())

    def listen(self):
        if self.board.action:
            self.state.actions.append(f"{self.board.action}@{self.board.ticks}")
            self.state.score += 1

    def status(self):
        heard = self.state.actions
        return [f"tick {self.board.ticks} heard {len(heard)}.", " ".join(heard[-6:]), "end of status \x1b[31m"]
