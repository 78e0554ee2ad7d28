"""A cell holds the same characters on every Python."""

import sys
import unicodedata

import pytest

from age_core import AgeError, Game, Playthrough, char, harmless, has_doubtful_width
from age_core.drawing.characters import misfit

# Unicode 16 made the first wide, and added the second.
TRIGRAM, OCTANT = "\u2630", "\U0001cd00"


class Writing(Game):
    def setup(self, board):
        board.on_draw(lambda screen: screen.text(0, 0, TRIGRAM + OCTANT))

    def status(self):
        return [TRIGRAM + OCTANT]


def written(**how):
    lines = Playthrough(Writing, **how).frame().rich_lines
    return lines[1][1:3], lines[-3][:2]


def test_what_any_python_takes_is_taken_in_shapes_and_in_text():
    assert [char(character).cells[0][2] for character in (TRIGRAM, OCTANT)] == [TRIGRAM, OCTANT]
    assert written() == (TRIGRAM + OCTANT,) * 2
    assert harmless(OCTANT + "\x1b\u202e") == OCTANT + "??"
    assert Playthrough(Writing).frame().lines[1][1:3] == "**"


def test_in_the_first_edition_text_is_as_this_python_had_it():
    assert written(edition=1) == (("?" + OCTANT if sys.version_info >= (3, 14) else TRIGRAM + "?"),) * 2


@pytest.mark.skipif(sys.version_info >= (3, 16), reason="the table is from 3.10 to 3.15")
def test_nothing_that_this_python_calls_narrow_is_refused_and_nothing_wide_is_taken_without_a_doubt():
    for character in filter(str.isprintable, map(chr, range(0x20000))):
        is_wide = unicodedata.east_asian_width(character) in ("W", "F")
        if is_wide or unicodedata.category(character).startswith("M"):
            assert misfit(character) or has_doubtful_width(character), ascii(character)
        elif misfit(character):
            assert unicodedata.name(character).startswith(("HANGUL", "REGIONAL INDICATOR")), ascii(character)


def test_only_a_width_that_has_changed_is_doubtful():
    assert [has_doubtful_width(character) for character in f"{TRIGRAM}{OCTANT}a█漢"] == [True, *[False] * 4]
    with pytest.raises(AgeError, match="wide"):
        char("漢")
