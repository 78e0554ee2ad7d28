"""Play it with `age play examples/snake.py`."""

from dataclasses import dataclass

from age_core import Blueprint, Board, Control, Event, Game, label, movement, response

# Two characters make a square cell.
STEPS = {"left": (-2, 0), "right": (2, 0), "up": (0, -1), "down": (0, 1)}
STEERING = movement("steer", initially="right", u_turns=False, **STEPS)
HEAD = Blueprint("head", label("oo", colour="black on bright_green"), moves=[STEERING])
BODY = Blueprint("body", label("[]", colour="black on green"))
APPLE = Blueprint("apple", label("()", colour="bright_red"))
ROCK = Blueprint("rock", label("##", colour="grey"))
APPLES_TO_WIN = 40


@dataclass
class Tally:
    score: int = 0
    length: int = 3


class Snake(Game):
    """Eat the apples, and miss the rocks and your own tail."""

    tick = 0.1
    controls = {action: Control(action, key) for action, key in zip(STEPS, "adws", strict=True)}

    def setup(self, board: Board) -> None:
        self.state = Tally()
        self.board = board
        board.set_panels({"field": (0, 0, *board.screen_size)})
        board.key_lines = (1,)
        self.head = board.add(HEAD, at=(10, 10))
        self.neck = (self.head.x, self.head.y)
        board.add(APPLE, at=(30, 10))
        board.collide("head", "apple", response("destroy", who="second"), emit="ate")
        for obstacle in ("border", "body", "rock"):
            board.collide("head", obstacle, "block", "lose")
        board.on("ate", self.on_ate)
        board.every(1, self.drag_body)

    def drag_body(self) -> None:
        """Lay a segment where the head was, and take up the oldest."""
        if self.board.fits(BODY, self.neck):
            self.board.add(BODY, at=self.neck)
        self.neck = (self.head.x, self.head.y)
        for segment in self.board.find("body")[: -self.state.length]:
            self.board.remove(segment)

    def on_ate(self, event: Event) -> None:
        self.state.score += 1
        self.state.length += 3
        if self.state.score == APPLES_TO_WIN:
            event.board.win()
        self.drop(APPLE)
        if self.state.score % 2 == 0:
            self.drop(ROCK)

    def drop(self, blueprint: Blueprint) -> None:
        """Put something on a free cell, and not so near the head that there is no time to turn."""
        cells = [(x, y) for x in range(2, 76, 2) for y in range(1, 19) if abs(x - self.head.x) > 8]
        self.board.add(blueprint, at=self.board.random.choice([cell for cell in cells if not self.board.at(*cell)]))

    def status(self) -> list[str]:
        return [f"Apples {self.state.score} of {APPLES_TO_WIN}", "Arrows turn; p pauses, q quits"]


if __name__ == "__main__":
    Snake().play()
