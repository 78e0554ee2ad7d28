"""`Audio` passes sounds to a plugin's speaker, at the player's volumes, and remembers the choice to mute."""

from types import ModuleType

import pytest

from age_core import AgeError, Audio, Registry, hookimpl


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("AGE_HOME", str(tmp_path))
    return tmp_path


def plugin(name, calls):
    class Speaker:
        def __init__(self):
            calls.append(name)

        def play(self, sound, volume):
            calls.append(("play", sound, volume))

        def loop(self, music, volume):
            calls.append(("loop", music, volume))

        def close(self):
            calls.append("close")

    def age_speakers():
        return {name: Speaker}

    module = ModuleType(name)
    module.age_speakers = hookimpl(age_speakers)
    return module


@pytest.fixture
def calls():
    return []


@pytest.fixture
def registry(calls):
    return Registry.of(plugin("horn", calls))


def test_the_speaker_is_made_when_it_is_needed_and_told_only_of_changes(registry, calls, home):
    (home / "config.toml").write_text("[volume]\nsounds = 0.5\nmusic = 0.25")
    audio = Audio(registry)
    assert calls == []
    audio.play("beep")
    for paused in (False, False, True, True):
        audio.loop("tune", paused=paused)
    audio.close()
    audio.play("late")
    assert calls == ["horn", ("play", "beep", 0.5), ("loop", "tune", 0.25), ("loop", "tune", 0), "close"]


def test_muting_lets_go_of_the_speaker_and_the_music_comes_back_afterwards(registry, calls):
    audio = Audio(registry)
    for muted in (False, True, False):
        audio.muted = muted
        audio.loop("tune")
        audio.play("beep")
    assert calls == ["horn", ("loop", "tune", 1), ("play", "beep", 1), "close", *calls[:3]]


def test_a_choice_is_remembered_and_a_flag_is_not(registry, calls, home):
    flagged = Audio(registry, mute=True)
    flagged.muted = True
    flagged.play("beep")
    assert (calls, Audio(registry).muted) == ([], False)
    Audio(registry).muted = True
    assert (Audio(registry).muted, (home / "muted").exists()) == (True, True)
    Audio(registry).muted = False
    assert not Audio(registry).muted


def test_mute_works_where_it_cannot_be_remembered(registry, home):
    audio = Audio(registry)
    (home / "muted").symlink_to(home / "no/such/folder")
    audio.muted = True
    assert (audio.muted, Audio(registry).muted) == (True, False)


def test_a_strangers_speaker_comes_before_ours(calls):
    Audio(Registry.of(plugin("age-sound", calls), plugin("horn", calls))).play("beep")
    assert calls[0] == "horn"


@pytest.mark.parametrize("line", ["music = 50", "sounds = -1", "music = true", "sounds = 'loud'", "music = nan"])
def test_a_wrong_volume_is_refused(registry, home, line):
    (home / "config.toml").write_text(f"[volume]\n{line}")
    with pytest.raises(AgeError, match=r"\[volume\] \w+ must be from 0 to 1"):
        Audio(registry)
