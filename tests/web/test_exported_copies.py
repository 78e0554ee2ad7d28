"""In a browser an overflow of the stack ends Python, so no copy of a game may recurse."""

from pathlib import Path


def test_linked_rooms_and_a_long_list_play_undo_and_rewind(visit, export):
    tab = visit(export("labyrinth", Path(__file__).with_name("games") / "labyrinth.py")).reaches("playing")
    for key, walked in [("w", 1), ("w", 2), ("w", 3), ("u", 2), ("u", 1), ("w", 2)]:
        tab.press(key)
        tab.shows(f"walked {walked}, nodes {20_000 - walked};")
    tab.press("p", "r", "ArrowLeft")
    tab.shows("walked 1, nodes 19999;")
    tab.press("Enter", "w")
    tab.shows("walked 2, nodes 19998;")
    for _ in range(5):  # By now the copies that were replaced have had to be freed.
        tab.press("u")
        tab.shows("walked 1, nodes 19999;")
        tab.press("w")
        tab.shows("walked 2, nodes 19998;")
