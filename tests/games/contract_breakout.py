"""Programs outside this repository are written like this one, so it must keep working unchanged."""

from dataclasses import dataclass

from age_core import Blueprint, Board, Control, Event, Game, char, movement, rect, response

BAT = Blueprint("bat", rect(9, 1, "="), moves=[movement("player", left=(-2, 0), right=(2, 0))])
BALL = Blueprint("ball", char("o"), moves=[movement("straight", dx=0.5, dy=-0.5)])
BRICK = Blueprint("brick", rect(4, 1, "#"))


@dataclass
class Tally:
    score: int = 0


class Breakout(Game):
    """Clear the wall with a bat and a ball."""

    tick = 0.03
    controls = {
        "left": Control("left", "a", repeats=True),
        "right": Control("right", "d", repeats=True),
    }

    def setup(self, board: Board) -> None:
        self.state = Tally()
        board.add(BAT, at=(35, 18))
        board.add(BALL, at=(39, 17))
        for x in range(3, 75, 4):
            board.add(BRICK, at=(x, 2))
        board.collide("ball", "bat", "bounce")
        board.collide("ball", "border", "bounce")
        board.collide("ball", "border.bottom", "lose")
        board.collide("ball", "brick", "bounce", response("destroy", who="second"), emit="broke")
        board.on("broke", self.on_broke)

    def on_broke(self, event: Event) -> None:
        self.state.score += 10
        if not event.board.find("brick"):
            event.board.win()

    def status(self) -> list[str]:
        return [f"Score {self.state.score}"]


if __name__ == "__main__":
    Breakout().play()  # makes the board, calls setup(), then board.go()
