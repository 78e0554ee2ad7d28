import math

import pytest

from age_core import AgeError, Blueprint, Board, char, movement, rect
from age_steering import flocking
from age_steering.geometry import sine

NAMES = ["wave", "orbit", "patrol", "wander", "flee", "flock", "chase"]


class Player:
    player_controlled = True

    def step(self, me, tick):
        return (0, 0)


class Block:
    blocks = True

    def __call__(self, hit):
        pass


@pytest.fixture
def board(registry):
    return Board(registry=registry)


def mover(name, **arguments):
    return Blueprint("o", char("o"), moves=[movement(name, **arguments)])


def trail(board, entity, ticks):
    return [board.step() or (entity.x, entity.y) for _ in range(ticks)]


def test_it_conforms(conformance):
    conformance()


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("start", [(90, 5), (30, -12), (-9, 30)])
def test_with_no_arguments_each_comes_into_view_and_moves(registry, name, start):
    board = Board(border="view", registry=registry)
    board.add(Blueprint("ship", char("A"), moves=[Player], height=2), at=(40, 10))
    entity = board.add(Blueprint("o", rect(3, 2, "o"), moves=[name]), at=start)
    places = trail(board, entity, 70)
    assert entity.alive
    assert len({(x, y) for x, y in places if 0 <= x < 78 and 0 <= y < 20}) > 5


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("border", "size"), [("solid", (3, 2)), ("view", (1, 1)), ("solid", (1000, 1000))])
def test_each_copes_with_a_board_of_any_size(registry, name, border, size):
    board = Board(border=border, size=size, registry=registry)
    board.add(Blueprint("ship", char("A"), moves=[Player]), at=(size[0] - 1, size[1] - 1))
    entity = board.add(Blueprint("o", rect(3, 2, "o"), moves=[name]), at=(0, 0))
    assert all(abs(x) + abs(y) < 40 for x, y in trail(board, entity, 20))


@pytest.mark.parametrize(
    ("name", "argument", "value"),
    [
        ("wave", "period", 0),
        ("wave", "dx", math.nan),
        ("orbit", "radius", -1),
        ("orbit", "clockwise", "yes"),
        ("patrol", "route", (1, 2)),
        ("wander", "speed", "fast"),
        ("flee", "target", 3),
        ("flock", "radius", 0),
        ("chase", "speed", math.inf),
    ],
)
def test_a_bad_argument_is_named(board, name, argument, value):
    with pytest.raises(AgeError, match=argument):
        board.add(mover(name, **{argument: value}), at=(0, 0))


@pytest.mark.parametrize("name", ["orbit", "flee", "chase"])
def test_a_misspelt_target_is_caught(board, name):
    board.add(Blueprint("ship", char("A")), at=(9, 9))
    with pytest.raises(AgeError, match="shpi"):
        trail(board, board.add(mover(name, target="shpi"), at=(0, 0)), 1)


def test_the_sine_is_close():
    assert max(abs(sine(n / 97) - math.sin(math.tau * n / 97)) for n in range(-200, 200)) < 1e-5


def test_a_wave_sways_about_its_line_and_follows_the_velocity(board):
    entity = board.add(mover("wave", dx=1, amplitude=4, period=8), at=(0, 10))
    assert trail(board, entity, 8)[1::2] == [(2, 8), (4, 10), (6, 12), (8, 10)]
    entity.velocity = (-1, 0)
    assert trail(board, entity, 8)[-1] == (0, 10)


def test_a_wave_hits_a_wall_before_it_turns_back(board):
    entity, hits = board.add(mover("wave", dx=0.5, amplitude=0), at=(75, 10)), []
    board.collide("o", "border", emit="hit")
    board.on("hit", hits.append)
    assert trail(board, entity, 30)[-1][0] < 70
    assert hits


def test_an_orbit_closes(board):
    places = trail(board, board.add(mover("orbit", radius=8, period=40), at=(30, 2)), 40)
    assert places[9::10] == [(38, 6), (30, 10), (22, 6), (30, 2)]


