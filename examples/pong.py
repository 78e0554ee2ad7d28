"""Pong for two: age play examples/pong.py"""

import age_sound as sound
from age_core import Blueprint, Board, Control, Event, Game, art, label, movement, rect

RUN = movement("run", up=(0, -0.6), down=(0, 0.6))
BATS = [Blueprint("bat", rect(1, 4, "#", colour=f"{ink} on {ink}"), moves=[RUN]) for ink in ("cyan", "yellow")]
BALL = Blueprint("ball", label("()", colour="bright_white"), moves=["straight"])
NET = Blueprint("net", art("||\n\n" * 10, colour="grey"), height=-1)


class Pong(Game):
    """Get the ball past your rival five times."""

    tick = 1 / 30
    controls = {"up": Control("up", "w", holds=True, opposes="down"), "down": Control("down", "s", holds=True)}

    def setup(self, board: Board) -> None:
        self.board, self.state, self.practice = board, {"points": [0, 0]}, True
        board.add(BATS[0], at=(1, 8), player=board.add_player("Left", keys={"up": "w", "down": "s"}))
        board.add(BATS[1], at=(76, 8), player=board.add_player("Right", keys={"up": "up", "down": "down"}))
        board.key_lines = (0, 1)
        board.set_panels({"field": (0, 0, *board.screen_size)})
        board.add(NET, at=(38, 0))
        board.collide("ball", "border", "bounce", emit="rebounded")
        board.collide("ball", "bat", "bounce", emit="returned")
        board.collide("ball", "border.left", emit="missed")
        board.collide("ball", "border.right", emit="missed")
        board.on("returned", self.speed_up)
        board.on("rebounded", lambda _: board.cue(sound.BLIP))
        board.on("missed", self.point)
        board.on_draw(lambda screen: screen.text(31, 1, f" {self.state['points'][0]} ", "black on cyan"))
        board.on_draw(lambda screen: screen.text(44, 1, f" {self.state['points'][1]} ", "black on yellow"))
        board.after(30, lambda: self.serve(board.random.choice([-1, 1])))

    def serve(self, way: int) -> None:
        self.board.add(BALL, at=(38, 10), velocity=(0.7 * way, self.board.random.uniform(-0.2, 0.2)))

    def speed_up(self, event: Event) -> None:
        ball, bat = event.first, event.second  # the further from the bat's middle, the steeper
        ball.velocity = (max(-2, min(ball.velocity[0] * 1.08, 2)), (ball.y - bat.centre[1]) * 0.2)
        self.board.cue(sound.BOUNCE)

    def point(self, event: Event) -> None:
        scorer = 2 if event.normal[0] > 0 else 1
        self.state["points"][scorer - 1] += 1
        self.board.remove(event.first)
        self.board.after(30, lambda: self.serve(-event.normal[0]))
        if 5 in self.state["points"]:
            self.board.win(player=scorer)
        self.board.cue(sound.WIN if self.board.outcome else sound.COIN)

    def status(self) -> list[str]:
        return [f"{'Left: w s':<40}{'Right: up down':>40}", "Hold a key, or tap it.".center(80)]
