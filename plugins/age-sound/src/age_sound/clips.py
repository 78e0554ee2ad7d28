"""Make sounds. One is only a checked description, until its samples are asked for."""

from __future__ import annotations

import functools
import os
import reprlib
import sys
from collections.abc import Iterator

from age_core import AgeError, Sound, check_number, constant
from age_sound.mml import MOST_SECONDS
from age_sound.voicing import MOST_VOICES, WAVES, Voice

MOST_BYTES = 8_000_000

_PIECE_OF_A_FILE = 256 * 1024


@constant
class Clip:
    """A sound, as `tune`, `noise`, `music` and `load` make it. It never changes, and two made alike are equal."""

    __slots__ = ("_is_music", "_seconds", "_source")

    def __init__(self, _source: tuple[Voice, ...] | bytes, _seconds: float, _is_music: bool = False) -> None:
        self._source, self._seconds, self._is_music = _source, _seconds, _is_music

    @property
    def is_music(self) -> bool:
        """Whether it goes round until other music takes its place."""
        return self._is_music

    @property
    def seconds(self) -> float:
        """How long it lasts; for music, once round."""
        return self._seconds

    def wav(self) -> bytes:
        """The bytes of a WAV file."""
        return self._source if isinstance(self._source, bytes) else _joined(self)

    def wav_chunks(self) -> Iterator[bytes]:
        """The bytes of `wav()`, in pieces that each take about a millisecond to make, for one who must not stall."""
        if isinstance(source := self._source, bytes):
            return (source[start : start + _PIECE_OF_A_FILE] for start in range(0, len(source), _PIECE_OF_A_FILE))
        from age_sound.synthesiser import wav_pieces  # A game that is never heard has no need of it.

        return wav_pieces(source, self._seconds)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Clip) and (self._source, self._is_music) == (other._source, other._is_music)

    def __hash__(self) -> int:
        return hash(self._source)

    def __reduce__(self) -> tuple[object, ...]:
        return Clip, (self._source, self._seconds, self._is_music)

    def __repr__(self) -> str:
        scores = [] if isinstance(self._source, bytes) else [voice.score for voice in self._source[:1]]
        words = [reprlib.repr(" ".join(score.split())) for score in scores if isinstance(score, str)]
        return f"<{' '.join(['music' if self._is_music else 'sound', *words])} of {self._seconds:.3g} s>"


@functools.lru_cache(maxsize=16)
def _joined(clip: Clip) -> bytes:
    return b"".join(clip.wav_chunks())


NO_MUSIC = Clip((), 0.0, True)
"""Cue this to stop the music."""


def tune(
    mml: str,
    *,
    wave: str = "square",
    volume: float = 1,
    attack: float = 0,
    decay: float | None = None,
    sustain: float = 0,
    release: float = 0,
    slide: float = 0,
) -> Clip:
    """The notes of `mml`, in a `wave`: `"square"`, `"pulse"`, `"triangle"`, `"saw"` or `"noise"`.

    A pulse is thinner than a square, a triangle is soft, and a saw is harsh. `volume`, from 0 to 1, multiplies `v`.

    Each note swells for `attack` seconds. If there is a `decay`, it then takes that long to fall to `sustain`, from 0
    to 1. It fades over its last `release` seconds. As it sounds, its pitch rises by `slide` semitones.
    """
    if not isinstance(mml, str):
        raise AgeError(f"a tune is a string of MML, such as 'o4 l8 cdefg', not {reprlib.repr(mml)}")
    if wave not in WAVES:
        raise AgeError(f"wave must be one of {', '.join(map(repr, WAVES))}, not {reprlib.repr(wave)}")
    voice = Voice(
        mml,
        wave,
        check_number("volume", volume, 0, 1),
        check_number("attack", attack, 0, MOST_SECONDS),
        None if decay is None else check_number("decay", decay, 0, MOST_SECONDS),
        check_number("sustain", sustain, 0, 1),
        check_number("release", release, 0, MOST_SECONDS),
        check_number("slide", slide, -96, 96),
    )
    if sustain and decay is None:
        raise AgeError("sustain is the level to which a note decays, so it needs a decay too")
    return Clip((voice,), voice.seconds)


def noise(seconds: float = 0.3, *, pitch: float = 0.5, volume: float = 1, slide: float = 0) -> Clip:
    """A burst of noise that dies away. `pitch` is from 0, a rumble, to 1, a hiss; it rises by `slide` semitones."""
    seconds = check_number("seconds", seconds, 0.01, MOST_SECONDS)
    note = 36 + round(64 * check_number("pitch", pitch, 0, 1)), seconds, seconds, 15
    volume, slide = check_number("volume", volume, 0, 1), check_number("slide", slide, -96, 96)
    return Clip((Voice(note, "noise", volume, 0, seconds, 0, 0, slide),), seconds)


def music(*voices: Sound) -> Clip:
    """Up to four tunes together, or one WAV file, going round. A shorter tune repeats until the longest ends."""
    if not 1 <= len(voices) <= MOST_VOICES:
        raise AgeError(f"music has from 1 to {MOST_VOICES} voices, not {len(voices)}")
    together: tuple[Voice, ...] = ()
    seconds = 0.0
    for voice in voices:
        if not isinstance(voice, Clip) or voice.is_music:
            raise AgeError(f"a voice of music is what tune(), noise() or load() gives, not {reprlib.repr(voice)}")
        if isinstance(voice._source, bytes):
            if len(voices) > 1:
                raise AgeError("music that is a WAV file can have no other voice")
            return Clip(voice._source, voice.seconds, True)
        together, seconds = together + voice._source, max(seconds, voice.seconds)
    return Clip(together, seconds, True)


def load(path: str | os.PathLike[str]) -> Clip:
    """A WAV file. A relative path is looked for beside the file that calls this, and then in the current folder."""
    from age_sound.wav_format import samples_in

    if not isinstance(path, str | os.PathLike):
        raise AgeError(f"load takes the path of a WAV file, not {reprlib.repr(path)}")
    beside = os.path.join(os.path.dirname(sys._getframe(1).f_globals.get("__file__") or ""), path)
    found = beside if os.path.exists(beside) else os.fspath(path)
    if not os.path.isfile(found):
        raise AgeError(f"cannot load the sound {found}: there is no such file")
    try:
        with open(found, "rb") as file:
            wav = file.read(MOST_BYTES + 1)
        seconds = samples_in(wav).seconds
    except OSError as error:
        raise AgeError(f"cannot load the sound {found}: {error.strerror}") from None
    except AgeError as error:
        raise AgeError(f"{found} {error}") from None
    if len(wav) > MOST_BYTES:
        raise AgeError(f"a WAV file may have {MOST_BYTES:,} bytes, and {found} has more: try mono, at 22,050 Hz")
    if seconds > MOST_SECONDS:
        raise AgeError(f"a sound may last {MOST_SECONDS} seconds, and {found} lasts {seconds:.1f}")
    return Clip(wav, seconds)
