"""How many rows a clear sends, and the rows that are waiting to rise in a well."""

from random import Random

from age_game_tetris.layout import COLUMNS
from age_game_tetris.scoring import Award

_ROWS = {"": (0, 0, 1, 2, 4), "T-SPIN": (0, 2, 4, 6), "MINI T-SPIN": (0, 0, 1)}
_COMBO_ROWS = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)
_BACK_TO_BACK_ROWS, _ALL_CLEAR_ROWS = 1, 10


def attack(award: Award) -> int:
    if not award.lines:
        return 0
    return (
        _ROWS[award.spin][award.lines]
        + _COMBO_ROWS[min(award.combo, len(_COMBO_ROWS) - 1)]
        + _BACK_TO_BACK_ROWS * award.back_to_back
        + _ALL_CLEAR_ROWS * award.all_clear
    )


class Incoming:
    """The waiting rows, oldest first. With one seed, the nth attack on either well has the same hole."""

    def __init__(self, seed: int) -> None:
        self._random = Random(f"holes {seed}")
        self._holes: list[int] = []

    def __len__(self) -> int:
        return len(self._holes)

    def add(self, rows: int) -> None:
        if rows:  # of a generator's methods, only `random` is promised to be the same on every Python
            self._holes += [int(self._random.random() * COLUMNS)] * rows

    def cancel(self, rows: int) -> int:
        """Take away as many as `rows`, and return how many that was."""
        cancelled = min(rows, len(self._holes))
        del self._holes[:cancelled]
        return cancelled

    def take(self) -> list[int]:
        """Take them all, as the column of each one's hole."""
        holes, self._holes = self._holes, []
        return holes
