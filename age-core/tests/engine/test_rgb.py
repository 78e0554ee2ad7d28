import pytest

from age_core import COLOURS, AgeError, rgb_of


def test_every_name_has_a_colour_of_its_own_and_a_number_is_itself():
    assert len({rgb_of(name) for name in COLOURS}) == len(COLOURS)
    assert (rgb_of("orange"), rgb_of("#0A10ff")) == ((255, 135, 0), (10, 16, 255))


@pytest.mark.parametrize("colour", [None, "red on blue", "pink", "#fff"])
def test_anything_else_is_refused(colour):
    with pytest.raises(AgeError, match=str(colour)):
        rgb_of(colour)
