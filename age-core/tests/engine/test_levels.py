import pytest

from age_core import AgeError, Blueprint, Board, Registry, rect

TILE = Blueprint("tile", rect(2, 1, "#"))
GOAL = Blueprint("goal", rect(1, 1, "g"))


def test_a_character_of_a_level_can_stand_for_a_wider_cell():
    tiles = Board(registry=Registry()).add_level("#.#\n.#", {"#": TILE}, at=(1, 1), cell=(2, 1))
    assert [(tile.x, tile.y) for tile in tiles] == [(1, 1), (5, 1), (3, 2)]


def test_a_cell_cannot_be_empty():
    with pytest.raises(AgeError, match="a cell's size must be from 1"):
        Board(registry=Registry()).add_level("#", {"#": TILE}, cell=(0, 1))


def test_a_character_can_stand_for_several_blueprints_or_for_none(board):
    added = board.add_level("*-#", {"*": [GOAL, TILE], "-": None, "#": (GOAL,)})
    assert [(each.tag, each.x) for each in added] == [("goal", 0), ("tile", 0), ("goal", 2)]


def test_a_list_of_rows_is_taken_as_it_stands(board):
    assert [(each.x, each.y) for each in board.add_level(["", "  g", " g"], {"g": GOAL})] == [(2, 1), (1, 2)]


@pytest.mark.parametrize(("together", "expected"), [(False, [1]), (True, [2])])
def test_together_places_the_whole_level_before_any_behaviour_starts(board, together, expected):
    seen = []

    class Count:
        def start(self, me, tick):
            seen.append(len(tick.find("goal")))

        def step(self, me, tick):
            return (0, 0)

    board.add_level("gcg", {"g": GOAL, "c": Blueprint("counter", GOAL.shape, moves=[Count])}, together=together)
    assert seen == expected


@pytest.mark.parametrize(
    ("drawing", "legend", "message"),
    [
        ("g", {"g": "goal"}, "'g' in the legend: .*'goal'"),
        ("g", {"g": [GOAL, None]}, "'g' in the legend: .*None"),
        ("g", {"gg": GOAL}, "single characters, not 'gg'"),
        ("g", [GOAL], "a legend is a dict"),
        (["g", 7], {"g": GOAL}, "row 2 of the level must be one line of text, not 7"),
        (["g\n"], {"g": GOAL}, "row 1 of the level must be one line"),
        (["g", ".x"], {"g": GOAL}, "line 2, column 2 of the level has 'x'"),
        (7, {"g": GOAL}, "not 7"),
    ],
)
def test_a_mistake_is_named_and_adds_nothing(board, drawing, legend, message):
    with pytest.raises(AgeError, match=message):
        board.add_level(drawing, legend)
    assert board.entities == []
