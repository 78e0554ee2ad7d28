"""Sounds and effects, from a real host to guests that speak the protocol by hand."""

import base64
import itertools
import json
import time
from pathlib import Path

import pytest
from band import BEEP, HELLO, OWN_THEME, THEME, WHISPER, Epic
from hosts import starter

import age_sound as sound
from age_web import protocol, sounds
from age_web.join.picture import BadHost, Picture
from age_web.sounds import Delivery, SoundMaker

BAND = Path(__file__).with_name("band.py")


@pytest.fixture
def start(tmp_path):
    yield from starter(tmp_path)


class Ear:
    """It stands where `Audio` does, and keeps the files that it is given."""

    def __init__(self, picture):
        self._picture, self._played, self._music = picture, [], None

    def play(self, sound):
        self._played.append(sound.wav())

    def loop(self, music, *, paused):
        self._music = music and (music.wav(), paused)

    @property
    def played(self):
        self._picture.hearing.play_on(self, is_connected=True)
        return self._played

    @property
    def music(self):
        self._picture.hearing.play_on(self, is_connected=True)
        return self._music


def listening(guest, **wants):
    assert guest.picture.takes_wants
    guest.send({"type": "wants", "sound": True, **wants})
    guest.ear = Ear(guest.picture)
    return guest


def hears(guest, music, *, paused=False):
    wanted = music.wav(), paused
    return guest.until(lambda: guest.ear.music == wanted)


def messages(guest, kind):
    return [message for message in map(json.loads, guest.heard) if message["type"] == kind]


def test_each_sound_is_sent_once_to_those_who_ask_and_whom_it_is_for(start):
    host = start(game=BAND)
    ann = hears(listening(host.join()), THEME, paused=True)
    bob, deaf, watcher = listening(host.join()), host.join(), listening(host.join())
    hears(ann, THEME).until(lambda: ann.ear.played == [HELLO.wav()])
    for count, key in enumerate("bbhb", 2):
        ann.type(key)
        ann.until(lambda count=count: len(ann.ear.played) == count)
        for other in (bob, watcher):
            other.until(lambda other=other: other.ear.played.count(BEEP.wav()) == ann.ear.played.count(BEEP.wav()))

    assert ann.ear.played[1:] == [BEEP.wav(), BEEP.wav(), WHISPER.wav(), BEEP.wav()]
    assert sum(chunk["last"] for chunk in messages(ann, "sound")) == 4
    assert max(map(len, ann.heard)) < 16_384
    for other in (bob, watcher):
        hears(other, THEME)
        assert sum(chunk["last"] for chunk in messages(other, "sound")) == 1 + len(set(other.ear.played))
        assert WHISPER.wav() not in other.ear.played
    deaf.until("moves 4;")
    assert {json.loads(text)["type"] for text in deaf.heard} <= {"about", "frame", "controls", "delay"}


def test_music_is_right_for_each_seat_and_a_late_arrival_and_follows_the_game(start):
    host = start(game=BAND)
    ann, bob = (hears(listening(guest), THEME) for guest in host.start_match())
    ann.type("o")
    hears(ann, OWN_THEME)
    late = hears(listening(host.join()), THEME)
    assert late.ear.played == []

    bob.type("p")
    hears(ann, OWN_THEME, paused=True)
    hears(bob, THEME, paused=True).until("m mute")
    bob.send({"type": "wants", "sound": False})
    bob.until("m unmute").until(lambda: bob.ear.music is None)
    bob.type("p")
    hears(ann, OWN_THEME).type("w")
    late.until(lambda: late.ear.music is None)


def test_a_guest_whose_download_has_stalled_holds_up_nobody(start):
    host = start(game=BAND)
    ann, bob = host.start_match()
    stalled = host.visit(max_queue=1)
    stalled.send(host.hello())
    listening(stalled.until("moves"))
    listening(bob).type("e")
    for moves in range(2, 12):
        ann.until(f"moves {moves - 1};").type("b")

    hears(bob, Epic()).until("moves 11;")
    assert BEEP.wav() in bob.ear.played
    assert stalled.ear.music is None
    hears(stalled, Epic())


def test_a_sound_that_fails_is_reported_and_the_game_goes_on(start):
    host = start(game=BAND)
    ann = listening(host.start_match()[0])
    ann.type("k")
    ann.until("moves 1;").type("b")
    ann.until(lambda: BEEP.wav() in ann.ear.played)

    assert "the sound Broken has failed, and was left out: OSError('the tape has snapped')" in host.stop()


@pytest.mark.parametrize("fields", [{"sound": 1}, {"effects": None}, {"volume": 1}], ids=str)
def test_wants_that_are_malformed_are_refused(fields):
    with pytest.raises(protocol.Refusal):
        protocol.read_message(json.dumps({"type": "wants", **fields}))


def test_effects_reach_those_who_want_them_and_the_end_box_waits_for_them(start):
    host = start(game=BAND)
    ann, bob = host.start_match()
    calm = listening(host.join(), sound=False, effects=False)
    listening(bob, effects=False).type("s")
    watcher = host.join().until("SPARKLE")
    ann.until("SPARKLE").until(lambda: "SPARKLE 0." not in ann.text).type("w")
    ended_at = ann.reaches("ended") and time.monotonic()
    assert "LEFT WINS" not in ann.text

    for guest in (ann, bob, calm, watcher):
        guest.until("LEFT WINS")
        assert ("SPARKLE" in "".join(guest.heard)) == (guest in (ann, watcher))
    assert time.monotonic() - ended_at > 1
    assert "SPARKLE" not in ann.text


