import pytest

from age_core import UsageError


@pytest.mark.parametrize(
    "content",
    [
        b"  T\n\n####.#####\n",
        b"  T\r\n\r\n####.#####\r\n",
        b"\xef\xbb\xbf  T\n\n####.#####",
        b"..T            \n \n#### #####   \n",
        b"\n  \n  T\n\n####.#####\n\n\n",
    ],
)
def test_a_field_reads_the_same_however_it_was_saved(play, content):
    assert play(field=content).stack == ["..T.......", "..........", "####.#####"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n#\n###########\n", "line 3: a row has 10 cells at most"),
        (b"#\n" * 21, "line 21: a field has 20 rows at most"),
        (b"#\t#", r"line 1: '\\t' is not a printable"),
        ("#\n\u2588".encode(), "line 2: .* is not a printable"),
    ],
)
def test_a_bad_field_is_refused_by_its_line(play, content, message):
    with pytest.raises(UsageError, match=message):
        play(field=content)


def test_rows_that_start_full_go_with_the_first_lock(play):
    game = play("O", "########## " * 6)
    assert game.lock("soft*20") == 800
    assert game.stack == ["....OO...."] * 2


def test_a_queue_is_read_in_either_case(play):
    state = play("tIo").state
    assert [state["piece"], *state["next"][:2]] == ["T", "I", "O"]


@pytest.mark.parametrize(
    ("options", "message"),
    [({"queue": "TX"}, "'X', which is not a piece"), ({"level": 0}, "level must be"), ({"mode": "sprnt"}, "sprint")],
)
def test_a_bad_option_is_named(play, options, message):
    with pytest.raises(UsageError, match=message):
        play(**options)


def test_a_queue_or_a_field_makes_it_practice(play):
    assert [each.game.practice for each in (play(), play("T"), play(field="#"))] == [False, True, True]
