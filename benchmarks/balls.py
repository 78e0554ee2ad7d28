"""The swarm: one-character balls that go diagonally, and bounce off the walls and each other."""

from dataclasses import dataclass
from random import Random

WIDTH, HEIGHT = 78, 20


@dataclass(slots=True)
class Ball:
    x: int
    y: int
    dx: int
    dy: int


def scattered(count: int, width: int = WIDTH, height: int = HEIGHT) -> list[Ball]:
    """The same start for every engine."""
    random = Random(1)
    cells = random.sample(range(width * height), count)
    return [Ball(cell % width, cell // width, random.choice((-1, 1)), random.choice((-1, 1))) for cell in cells]


def off_the_walls(x: int, y: int, dx: int, dy: int) -> tuple[int, int]:
    """The velocity that keeps a ball inside."""
    return dx if 0 <= x + dx < WIDTH else -dx, dy if 0 <= y + dy < HEIGHT else -dy


class BareLoop:
    """No engine at all, and so the practical limit. Balls move in turn; one that is blocked reverses and waits."""

    def __init__(self, count: int) -> None:
        self.balls = scattered(count)
        self._taken = [False] * (WIDTH * HEIGHT)
        for ball in self.balls:
            self._taken[ball.y * WIDTH + ball.x] = True

    def step(self) -> None:
        taken = self._taken
        for ball in self.balls:
            x, y, dx, dy = ball.x, ball.y, ball.dx, ball.dy
            if not 0 <= x + dx < WIDTH:
                ball.dx = dx = -dx
            if not 0 <= y + dy < HEIGHT:
                ball.dy = dy = -dy
            ahead = (y + dy) * WIDTH + x + dx
            if taken[ahead]:
                ball.dx, ball.dy = -dx, -dy
            else:
                taken[y * WIDTH + x], taken[ahead] = False, True
                ball.x, ball.y = x + dx, y + dy
