"""The order in which pieces come."""

from random import Random

from age_game_tetris.pieces import LETTERS

PREVIEWS = 5


class Bag:
    """Deals the letters in `first`, and then shuffled bags of all seven."""

    def __init__(self, random: Random, first: str = "") -> None:
        self._random = random
        self._waiting = list(first)
        self._top_up()

    @property
    def coming(self) -> list[str]:
        """The pieces that the player may see."""
        return self._waiting[:PREVIEWS]

    def deal(self) -> str:
        letter = self._waiting.pop(0)
        self._top_up()
        return letter

    def _top_up(self) -> None:
        if len(self._waiting) < PREVIEWS:
            bag = list(LETTERS)
            self._random.shuffle(bag)
            self._waiting += bag
