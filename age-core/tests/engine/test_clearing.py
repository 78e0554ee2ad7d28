from random import Random

import pytest

from age_core import AgeError, Blueprint, char, movement, response, spawn_rule

RUNNER = Blueprint("runner", char(">"), moves=[movement("coast", dx=1)])


def test_entities_go_quietly_and_names_stay(scene, picture):
    layer = Blueprint("hen", char("h"), spawns=[spawn_rule("lay", child=RUNNER)])
    board = scene("h.#", h=layer)
    before = board.entities
    picture(board)
    board.clear()
    board.step()
    assert (picture(board), board.entities, board.find("hen"), board.at(0, 0)) == ("...", [], [], [])
    assert [each.alive for each in before] == [False, False]
    assert board.tags == ["#", "hen", "runner"]


def test_time_and_chance_run_on(board):
    expected = Random(0)
    board.step()
    assert board.random.random() == expected.random()
    board.clear()
    assert (board.ticks, board.random.random()) == (1, expected.random())


def test_rules_go_and_new_ones_meet_the_new_border(scene, pictures):
    board = scene("r#....", r=RUNNER, rules=[("runner", "#", "block"), ("runner", "border", "kill")])
    board.clear(size=(3, 1))
    board.add_level("r#", {"r": RUNNER, "#": Blueprint("#", char("#"))})
    board.collide("border", "runner", "bounce")
    assert pictures(board, ticks=5) == [".#.", ".#>", ".#>", ".#.", ">#."]


def test_the_border_changes_only_when_given(board):
    board.clear(border="view", size=(2, 1))
    board.clear()
    runner = board.add(RUNNER, at=(1, 0))
    board.step()
    assert (board.border, board.size, runner.ticks_outside) == ("view", (2, 1), 1)


def test_the_camera_the_last_line_said_and_shared_data_go(board):
    class Count:
        def step(self, me, tick):
            me.data["count"] = tick.shared[Count] = tick.shared.get(Count, 0) + 1
            return (0, 0)

    counter = Blueprint("counter", char("c"), moves=[Count])
    board.clear(size=(200, 50))
    board.follow(board.add(counter, at=(150, 40)))
    board.say("level one")
    board.step()
    board.clear()
    second = board.add(counter, at=(0, 0))
    board.step()
    assert (board.camera, second.data["count"]) == ((0, 0), 1)
    assert "level one" not in str(board.frame())


@pytest.mark.parametrize("caller", ["action", "event", "timer"])
def test_nothing_of_the_old_level_runs_after_it_is_cleared_in_a_tick(board, caller):
    calls = []

    def next_level(*_):
        board.emit("done")
        board.clear()
        board.add(RUNNER, at=(0, 0))
        board.after(1, lambda: calls.append("new"))

    def stale(*_):
        calls.append("stale")

    board.declare(events=["done"])
    for callback in (next_level, stale):
        if caller == "action":
            board.on_action("go", callback)
        elif caller == "event":
            board.on("done", callback)
        else:
            board.every(1, callback)
    board.emit("done")
    board.after(2, stale)
    for _ in range(3):
        board.step("go")
    assert calls == ["new"]
    assert [each.x for each in board.entities] == [3 if caller == "action" else 2]


def test_a_response_is_told_to_put_it_off(scene):
    board = scene(">#", rules=[(">", "#", response("call", function=lambda hit: hit.board.clear()))])
    with pytest.raises(AgeError, match=r"a response cannot clear the board.*board\.after"):
        board.step()


@pytest.mark.parametrize(("wrong", "cause"), [({"border": "wrap"}, "border"), ({"size": (0, 5)}, "width")])
def test_a_refused_clear_changes_nothing(scene, picture, wrong, cause):
    board = scene("#.")
    with pytest.raises(AgeError, match=cause):
        board.clear(**wrong)
    assert picture(board) == "#."
