"""What must hold on any board, tried on seeded crowds."""

from itertools import combinations, combinations_with_replacement
from random import Random

import pytest

from age_core import Blueprint, Board, art, char, movement, rect, spawn_rule

SIZE = (14, 9)
SHAPES = [
    char("o"),
    char("x", colour="red"),
    rect(2, 2, "#"),
    art("L\nLL"),
    art("n n"),
    art("ccc\nc c"),
    art(" t\nttt"),
]
SPEEDS = [0, 0, 1, 1, -1, 0.5, -1 / 3, 2.5, -3, 40]
TAGS = "abc"

seeds = pytest.mark.parametrize("seed", range(25))
borders = pytest.mark.parametrize("border", ["solid", "view"])


def crowd(registry, seed, border, *, spawns=True, shuffle=None):
    """A board full of things, the entities in an order that ignores `shuffle`, and the pairs of tags that block."""
    random = Random(seed)
    board = Board(border, SIZE, registry=registry)
    blocking = set()
    for pair in combinations_with_replacement(TAGS, 2):
        responses = random.choice([["block"], ["bounce"], ["bounce"], ["bounce", "kill"], ["pass"], []])
        if responses:
            board.collide(*pair, *responses)
        if {"block", "bounce"} & set(responses):
            blocking |= {pair, pair[::-1]}
    for tag in TAGS:
        board.collide(tag, "border", "bounce")
        board.declare(Blueprint(tag, char(tag)))

    def blueprint(may_spawn):
        moves = [movement("coast", dx=random.choice(SPEEDS), dy=random.choice(SPEEDS))]
        if random.random() < 0.3:
            moves.append(movement("morph", forms=random.sample(SHAPES, 2), kicks=[(0, 0), (-1, 0), (0, 1)]))
        rules = (
            [spawn_rule("lay", child=blueprint(False), offset=(2, 0))] if may_spawn and random.random() < 0.1 else []
        )
        tag, shape, height = random.choice(TAGS), random.choice(SHAPES), random.choice([0, 0, 0, 1])
        return Blueprint(tag, shape, height=height, moves=moves, spawns=rules, confined=random.random() < 0.5)

    plan, taken = [], set()
    for _ in range(40):
        each, x, y = blueprint(spawns), random.randrange(SIZE[0] - 2), random.randrange(SIZE[1] - 1)
        cells = {(x + cell[0], y + cell[1], each.height) for cell in each.shape.cells}
        if taken.isdisjoint(cells):
            taken |= cells
            plan.append((each, (x, y)))
    order = plan if shuffle is None else Random(shuffle).sample(plan, len(plan))
    added = {each: board.add(each, at) for each, at in order}
    return board, [added[each] for each, _ in plan], blocking


@seeds
@borders
def test_blocking_pairs_never_overlap(registry, seed, border):
    board, _, blocking = crowd(registry, seed, border)
    for _ in range(15):
        board.step()
        occupants = {}
        for entity in board.entities:
            for x, y in entity.cells:
                occupants.setdefault((x, y, entity.height), []).append(entity.tag)
                if border == "solid" or entity.blueprint.confined:
                    assert 0 <= x < SIZE[0]
                    assert 0 <= y < SIZE[1]
        assert not blocking & {pair for tags in occupants.values() for pair in combinations(tags, 2)}


@seeds
@borders
def test_the_order_of_adding_does_not_change_where_things_end_up(registry, seed, border):
    def history(shuffle):
        board, entities, _ = crowd(registry, seed, border, spawns=False, shuffle=shuffle)
        for _ in range(15):
            board.step()
            yield [(each.cells, each.velocity, each.alive) for each in entities]

    assert list(history(None)) == list(history(1)) == list(history(2))


@seeds
@borders
def test_the_frame_equals_one_drawn_from_scratch(registry, seed, border):
    board, _, _ = crowd(registry, seed, border)
    random = Random(seed)
    for _ in range(15):
        for _ in range(random.choice([1, 1, 3])):
            board.step()
        if board.entities:
            random.choice(board.entities).visible = random.random() < 0.5
        expected = {}
        for entity in sorted(board.entities, key=lambda each: each.height):
            if entity.visible:
                expected |= {(entity.x + x, entity.y + y): (c, colour) for x, y, c, colour in entity.shape.cells}
        frame = board.frame()
        for y in range(SIZE[1]):
            shown = list(zip(frame.lines[y + 1], frame.colours[y + 1], strict=True))[1 : SIZE[0] + 1]
            assert shown == [expected.get((x, y), (" ", None)) for x in range(SIZE[0])]


@seeds
def test_things_in_a_corridor_never_get_past_each_other(registry, seed):
    random = Random(seed)
    board = Board(size=(60, 1), registry=registry)
    board.collide("car", "car", random.choice(["block", "bounce"]))
    board.collide("car", "border", "bounce")
    for x in range(0, 60, 6):
        speed = random.choice([*SPEEDS, 1000, -1000])
        board.add(Blueprint("car", rect(random.randint(1, 3), 1, "="), moves=[movement("coast", dx=speed)]), (x, 0))
    for _ in range(20):
        board.step()
        places = [x for car in board.entities for x, _ in car.cells]
        assert places == sorted(set(places))


@seeds
def test_nothing_gets_through_a_thin_diagonal_wall(registry, seed):
    random = Random(seed)
    board = Board(size=(12, 12), registry=registry)
    board.add(Blueprint("fence", art("\n".join(" " * y + "\\" for y in range(12)))), (0, 0))
    for other in ("fence", "border"):
        board.collide("ball", other, "bounce")
    ball = Blueprint("ball", char("o"), moves=["coast"])
    for x in range(1, 12):
        board.add(ball, (x, 0), velocity=(random.uniform(-1000, 1000), random.choice(SPEEDS)))
    for _ in range(20):
        board.step()
        assert all(each.x > each.y for each in board.find("ball"))


@seeds
def test_a_bullet_of_any_speed_hits_what_it_crosses_once(registry, hits, seed):
    random = Random(seed)
    board = Board("view", (60, 1), registry=registry)
    for tag, x, speed in [("bullet", 0, random.uniform(8, 1000)), ("target", 50, -random.choice([0, 0.5, 7, 900]))]:
        board.add(Blueprint(tag, rect(random.randint(1, 3), 1, "-"), moves=[movement("go", dx=speed)]), (x, 0))
    seen = hits(board, "bullet", "target")
    for _ in range(8):
        board.step()
    assert len(seen) == 1
