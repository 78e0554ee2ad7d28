import string

import pytest

from age_art import big
from age_core import AgeError, Shape, art


def inks(shape: Shape, axis: int) -> list[str | None]:
    return [ink for _, ink in sorted({(cell[axis], cell[3]) for cell in shape.cells}, key=lambda pair: pair[0])]


def test_letters_are_half_blocks_and_small_ones_are_capitals() -> None:
    assert big("Hi!", colour="red") == art(
        """
        ██  ██ ▀██▀ ██
        ██▄▄██  ██  ██
        ██  ██  ██  ▀▀
        ▀▀  ▀▀ ▀▀▀▀ ▀▀
        """,
        colour="red",
    )


def test_no_two_characters_look_alike() -> None:
    characters = string.ascii_uppercase + string.digits + ".,:;!?'\"-+=*/\\()[]<>_#$%&@"
    assert len({big(character) for character in characters}) == len(characters)


def test_lines_are_centred() -> None:
    assert min(x for x, y, _, _ in big("HHH\nH").cells if y >= 4) == 7


def test_a_gradient_runs_down_each_line_or_across() -> None:
    assert inks(big("H\nH", gradient=["#000000", "#0000ff"]), 1) == ["#000000", "#000055", "#0000aa", "#0000ff"] * 2
    across = big("I", gradient=["#000000", "#600000", "#600060"], across=True)
    assert inks(across, 0) == ["#000000", "#400000", "#600020", "#600060"]


def test_scale_multiplies_each_pixel() -> None:
    assert big("-", scale=2) == art("\n\n\n\n████████")


@pytest.mark.parametrize(
    ("text", "arguments", "cause"),
    [
        (" ", {}, "need some text"),
        (2048, {}, "need some text"),
        ("É", {}, "no large 'É'"),
        ("A" * 200, {}, "1,000 by 1,000"),
        ("A", {"colour": "rde"}, "red"),
        ("A", {"colour": "red on blue"}, "no paper"),
        ("A", {"gradient": "red"}, "two colours or more"),
        ("A", {"gradient": ["red", "bleu"]}, "blue"),
        ("A", {"colour": "red", "gradient": ["red", "blue"]}, "not both"),
    ],
)
def test_a_mistake_is_named(text: str, arguments: dict[str, object], cause: str) -> None:
    with pytest.raises(AgeError, match=cause):
        big(text, **arguments)  # type: ignore[arg-type]
