import pytest

from age_core import COLOURS, Frame
from age_gym.pixels import picture_of


def picture(line, colour=None):
    return picture_of(Frame.from_rich([line], [[colour] * len(line)]))


def ink(line):
    return picture(line).any(axis=2)


def test_every_ascii_character_looks_different():
    assert len({picture(chr(code)).tobytes() for code in range(32, 127)}) == 95


def test_every_colour_looks_different_and_paper_fills_the_cell():
    assert len({picture("█", name).tobytes() for name in COLOURS}) == len(COLOURS)
    assert (picture(" ", "red on #102030") == (16, 32, 48)).all()


def test_every_box_line_and_block_has_ink():
    assert all(ink(chr(code)).any() for code in range(0x2500, 0x25A0))


@pytest.mark.parametrize("line", ["─┬┼┴─", "━┳╋┻━", "═╦═╦═"])
def test_box_lines_join_up(line):
    assert ink(line).all(axis=1).any()


@pytest.mark.parametrize(("block", "share"), [("█", 1), ("▄", 0.5), ("▌", 0.5), ("▂", 0.25), ("▊", 2 / 3), ("▙", 0.75)])
def test_a_block_covers_its_share_of_the_cell(block, share):
    assert ink(block).mean() == pytest.approx(share)


def test_a_character_with_no_picture_shows_its_stand_in():
    frame = Frame.from_rich(["ő"], [[None]])
    assert (picture_of(frame) == picture(frame.lines[0])).all()