def test_a_host_who_leaves_at_the_end_leaves_no_effect_on_a_guests_screen(start):
    host = start("-o", "again=false", game=BAND)
    ann, _ = host.start_match()
    ann.type("w")
    ann.until("SPARKLE")
    host.stop()

    assert ann.closing() == (protocol.FAREWELL, "the game is over")
    assert "SPARKLE" not in ann.text


# Limits


def delivered(cues):
    """Pass each sound through a maker and a delivery to a guest, who would leave if a limit were passed."""
    maker, delivery, picture = SoundMaker(pytest.fail), Delivery(), Picture()
    ear = Ear(picture)
    for cue in cues:
        delivery.play(maker.wav(cue), 0)
        delivery.loop(maker.wav(THEME), paused=False)
        maker.work(60, None)
        while news := [*delivery.chunk(500_000), *delivery.orders(0)]:
            for message in news:
                picture.hear(protocol.encode(message))
        assert ear.music == (THEME.wav(), False)
        yield ear.played.pop()


class Bulk:
    is_music = False

    def __init__(self, size):
        self.size = size

    def wav(self):
        return bytes(self.size)


def test_a_game_with_more_sounds_than_a_guest_keeps_is_still_heard():
    cues = [sound.noise(0.01 + number / 10_000) for number in range(sounds.MOST_FILES + 20)]
    cues += cues[:3]

    assert [*delivered(cues)] == [cue.wav() for cue in cues]


def test_large_files_make_room_for_each_other_and_one_that_is_too_large_is_cut():
    sizes = [7_000_000] * 5 + [9_000_000]

    assert [*map(len, delivered(map(Bulk, sizes)))] == [*sizes[:-1], sounds.MOST_BYTES_IN_A_FILE]


def chunk(number, size=3, **fields):
    return {"type": "sound", "id": number, "data": base64.b64encode(bytes(size)).decode(), "last": False, **fields}


@pytest.mark.parametrize(
    "said",
    [
        pytest.param(lambda: map(chunk, range(sounds.MOST_FILES + 1)), id="too many"),
        pytest.param(lambda: [chunk(1, 500_000)] * 16 + [chunk(1)], id="too large"),
        pytest.param(lambda: [*(chunk(number, 500_000) for number in range(64)), chunk(1)], id="too much in all"),
        pytest.param(lambda: [chunk(1, last=True), chunk(1)], id="after the last"),
        pytest.param(lambda: [chunk(1, data="*")], id="not base 64"),
        pytest.param(lambda: [chunk("1")], id="no number"),
        pytest.param(lambda: [{"type": "music", "id": [1], "paused": False}], id="no music"),
        pytest.param(lambda: [{"type": "play", "ids": 1}], id="no list"),
    ],
)
def test_a_guest_takes_sounds_only_within_the_limits(said):
    picture, (*sound_ones, last) = Picture(), map(json.dumps, said())
    for text in sound_ones:
        picture.hear(text)

    with pytest.raises(BadHost):
        picture.hear(last)


def test_a_sound_whose_file_is_slow_to_come_is_heard_only_the_next_time():
    maker, delivery = SoundMaker(pytest.fail), Delivery()
    delivery.play(wav := maker.wav(BEEP), 0)
    maker.work(60, None)
    assert delivery.chunk(10**6)[0]["last"]
    assert delivery.orders(1) == []

    delivery.play(wav, 2)
    assert delivery.orders(2) == [{"type": "play", "ids": [wav.number]}]


@pytest.mark.parametrize(("stalls", "goes_on"), [(1, True), (2, False)])
def test_one_stall_does_not_hold_up_the_making_of_sounds_but_slow_pieces_do(monkeypatch, stalls, goes_on):
    clock = [100.0]
    monkeypatch.setattr(sounds.time, "perf_counter", lambda: clock[0])

    class Stalls:
        is_music = False

        def wav_chunks(self):
            for number in range(9):
                clock[0] += 0.5 if number < stalls else 0.001
                yield b"x"

    maker = SoundMaker(pytest.fail)
    wav = maker.wav(Stalls())
    for _ in range(5):
        maker.work(0.008, 0.016)
    assert wav.is_whole == goes_on


def test_sounds_are_made_in_gaps_and_before_music_and_now_and_then_if_there_is_no_gap(monkeypatch):
    clock = itertools.count(1, 0.001)
    monkeypatch.setattr(sounds.time, "perf_counter", lambda: next(clock))
    maker = SoundMaker(pytest.fail)
    beep, theme = maker.wav(BEEP), maker.wav(THEME)

    worked = [maker.work(1, 0) for _ in range(150)]
    assert sum(worked) == 2
    assert (bool(beep.data), bool(theme.data)) == (True, False)
    assert maker.work(1, 1)
    assert (beep.data, theme.data, maker.is_busy) == (BEEP.wav(), THEME.wav(), False)
