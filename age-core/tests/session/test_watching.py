"""A recording through `ReplaySession`, with a made-up clock."""

import pytest

from age_core import AgeError, KeyEvent, Registry, ReplaySession


@pytest.fixture
def watch(play, driver, count):
    recording = play().wait(1000).session.recording()
    return driver(ReplaySession(recording, count, registry=Registry()))


def caption(watch):
    return " ".join(watch.wait(0).screen.split()[1:5])


def test_it_runs_at_the_games_speed_or_faster_to_its_end(watch):
    assert caption(watch.wait(10.5)) == "REPLAY tick 10/1000 x1"
    assert caption(watch.type("up", "up").wait(10)) == "REPLAY tick 50/1000 x4"
    assert caption(watch.wait(1000)) == "END tick 1000/1000 x4"
    assert (watch.session.mode, watch.session.wake_at) == ("ended", None)
    assert caption(watch.type("left")) == "REPLAY tick 995/1000 x4"


def test_it_pauses_steps_and_seeks(watch):
    assert caption(watch.type("space", "5").wait(60)) == "PAUSED tick 500/1000 x1"
    assert "count 0 at 499" in watch.type(".", ",", ",").wait(0).screen
    assert caption(watch.type("end")) == "END tick 1000/1000 x1"
    assert caption(watch.type("home")) == "PAUSED tick 0/1000 x1"
    assert caption(watch.type("p").wait(3).type(KeyEvent("away")).wait(9)) == "PAUSED tick 3/1000 x1"


def test_a_seek_that_comes_straight_back_to_the_end_is_at_the_end(watch):
    watch.type("space", "end").wait(0)
    assert caption(watch.type("left", "right")) == "END tick 1000/1000 x1"


def test_the_help_stops_the_clock_and_takes_the_key_that_closes_it(watch):
    assert "REPLAY KEYS" in watch.wait(2).type("?").wait(60).screen
    assert caption(watch.type("end").wait(1)) == "REPLAY tick 3/1000 x1"


def test_a_quick_seek_shows_nothing_on_the_way(watch):
    before = watch.session.frame()
    watch.type("end").session.advance(watch.now)
    assert watch.session.frame() is before


def test_a_replay_that_differs_is_closed(play, driver, count):
    recording = play().wait(3).session.recording()
    recording.checksums[2] = "00000000"
    watch = driver(ReplaySession(recording, count, registry=Registry()))
    with pytest.raises(AgeError, match="tick 2 differs"):
        watch.wait(3)
    assert (watch.session.closed, watch.session.wake_at) == (True, None)


def test_escape_stops_a_long_seek_where_it_has_got_to(watch):
    watch.type("end").session.advance(watch.now)
    watch.session.advance(watch.now + 0.1)
    assert "esc stop" in watch.screen
    reached = watch.session.playthrough.board.ticks
    assert f"PAUSED  tick {reached}/" in watch.type("escape").wait(1).screen
    assert watch.session.frame().lines[1:] == watch.session.playthrough.frame().lines[1:]


def test_a_long_seek_comes_in_pieces_and_can_be_left(watch):
    watch.type("end").session.advance(watch.now)
    watch.session.advance(watch.now + 0.1)
    assert "SEEKING" in watch.screen
    assert watch.type("q").session.closed
