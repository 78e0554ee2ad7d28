import gc
from random import Random

import pytest

from age_core import Blueprint, Board, Tick, char, movement, rect
from age_steering import search, terrain

CHASE = movement("chase", target="X", speed=1)
HUNTER = {"moves": [CHASE]}


class Block:
    blocks = True

    def __call__(self, hit):
        pass


class Fidget:
    player_controlled = True

    def step(self, me, tick):
        return (1 if tick.number % 2 else -1, 0)


def test_it_goes_round_a_wall_and_cuts_no_corner(scene, pictures):
    board = scene("o#X/...", ("o", "#", Block), o=HUNTER)
    assert pictures(board, 3) == [".#X/o..", ".#X/.o.", ".#X/..o"]


def test_a_wide_shape_passes_over_a_narrow_gap(scene):
    board = scene("o....../#.###../X......", ("o", "#", Block), o=Blueprint("o", rect(2, 1, "o"), moves=[CHASE]))
    (hunter,) = board.find("o")
    for _ in range(12):
        board.step()
    assert (hunter.x, hunter.y) == (0, 2)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("side", [1, 2])
def test_it_hits_a_blocking_target_in_the_fewest_steps(registry, seed, side):
    random, board = Random(seed), Board(size=(16, 10), registry=registry)
    hunter = board.add(Blueprint("o", rect(side, side, "o"), moves=[CHASE]), at=(0, 0))
    target = board.add(Blueprint("X", char("X")), at=(14, 8))
    for place in ((x, y) for x in range(16) for y in range(10)):
        if random.random() < 0.25 / side**2 and not board.at(*place):
            board.add(Blueprint("#", char("#")), at=place)
    hits = []
    board.collide("o", "#", Block, emit="met")
    board.collide("o", "X", Block, emit="met")
    board.on("met", lambda event: hits.append((board.ticks, event.second)))

    reached, fewest = {(0, 0)}, None
    for steps in range(1, 60):
        around = {(x + dx, y + dy) for x, y in reached for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))}
        if any(target in board.blockers(hunter, place) for place in around):
            fewest = steps
            break
        reached |= {place for place in around if board.fits(hunter, place)}
    for _ in range(fewest or 60):
        board.step()
    assert [tick for tick, other in hits if other is target] == ([fewest] if fewest else [])
    assert all(tick == fewest for tick, _ in hits)


def test_a_fast_chaser_stops_at_each_corner(scene, pictures):
    board = scene("o.../###./X...", ("o", "#", Block), o={"moves": [movement("chase", target="X", speed=9)]})
    assert pictures(board, 2) == ["...o/###./X...", "..../###./X..o"]


def test_it_takes_a_door_that_opens(scene, pictures):
    board = scene("o.D.X", ("o", "D", Block), o=HUNTER)
    assert pictures(board, 2) == [".oD.X", ".oD.X"]
    board.remove(board.find("D")[0])
    assert pictures(board, 2) == ["..o.X", "...oX"]


def test_with_no_target_it_finds_the_player_at_any_height_and_waits_when_it_is_gone(scene, pictures):
    board = scene("o....P.", o={"moves": [movement("chase", speed=1)]}, P={"moves": [Fidget], "height": 3})
    assert pictures(board, 2) == [".o....P", "..o..P."]
    board.remove(board.find("P")[0])
    assert pictures(board, 2) == ["..o....", "..o...."]


@pytest.mark.parametrize("seed", range(5))
def test_chasers_that_block_each_other_all_get_through_one_door(scene, seed):
    drawing = "ooo.ooo/ooo.ooo/###.###/...X..."
    board = scene(drawing, ("o", "#", Block), ("o", "o", Block), seed=seed, o=HUNTER)
    board.collide("o", "X", emit="arrived")
    board.on("arrived", lambda event: board.remove(event.first))
    for _ in range(200):
        board.step()
    assert board.find("o") == []


