from random import Random

import numpy as np
import pytest
import tcod.constants
import tcod.map

from age_core import Blueprint, Board, char, rect
from age_sight import Sight
from age_sight.shadowcasting import field_of_view, is_in_view

WIDTH, HEIGHT = 21, 15
TILES = [(x, y) for x in range(WIDTH) for y in range(HEIGHT)]


def random_map(seed):
    chance = Random(seed)
    eye, *walls = chance.sample(TILES, chance.choice([4, 15, 40, 80, 140]))
    return eye, set(walls)


def opacity(walls):
    return lambda tile: tile in walls or not (0 <= tile[0] < WIDTH and 0 <= tile[1] < HEIGHT)


def by_tcod(eye, walls):
    """What tcod sees on a map and on each of its mirror images.

    Where a view only grazes a corner, tcod lets it by on one hand and not on the other, so a mirrored map does not give
    the mirrored field. Ours does, and lets it by on neither.
    """
    clear = np.array([[(x, y) not in walls for y in range(HEIGHT)] for x in range(WIDTH)])
    seen = np.ones_like(clear)
    for across, down in [(1, 1), (1, -1), (-1, 1), (-1, -1)]:
        origin = range(WIDTH)[::across][eye[0]], range(HEIGHT)[::down][eye[1]]
        field = tcod.map.compute_fov(clear[::across, ::down], origin, algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST)
        seen &= field[::across, ::down]
    return {tile for tile in TILES if seen[tile]}


def test_the_field_is_that_of_tcod():
    for seed in range(500):
        eye, walls = random_map(seed)
        assert field_of_view(eye, 99, opacity(walls)) & {*TILES} == by_tcod(eye, walls), seed


@pytest.mark.parametrize("tile", [(1, 1), (2, 1), (3, 2)])
def test_what_a_board_shows_and_answers_is_the_field_of_tcod(tile):
    (width, height), radius = tile, 7
    for seed in range(10):
        eye, walls = random_map(seed)
        board = Board(size=(WIDTH * width, HEIGHT * height))
        board.set_screen(*board.size)
        board.add(Blueprint("floor", rect(*board.size, "."), height=-1), (0, 0))
        for x, y in walls:
            board.add(Blueprint("wall", rect(width, height, "#")), (x * width, y * height))
        hero = board.add(Blueprint("hero", char("@")), (eye[0] * width, eye[1] * height))
        sight, shown = Sight(board, hero, "wall", radius=radius, tile=tile), board.frame().play_area
        wanted = {(x, y) for x, y in by_tcod(eye, walls) if (x - eye[0]) ** 2 + (y - eye[1]) ** 2 < (radius + 0.5) ** 2}
        assert {(x, y) for x, y in TILES if shown[y * height][x * width + width - 1] != " "} == wanted
        assert {(x, y) for x, y in TILES if sight.sees((x * width, y * height))} == wanted


def test_asking_of_one_tile_agrees_with_the_whole_field():
    for seed in range(60):
        eye, walls = random_map(seed)
        is_opaque, radius = opacity(walls), seed % 25
        field = field_of_view(eye, radius, is_opaque) & {*TILES}
        assert {tile for tile in TILES if is_in_view(eye, tile, radius, is_opaque)} == field, seed


def test_sight_between_clear_tiles_goes_both_ways():
    for seed in range(40):
        eye, walls = random_map(seed)
        is_opaque = opacity(walls)
        for tile in {*TILES} - walls:
            assert is_in_view(eye, tile, 12, is_opaque) == is_in_view(tile, eye, 12, is_opaque), (seed, tile)
