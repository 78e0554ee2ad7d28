"""Pitch, length and level, measured from the samples."""

import copy
import io
import itertools
import math
import pickle
import subprocess
import sys
import wave
from array import array

import pytest

import age_sound as sound
from age_core import AgeError

RATE = 22_050
READY_MADE = [name for name in sound.__all__ if name.isupper() and name != "NO_MUSIC"]


def samples(clip, start=0, end=None):
    with wave.open(io.BytesIO(clip.wav())) as file:
        assert file.getparams()[:3] == (1, 2, RATE)
        every = array("h", file.readframes(10**9))
        assert len(every) == file.getnframes()
    return every[round(start * RATE) : None if end is None else round(end * RATE)]


def hertz(part):
    rises = [at + one / (one - other) for at, (one, other) in enumerate(itertools.pairwise(part)) if one < 0 <= other]
    return RATE * (len(rises) - 1) / (rises[-1] - rises[0])


def peak(part):
    return max(map(abs, part))


def strength(part, frequency):
    turn = 2 * math.pi * frequency / RATE
    return abs(sum(each * complex(math.cos(turn * at), math.sin(turn * at)) for at, each in enumerate(part))) / len(
        part
    )


@pytest.mark.parametrize("shape", ["square", "pulse", "triangle", "saw"])
@pytest.mark.parametrize(
    ("mml", "wanted"),
    [("a", 440), ("o4 c", 261.63), (">A", 880), ("<<a", 110), ("a+", 466.16), ("a#", 466.16), ("c-", 246.94),
     ("o7 b", 3951.07), ("o1 e", 41.2), ("g++", 440)],
)  # fmt: skip
def test_a_note_is_in_tune(shape, mml, wanted):
    assert hertz(samples(sound.tune(mml, wave=shape), 0.01, 0.49)) == pytest.approx(wanted, rel=0.001)


@pytest.mark.parametrize(
    ("mml", "seconds"),
    [("c", 0.5), ("t120 l4 c", 0.5), ("t60 c1", 4), ("c8.", 0.375), ("c4..", 0.875), ("l8. c r", 0.75),
     ("l8 c.", 0.375), ("c12 c12 c12", 0.5), ("c4&c8", 0.75), ("c4&8", 0.75), ("c4^8", 0.75), ("c^", 1), ("p2", 1),
     ("[c]", 1), ("[c [d8]3]2 e", 3), ("c t240 c", 0.75), ("c | d\n e", 1.5), ("t97 [c32]999", 999 * 7.5 / 97)],
)  # fmt: skip
def test_a_tune_lasts_as_long_as_it_says(mml, seconds):
    clip = sound.tune(mml)
    assert (len(samples(clip)), clip.seconds) == (round(seconds * RATE), pytest.approx(seconds))


def test_a_repeat_plays_what_writing_it_out_would():
    assert sound.tune("l16 [c [d e]2 >]3").wav() == sound.tune("l16 cdede > cdede > cdede").wav()


def test_a_tie_is_one_note_and_a_slur_has_no_gap():
    assert sound.tune("a4&a4").wav() == sound.tune("a2").wav() != sound.tune("a4 a4").wav()
    slurred, apart = sound.tune("q4 a&b"), sound.tune("q4 a b")
    assert peak(samples(slurred, 0.3, 0.45)) > 8000
    assert peak(samples(apart, 0.25, 0.5)) == 0
    assert hertz(samples(slurred, 0.51, 0.74)) == pytest.approx(493.88, rel=0.001)


def test_rests_are_silent_and_volumes_multiply():
    clip = sound.tune("a r v5 a v0 a", volume=0.5)
    levels = [peak(samples(clip, beat / 2, beat / 2 + 0.5)) for beat in range(4)]
    assert levels == pytest.approx([4096, 0, 1365, 0], abs=2)


def test_each_wave_has_its_own_overtones():
    def overtones(shape):
        part = samples(sound.tune("o3 a", wave=shape), 0.1, 0.3)
        return [strength(part, 220 * times) / strength(part, 220) for times in (2, 3, 4)]

    assert overtones("square") == pytest.approx([0, 1 / 3, 0], abs=0.02)
    assert overtones("saw") == pytest.approx([1 / 2, 1 / 3, 1 / 4], abs=0.02)
    assert overtones("triangle") == pytest.approx([0, 1 / 9, 0], abs=0.02)
    assert overtones("pulse") == pytest.approx([0.707, 1 / 3, 0], abs=0.02)


def test_a_high_note_has_little_aliasing():
    part = samples(sound.tune("o6 a"), 0.1, 0.3)
    assert strength(part, RATE - 11 * 1760) < 0.01 * strength(part, 1760)  # A sheer square would have an eleventh.


def test_an_envelope_swells_decays_holds_and_fades():
    clip = sound.tune("o6 a1", attack=0.4, decay=0.4, sustain=0.5, release=0.4)
    levels = [peak(samples(clip, at - 0.002, at + 0.002)) / 8191 for at in (0.2, 0.4, 0.6, 0.8, 1.6, 1.8)]
    assert levels == pytest.approx([0.5, 1, 0.75, 0.5, 0.5, 0.25], abs=0.02)


@pytest.mark.parametrize("slide", [12, -24])
def test_a_slide_is_even_in_semitones(slide):
    clip = sound.tune("a1", wave="triangle", slide=slide)
    for at in (0.1, 1, 1.9):
        assert hertz(samples(clip, at - 0.02, at + 0.02)) == pytest.approx(440 * 2 ** (slide * at / 24), rel=0.005)


