"""A whole game. Play it with `age play examples/breakout.py`."""

from dataclasses import dataclass

import age_sound as sound
from age_core import Blueprint, Board, Control, Event, Game, char, label, movement, rect, response

BAT = Blueprint("bat", rect(11, 1, "=", colour="cyan"), moves=[movement("player", left=(-3, 0), right=(3, 0))])
BALL = Blueprint("ball", char("o"), moves=[movement("straight", dx=0.5, dy=-0.25)])
BRICKS = [Blueprint("brick", label("[####]", colour=colour)) for colour in ("red", "orange", "yellow", "green")]
CHIMES = {row: sound.tune(f"o5 {note}16", decay=0.12) for row, note in enumerate("agec", start=2)}


@dataclass
class Tally:
    score: int = 0


class Breakout(Game):
    """Clear the wall with a bat and a ball."""

    tick = 0.03
    controls = {"left": Control("left", "a", repeats=True), "right": Control("right", "d", repeats=True)}

    def setup(self, board: Board) -> None:
        self.state, board.key_lines = Tally(), (1,)
        board.add(BAT, at=(34, 18))
        board.add(BALL, at=(board.random.randint(30, 45), 17))
        for y, brick in enumerate(BRICKS, start=2):
            for x in range(0, 78, 6):
                board.add(brick, at=(x, y))
        board.collide("ball", "bat", "bounce", emit="batted")
        board.collide("ball", "border", "bounce", emit="rebounded")
        board.collide("ball", "border.bottom", "lose", emit="fell")
        board.collide("ball", "brick", "bounce", response("destroy", who="second"), emit="broke")
        board.on("batted", self.on_batted)
        board.on("broke", self.on_broke)
        board.on("rebounded", lambda _: board.cue(sound.BLIP))
        board.on("fell", lambda _: board.cue(sound.LOSE))

    def on_batted(self, event: Event) -> None:
        # The further from the middle of the bat, the flatter the ball leaves.
        ball, bat = event.first, event.second
        ball.velocity = ((ball.x - bat.centre[0]) / 7 or 0.1, ball.velocity[1])
        event.board.cue(sound.BOUNCE)

    def on_broke(self, event: Event) -> None:
        self.state.score += 10
        event.board.cue(CHIMES.get(event.second.y, sound.BLIP))
        if not event.board.find("brick"):
            event.board.cue(sound.WIN)
            event.board.win()

    def status(self) -> list[str]:
        return [f"Score {self.state.score}", "Arrows move the bat; p pauses, q quits"]


if __name__ == "__main__":
    Breakout().play()
