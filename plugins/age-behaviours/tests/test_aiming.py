import math
from random import Random

import pytest

from age_behaviours import nearness
from age_core import Blueprint, Board, char, movement, rect

SHOT = Blueprint("shot", char("*"), moves=[movement("aim", target="t")])
TARGETS = [Blueprint("t", rect(across, down, "t"), moves=["straight"]) for across in (1, 2) for down in (1, 2)]


def plainly_aimed(board, x, y):
    ways = [(each.centre[0] - x, each.centre[1] - y) for each in board.find("t")]
    length, dx, dy = min(((math.hypot(*way), *way) for way in ways if any(way)), default=(1, 0, 0))
    return pytest.approx((dx / length, dy / length))


@pytest.mark.parametrize("seed", range(30))
def test_in_a_crowd_it_aims_as_a_plain_search_would_whatever_changes_between_shots(registry, seed):
    random, board = Random(seed), Board("view", registry=registry)
    width, height = random.choice([(4, 3), (14, 7), (70, 1), (1, 18), (70, 18)])  # Small ones make ties.

    def somewhere():
        return random.randrange(width), random.randrange(height)

    def scatter(count):
        for _ in range(count):
            board.add(random.choice(TARGETS), at=somewhere(), velocity=(random.randint(-1, 1), 0))

    changes = [
        lambda target: board.move(target, by=(3, -1)),
        lambda target: board.reshape(target, rect(5, 3, "t")),
        lambda target: board.become(target, Blueprint("other", char("o"))),
        lambda target: board.remove(target),
        lambda _: scatter(1),
        lambda _: board.step(),
        lambda _: (board.clear(), scatter(60)),
    ]
    scatter(60)
    for _ in range(40):
        target = random.choice(board.find("t"))
        for at in [somewhere(), somewhere(), somewhere(), (target.x, target.y)]:
            assert board.add(SHOT, at=at).velocity == plainly_aimed(board, *at)
        random.choice(changes)(target)
        assert board.add(SHOT, at=at).velocity == plainly_aimed(board, *at)


def test_a_shot_in_a_volley_measures_few_of_the_targets(registry):
    random, board, measured = Random(0), Board(size=(200, 100), registry=registry), []

    class Counting:
        def start(self, me, tick):
            measured.append(len(nearness.centres_near(tick, "t", *me.centre)))

        def step(self, me, tick):
            return (0, 0)

    for blueprint in (TARGETS[0], Blueprint("shot", char("*"), moves=[Counting])):
        for _ in range(1000):
            board.add(blueprint, at=(random.randrange(200), random.randrange(100)))
    assert sum(measured) < 1000 * 10
