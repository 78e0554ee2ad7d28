"""Handles that cancel, and a board that is cleared but keeps its rules."""

import pytest

from age_core import Blueprint, BoardFacts, char, movement, response

RUNNER = Blueprint(">", char(">"), moves=[movement("coast", dx=1)])
WALL = Blueprint("#", char("#"))

WAYS = {
    "on": lambda board, call: board.on("ping", call),
    "on_action": lambda board, call: board.on_action("go", call),
    "before_tick": lambda board, call: board.before_tick(call),
    "on_draw": lambda board, call: board.on_draw(call),
}


@pytest.fixture(params=WAYS)
def listen(request, board):
    board.declare(events=["ping"])
    return lambda call: WAYS[request.param](board, lambda *_: call())


def play(board):
    board.after(0, lambda: board.emit("ping"))
    board.step("go")
    board.frame()


def test_a_cancelled_callback_is_not_called_and_the_others_are(board, listen):
    calls = []
    handles = [listen(lambda name=name: calls.append(name)) for name in "abc"]
    play(board)
    handles[1].cancel()
    handles[1].cancel()
    play(board)
    assert "".join(calls) == "abcac"


@pytest.mark.parametrize("way", ["on", "on_action", "before_tick"])
def test_a_handler_that_an_earlier_one_cancels_is_not_called(board, way):
    calls = []
    board.declare(events=["ping"])
    WAYS[way](board, lambda *_: second.cancel())
    second = WAYS[way](board, lambda *_: calls.append("second"))
    WAYS[way](board, lambda *_: calls.append("third"))
    play(board)
    assert calls == ["third"]


def test_a_callback_outlasts_a_clearing_that_keeps_rules_and_so_does_its_handle(board, listen):
    calls = []
    handle = listen(lambda: calls.append(board.ticks))
    board.clear(keep_rules=True)
    play(board)
    handle.cancel()
    play(board)
    assert len(calls) == 1


def test_an_old_handle_cancels_nothing_on_a_cleared_board(scene, pictures):
    board = scene(">#.")
    old = board.collide(">", "#", "block")
    board.clear()
    board.add_level(">#", {">": RUNNER, "#": WALL})
    board.collide(">", "#", "block")
    old.cancel()
    assert pictures(board) == [">#."]


def test_what_was_drawn_goes_with_its_callback(scene, picture):
    board = scene("#..")
    handle = board.on_draw(lambda screen: screen.text(1, 0, "hi"))
    assert picture(board) == "#hi"
    handle.cancel()
    assert picture(board) == "#.."


def test_a_cancelled_rule_blocks_no_more_and_the_pairs_other_rule_stays(scene, pictures, hits):
    board = scene(">#..")
    block, met = board.collide(">", "#", "block"), hits(board, "#", ">")
    assert pictures(board) == [">#.."]
    block.cancel()
    assert (pictures(board, 2), met) == ([".#..", ".#>."], [(1, (1, 0)), (2, (1, 0))])
    assert BoardFacts(board).rules == [("#", ">")]


def test_a_pair_blocks_until_its_last_blocking_rule_goes(scene, pictures):
    board = scene(">c..")
    board.collide("c", ">", "block")
    push = board.collide(">", "c", "push")
    assert pictures(board) == [".>c."]
    push.cancel()
    assert pictures(board) == [".>c."]


def test_a_response_can_cancel_its_own_rule(scene, hits):
    board, met = scene(">#.#.", **{">": (4, 0)}), []
    once = board.collide(">", "#", response("call", function=lambda hit: (met.append(hit.second.x), once.cancel())))
    board.step()
    assert (met, board.find(">")[0].x) == ([1], 4)


def test_a_meeting_whose_rule_has_gone_is_no_hit_until_the_rule_comes_again(scene, hits):
    board = scene("#.")
    rule = board.collide("#", "#", "kill")
    board.add(WALL, at=(0, 0))
    rule.cancel()
    board.step()
    assert len(board.entities) == 2
    board.collide("#", "#", "kill")
    board.step()
    assert len(board.entities) == 1


def test_kept_rules_hold_for_the_next_level_and_its_border_but_timers_go(scene, pictures, hits):
    board = scene(">#", [(">", "#", "bounce"), (">", "border", "bounce")])
    met, timer = hits(board, ">", "#"), board.every(1, board.lose)
    board.clear(size=(3, 1), keep_rules=True)
    board.add_level("#>", {">": RUNNER, "#": WALL})
    assert pictures(board, 5) == ["#.>", "#.>", "#>.", "#>.", "#.>"]
    assert (met, timer.cancelled, board.outcome) == ([(4, (1, 0))], True, None)


def test_the_last_levels_event_goes_no_further_though_its_handlers_are_kept(board):
    calls = []
    board.declare(events=["ping"])
    board.on("ping", lambda event: board.clear(keep_rules=True))
    board.on("ping", calls.append)
    play(board)
    assert calls == []
