"""In a browser an overflow of the stack ends Python, so no copy of a game may recurse."""

from itertools import pairwise
from pathlib import Path

import pytest

pytestmark = pytest.mark.ci

ROUNDS = 30


def test_linked_rooms_and_a_long_list_play_undo_and_rewind(visit, export):
    tab = visit(export("labyrinth", Path(__file__).with_name("games") / "labyrinth.py")).play()
    for key, walked in [("w", 1), ("w", 2), ("w", 3), ("u", 2), ("u", 1), ("w", 2)]:
        tab.press(key)
        tab.shows(f"walked {walked}, nodes {20_000 - walked};")
    tab.press("p", "r", "ArrowLeft")
    tab.shows("walked 1, nodes 19999;")
    tab.press("Enter", "w")
    tab.shows("walked 2, nodes 19998;")

    said = []
    tab.page.on("console", lambda message: said.append(message.text))
    for _ in range(ROUNDS):
        tab.press("u")
        tab.shows("walked 1, nodes 19999;")
        tab.press("w")
        tab.shows("walked 2, nodes 19998;")
    # Each undo leaves a copy behind, with all its nodes.
    copies = [int(line.split()[-1]) // 19_990 for line in said if line.startswith("nodes in memory:")]
    assert any(after < before for before, after in pairwise(copies))
    assert max(copies) < ROUNDS - 5
