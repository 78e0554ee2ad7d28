from random import Random

import pytest

from age_core import AgeError, Blueprint, Board, Registry, art, movement
from age_steering import path


class Block:
    blocks = True

    def __call__(self, hit):
        pass


def tiled(drawing, speed=1):
    """Each character is a tile of two cells."""
    rows = drawing.split("/")
    board = Board("solid", (2 * len(rows[0]), len(rows)), registry=Registry.discover())
    chase = movement("chase", target="X", speed=speed, tile=(2, 1))
    legend = {mark: Blueprint(mark, art(mark * 2), moves=[chase] * (mark == "o")) for mark in "o#X"}
    board.add_level(rows, legend, cell=(2, 1))
    for other in "o#X":
        board.collide("o", other, Block, emit=f"met {other}")
    return board


def film(board, ticks):
    pictures = []
    for _ in range(ticks):
        board.step()
        assert all(each.x % 2 == 0 for each in board.entities)
        rows = board.frame().lines[1 : board.size[1] + 1]
        pictures.append("/".join(row[1 : board.size[0] + 1 : 2] for row in rows).replace(" ", "."))
    return pictures


def test_it_steps_a_whole_tile_at_a_time():
    assert film(tiled("o#X/..."), 3) == [".#X/o..", ".#X/.o.", ".#X/..o"]


def test_its_speed_is_in_tiles():
    assert film(tiled("o....X", 0.5), 3) == ["o....X", ".o...X", ".o...X"]
    assert film(tiled("o.....X", 3), 2) == ["...o..X", ".....oX"]


def test_beside_its_target_it_hits_it_and_stays():
    board, hits = tiled("o.X"), []
    board.on("met X", lambda event: hits.append(board.ticks))
    assert (film(board, 3), hits) == ([".oX"] * 3, [2, 3])


def test_two_do_not_meet_in_the_middle_of_a_tile():
    assert film(tiled("o.o/#.#/#X#"), 3) == [".oo/#.#/#X#", "..o/#o#/#X#", ".o./#o#/#X#"]


def test_a_queue_moves_up_together():
    assert film(tiled("oo..X"), 2) == [".oo.X", "..ooX"]


def test_with_no_way_it_comes_as_near_as_it_can():
    assert film(tiled("o..#X"), 3)[-1] == "..o#X"


def test_knocked_off_its_tile_it_steps_back():
    board = tiled("o...X")
    board.step()
    board.move(board.find("o"), (1, 0))
    assert film(board, 2) == [".o..X", "..o.X"]


@pytest.mark.parametrize("seed", range(10))
def test_a_crowd_keeps_to_tiles_and_one_alone_takes_as_long_as_its_path(seed):
    chance = Random(seed)
    marks = ["X", *chance.choices("o#.", [2, 2, 9], k=70), "o"]
    drawing = "/".join("".join(marks[row : row + 12]) for row in range(0, 72, 12))
    film(tiled(drawing, chance.choice([1, 2, 0.7])), 30)
    board = tiled(drawing[:-1].replace("o", ".") + "o")
    (hunter,), (target,), hits = board.find("o"), board.find("X"), []
    board.on("met X", lambda event: hits.append(board.ticks))
    way = path(board, hunter, target, tile=(2, 1))
    film(board, 60)
    assert hits[:1] == ([] if way is None else [len(way)])


def test_a_path_goes_round_what_would_block_the_entity(scene):
    board = scene("o#./.x.", ("o", "#", Block))
    (walker,) = board.find("o")
    assert path(board, walker, (2, 0)) == [(0, 1), (1, 1), (2, 1), (2, 0)]
    assert path(board, walker, board.find("x")[0]) == [(0, 1), (1, 1)]
    assert path(board, walker, (0, 0)) == []
    assert [path(board, walker, place) for place in [(1, 0), (9, 9), (-1, 0)]] == [None] * 3
    board.remove(board.find("#")[0])
    assert path(board, walker, (2, 0)) == [(1, 0), (2, 0)]


def test_a_path_on_tiles_leads_to_the_tile_that_was_clicked():
    board = tiled("o#./...")
    assert path(board, board.find("o")[0], (5, 0), tile=(2, 1)) == [(0, 1), (2, 1), (4, 1), (4, 0)]


def test_a_wrong_tile_is_named():
    board = tiled("o.X")
    with pytest.raises(AgeError, match=r"tile must be a width and a height.*not 2"):
        path(board, board.find("o")[0], (0, 0), tile=2)
