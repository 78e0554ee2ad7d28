"""Networks that go silent, or are late by uneven amounts."""

import json
import random
import re
import time

import pytest
from hosts import Relay, starter

from age_core import KeyEvent
from age_web import protocol
from age_web.host.pacing import Pacing
from age_web.protocol import Key


@pytest.fixture
def start(tmp_path):
    yield from starter(tmp_path)


def test_a_silent_line_stops_the_game_long_before_it_is_given_up_and_the_same_one_goes_on(start):
    host = start(SECONDS_TO_FALTER=protocol.SECONDS_TO_FALTER, SECONDS_OF_SILENCE=600)
    relay = host.enter_context(Relay(host.port))
    ann, bob, watcher = host.join(), host.join(relay.place, name="Bob"), host.join()
    ann.reaches("playing")
    relay.open.clear()
    ann.until("The connection to Bob has dropped")
    relay.open.set()
    ann.reaches("playing")
    bob.until(lambda: bob.type("s") or re.search("right [1-5]", bob.text))
    assert watcher.picture.ticket == ""


def test_a_press_and_a_release_that_come_together_are_passed_on_as_far_apart_as_they_were(start):
    host = start(SECONDS_OF_SILENCE=600)
    _, bob = host.start_match()
    assert "ms" in next(heard for heard in map(json.loads, bob.heard) if heard["type"] == "about")["offers"]
    began = time.monotonic()
    bob.send({"type": "key", "kind": "press", "key": "x", "ms": 0})
    bob.type("escape", ms=240)
    bob.reaches("paused")
    assert time.monotonic() - began > 0.23  # A busy machine can only make this longer.


@pytest.mark.parametrize("seed", range(5))
def test_a_hold_lasts_as_long_as_it_did_over_a_delay_of_80_ms_give_or_take_30(seed):
    chance, pacing, errors = random.Random(seed), Pacing(), []

    def journey():
        return chance.uniform(0.025, 0.055)

    for _ in range(24):
        pacing.note_trip(journey() + journey())
    for press in range(0, 30_000, 1000):
        dues = [
            pacing.due(Key(KeyEvent(kind, "left"), None, at), 500 + at / 1000 + journey())
            for kind, at in (("press", press), ("release", press + 150))
        ]
        errors.append(abs(dues[1] - dues[0] - 0.15))
        assert dues[0] - 500 - press / 1000 < 0.12
    assert max(errors) < 0.003


def test_on_a_steady_line_no_key_waits_and_a_wild_time_holds_up_nothing_for_long():
    pacing = Pacing()
    for _ in range(24):
        pacing.note_trip(0.08)
    assert pacing.due(Key(KeyEvent("press", "a"), None, 1000), 7) == 7
    assert pacing.due(Key(KeyEvent("release", "a"), None, 2**52), 8) <= 8.25
    assert pacing.due(Key(KeyEvent("press", "a"), None, 4000), 10) == pytest.approx(10)


def test_a_line_that_is_only_slow_is_not_taken_for_a_silent_one():
    pacing = Pacing()
    assert pacing.patience + 0.3 < 1  # with the wait for the next ping
    pacing.note_trip(0.7)
    assert pacing.patience > 1
