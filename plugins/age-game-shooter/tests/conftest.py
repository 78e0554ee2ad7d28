import pytest

HAZARDS = ("enemy", "asteroid", "bomb", "bolt", "hull", "cannon", "boss")
WANTED = ("spread", "rapid", "recharge", "enemy", "cannon", "boss", "asteroid")


class Player:
    """Sees only entities, and taps a key five times a second at most."""

    def __init__(self, number=None):
        self.number = number
        self.seen = {}
        self.ticks = 0

    def choose(self, board):
        self.ticks += 1
        if self.ticks == 1:
            return "fire"
        if self.ticks % 4:
            return None
        ship = next((each for each in board.find("ship") if each.player == self.number), None)
        if ship is None:
            return None
        before, self.seen = self.seen, {each: each.centre for tag in HAZARDS for each in board.find(tag)}
        x, y = ship.centre
        targets = [each for tag in WANTED for each in board.find(tag) if each.x > ship.x]
        goal = min(targets, key=lambda each: each.x).centre[1] if targets else 9

        def cost(move):
            row = max(1, min(18, y + move))
            danger = 0
            for each, (ex, ey) in self.seen.items():
                was_x, was_y = before.get(each, (ex, ey))
                for ahead in (0.5, 1, 1.5, 2, 3, 4):
                    near_x = abs(ex + (ex - was_x) * ahead - x) < 4 + each.shape.width / 2
                    near_y = abs(ey + (ey - was_y) * ahead - row) < 1.6 + each.shape.height / 2
                    danger += (near_x and near_y) / ahead
            return danger * 100 + abs(row - goal)

        return {0: None, -2: "up", 2: "down"}[min((0, -2, 2), key=cost)]


@pytest.fixture
def player():
    return Player()


@pytest.fixture
def pair():
    return Player(1), Player(2)


@pytest.fixture
def plugins():
    return ["age_game_shooter", "age_behaviours"]


@pytest.fixture
def play(playthrough):
    return lambda seed=0, **options: playthrough("shooter", seed=seed, options=options)
