"""A bot's quick view of the play area is the frame's, in every game."""

from random import Random

import pytest

from age_core import Playthrough, Registry


@pytest.mark.parametrize("game", [offer.name for offer in Registry.discover().offers("game")])
def test_the_codes_are_those_of_the_frame(game):
    quick, plain, random = Playthrough(game, seed=2), Playthrough(game, seed=2), Random(2)
    for _ in range(250):
        action = random.choice([None, *quick.controls])
        quick.step(action)
        plain.step(action)
        if random.random() < 0.9:
            assert quick.ascii_codes().decode() == "".join(plain.frame().play_area)
        if random.random() < 0.05:
            assert quick.frame() == plain.frame()
