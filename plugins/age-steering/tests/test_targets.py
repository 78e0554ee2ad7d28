from random import Random

import pytest

from age_core import Blueprint, Board, char, movement, rect, spawn_rule
from age_steering import nearness, targets
from age_steering.geometry import length


class Dash:
    def step(self, me, tick):
        return (-4, 0)


@pytest.mark.parametrize("seed", range(40))
def test_the_index_agrees_with_a_plain_search(registry, seed):
    random, board = Random(seed), Board("view", registry=registry)
    width, height = random.choice([(1, 1), (4, 3), (14, 7), (200, 1), (1, 60), (900, 900)])  # small ones make ties
    kinds = [Blueprint("X", rect(across, down, "X")) for across in (1, 2) for down in (1, 2)]

    def scatter(count, margin):
        places = ((random.randrange(-margin, width), random.randrange(height + margin)) for _ in range(count))
        return [board.add(random.choice(kinds), at=place) for place in places]

    crowd = scatter(random.choice([0, 1, 2, 30, 150, 150]), 0)
    for each in crowd[3::7]:
        board.remove(each)
    index = targets.Targets(crowd)
    for me in [*scatter(30, 2), *scatter(10, 300), *crowd]:
        others = [each for each in crowd if each.alive and each is not me]
        far = {each: length(each.centre[0] - me.centre[0], each.centre[1] - me.centre[1]) for each in others}
        nearest = min(far, key=far.get, default=None)
        assert index.nearest(me) == (nearest, far.get(nearest, float("inf")))
        assert (me in index) == (me in crowd)


@pytest.mark.parametrize("name", ["flee", "orbit", "chase"])
def test_a_mover_in_a_crowd_measures_few_of_the_targets(registry, monkeypatch, name):
    random, board, measured, scan = Random(0), Board(size=(200, 100), registry=registry), [], nearness.scan
    for module in (nearness, targets):
        monkeypatch.setattr(module, "scan", lambda places, *rest: measured.append(len(places)) or scan(places, *rest))
    mover = Blueprint("o", char("o"), moves=[movement(name, target="o")])
    for _ in range(1000):
        board.add(mover, at=(random.randrange(200), random.randrange(100)))
    for _ in range(3):
        board.step()
    assert 0 < sum(measured) < 3 * 1000 * 60


def test_an_ambush_sees_a_target_where_it_has_moved_to(scene):
    trap = spawn_rule("ambush", child=Blueprint("*", char("*")), target="X", radius=2)
    board = scene(
        "a.....X/o......", a={"spawns": [trap]}, X={"moves": [Dash]}, o={"moves": [movement("flee", target="X")]}
    )
    board.step()
    assert len(board.find("*")) == 1
