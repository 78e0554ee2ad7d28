"""Sounds and music for a game to cue, and the speaker that plays them in a terminal."""

from __future__ import annotations

import functools
import importlib
from collections.abc import Callable
from typing import TYPE_CHECKING

from age_core import Command, Registry, Speaker, hookimpl

__all__ = [
    "BLIP", "BOUNCE", "COIN", "DICE", "EXPLOSION", "HIT", "HURT", "JUMP", "LASER", "LOSE", "NO_MUSIC", "POWER_UP",
    "STEP", "THUD", "WIN", "Clip", "load", "music", "noise", "tune",
]  # fmt: skip

if TYPE_CHECKING:
    import argparse

    from age_sound.clips import NO_MUSIC, Clip, load, music, noise, tune
    from age_sound.ready_made import (
        BLIP,
        BOUNCE,
        COIN,
        DICE,
        EXPLOSION,
        HIT,
        HURT,
        JUMP,
        LASER,
        LOSE,
        POWER_UP,
        STEP,
        THUD,
        WIN,
    )
else:
    # Every start of `age` imports this module, for its hooks, so the rest waits until a game asks for it.
    # A name is not kept among the globals, since undo would take that for a change in the game's state.
    @functools.cache
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "ready_made" if name.isupper() and name != "NO_MUSIC" else "clips"
        return getattr(importlib.import_module(f"age_sound.{module}"), name)


class _SoundCommand:
    """Play a tune or a ready-made sound, or write it as a WAV file."""

    gives_way = True

    def configure(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "sounds",
            nargs="*",
            metavar="SOUND",
            help="MML, a ready-made sound or a WAV file; several tunes play together (default: list the ready-made)",
        )
        parser.add_argument("-o", "--output", metavar="FILE", help="write a WAV file, and play nothing")
        parser.add_argument("--loop", action="store_true", help="go round, as music does, until Ctrl-C")
        parser.add_argument(
            "--wave", metavar="NAME", help="square, pulse, triangle, saw or noise; or one for each tune, with commas"
        )
        for name, unit, meaning in (
            ("volume", "LEVEL", "from 0 to 1"),
            ("attack", "SECONDS", "how long each note swells"),
            ("decay", "SECONDS", "how long it then takes to fall"),
            ("sustain", "LEVEL", "the level to which it falls, from 0 to 1"),
            ("release", "SECONDS", "how long it fades at its end"),
            ("slide", "SEMITONES", "how far its pitch rises"),
        ):
            parser.add_argument(f"--{name}", type=float, metavar=unit, help=meaning)

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        from age_sound.command import run

        return run(arguments)


def _speaker() -> Speaker:
    """Plays through this machine's usual sound device."""
    from age_sound.playback.speaker import DeviceSpeaker

    return DeviceSpeaker()


@hookimpl
def age_commands() -> dict[str, Callable[[], Command]]:
    return {"sound": _SoundCommand}


@hookimpl
def age_speakers() -> dict[str, Callable[[], Speaker]]:
    return {"miniaudio": _speaker}