def test_an_orbit_keeps_its_distance_from_a_target(board):
    board.add(Blueprint("sun", char("*")), at=(50, 10))
    places = trail(board, board.add(mover("orbit", target="sun"), at=(0, 0)), 150)[60:]
    assert all(6.5 < math.hypot(x - 50, 2 * (y - 10)) < 9.5 for x, y in places)


def test_a_patrol_walks_its_route(scene, pictures):
    board = scene("o../...", o=mover("patrol", route=((2, 0), (1, 1), (0, 0)), speed=1))
    assert pictures(board, 5) == [".o./...", "..o/...", ".../.o.", "o../...", ".o./..."]


def test_a_patrol_turns_at_a_blocker_and_at_a_view_border(scene, pictures):
    board = scene(".o.#", ("o", "#", Block), border="view", o=mover("patrol", speed=1))
    assert pictures(board, 5) == ["..o#", "..o#", ".o.#", "o..#", ".o.#"]


@pytest.mark.parametrize("name", ["wander", "flock", "flee"])
def test_a_roamer_stays_in_view_and_gets_about(registry, name):
    board = Board(border="view", size=(20, 8), registry=registry)
    places = trail(board, board.add(mover(name), at=(3, 3)), 1000)
    assert all(0 <= x < 20 and 0 <= y < 8 for x, y in places)
    assert len(set(places)) > 60


def test_a_wanderer_follows_the_velocity(board):
    entity = board.add(mover("wander", speed=1, turn=0), at=(9, 9), velocity=(1, 0))
    assert trail(board, entity, 2) == [(10, 9), (11, 9)]
    entity.velocity = (-1, 0)
    assert trail(board, entity, 2) == [(10, 9), (9, 9)]


def test_flee_runs_until_it_is_cornered(scene, pictures):
    board = scene("P.o..", P={"moves": [Player]}, o=mover("flee", speed=1))
    assert pictures(board, 3) == ["P..o.", "P...o", "P...o"]


def test_a_flock_lines_up_without_bunching_into_one_cell(registry):
    board = Board(size=(400, 400), registry=registry)
    birds = [board.add(mover("flock"), at=(200 + n % 5 * 3, 200 + n // 5 * 2)) for n in range(20)]
    trail(board, birds[0], 150)
    dx, dy = (sum(bird.velocity[axis] for bird in birds) / 20 for axis in (0, 1))
    assert math.hypot(dx, 2 * dy) > 0.35
    assert len({(bird.x, bird.y) for bird in birds}) > 12


def test_a_crowded_flock_costs_in_proportion_to_its_size(board, monkeypatch):
    additions, add = [], flocking._add
    monkeypatch.setattr(flocking, "_add", lambda *arguments: additions.append(add(*arguments)))
    for _ in range(500):
        board.add(mover("flock"), at=(9, 9))
    board.step()
    assert 500 <= len(additions) < 1500


class Drift:
    """Another package's movement that keeps to the convention."""

    follows_velocity = True

    def step(self, me, tick):
        last = [each for each in me.movements if getattr(each, "follows_velocity", False)][-1]
        return me.velocity if last is self else (0, 0)


@pytest.mark.parametrize("name", ["wave", "wander", "flee", "flock"])
@pytest.mark.parametrize("drift_at", [0, 1])
def test_the_velocity_counts_once_beside_another_movement_that_follows_it(registry, name, drift_at):
    def trail(moves):
        board = Board(registry=registry, seed=1)
        board.add(Blueprint("player", char("p"), moves=[Player]), at=(26, 10))
        me = board.add(Blueprint("o", char("o"), moves=moves), at=(30, 10), velocity=(0.5, 0))
        places = []
        for _ in range(30):
            board.step()
            places.append((me.x, me.y))
        return places

    both = [name]
    both.insert(drift_at, Drift)
    assert trail(both) == trail([name])
    assert len(set(trail(both))) > 3
