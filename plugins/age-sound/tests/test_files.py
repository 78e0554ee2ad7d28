"""WAV files: those that `load` reads, and those that `age sound` writes."""

import math
import runpy
import struct
import subprocess
import sys

import pytest

import age_sound as sound
from age_core import AgeError
from age_sound.playback.tape import tape_of


def wav(data=b"\0\0", *, encoding=1, channels=1, rate=22_050, bits=16, extensible=False):
    size = channels * bits // 8
    form = struct.pack("<HHIIHH", 0xFFFE if extensible else encoding, channels, rate, rate * size, size, bits)
    form += struct.pack("<HHIH14x", 22, bits, 0, encoding) * extensible
    chunks = ((b"LIST", b"odd"), (b"fmt ", form), (b"data", data))
    body = b"".join(name + struct.pack("<I", len(each)) + each + bytes(len(each) % 2) for name, each in chunks)
    return b"RIFF" + struct.pack("<I", len(body) + 4) + b"WAVE" + body


@pytest.fixture
def load(tmp_path):
    def load(content):
        (tmp_path / "a.wav").write_bytes(content)
        return sound.load(tmp_path / "a.wav")

    return load


@pytest.mark.parametrize(
    ("bits", "encoding", "channels", "rate", "extensible"),
    [(8, 1, 1, 8000, False), (16, 1, 1, 22_050, False), (16, 1, 2, 44_100, False), (24, 1, 2, 48_000, True),
     (32, 1, 1, 96_000, False), (32, 3, 2, 44_100, False)],
)  # fmt: skip
def test_each_kind_of_file_reaches_the_mixer_at_its_own_pitch_and_level(
    load, bits, encoding, channels, rate, extensible
):
    def packed(level):
        if encoding == 3:
            return struct.pack("<f", level)
        return (int(level * 2 ** (bits - 1)) + 128 * (bits == 8)).to_bytes(bits // 8, "little", signed=bits > 8)

    data = b"".join(packed(0.5 * math.sin(2 * math.pi * 300 * at / rate)) * channels for at in range(rate // 2))
    content = wav(data, encoding=encoding, channels=channels, rate=rate, bits=bits, extensible=extensible)
    clip = load(content)
    assert (clip.seconds, clip.is_music, clip.wav(), b"".join(clip.wav_chunks())) == (0.5, False, content, content)
    part = tape_of(clip).read(0, 10**6)
    assert len(part) == pytest.approx(11_025, abs=3)
    assert max(part) == pytest.approx(16_384, rel=0.05)
    assert sum(part[at] < 8000 <= part[at + 1] for at in range(len(part) - 1)) == 150


def test_a_file_can_be_music_but_only_alone(load):
    assert sound.music(load(wav())).is_music
    with pytest.raises(AgeError, match="no other voice"):
        sound.music(load(wav()), sound.COIN)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "is not a WAV file"),
        (b"OggS" + bytes(60), "is not a WAV file"),
        (wav()[:40], "damaged, or cut short"),
        (wav(encoding=85), "save it as PCM"),
        (wav(channels=6), "has 6 channels"),
        (wav(rate=0), "at 0 Hz"),
        (wav(bytes(968_000), rate=8000, bits=8), "may last 120 seconds, .* lasts 121.0"),
        (wav(bytes(8_000_000), rate=48_000, channels=2), "may have 8,000,000 bytes"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_by_name(load, content, complaint):
    with pytest.raises(AgeError, match=complaint) as caught:
        load(content)
    assert "a.wav" in str(caught.value)


def test_what_is_no_file_is_refused(tmp_path):
    for path in (tmp_path, tmp_path / "missing.wav", "a\0b", 0, None):
        with pytest.raises(AgeError, match=r"no such file|takes the path"):
            sound.load(path)


def test_a_file_is_found_beside_the_game_and_then_in_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "game").mkdir()
    (game := tmp_path / "game/game.py").write_text("import age_sound\nHELLO = age_sound.load('hello.wav')")
    monkeypatch.chdir(tmp_path)
    for folder, clip in ((tmp_path, sound.COIN), (game.parent, sound.JUMP)):
        (folder / "hello.wav").write_bytes(clip.wav())
        assert runpy.run_path(str(game))["HELLO"].wav() == clip.wav()


@pytest.fixture
def age_sound(tmp_path):
    command = sys.executable, "-m", "age_core", "sound"
    return lambda *words: subprocess.run([*command, *words], capture_output=True, text=True, cwd=tmp_path)


@pytest.mark.parametrize(
    ("words", "clip"),
    [
        (["Coin"], sound.COIN),
        (["o6 c8", "--wave", "saw", "--slide", "-24"], sound.tune("o6 c8", wave="saw", slide=-24)),
        (
            ["cd", "<g2", "--wave", "pulse,saw"],
            sound.music(sound.tune("cd", wave="pulse"), sound.tune("<g2", wave="saw")),
        ),
    ],
)
def test_the_command_writes_a_file(age_sound, tmp_path, words, clip):
    assert age_sound(*words, "-o", "out.wav").returncode == 0
    assert (tmp_path / "out.wav").read_bytes() == clip.wav()


def test_the_command_lists_the_ready_made_sounds(age_sound):
    listed = {line.split()[0].upper() for line in age_sound().stdout.splitlines()}
    assert listed == {name for name in sound.__all__ if name.isupper()} - {"NO_MUSIC"}


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["coins"], "The ready-made sounds are blip"),
        (["cd x"], "character 4"),
        (["missing.wav"], "no such file"),
        (["coin", "--slide", "3"], "--slide is for MML"),
        (["c", "--wave", "saw,saw"], "names 2 waves"),
        (["coin", "-o", "no/folder.wav"], "cannot write no/folder.wav"),
        (["-o", "out.wav"], "say which sound"),
        (["coin"], "SSH session"),
    ],
)
def test_the_command_says_in_one_line_what_is_wrong(age_sound, words, complaint):
    done = age_sound(*words)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert complaint in done.stderr
