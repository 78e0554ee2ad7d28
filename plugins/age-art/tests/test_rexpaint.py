from art_files import colours, layer, picture, xp

import age_art as art
from age_core import Blueprint, Board, char, movement

TWO_LAYERS = xp(layer("_╔═", "ab_"), layer("___", "_XY", ink="ff0000", paper="000080"))


def test_a_higher_layer_covers_a_lower_except_where_its_paper_is_magenta(load):
    shape = load("two.xp", TWO_LAYERS)
    assert picture(shape) == ["_╔═", "aXY"]
    assert colours(shape) == ["#ffffff on #000000"] * 3 + ["#ff0000 on #000080"] * 2


def test_one_layer_keeps_its_place(load):
    assert picture(load("two.xp", TWO_LAYERS, layer=1)) == ["_╔═", "ab_"]
    assert picture(load("two.xp", TWO_LAYERS, layer=2)) == ["___", "_XY"]


def test_control_codes_are_the_pictures_of_a_pc(load):
    row = [(code, "ffffff", "000000") for code in (0, 1, 10, 27, 127, 155, 255, 254)]
    assert picture(load("codes.XP", xp([row]))) == [" ☺◙←⌂¢ ■"]


def test_the_oldest_files_have_no_version(load):
    assert picture(load("old.xp", xp(layer("ab"), version=b""))) == ["ab"]


def test_blank_cells_of_one_paper_can_be_left_out(load):
    assert picture(load("ship.xp", xp(layer("/ \\", paper="00000a")), clear="#00000A")) == ["/_\\"]


def test_a_sheet_is_cut_into_frames_that_cycle(load):
    forms = art.frames(load("sheet.xp", xp(layer("a__b", "c___"))), 2, 1)
    assert [picture(form) for form in forms] == [["a"], ["_b"], ["c"]]
    board = Board()
    board.add(Blueprint("sprite", forms[0], moves=[movement("cycle", forms=forms)]), (0, 0))
    seen = []
    for _ in range(3):
        board.step()
        seen.append(board.frame().play_area[0][:2])
    assert seen == [" b", "c ", "a "]


def test_a_drawing_is_a_level_by_its_characters_or_its_colours(load):
    drawing = load("map.xp", xp(layer("_██", "_@█"), layer("___", " __", paper="0000ff")))
    legend = {mark: Blueprint(tag, char(mark)) for mark, tag in {"█": "wall", "@": "hero", "~": "water"}.items()}
    added = Board().add_level(art.level(drawing, {"#0000FF": "~"}), legend)
    assert [(entity.tag, entity.x, entity.y) for entity in added] == [
        ("wall", 1, 0), ("wall", 2, 0), ("water", 0, 1), ("hero", 1, 1), ("wall", 2, 1),
    ]  # fmt: skip
    assert art.level(drawing, {"#ffffff": "#"}) == [" ##", " ##"]
