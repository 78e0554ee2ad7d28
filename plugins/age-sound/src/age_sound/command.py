"""`age sound`."""

from __future__ import annotations

import argparse
import contextlib
import os
import time

from age_core import AgeError, UsageError
from age_sound import ready_made
from age_sound.clips import Clip, load, music, tune
from age_sound.playback.device import Device
from age_sound.playback.mixer import Mixer
from age_sound.playback.tape import tape_of

_READY_MADE = {name.lower(): clip for name, clip in vars(ready_made).items() if isinstance(clip, Clip)}
_SHAPING = ("volume", "attack", "decay", "sustain", "release", "slide")


def run(arguments: argparse.Namespace) -> int:
    if not arguments.sounds:
        if arguments.output or arguments.loop:
            raise UsageError("say which sound, as in: age sound coin")
        for name, clip in _READY_MADE.items():
            print(f"{name:12}{clip.seconds:.2f} s")
        return 0
    try:
        clip = _chosen(arguments)
    except AgeError as error:
        is_a_name = len(arguments.sounds) == 1 and arguments.sounds[0].isalpha() and "in MML" in str(error)
        raise UsageError(f"{error}" + f". The ready-made sounds are {', '.join(_READY_MADE)}" * is_a_name) from None
    if not arguments.output:
        _play(clip, goes_round=arguments.loop)
        return 0
    try:
        with open(arguments.output, "wb") as file:
            file.write(clip.wav())
    except OSError as error:
        raise UsageError(f"cannot write {arguments.output}: {error.strerror}") from None
    print(f"Wrote {arguments.output}, which lasts {clip.seconds:.2f} s.")
    return 0


def _chosen(arguments: argparse.Namespace) -> Clip:
    words = arguments.sounds
    shaping = {name: value for name in _SHAPING if (value := getattr(arguments, name)) is not None}
    waves = arguments.wave.split(",") if arguments.wave else ["square"]
    if len(waves) not in (1, len(words)):
        raise UsageError(f"--wave names {len(waves)} waves: give one, or one for each tune")
    clips = []
    for word, wave in zip(words, waves * len(words), strict=False):
        named = load(os.path.abspath(word)) if word.lower().endswith(".wav") else _READY_MADE.get(word.lower())
        if named and (shaping or arguments.wave):
            raise UsageError(f"--{next(iter(shaping), 'wave')} is for MML, which {word} is not")
        clips.append(named or tune(word, wave=wave, **shaping))
    return clips[0] if len(clips) == 1 else music(*clips)


def _play(clip: Clip, *, goes_round: bool) -> None:
    mixer = Mixer()
    (mixer.loop if goes_round else mixer.play)(tape_of(clip), 1)
    try:
        device = Device(mixer.mix)
    except AgeError as error:
        raise UsageError(f"{error}. To write a file instead, add --output FILE") from None
    with contextlib.closing(device), contextlib.suppress(KeyboardInterrupt):
        device.start()
        while not mixer.is_quiet:
            if device.is_lost:
                raise UsageError("the sound device has gone")
            time.sleep(0.05)
