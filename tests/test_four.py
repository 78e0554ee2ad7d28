"""Four in a row, and its rival, which has no code in the game."""

from pathlib import Path

import pytest

from age_core import Playthrough, Registry, Session

FOUR = Path(__file__).parents[1] / "examples/four.py"


def after(columns):
    play = Playthrough(FOUR)
    play.run(" ".join(f"choose@{14 + 8 * int(column)},9" for column in columns))
    return play


@pytest.mark.parametrize(
    ("columns", "winner"), [("0011223", 1), ("60101010", 2), ("01122323353", 1), ("65544343313", 1), ("001122", None)]
)
def test_four_in_any_line_win(columns, winner):
    play = after(columns)
    assert (play.board.winner, str(play.frame()).count("**")) == (winner, 4 * bool(winner))


def test_a_full_board_is_a_tie():
    assert after("010101101010232323323232454545545454666666").board.outcome == "tie"


def test_a_full_column_takes_no_disc_and_is_no_move_to_undo():
    play = after("0000000")
    assert (len(play.game.discs), play.board.turn, len(play.game.open_moves())) == (6, 1, 6)
    play.step("undo")
    assert len(play.game.discs) == 5


def test_search_stops_a_line_that_would_be_open_at_both_ends():
    assert Registry.discover().lookup("bot", "search").factory().choose(after("332"), 2).at[0] in (19, 43)


def test_the_rival_replies_and_undo_takes_back_both_discs():
    session, discs = Session(FOUR, seed=1, options={"effort": 10}), []
    for start, key in [(0, "space"), (1000, "u")]:
        session.advance(start)
        session.feed(key, start)
        for second in range(start, start + 500):
            session.advance(second)
        discs.append(len(session.playthrough.game.discs))
    assert discs == [2, 0]