def test_noise_dies_away_and_its_pitch_says_how_bright_it_is():
    low, high = (samples(sound.noise(seconds=0.4, pitch=pitch)) for pitch in (0, 1))
    assert len(low) == 0.4 * RATE
    assert peak(high[-800:]) < peak(high[:800]) / 8
    crossings = [sum(one < 0 <= other for one, other in itertools.pairwise(part)) for part in (low, high)]
    assert 10 * crossings[0] < crossings[1]


@pytest.mark.parametrize("name", READY_MADE)
def test_a_ready_made_sound_is_short_and_audible_and_starts_and_ends_at_rest(name):
    part = samples(getattr(sound, name))
    assert len(part) < 2 * RATE
    assert peak(part) > 2000
    assert peak([part[0], part[-1]]) < 100


def test_music_is_the_sum_of_its_voices_and_a_short_one_repeats():
    voices = [sound.tune("[cdeg]2"), sound.tune("o2 c1 g1", wave="saw"), sound.tune("t90 a1.", wave="noise")]
    together = sound.music(*voices, sound.tune("g2 r2"))
    assert together.is_music
    assert list(samples(together)) == [*map(sum, zip(*map(samples, [*voices, sound.tune("[g2 r2]2")]), strict=True))]


def test_four_voices_at_their_loudest_do_not_clip():
    one = sound.tune("a")
    assert list(samples(sound.music(one, one, one, one))) == [4 * each for each in samples(one)]


def test_no_music_is_music_with_no_samples():
    assert sound.NO_MUSIC.is_music
    assert len(samples(sound.NO_MUSIC)) == 0


@pytest.mark.parametrize("how", [{"slide": 96}, {"slide": -96}, {"attack": 120}, {"release": 120}, {"decay": 0}])
@pytest.mark.parametrize("shape", ["square", "pulse", "triangle", "saw", "noise"])
def test_extremes_stay_within_a_voices_share(shape, how):
    assert peak(samples(sound.tune("t960 o0 c192 c o8 q1 b192 b1 o4 q8 a2", wave=shape, **how))) <= 8192


def test_the_pieces_are_the_file_and_none_holds_much_new_sound():
    clip = sound.tune("t20 c1 d1")
    pieces = [*clip.wav_chunks()]
    assert b"".join(pieces) == clip.wav()
    assert max(map(len, pieces)) < 0.2 * 2 * RATE


def test_sounds_made_alike_are_equal_even_after_a_pickle():
    clip = sound.tune("cde", slide=2)
    assert len({clip, sound.tune("cde", slide=2), pickle.loads(pickle.dumps(clip)), copy.deepcopy(clip)}) == 1
    assert len({clip, sound.tune("cde"), sound.music(clip)}) == 3


def test_nothing_is_imported_until_it_is_needed():
    program = """if True:
        import sys, age_sound as sound
        ours = lambda: sorted(name[10:] for name in sys.modules if name.startswith("age_sound."))
        print(ours()); sound.music(sound.tune("c")), sound.COIN; print(ours(), "_miniaudio" in sys.modules)"""
    said = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert said == "[]\n['clips', 'mml', 'ready_made', 'voicing'] False\n"


@pytest.mark.parametrize(
    ("mml", "complaint"),
    [
        ("cd x e", r"character 4, where it says 'x e': 'x' is no command"),
        ("c\n  d o9", "line 2, column 5.*an octave must be a number from 0 to 8"),
        ("c 4", "character 3.*straight after its letter"),
        ("c4+", "character 3.*straight after its letter"),
        ("c0", "character 1.*a length must be a number from 1 to 192"),
        ("c l", "character 3.*a length must be"),
        pytest.param("c" + "9" * 5000, "a length must be", id="digits"),
        ("t c", "a tempo must be a number from 20 to 960"),
        ("v16 c", "a volume must be a number from 0 to 15"),
        ("t120. c", "only a length can have a dot"),
        ("r+", "only a note can have"),
        (">2 c", "takes no number"),
        ("o8 b+", "character 4.*beyond"),
        ("[c >]9", "character 2.*beyond"),
        ("c [d [e]", r"character 3.*this \[ has no \]"),
        ("c]", r"character 2.*this \] has no \["),
        ("[c]0", "the count of a repeat"),
        ("&c", "character 1.*no note before"),
        ("c& o5", "character 2.*no note after"),
        ("[c1]61", "may last 120 seconds"),
        ("c [[[]999]999]999", "20,000 commands"),
        ("t120", "no notes"),
        ("", "no notes"),
        ("c♯", "character 2"),
        (7, "a tune is a string of MML"),
    ],
)
def test_a_mistake_is_refused_with_its_place(mml, complaint):
    with pytest.raises(AgeError, match=complaint):
        sound.tune(mml)


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: sound.tune("c", wave="sine"), "wave must be one of 'square'"),
        (lambda: sound.tune("c", volume=15), "volume must be a number from 0 to 1"),
        (lambda: sound.tune("c", slide=math.nan), "slide must be"),
        (lambda: sound.tune("c", sustain=0.5), "needs a decay"),
        (lambda: sound.noise(seconds=121), "seconds must be"),
        (lambda: sound.noise(pitch=440), "pitch must be"),
        (sound.music, "from 1 to 4 voices, not 0"),
        (lambda: sound.music(*[sound.COIN] * 5), "from 1 to 4 voices, not 5"),
        (lambda: sound.music("cde"), r"what tune\(\)"),
        (lambda: sound.music(sound.NO_MUSIC), r"what tune\(\)"),
    ],
)
def test_a_wrong_argument_is_named(make, complaint):
    with pytest.raises(AgeError, match=complaint):
        make()
