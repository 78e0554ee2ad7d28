"""The console's speaker, with the test as its source: the samples that go out to the device."""

import base64
import io
import math
import struct
import wave
from itertools import pairwise

import pytest
from ears import Ear, hide, spy
from tabs import PHONE
from test_console import address, give  # noqa: F401 (a fixture)

RATE, PITCH = 22_050, 100


def tone(seconds, level):
    """It starts and ends at its peak, so that to start or stop it with no fade would click."""
    samples = [round(32_767 * level * math.cos(math.tau * PITCH * n / RATE)) for n in range(round(seconds * RATE))]
    with wave.open(data := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))
    return data.getvalue()


def send(tab, number, wav, most=12_001, *, is_whole=True):
    for start in range(0, len(wav), most):
        data = base64.b64encode(wav[start : start + most]).decode()
        give(tab, {"type": "sound", "id": number, "data": data, "last": is_whole and start + most >= len(wav)})


def play(tab, *numbers):
    give(tab, {"type": "play", "ids": numbers})


def loop(tab, number, *, paused=False):
    give(tab, {"type": "music", "id": number, "paused": paused})


def greatest_step(samples):
    return max(abs(after - before) for before, after in pairwise(samples))


@pytest.fixture
def tab(visit, address):  # noqa: F811
    tab = visit(address, prepare=spy)
    yield tab
    tab.page.close()


@pytest.fixture
def ear(tab):
    tab.press("x")
    (ear := Ear(tab)).until(state="running")
    ear.record()
    ear.listen(0.3)
    return ear


@pytest.mark.parametrize("by_touch", [False, True], ids=["key", "touch"])
def test_nothing_sounds_until_the_first_press_which_starts_the_music(visit, address, by_touch):  # noqa: F811
    ear = Ear(tab := visit(address, PHONE, prepare=spy))
    send(tab, 1, tone(0.2, 0.25))
    send(tab, 2, tone(0.1, 0.25))
    loop(tab, 1)
    play(tab, 2)
    assert (ear.state, ear.sources) == (None, [])

    tab.tap((100, 100)) if by_touch else tab.press("x")
    ear.until(music=0.2, sounds=[], state="running")
    assert tab.page.evaluate("wasMadeInAPress")

    tab.page.evaluate("output.context.suspend()")  # A phone does this when another app is used.
    tab.tap((100, 100))
    ear.until(music=0.2, state="running")
    tab.page.close()


def test_a_sound_goes_out_at_its_own_pitch_length_and_level(tab, ear):
    send(tab, 1, tone(0.5, 0.25))
    play(tab, 1)
    ear.until(sounds=[0.5])
    ear.listen(0.7)

    samples = ear.samples()
    loud = [place for place, sample in enumerate(samples) if abs(sample) > 0.01]
    heard = samples[loud[0] : loud[-1]]
    assert len(heard) / ear.rate == pytest.approx(0.5, abs=0.003)
    assert sum(before < 0 <= after for before, after in pairwise(heard)) == PITCH / 2
    assert max(heard) == pytest.approx(0.25, abs=0.01)
    assert greatest_step(samples) < 0.02


def test_a_sound_waits_half_a_second_for_its_file(tab, ear):
    play(tab, 1)
    ear.let_time_pass(200)
    play(tab, 2)
    ear.let_time_pass(400)
    send(tab, 1, tone(0.1, 0.1))
    send(tab, 2, tone(0.2, 0.1))
    ear.until(sounds=[0.2])
    play(tab, 1)
    ear.until(sounds=[0.2, 0.1])


def test_a_sound_that_the_last_source_never_sent_is_not_taken_from_the_next(tab, ear):
    play(tab, 1)
    tab.page.evaluate("page.speaker.reset()")
    send(tab, 1, tone(0.1, 0.1))
    send(tab, 2, tone(0.2, 0.1))
    play(tab, 2)
    ear.until(sounds=[0.2])
    ear.listen(0.3)
    assert ear.sounds == [0.2]


