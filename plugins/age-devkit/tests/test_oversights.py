"""The warnings of `age check` about what a game may do, but can hardly mean."""

import pytest

from age_core import Blueprint, Control, Game, char, movement
from age_devkit.oversights import oversights

DRIFT = [movement("straight", dx=1)]


@pytest.fixture
def warnings(registry):
    def of(setup, **attributes):
        body = {"controls": {"right": Control("right")}, "setup": lambda game, board: setup(board), **attributes}
        return oversights(type("Mine", (Game,), body), registry)

    return of


@pytest.mark.parametrize(
    ("border", "blueprint", "pair", "is_idle"),
    [
        ("view", {"moves": DRIFT}, ("rock", "border"), True),
        ("view", {"moves": DRIFT}, ("border.left", "rock"), True),
        ("view", {"moves": DRIFT}, ("rock", "rock"), False),
        ("view", {"moves": DRIFT, "confined": True}, ("rock", "border"), False),
        ("view", {"moves": [movement("player", right=(1, 0))]}, ("rock", "border"), False),
        ("solid", {"moves": DRIFT}, ("rock", "border"), False),
    ],
)
@pytest.mark.parametrize("comes_at", [0, 30, 100_000])
def test_a_rule_with_a_border_that_lets_the_tag_through(warnings, border, blueprint, pair, is_idle, comes_at):
    rock = Blueprint("rock", char("o"), **blueprint)

    def setup(board):
        board.collide(*pair, "bounce")
        board.after(comes_at, lambda: board.add(rock, (0, 0)))

    found = warnings(setup, border=border, **({"ROCK": rock} if comes_at > 30 else {}))
    assert ["never applies" in line for line in found] == [True] * is_idle


@pytest.mark.parametrize(("rule_in", "count"), [("solid", 0), ("view", 1)])
def test_a_rule_is_judged_by_the_border_of_its_own_level(warnings, rule_in, count):
    def level(board, border):
        board.clear(border=border)
        board.add(Blueprint("rock", char("o"), moves=DRIFT), (0, 0))
        if border == rule_in:
            board.collide("rock", "border", "bounce")
        board.after(10, lambda: level(board, "view" if border == "solid" else "solid"))

    assert len(warnings(lambda board: level(board, "solid"))) == count


@pytest.mark.parametrize(
    ("players", "turn", "left_out"),
    [
        ([{}, {}], None, [2]),
        ([{}, {}, {}], None, [2, 3]),
        ([{"keys": {"right": "right"}}, {}], None, [2]),
        ([{"keys": {"right": "d"}}, {}], None, []),
        ([{}, {"keys": {"right": "d"}}], None, []),
        ([{}, {"computer": True}], None, []),
        ([{}, {}], 1, []),
    ],
)
@pytest.mark.parametrize("tick", [0.1, None])
def test_a_person_with_no_keys(warnings, players, turn, left_out, tick):
    def setup(board):
        for player in players:
            board.add_player("Ann", **player)
        board.turn = turn

    assert [line.partition(",")[0] for line in warnings(setup, tick=tick)] == [f"player {n}" for n in left_out]


@pytest.mark.parametrize(("character", "is_doubtful"), [("\u2630", True), ("\u2588", False), ("\xe9", False)])
@pytest.mark.parametrize("where", ["entity", "drawn", "status", "blueprint"])
def test_a_character_of_doubtful_width(warnings, character, is_doubtful, where):
    sign = Blueprint("sign", char(character))
    setup, attributes = {
        "entity": (lambda board: board.add(sign, (150, 0)), {"size": (200, 20)}),
        "drawn": (lambda board: board.on_draw(lambda screen: screen.text(0, 0, character * (board.ticks == 7))), {}),
        "status": (lambda board: None, {"status": lambda game: [character]}),
        "blueprint": (lambda board: None, {"SIGN": sign}),
    }[where]
    assert ["U+2630" in line for line in warnings(setup, **attributes)] == [True] * is_doubtful
