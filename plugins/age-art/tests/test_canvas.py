import math
from fractions import Fraction
from random import Random

import pytest
from art_files import lit, picture

import age_art as art
from age_core import AgeError, Blueprint, Board, rect

both_kinds = pytest.mark.parametrize("braille", [False, True], ids=["blocks", "braille"])


def square_canvas(braille):
    """One of 40 by 40 pixels."""
    return art.Canvas(20, 10, braille=True) if braille else art.Canvas(40, 20)


EVERY_PIXEL = {(x, y) for x in range(40) for y in range(40)}


def test_each_half_of_a_cell_has_its_own_colour():
    canvas = art.Canvas(3, 1)
    canvas.line((0, 0), (1, 0), "red")
    canvas.line((1, 1), (2, 1), "blue")
    assert canvas.shape().cells == ((0, 0, "▀", "red"), (1, 0, "▀", "red on blue"), (2, 0, "▄", "blue"))


def test_braille_has_eight_dots_and_the_last_colour():
    canvas = art.Canvas(2, 1, braille=True)
    canvas.line((0, 0), (3, 3), "red")
    canvas.dot((2, 0), "blue")
    assert canvas.shape(origin=(1, 1)).cells == ((-1, -1, "⠑", "red"), (0, -1, "⢅", "blue"))


def test_a_circle_is_round():
    canvas = art.Canvas(7, 4)
    canvas.circle((3, 3), 3)
    assert picture(canvas.shape()) == ["_▄▀▀▀▄_", "█_____█", "▀▄___▄▀", "__▀▀▀__"]


@both_kinds
def test_a_line_takes_the_nearest_pixel_at_each_step_even_from_off_the_canvas(braille):
    random = Random(1)
    for _ in range(200):
        (x0, y0), (x1, y1) = ends = [(random.randint(-20, 60), random.randint(-20, 60)), (random.randrange(40), 7)]
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        exact = [(x0 + Fraction(n * (x1 - x0), steps), y0 + Fraction(n * (y1 - y0), steps)) for n in range(steps + 1)]
        canvas = square_canvas(braille)
        canvas.line(*random.sample(ends, 2))
        assert (
            lit(canvas.shape()).keys() == {(int(x + 100.5) - 100, int(y + 100.5) - 100) for x, y in exact} & EVERY_PIXEL
        )


@both_kinds
def test_a_filled_polygon_is_its_outline_and_all_that_is_inside(braille):
    random = Random(2)
    for _ in range(30):
        corners = [(20, 20), *((random.randint(-10, 50), random.randint(-10, 50)) for _ in range(4))]
        edges = list(zip(corners, corners[1:] + corners[:1], strict=True))
        inside = {
            (x, y)
            for x, y in EVERY_PIXEL
            if sum((y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0) for (x0, y0), (x1, y1) in edges)
            % 2
        }
        filled, outline = square_canvas(braille), square_canvas(braille)
        filled.polygon(corners, fill=True)
        outline.polygon(corners)
        assert lit(filled.shape()).keys() == inside | lit(outline.shape()).keys()


@both_kinds
@pytest.mark.parametrize("radius", [1, 2, 5, 12, 19])
def test_a_flood_stays_in_a_ring_and_makes_a_disc(braille, radius):
    flooded, disc = square_canvas(braille), square_canvas(braille)
    flooded.circle((12, 20), radius, "red")
    flooded.fill((12, 20), "red")
    disc.circle((12, 20), radius, "red", fill=True)
    assert flooded.shape() == disc.shape()
    assert lit(disc.shape()).keys() == {place for place in EVERY_PIXEL if math.dist(place, (12, 20)) < radius + 0.5}


def test_a_huge_figure_is_worked_out_only_on_the_canvas():
    canvas = art.Canvas(2, 1)
    canvas.polygon([(-1e9, -1e9), (1e9, -1e9), (0, 1e9)], "red", fill=True)
    canvas.circle((10**9 + 1 - 10**8, 0), 10**9 - 10**8, "blue", fill=True)
    assert canvas.shape().cells == ((0, 0, "█", "red on red"), (1, 0, "█", "blue on blue"))


def test_points_turn_clockwise_by_a_table_of_exact_fractions():
    assert art.turn([(0, -2)], 90, scale=2, at=(10, 10)) == [(14, 10)]
    for degrees in range(-360, 720):
        expected = [round(wave(math.radians(degrees)) * 2**16) / 2**16 for wave in (math.cos, math.sin)]
        assert art.turn([(1, 0)], degrees + 0.3) == [tuple(expected)]


def test_a_canvas_is_drawn_over_the_board_and_cut_off_at_its_edge():
    board, canvas = Board(), art.Canvas(4, 2, braille=True)
    board.add(Blueprint("sea", rect(3, 1, "~", colour="cyan on blue")), (0, 0))
    canvas.line((0, 4), (3, 4), "red")
    canvas.dot((6, 7))
    board.on_draw(lambda screen: (canvas.draw(screen, (-1, -1)), canvas.draw(screen, (77, 18))))
    cells = board.frame().cells
    assert cells[1][1:4] == (("⠉", "red", "blue"), ("~", "cyan", "blue"), ("⡀", "white", "blue"))
    assert cells[20][78] == ("⠉", "red", None)
    canvas.clear()
    assert board.frame().play_area[0].startswith("~~~ ")


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda canvas: art.Canvas(0, 3), "columns must be from 1 to 1,000"),
        (lambda canvas: canvas.dot(3, 4), "a point is a pair of numbers"),
        (lambda canvas: canvas.line((0, 0), (math.nan, 1)), "a point is a pair of numbers"),
        (lambda canvas: canvas.polygon([]), "at least one point"),
        (lambda canvas: canvas.circle((1, 1), -1), "radius"),
        (lambda canvas: canvas.fill((99, 99), "rde"), "Did you mean 'red'"),
        (lambda canvas: canvas.dot((0, 0), "red on blue"), "no paper"),
        (lambda canvas: canvas.shape(), "nothing is drawn"),
        (lambda canvas: canvas.draw(Board()), "on_draw"),
        (lambda canvas: art.turn([(0, 1)], math.inf), "the angle"),
        (lambda canvas: art.frames("sheet.xp", 2, 2), r"use load\(\)"),
        (lambda canvas: art.level(rect(1, 1, "x"), {"red": "xx"}), "one character"),
    ],
)
def test_a_mistake_is_named(mistake, cause):
    with pytest.raises(AgeError, match=cause):
        mistake(art.Canvas(4, 4))
