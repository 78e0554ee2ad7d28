"""What must hold on any board, tried on seeded crowds."""

from itertools import combinations, combinations_with_replacement, product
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
contacts = pytest.mark.parametrize("contact", [False, True], ids=["plain", "contact"])

RESPONSES = [["block"], ["bounce"], ["bounce"], ["bounce", "kill"], ["pass"], []]
CONTACTS = [["push"], ["push"], ["carry"], ["push", "carry"], ["push", "bounce"], ["ledge"], ["ledge"], ["bounce"], []]


def crowd(registry, seed, border, contact, *, spawns=True, shuffle=None):
    """A board full of things, the entities in an order that ignores `shuffle`, and the pairs of tags that block."""
    random = Random(seed)
    board = Board(border, SIZE, registry=registry)
    board.on("spawn_blocked", lambda event: None)  # by chance some parents block their children, which is no mistake
    blocking = set()
    for pair in product(TAGS, repeat=2) if contact else combinations_with_replacement(TAGS, 2):
        responses = random.choice(CONTACTS if contact else RESPONSES)
        if responses:
            board.collide(*pair, *responses)
        if {"block", "bounce", "push", "carry"} & set(responses):
            blocking |= {pair, pair[::-1]}
    for tag in TAGS:
        board.collide(tag, "border", "bounce")
        board.declare(Blueprint(tag, char(tag)))

    def blueprint(may_spawn):
        moves = [movement("coast", dx=random.choice(SPEEDS), dy=random.choice(SPEEDS))]
        if random.random() < 0.3:
            moves.append(movement("morph", forms=random.sample(SHAPES, 2), kicks=[(0, 0), (-1, 0), (0, 1)]))
        if contact and random.random() < 0.4:
            moves = []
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
@contacts
def test_blocking_pairs_never_overlap(registry, seed, border, contact):
    board, _, blocking = crowd(registry, seed, border, contact)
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
@contacts
def test_the_order_of_adding_does_not_change_where_things_end_up(registry, seed, border, contact):
    def history(shuffle):
        board, entities, _ = crowd(registry, seed, border, contact, spawns=False, shuffle=shuffle)
        for _ in range(15):
            board.step()
            yield [(each.cells, each.velocity, each.alive) for each in entities]

    assert list(history(None)) == list(history(1)) == list(history(2))


@seeds
@borders
@contacts
def test_the_frame_equals_one_drawn_from_scratch(registry, seed, border, contact):
    board, _, _ = crowd(registry, seed, border, contact)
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
@contacts
def test_things_in_a_corridor_never_get_past_each_other(registry, seed, contact):
    random = Random(seed)
    board = Board(size=(60, 1), registry=registry)
    board.collide("car", "car", "push" if contact else random.choice(["block", "bounce"]))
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


def scatter(board, random, tags, places):
    """Add things of any shape and speed, some with no movement, wherever they fit."""
    for at in places:
        coast = movement("coast", dx=random.choice(SPEEDS), dy=random.choice(SPEEDS))
        each = Blueprint(random.choice(tags), random.choice(SHAPES), moves=random.choice([[coast], [coast], []]))
        if board.fits(each, at):
            board.add(each, at)


@seeds
def test_nothing_is_pushed_or_carried_through_a_thin_wall_or_down_through_a_ledge(registry, seed):
    random = Random(seed)
    board = Board(size=(20, 14), registry=registry)
    board.add(Blueprint("fence", rect(1, 14, "|")), (12, 0))
    board.add(Blueprint("shelf", rect(12, 1, "-")), (0, 8))
    for tag in "ab":
        board.declare(Blueprint(tag, char(tag)))
        board.collide(tag, "fence", "bounce")
        board.collide(tag, "border", "bounce")
        board.collide(tag, "shelf", "ledge")
        for other in "ab":
            board.collide(tag, other, *random.choice([["push"], ["carry"], ["push", "carry"]]))
    scatter(board, random, "ab", [(random.randrange(10), random.randrange(7)) for _ in range(25)])
    for _ in range(15):
        board.step()
        assert all(x < 12 and y < 8 for tag in "ab" for each in board.find(tag) for x, y in each.cells)


@seeds
def test_clearance_is_how_far_a_thing_falls_among_ledges(registry, seed):
    random = Random(seed)
    board = Board(size=(5, 30), registry=registry)
    shapes = [*SHAPES, art("-\n\n\n\n-")]
    for _ in range(4):
        board.add(Blueprint("shelf", random.choice(shapes)), (random.randrange(3), random.randrange(20)))
    faller = board.add(Blueprint("o", random.choice(shapes), moves=[movement("go", dy=40)]), (1, random.randrange(9)))
    board.collide("o", "shelf", "ledge")
    foreseen = faller.y + board.clearance(faller, (0, 1))
    board.step()
    assert faller.y == foreseen
