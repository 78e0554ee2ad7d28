"""Keys, held and tapped, and everything else that a terminal sends."""

import re
from itertools import pairwise

import pytest

PRESS, RELEASE = "\x1b[{}u", "\x1b[{};1:3u"
A, D, W = map(ord, "adw")


def now(game):
    """The tick, and how many actions have been heard."""
    return game.until(
        lambda: [int(each) for each in re.findall(r"\d+", game.lines[22])] if "." in game.lines[22] else []
    )


def heard(game):
    return [(action, int(tick)) for action, tick in re.findall(r"(\w+)@(\d+)", game.lines[23])]


def wait_ticks(game, ticks):
    start = now(game)[0]
    game.until(lambda: now(game)[0] >= start + ticks)


@pytest.fixture
def kitty(walker):
    def start(*words):
        game = walker(*words, answers="kitty")
        game.until(lambda: game.keyboard_flags[-1])
        wait_ticks(game, 1)
        return game

    return start


def test_motion_stops_within_two_ticks_of_letting_go(walker):
    game = walker("--tick", "0.2")
    for _ in range(60):
        game.send("\x1b[D")
        game.watch(1 / 30)
    let_go = now(game)[0]
    wait_ticks(game, 4)
    assert let_go - 1 <= heard(game)[-1][1] <= let_go + 2


def test_three_keys_in_one_tick_act_on_three_ticks_in_order(walker):
    game = walker("--tick", "0.2")
    game.send("dwa")
    game.until(lambda: len(heard(game)) == 3)
    wait_ticks(game, 1)
    first = heard(game)[0][1]
    assert heard(game) == [("right", first), ("up", first + 1), ("left", first + 2)]


@pytest.mark.parametrize(
    ("keys", "actions"), [("\x1b", ["menu"]), ("AD", ["left", "right"]), ("\x1bOD\x1b[C", ["left", "right"])]
)
def test_escape_alone_capitals_and_both_kinds_of_arrow(walker, keys, actions):
    game = walker()
    game.send(keys)
    game.until(lambda: [action for action, _ in heard(game)] == actions)


RUBBISH = {
    # Under 2 kB, which a terminal hands over in one piece. On a busy machine, a gap between pieces would end the paste.
    "paste": b"quip, a dew! " * 150 + b"x",
    "marked paste": b"\x1b[200~" + b"quip, a dew! " * 800 + b"\x1b[201~",
    "invalid": b"\xff\xfe\xc3\xe2\x82" * 20,
    "mouse": b"\x1b[<35;10;5M\x1b[M aq" * 100,
    "focus": b"\x1b[I\x1b[O" * 10,
    "late answers": b"\x1b[?62;4c\x1b[12;1R\x1b[?2026;0$y\x1bP1+r544e=61\x1b\\\x1b]11;rgb:0a0a/0d0d/0e0e\x1b\\",
}


@pytest.mark.parametrize("kind", RUBBISH)
def test_what_is_not_a_key_does_nothing_and_leaves_no_lag(walker, kind):
    game = walker("--tick", "0.2", answers="never")
    game.send(RUBBISH[kind])
    game.send("w")
    while game.read(0):  # The tick is read afterwards, so that a busy machine cannot make the key seem late.
        pass
    sent = now(game)[0]
    game.until(lambda: heard(game))
    ((action, tick),) = heard(game)
    assert action == "up"
    assert tick <= sent + 3


def test_the_first_frame_waits_for_no_answer(walker):
    game = walker(answers="never")
    assert b"\x1b[6n" in game.output
    game.send("q")
    assert game.finish() == 0
    game.assert_restored()


def test_a_held_key_repeats_after_a_delay_until_it_is_released(kitty, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/config.toml").write_text("[repeat]\ndelay = 1\n")  # longer than a busy machine stalls
    game = kitty()
    game.send(PRESS.format(A))
    game.until(lambda: heard(game))
    wait_ticks(game, 2)
    assert now(game)[1] == 1
    game.until(lambda: any(later - earlier == 1 for (_, earlier), (_, later) in pairwise(heard(game))))
    game.send(RELEASE.format(A))
    wait_ticks(game, 4)
    count = now(game)[1]
    wait_ticks(game, 4)
    assert now(game)[1] == count


def test_a_control_that_does_not_repeat_acts_once(kitty):
    game = kitty()
    game.send("\x1b[27u" + "\x1b[27;1:2u" * 5)
    wait_ticks(game, 10)
    assert now(game)[1] == 1


def test_two_held_keys_take_turns_and_one_outlasts_the_other(kitty):
    game = kitty()
    game.send("\x1b[D" + PRESS.format(W))
    game.until(lambda: [action for action, _ in heard(game)] == ["left", "up"] * 3)
    game.send(RELEASE.format(W))
    game.until(lambda: [action for action, _ in heard(game)] == ["left"] * 6)


def test_losing_focus_lets_go_and_pauses(kitty):
    game = kitty()
    game.send(PRESS.format(D))
    game.until("right@")
    game.send("\x1b[O")
    game.until("q quit")
    game.watch(0.1)
    count = now(game)[1]
    game.send(PRESS.format(ord("p")) + RELEASE.format(ord("p")))
    wait_ticks(game, 8)
    assert now(game)[1] == count


def test_ctrl_c_as_a_key_interrupts_and_frames_are_synchronized(kitty):
    game = kitty()
    game.send("\x1b[99;5u")
    assert game.finish() == 130
    game.assert_restored()
    assert game.output.count(b"\x1b[?2026h") == game.output.count(b"\x1b[?2026l") > 0


def test_a_key_that_was_down_when_focus_was_lost_is_pressed_by_its_repeat(kitty):
    game = kitty()
    game.send("\x1b[27u")
    game.until("menu@")
    game.send("\x1b[O")
    game.until("q quit")
    game.send("\x1b[I" + PRESS.format(ord("p")) + "\x1b[27;1:2u")
    game.until(lambda: [action for action, _ in heard(game)] == ["menu", "menu"])


def test_a_german_question_mark_is_help(kitty):
    game = kitty()
    game.send("\x1b[223:63:45;2u")
    game.until("give up")


def test_keys_come_through_soon_after_alt_and_a_bracket(walker):
    game = walker()
    game.send("\x1b]")
    game.until(lambda: game.send("d") or game.watch(0.1) or heard(game))


def test_a_semicolon_quits_only_once_the_layout_is_seen_to_be_greek(walker):
    game = walker(env={"LC_ALL": "C.UTF-8"})
    game.send(";δ")
    game.until("right@")
    game.send(";")
    assert game.finish() == 0


@pytest.mark.parametrize("key", ["й", ";", "\x1b[59::113u", "\x1b[1081::113u", "\x1b[113::97u"])
def test_a_window_that_is_too_small_can_be_quit_on_any_layout(age, key):
    game = age("play", "tetris", size=(60, 20), env={"LC_ALL": "C.UTF-8"})
    game.until("too small")
    game.send(key)
    assert game.finish() == 0


def test_a_french_a_does_not_quit_a_window_that_is_too_small(age):
    game = age("play", "tetris", size=(60, 20))
    game.until("too small")
    game.send("\x1b[97::113u\x1b[99;5u")
    assert game.finish() == 130


def test_f3_with_num_lock_is_not_taken_for_an_answer(kitty, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/config.toml").write_text('[keys.walker]\nmenu = ["f3"]\n')
    game = kitty()
    game.until(lambda: game.send("\x1b[1;129R\x1b[1;129:3R") or game.watch(0.1) or heard(game))
    assert heard(game)[0][0] == "menu"