def test_fifty_chasers_search_no_more_than_the_furthest_alone(scene, monkeypatch):
    work = []
    blockers, reaches = Tick.blockers, search.Search.reaches

    def counted_reaches(self, *arguments):
        before = len(self.steps)
        found = reaches(self, *arguments)
        work.extend(["searched"] * (len(self.steps) - before))
        return found

    monkeypatch.setattr(search.Search, "reaches", counted_reaches)
    monkeypatch.setattr(Tick, "blockers", lambda *arguments: work.append("surveyed") or blockers(*arguments))

    def cost(chasers):
        rows = ["X" + "." * 59, "#" * 59 + ".", "." * 60, "." + "#" * 59, ("o" * chasers).rjust(60, ".")]
        board = scene("/".join(rows), ("o", "#", Block), o=HUNTER, X={"moves": [Fidget]})
        work.clear()
        for _ in range(20):
            board.step()
        return work.count("searched"), work.count("surveyed")

    searched, surveyed = cost(1)
    assert searched > 20 * 150
    assert 0 < surveyed <= 60 * 5
    assert cost(50) == (searched, surveyed)


def test_many_kinds_of_chaser_survey_the_board_once(registry, monkeypatch):
    board = Board(registry=registry)
    board.add(Blueprint("X", char("X")), at=(0, 0))
    for kind in range(100):
        board.add(Blueprint(f"o{kind}", char("o"), moves=[CHASE]), at=(20, 0))
    board.step()
    surveys, blockers = [], Tick.blockers
    monkeypatch.setattr(Tick, "blockers", lambda *arguments: surveys.append(0) or blockers(*arguments))
    for _ in range(5):
        board.step()
    assert ({each.x for each in board.entities}, surveys) == ({0, 14}, [])


@pytest.mark.parametrize("change", ["tag", "shape"])
def test_memory_is_bounded_as_kinds_come_and_go(registry, change):
    def held():
        gc.collect()
        return sum(type(each) in (search.Hunt, terrain.Terrain) for each in gc.get_objects())

    board, before = Board(size=(400, 2), registry=registry), held()
    board.add(Blueprint("X", char("X")), at=(0, 0))
    hunter = board.add(Blueprint("o", char("o"), moves=[CHASE]), at=(5, 0))
    for kind in range(1, 300):
        if change == "tag":
            board.remove(hunter)
            hunter = board.add(Blueprint(f"o{kind}", char("o"), moves=[CHASE]), at=(5, 0))
        else:
            board.reshape(hunter, rect(kind, 1, "o"))
        board.step()
    assert 0 < held() - before < 150


@pytest.mark.parametrize(("kinds", "got_round"), [(32, True), (33, False)])
def test_far_searches_are_lost_just_as_in_the_first_release(registry, kinds, got_round):
    board = Board(size=(200, 100), registry=registry)
    board.add(Blueprint("X", char("X")), at=(0, 0))
    board.add(Blueprint("#", rect(1, 3, "#")), at=(95, 0))
    hunter = board.add(Blueprint("o", char("o"), moves=[CHASE]), at=(96, 0))
    board.collide("o", "#", Block)
    for kind in range(1, kinds):
        board.add(Blueprint(f"o{kind}", char("o"), moves=[CHASE]), at=(20, 0))
    for _ in range(12):
        board.step()
    assert (hunter.x < 95) == got_round


def test_it_gets_round_a_wall_far_beyond_the_near_search(registry):
    board = Board(size=(1000, 1000), registry=registry)
    board.add(Blueprint("X", char("X"), moves=[Fidget]), at=(0, 0))
    board.add(Blueprint("#", rect(1, 20, "#")), at=(130, 0))
    hunter = board.add(Blueprint("o", char("o"), moves=[movement("chase", speed=5)]), at=(140, 0))
    board.collide("o", "#", Block)
    for _ in range(80):
        board.step()
    assert hunter.x + hunter.y <= 2
