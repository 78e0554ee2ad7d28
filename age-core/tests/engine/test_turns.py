import pytest

from age_core import AgeError, Blueprint, char, movement, spawn_rule

HERO = Blueprint("@", char("@"), moves=[movement("steer")])


@pytest.fixture
def in_turns(scene):
    def draw(drawing, rules=(("@", "<", "block"),), **legend):
        board = scene(drawing, rules, **{"@": HERO, **legend})
        board.take_turns()
        return board

    return draw


def bumps(board):
    seen = []
    board.collide("@", "<", emit="bump")
    board.on("bump", lambda event: seen.append(board.phase))
    return seen


def test_with_no_turns_both_want_the_empty_cell_and_neither_gets_it(scene, pictures):
    board = scene("@.<", [("@", "<", "block")], **{"@": HERO})
    seen = bumps(board)
    assert (pictures(board, actions=["right"]), seen) == (["@.<"], [None])


def test_in_turns_the_player_steps_and_then_is_bumped(in_turns, pictures):
    board = in_turns("@.<")
    seen = bumps(board)
    assert pictures(board, actions=["right", "right"]) == [".@<", ".@<"]
    assert (seen, board.phase) == (["others", "players", "others"], None)


def test_the_others_see_where_the_player_has_gone(in_turns, pictures):
    class Shadow:
        def step(self, me, tick):
            return tick.find("@")[0].x - me.x, 0

    board = in_turns("@../s..", (), s=Blueprint("s", char("s"), moves=[Shadow]))
    assert pictures(board, actions=["right", "right"]) == [".@./.s.", "..@/..s"]


def test_what_the_player_has_killed_does_not_strike_back(in_turns, pictures):
    board = in_turns("@<.")
    seen = bumps(board)
    board.on("bump", lambda event: board.destroy(event.second))
    assert (pictures(board, actions=["right"]), seen) == (["@.."], ["players"])


def test_nothing_moves_once_the_player_has_won(in_turns, pictures):
    board = in_turns("@x..<")
    board.collide("@", "x", "kill", emit="home")
    board.on("home", lambda event: board.win())
    assert pictures(board, actions=["right"]) == [".@..<"]


def test_a_free_action_gives_the_others_and_the_timers_no_time(in_turns, pictures):
    board, rung = in_turns("@...<"), []
    board.on_action("look", lambda event: board.free_action())
    board.after(2, lambda: rung.append(board.ticks))
    assert pictures(board, actions=["look", None, "look", "look", None]) == [
        "@...<",
        "@..<.",
        "@..<.",
        "@..<.",
        "@.<..",
    ]
    assert rung == [5]


def test_a_step_into_a_wall_can_be_made_free_by_its_hit(in_turns, pictures):
    board = in_turns("#@...<")
    board.collide("@", "#", "block", emit="wall")
    board.on("wall", lambda event: board.free_action())
    assert pictures(board, actions=["left", "right"]) == ["#@...<", "#.@.<."]


def test_what_is_put_off_in_the_players_phase_is_done_in_it_but_older_timers_wait(in_turns):
    board, seen = in_turns("@...<"), []
    board.after(1, lambda: seen.append(("old", board.phase)))
    board.on_action("right", lambda event: board.after(0, lambda: seen.append(("new", board.phase))))
    board.step("right")
    assert seen == [("new", "players"), ("old", "others")]


def test_the_players_spawn_appears_first_and_flies_with_the_others(in_turns, pictures):
    arrow = Blueprint(">", char(">"), moves=[movement("go", dx=1)])
    archer = Blueprint(
        "@", char("@"), moves=[movement("steer")], spawns=[spawn_rule("lay", child=arrow, offset=(1, 0))]
    )
    assert pictures(in_turns("@...", (), **{"@": archer})) == ["@.>."]


def test_a_hero_who_is_put_on_a_new_level_does_not_step_again(in_turns, pictures):
    board = in_turns("@x..", ())
    board.collide("@", "x", emit="stairs")
    board.on("stairs", lambda event: (board.clear(), board.add(HERO, (2, 0))))
    assert pictures(board, actions=["right", "left"]) == ["..@.", ".@.."]


def test_a_free_action_needs_turns(board):
    with pytest.raises(AgeError, match="take_turns"):
        board.free_action()


class Choice:
    keys, waiting = ("enter",), True

    def __init__(self, board, then):
        self.board, self.then = board, then

    def step(self, given):
        if given.action == "enter":
            self.board.close_dialog(self)
            self.then()

    def draw(self, screen):
        pass

    def prompt(self):
        return "Well?"


def test_a_choice_in_a_dialog_is_free_unless_it_spends_a_turn(in_turns, pictures):
    board, rung = in_turns("@...<"), []
    board.on_action("look", lambda event: board.open_dialog(Choice(board, lambda: None)))
    board.on_action("drink", lambda event: board.open_dialog(Choice(board, board.spend_turn)))
    board.every(1, lambda: rung.append(board.ticks))
    actions = ["drink", "ui.enter", "look", "ui.enter"]
    assert pictures(board, actions=actions) == ["@...<", "@..<.", "@..<.", "@..<."]
    assert (rung, board.ticks, board.phase) == ([2], 4, None)


def test_a_spent_turn_waits_for_the_last_dialog(in_turns, pictures):
    board = in_turns("@...<")
    board.open_dialog(Choice(board, board.spend_turn))
    board.open_dialog(Choice(board, lambda: None))
    assert pictures(board, actions=["ui.enter", "ui.enter", None]) == ["@...<", "@..<.", "@.<.."]


def test_spending_a_turn_needs_turns(board):
    with pytest.raises(AgeError, match="take_turns"):
        board.spend_turn()


def test_before_tick_sees_the_board_before_every_kind_of_tick_until_it_is_cleared(in_turns):
    board, seen = in_turns("@...<"), []
    board.before_tick(lambda: seen.append((board.ticks, board.find("<")[0].x)))
    board.on_action("look", lambda event: board.free_action())
    board.on_action("drink", lambda event: board.open_dialog(Choice(board, board.spend_turn)))
    for action in [None, "look", "drink", "ui.enter", None]:
        board.step(action)
    board.clear()
    board.step()
    assert seen == [(0, 4), (1, 3), (2, 3), (3, 3), (4, 2)]
