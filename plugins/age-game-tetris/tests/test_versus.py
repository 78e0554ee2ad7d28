"""Two wells: what passes between them, who wins, and that it never matters who is first."""

import random

import pytest

from age_core import KeyEvent, Session, TextFile, UsageError
from age_game_tetris.garbage import attack
from age_game_tetris.scoring import Tally

SHAFT = "#########. " * 8 + ".#########"
FOUR = "cw right*4 drop .*12"  # an I down the shaft


@pytest.fixture
def versus(play):
    return lambda *arguments, **options: play(*arguments, mode="versus", **options)


def by(player, script):
    return " ".join(word if player == 1 else f"./{word}" for word in script.split())


def by_both(script):
    return " ".join(f"{word.partition('*')[0]}/{word}" for word in script.split())


def wells(game, name):
    return [well[name] for well in game.state["wells"]]


@pytest.mark.parametrize(
    ("spin", "rows"), [("", [0, 0, 1, 2, 4]), ("T-SPIN", [0, 2, 4, 6]), ("MINI T-SPIN", [0, 0, 1])]
)
def test_the_rows_for_each_clear(spin, rows):
    assert [attack(Tally().lock(lines, spin)) for lines in range(len(rows))] == rows


def test_the_rows_for_a_combo():
    tally = Tally()
    assert [attack(tally.lock(1)) for _ in range(14)] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]
    assert attack(tally.lock(0)) == 0


def test_back_to_back_adds_one_and_an_empty_field_ten():
    assert attack(Tally(last_clear_was_hard=True).lock(4)) == 5
    assert attack(Tally(last_clear_was_hard=True).lock(1, "MINI T-SPIN")) == 1
    assert attack(Tally(last_clear_was_hard=True).lock(3)) == 2
    assert attack(Tally().lock(2, all_clear=True)) == 11


def test_each_well_has_the_state_of_a_lone_game(versus, play):
    alone = play("TO", SHAFT, seed=4).state
    assert versus("TO", SHAFT, seed=4).state["wells"] == [{**alone, "mode": "versus", "incoming": 0}] * 2


def test_an_empty_field_counts_whatever_is_in_the_other_well(versus):
    game = versus("I", "###....###")
    game.run("drop")
    assert wells(game, "incoming") == [0, 10]


@pytest.mark.parametrize(("sender", "victim"), [(1, 2), (2, 1)])
def test_rows_wait_and_then_rise_with_one_hole(versus, sender, victim):
    game = versus("I", SHAFT)
    game.run(by(sender, FOUR))
    assert wells(game, "incoming")[victim - 1] == 4 == str(game.frame()).count("^^")
    game.run(by(victim, "drop"))
    field = wells(game, "field")[victim - 1]
    assert field[6:16] == ["...IIII...", *SHAFT.split()]
    assert field[16:] == [field[16]] * 4
    assert field[16].count(".") == 1
    assert wells(game, "incoming") == [0, 0]
    assert "^^" not in str(game.frame())


def test_rows_sent_first_cancel_those_that_wait(versus):
    game = versus("II", SHAFT)
    game.run(f"{FOUR} {FOUR}")
    assert wells(game, "incoming") == [0, 9]
    game.run(by(2, FOUR))
    assert wells(game, "incoming") == [0, 5]  # and a lock that clears lets none rise
    game.run(by(2, FOUR))
    assert wells(game, "incoming") == [0, 0]


def test_attacks_in_one_tick_cross(versus):
    game = versus("I", SHAFT)
    game.run(by_both(FOUR))
    assert wells(game, "incoming") == [4, 4]


def test_rows_do_not_rise_in_the_tick_that_sent_them(versus):
    game = versus("I", SHAFT)
    game.run("cw right*4 drop/drop")
    assert wells(game, "incoming") == [0, 4]


def test_garbage_does_not_change_the_pieces(versus):
    calm, attacked = versus("I", SHAFT), versus("I", SHAFT)
    attacked.run(FOUR)
    for game in (calm, attacked):
        game.run(by(2, "drop left*4 drop right*4 drop left*4 drop"))
    assert wells(calm, "next")[1] == wells(attacked, "next")[1]
    assert wells(calm, "field")[1] != wells(attacked, "field")[1]


def test_more_garbage_than_the_board_can_hold_ends_the_game(versus):
    game = versus("I" * 8, "#########. " * 16)
    game.run(" ".join([FOUR] * 4))
    assert wells(game, "incoming") == [0, 31]
    game.run("./drop")
    assert (game.board.outcome, game.board.winner) == ("win", 1)


@pytest.mark.parametrize(
    ("script", "ending"), [("drop*30", ("win", 2)), ("./drop*30", ("win", 1)), ("drop/drop*30", ("tie", None))]
)
def test_the_last_one_standing_wins(versus, script, ending):
    game = versus()
    game.run(script)
    assert (game.board.outcome, game.board.winner) == ending


@pytest.mark.parametrize("seed", range(8))
def test_swapping_the_scripts_swaps_the_wells(versus, seed):
    chance = random.Random(seed)
    opening = ["cw", *["right"] * 4, "drop"]
    actions = ["left", "right", "soft", "drop", "cw", "ccw", "hold", None, None]
    one, other = ([None] * chance.randrange(3) + opening + chance.choices(actions, k=600) for _ in range(2))
    game, mirror = (versus("I", SHAFT, seed=seed) for _ in range(2))
    for first, second in zip(one, other, strict=False):
        game.step({1: first, 2: second})
        mirror.step({1: second, 2: first})
        assert game.state["wells"] == mirror.state["wells"][::-1]
    assert game.board.outcome == mirror.board.outcome is not None
    assert {game.board.winner, mirror.board.winner} in ({1, 2}, {None})


def live(registry, **options):
    session = Session("tetris", seed=0, options={"mode": "versus", **options}, registry=registry)
    session.advance(0)
    return session


def press(session, *keys, player=None, ticks=3):
    for key in keys:
        for kind in ("press", "release"):
            session.feed(KeyEvent(kind, key), session.wake_at, player=player)
    for _ in range(ticks):
        session.advance(session.wake_at)
    return session.playthrough.game.report()["wells"]


def test_a_flash_holds_up_only_its_own_well_and_keeps_a_turn_or_hold_but_no_drop(registry):
    session = live(registry, queue="ITL", field=TextFile("field", "###....###"))
    press(session, "n")
    left, right = press(session, "v", "e", "n", ",")
    assert (left["hold"], right["hold"]) == (None, "I")
    left, _ = press(session, ticks=12)
    assert (left["hold"], left["pieces"]) == ("T", 1)
    assert [each.shape.height for each in session.playthrough.board.find("piece") if each.player == 1] == [3]


def test_a_keyboard_of_ones_own_has_the_usual_keys(registry):
    assert [well["pieces"] for well in press(live(registry), "space", player=2)] == [0, 1]
    assert [well["pieces"] for well in press(live(registry, rival="computer"), "space")] == [1, 0]


def test_only_games_against_the_computer_are_ranked_and_each_skill_apart(versus):
    assert versus().game.practice
    game = versus(rival="computer", skill="hard").game
    assert (game.practice, game.mode, game.ranks_by) == (False, "versus hard", "time")


@pytest.mark.parametrize("options", [{"rival": "computer"}, {"mode": "versus", "skill": "hard"}])
def test_an_option_that_would_do_nothing_is_refused(play, options):
    with pytest.raises(UsageError, match="needs mode=versus"):
        play(**options)