def test_many_loud_sounds_are_capped_and_neither_clip_nor_click(tab, ear):
    for number in range(12):
        send(tab, number, tone(3, 1), most=10**6)
    for count in range(1, 4):
        play(tab, *range(4 * count - 4, 4 * count))
        ear.until(sounds=[3] * 4 * count)
    ear.listen(0.3)
    assert [source["isStopped"] for source in ear.sources] == [True] * 4 + [False] * 8
    tab.choose("Mute")
    ear.listen(0.3)

    samples = ear.samples()
    assert 0.6 < max(map(abs, samples)) < 1
    assert greatest_step(samples) < 0.1
    assert max(map(abs, samples[-1000:])) < 0.001


def test_music_goes_round_with_no_seam_and_is_held_where_it_is(tab, ear):
    send(tab, 1, tone(0.2, 0.25))
    send(tab, 2, tone(30, 0.25), most=10**6)
    loop(tab, 1)
    ear.until(music=0.2)
    ear.listen(0.3)
    ear.samples()
    ear.listen(0.7)
    samples, lag = ear.samples(), round(0.2 * ear.rate)
    assert max(samples) > 0.2
    assert max(abs(now - then) for now, then in zip(samples[lag:], samples, strict=False)) < 0.002
    assert greatest_step(samples) < 1.1 * 0.25 * math.tau * PITCH / ear.rate

    loop(tab, 2)
    for hold, go_on in [
        (lambda: loop(tab, 2, paused=True), lambda: loop(tab, 2)),
        (lambda: hide(tab), lambda: hide(tab, hidden=False)),
        (lambda: tab.choose("Mute"), lambda: tab.choose("Unmute")),
    ]:
        ear.until(music=30)
        ear.listen(0.3)
        hold()
        ear.until(music=None)
        ear.listen(0.2)
        go_on()
    ear.until(music=30)
    offsets = [source["offset"] for source in ear.sources[1:]]
    assert offsets[0] == 0
    assert all(after - before > 0.25 for before, after in pairwise(offsets))
    assert greatest_step(ear.samples()) < 0.01

    loop(tab, 2, paused=True)
    ear.until(state="suspended")
    loop(tab, 2)
    ear.until(state="running", music=30)


def test_music_begins_before_its_file_is_whole_and_waits_if_it_catches_up(tab, ear):
    wav, second = tone(12, 0.25), 2 * RATE
    loop(tab, 1)
    send(tab, 1, wav[: 44 + 2 * second], most=10**6, is_whole=False)
    ear.until(music=2)
    ear.listen(2.3)
    send(tab, 1, wav[44 + 2 * second : 44 + 8 * second], most=10**6, is_whole=False)
    ear.until(music=8)
    ear.listen(0.3)
    assert ear.sources[1]["offset"] == 2
    assert greatest_step(ear.samples()) < 0.01

    send(tab, 1, wav[44 + 8 * second :], most=10**6)
    ear.until(music=12)
    ear.listen(0.3)
    samples = ear.samples()
    assert max(samples) == pytest.approx(0.25, abs=0.02)
    assert greatest_step(samples) < 0.01
    assert ear.sources[2]["offset"] > 2.25


def test_what_is_empty_or_no_wav_or_past_a_limit_is_silence(tab, ear):
    silent = [tone(0, 0), b"OggS" + bytes(100), tone(0.1, 0.25)[:30], tone(0.1, 0.25) + bytes(8_000_000)]
    for number, wav in enumerate(silent):
        send(tab, number, wav, most=700_000)
        loop(tab, number)
    tab.page.evaluate("for (let id = 4; id < 256; id++) page.receive({type: 'sound', id, data: '', last: false})")
    send(tab, 256, tone(0.2, 0.25))
    give(tab, {"type": "forget", "id": 4})
    send(tab, 257, tone(0.3, 0.25))
    play(tab, 0, 1, 2, 3, 256, 257)

    ear.until(sounds=[0.3], music=None)


def test_mute_is_remembered_and_an_address_can_ask_for_it(visit, address, tab):  # noqa: F811
    tab.choose("Mute")
    tab.page.reload()
    tab.choose("Unmute")
    visit(f"{address}?mute", beside=tab).button("Unmute").wait_for()
    tab.page.reload()
    tab.button("Mute").wait_for()
