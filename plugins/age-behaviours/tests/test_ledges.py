"""Ledges against plain definitions, over seeded shapes, speeds and directions."""

from random import Random

import pytest

from age_core import Blueprint, Board, Game, Playthrough, art, bitmap, char, label, movement

FALL = movement("accelerate", dy=0.05, limit=0.8)
MAN = art(" o\n/|\\\n/ \\")
SIZE = (90, 120)

seeds = pytest.mark.parametrize("seed", range(60))


def figure(random):
    cells = [(x, y, "o") for x in range(-1, 3) for y in range(-1, 3)]
    return random.choice([char("o"), MAN, art("ooo\n o"), bitmap(random.sample(cells, random.randint(2, 9)))])


def lay(board, drawing, at, *, tiled, velocity=(0, 0)):
    moves = [movement("straight", dx=velocity[0], dy=velocity[1])] if any(velocity) else []
    if tiled:
        board.add_level([drawing], {"-": Blueprint("shelf", char("-"), moves=moves), " ": None}, at=at)
    else:
        board.add(Blueprint("shelf", art(drawing), moves=moves), at)


def board_with_ledges(registry, border="solid"):
    board = Board(border, SIZE, registry=registry)
    board.declare(Blueprint("shelf", char("-")), Blueprint("hero", char("o")))
    board.collide("hero", "shelf", "ledge", emit="hit")
    return board


def path(board, hero, ticks):
    places = []
    for _ in range(ticks):
        board.step()
        places.append((hero.x, hero.y, hero.velocity))
    return places


@seeds
@pytest.mark.parametrize("tiled", [False, True])
def test_a_fall_ends_above_the_first_row_of_ledge_that_the_figure_is_not_already_in(registry, seed, tiled):
    random, board = Random(seed), board_with_ledges(registry)
    rows = {y: "-" + "".join(random.choices("-- ", k=7)) for y in random.sample(range(4, 16), 4)}
    for y, drawing in rows.items():
        lay(board, drawing, (0, y), tiled=tiled)
    shelves = {(x, y) for y, drawing in rows.items() for x, sign in enumerate(drawing) if sign == "-"}
    moves = [random.choice([FALL, movement("gravity", speed=random.choice([0.7, 1, 2.5, 90]))])]
    hero = board.add(Blueprint("hero", figure(random), moves=moves), (random.randint(1, 8), random.randint(1, 12)))

    cells, drop = set(hero.cells), 0
    while max(y for _, y in cells) < SIZE[1] - 1:
        lower = {(x, y + 1) for x, y in cells}
        if {y for _, y in lower & shelves} - {y for _, y in cells & shelves}:
            break
        cells, drop = lower, drop + 1
    assert board.clearance(hero, (0, 1)) == drop
    path(board, hero, 200)
    assert set(hero.cells) == cells


@pytest.mark.parametrize("seed", range(200))
def test_a_shelf_of_tiles_acts_as_one_entity_does(registry, seed):
    def history(tiled):
        random, board = Random(seed), board_with_ledges(registry, "view")
        for y in random.sample(range(58, 66), 3):
            velocity = random.choice([(0, 0), (random.choice([0, 0.3, -1, 1]), random.choice([0, 0.4, -0.2, -1, 1]))])
            lay(board, "-" + "".join(random.choices("--- ", k=11)), (40, y), tiled=tiled, velocity=velocity)
        fall = movement("accelerate", dy=random.choice([0.05, 0.3]), limit=random.choice([0.8, 1, 3]))
        velocity = (random.choice([0, 0, 0.2, -1, 1]), random.choice([0, 1, 2.5, -0.72, -2]))
        at = (random.randint(40, 50), random.randint(55, 65))
        return path(board, board.add(Blueprint("hero", figure(random), moves=[fall]), at, velocity=velocity), 30)

    assert history(tiled=True) == history(tiled=False)


@seeds
@pytest.mark.parametrize("tiled", [False, True])
def test_the_way_up_through_ledges_is_that_in_the_open(registry, seed, tiled):
    def way_up(with_shelves):
        random, board = Random(seed), board_with_ledges(registry)
        shape, speed = figure(random), random.uniform(0.3, 2.5)
        moves = [movement("accelerate", dy=random.uniform(0.05, 0.3), limit=3), movement("jump", speed=speed)]
        random.shuffle(moves)
        y = SIZE[1] - 1 - max(cell[1] for cell in shape.cells)
        hero = board.add(Blueprint("hero", shape, moves=moves), (40, y), velocity=(random.choice([0, 0.1, -0.2]), 0))
        for row in range(SIZE[1] - 6, 50, -random.randint(1, 3)) if with_shelves else ():
            lay(board, "-" * 30, (25, row), tiled=tiled, velocity=random.choice([(0, 0), (0.2, 0), (0, -0.2)]))
        board.step("jump")
        places = []
        while hero.velocity[1] < 0:
            places.append((hero.x, hero.y, hero.velocity))
            board.step()
        assert places
        return places

    assert way_up(with_shelves=True) == way_up(with_shelves=False)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("gap", [1, 2, 3, 6])
def test_each_jump_of_a_climb_is_as_high_as_one_from_the_floor(registry, gap, order):
    def heights(rows):
        board = board_with_ledges(registry)
        for y in rows:
            lay(board, "---", (0, y), tiled=True)
        board.collide("hero", "border", "stop")
        hero = board.add(Blueprint("hero", char("@"), moves=[FALL, movement("jump", speed=0.72)][::order]), (1, 119))
        for _ in range(8):
            start = hero.y
            board.step("jump")
            yield start - min(y for _, y, _ in path(board, hero, 50))

    assert list(heights(range(120 - gap, 0, -gap))) == list(heights([])) == [6] * 8


@pytest.mark.parametrize(("edition", "top", "rest"), [(1, 11, 7), (2, 6, 57)])
def test_edition_1_keeps_the_higher_jump_and_the_catch(registry, edition, top, rest):
    class Shelves(Game):
        size = (40, 60)

        def setup(self, board):
            for y in range(2, 59, 2):
                board.add(Blueprint("shelf", label("-" * 12)), (0, y))
            lay(board, "-" * 12, (20, 9), tiled=True)
            self.jumper = board.add(Blueprint("hero", char("@"), moves=[FALL]), (5, 59), velocity=(0, -0.72))
            self.man = board.add(Blueprint("hero", MAN, moves=[FALL]), (25, 7))
            board.collide("hero", "shelf", "ledge")

    play = Playthrough(Shelves, registry=registry, edition=edition)
    assert 59 - min(y for _, y, _ in path(play.board, play.game.jumper, 100)) == top
    assert play.game.man.y == rest
