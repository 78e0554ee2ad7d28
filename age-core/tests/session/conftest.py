"""A small game, a store in memory, and a driver whose clock is made up."""

import pytest

from age_core import Control, Game, Recording, Registry, Session


class Count(Game):
    """Count to three."""

    tick = 1
    controls = {"add": Control("a", help="one more"), "lose": Control("l"), "crash": Control("!")}

    def setup(self, board):
        self.board, self.state = board, {"score": 0}
        board.on_action("add", self.add)
        board.on_action("lose", lambda event: board.lose())
        board.on_action("crash", lambda event: 1 / 0)

    def add(self, event):
        self.state["score"] += 1
        if self.score == 3:
            self.board.win()

    def status(self):
        return [f"count {self.score} at {self.board.ticks}"]


class Shelf:
    """A store as a driver outside the core would write it."""

    def __init__(self):
        self.saved, self.saves, self.scores, self.finished, self.crashes = None, 0, [], [], []
        self.memory = {}

    def load(self):
        return self.saved and Recording.decode(self.saved)

    def save(self, recording, *, last):
        self.saved = recording.encode()
        self.saves += 1
        return True

    def finish(self, recording, score):
        self.saved = None
        self.finished.append(recording)
        if score is not None:
            self.scores.append(score)
            return sum(each.sort_key <= score.sort_key for each in self.scores), len(self.scores)
        return None

    def recall(self):
        return dict(self.memory)

    def remember(self, values):
        self.memory.update(values)

    def best_scores(self):
        return sorted(self.scores, key=lambda score: score.sort_key)

    def crash(self, recording, error):
        self.crashes.append(recording)


class Driver:
    def __init__(self, session):
        self.session, self.now = session, 100.0
        session.advance(self.now)

    def type(self, *keys):
        for key in keys:
            self.session.feed(key, self.now)
        return self

    def wait(self, seconds):
        end = self.now + seconds
        while (due := self.session.wake_at) is not None and due <= end:
            self.now = max(self.now, due)
            self.session.advance(self.now)
        self.now = end
        return self

    @property
    def screen(self):
        return str(self.session.frame())


@pytest.fixture
def a_checkpoint_every_16_moves(monkeypatch):
    """It is for tests that count on where the checkpoints fall."""
    monkeypatch.setattr("age_core.timeline.timeline._STEPS_BETWEEN_CHECKPOINTS", 16)


@pytest.fixture
def count():
    return Count


@pytest.fixture
def shelf():
    return Shelf()


@pytest.fixture
def driver():
    return Driver


@pytest.fixture
def play(shelf):
    return lambda game=Count, **how: Driver(Session(game, store=shelf, registry=Registry(), **how))
