"""What the device would be given."""

import itertools
import math
import threading
from array import array

import pytest

import age_sound as sound
from age_core import Registry
from age_sound.playback.mixer import Mixer
from age_sound.playback.tape import Tape, tape_of


def steady(level, length=22_050):
    return Tape(length, array("h", [level] * length).tobytes())


def mixed(mixer, count, period=265):
    return [sample for start in range(0, count, period) for sample in mixer.mix(min(period, count - start))]


def steepest(samples):
    return max(abs(one - other) for one, other in itertools.pairwise(samples))


def test_sounds_add_up_each_at_its_volume_and_then_all_is_quiet():
    mixer = Mixer()
    assert mixer.is_quiet
    mixer.play(steady(1000, 1000), 1)
    mixer.play(steady(600, 500), 0.5)
    heard = mixed(mixer, 1200)
    assert (heard[250], heard[750], heard[1100], mixer.is_quiet) == (1300, 1000, 0, False)
    mixed(mixer, 3500)
    assert mixer.is_quiet


@pytest.mark.parametrize("clip", [sound.tune("t200 l16 cdefg"), sound.tune("t960 a128")], ids=["long", "tiny"])
def test_music_goes_round_with_no_gap(clip):
    once, mixer = [*array("h", clip.wav()[44:])], Mixer()
    mixer.loop(tape_of(sound.music(clip)), 1)
    assert mixed(mixer, 20 * len(once)) == 20 * once


def test_music_that_is_held_fades_and_goes_on_from_there():
    mixer, rising = Mixer(), Tape(20_000, array("h", range(20_000)).tobytes())
    mixer.loop(rising, 1)
    heard = mixed(mixer, 10_000)
    mixer.loop(rising, 0)
    heard += mixed(mixer, 8000)
    assert mixer.is_quiet
    mixer.loop(rising, 1)
    heard += mixed(mixer, 500)
    assert heard[-1] == pytest.approx(10_500, abs=300)
    assert steepest(heard) < 60


def test_new_music_and_no_music_take_over_with_no_click():
    mixer = Mixer()
    mixer.loop(steady(10_000), 1)
    heard = mixed(mixer, 1000)
    mixer.loop(tape_of(sound.NO_MUSIC), 1)
    heard += mixed(mixer, 4000)
    assert (heard[-1], mixer.is_quiet) == (0, True)
    assert steepest(heard) < 60


def test_a_ninth_sound_fades_the_oldest_out():
    mixer = Mixer()
    for power in range(9):
        mixer.play(steady(10 * 2 ** (8 - power)), 1)
        heard = mixed(mixer, 400)
    assert heard[-1] == 10 * 255
    assert steepest(heard) < 20


def test_a_flood_in_one_tick_is_eight_sounds_and_one_sound_twice_is_once():
    mixer, same = Mixer(), steady(1)
    for _ in range(1000):
        mixer.play(steady(100, 200), 1)
    mixer.play(same, 1)
    mixer.play(same, 1)
    assert mixed(mixer, 100)[-1] == 701


def test_too_much_is_turned_down_and_not_clipped():
    mixer = Mixer()
    sine = array("h", [int(30_000 * math.sin(at / 10)) for at in range(5000)]).tobytes()
    for _ in range(8):
        mixer.play(Tape(5000, sine), 1)
    settled = mixed(mixer, 4900)[100:]
    assert 31_000 < max(settled) <= 32_000
    assert max(abs(each - 32_000 * math.sin(at / 10)) for at, each in enumerate(settled, 100)) < 800


def test_a_file_that_starts_and_ends_far_from_zero_does_not_click():
    mixer = Mixer()
    mixer.play(steady(20_000, 600), 1)
    assert steepest([0, *mixed(mixer, 1000)]) < 1000


def test_working_ahead_leaves_mixing_nothing_to_make_and_does_not_make_the_whole_tune():
    mixer, tape = Mixer(), tape_of(sound.tune("t20 c1"))
    mixer.play(tape, 1)
    while mixer.work_ahead():
        pass
    made = tape.made
    mixed(mixer, 5000)
    assert made == tape.made < 22_050


def test_with_no_device_the_speaker_does_nothing_and_leaves_no_thread(capfd):
    speaker = Registry.of(sound).lookup("speaker", "miniaudio").factory()
    speaker.play(sound.COIN, 1)
    speaker.loop(sound.music(sound.COIN), 1)
    for thread in threading.enumerate():
        if thread.name == "age-sound":
            thread.join(20)
            assert not thread.is_alive()
    speaker.play(sound.COIN, 1)
    speaker.close()
    assert capfd.readouterr() == ("", "")
