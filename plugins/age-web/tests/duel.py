"""A game for the tests of the network. Like any, it counts on a cell with a click and on text with a letter."""

from dataclasses import dataclass

from age_core import Control, Game


@dataclass(frozen=True)
class Options:
    noise: bool = False


class Duel(Game):
    """The first to five steps wins."""

    tick = 0.02
    options: Options = Options()
    controls = {"step": Control("s"), "dig": Control("click"), "say": Control("text")}

    def setup(self, board):
        self.state = {1: 0, 2: 0, "heard": 0}
        board.add_player("Left", keys={"step": "a"})
        board.add_player("Right", keys={"step": "b"})
        board.on_action("step", lambda event: self.step(board, event.player))
        board.on_action("dig", lambda event: self.state.update(heard=event.at[0]))
        board.on_action("say", lambda event: self.state.update(heard=ord(event.text[0])))
        if self.options.noise:
            board.on_draw(lambda screen: self.draw_noise(screen, board.ticks))
        self.clock = lambda: board.ticks

    def step(self, board, player):
        self.state[player] += 1
        if self.state[player] == 5:
            board.win(player=player)

    def draw_noise(self, screen, tick):
        for y in range(20):
            screen.text(0, y, str(pow(tick + y + 2, 99, 10**78 + 1)) * 2)

    def status(self):
        return [f"left {self.state[1]} right {self.state[2]}", f"tick {self.clock()} ."]
