"""Turn voices into the bytes of a WAV file, a little at a time, in pure Python.

A sample costs a tenth of a microsecond, which is too much for minutes of music. So each different note is worked out
once, in blocks, and the rest is done to whole buffers. Voices are mixed by reading each one's bytes as a single huge
integer, and adding those. For that, a voice's samples are kept above zero, and within a quarter of 16 bits: four voices
then never carry from one sample into the next, and never clip.
"""

from __future__ import annotations

import functools
import itertools
import math
import random
import struct
from collections.abc import Callable, Iterator, Sequence

from age_sound.voicing import MOST_VOICES, Voice
from age_sound.wav_format import RATE, header

_BLOCK = 1024
_ZERO = 2**15 // MOST_VOICES
_SILENCE = struct.pack("<H", _ZERO) * _BLOCK
_FLIP_TOP_BIT = bytes(byte ^ 0x80 for byte in range(256))

# Work is counted in samples that are worked out. These make a piece take about a millisecond.
_WORK_IN_A_PIECE, _WORK_TO_MIX_A_BLOCK = 2500, 200

# No note starts or stops in less time than this, or it would click.
_SHORTEST_ATTACK, _SHORTEST_RELEASE = 0.002, 0.005

_STEPS_IN_A_CYCLE = 512
_NOISE_STEPS_IN_A_CYCLE = 8
_STEP_OF_A_SLIDE = 128


def wav_pieces(voices: Sequence[Voice], seconds: float) -> Iterator[bytes]:
    length = round(seconds * RATE)
    tracks = [_Track(voice, length) for voice in voices]
    absent = int.from_bytes(_SILENCE, "little") * (MOST_VOICES - len(tracks))
    piece, work = bytearray(header(length)), 0
    for start in range(0, length, _BLOCK):
        total = absent + sum(int.from_bytes(track.next_block(), "little") for track in tracks)
        block = bytearray(total.to_bytes(2 * _BLOCK, "little")[: 2 * (length - start)])
        block[1::2] = block[1::2].translate(_FLIP_TOP_BIT)  # This makes unsigned samples signed.
        piece += block
        work += _WORK_TO_MIX_A_BLOCK + sum(track.take_work() for track in tracks)
        if work >= _WORK_IN_A_PIECE:
            yield bytes(piece)
            piece, work = bytearray(), 0
    if piece:
        yield bytes(piece)


class _Track:
    """One voice's samples, in order. Silence follows them."""

    def __init__(self, voice: Voice, length: int) -> None:
        self._voice, self._work = voice, 0
        self._known: dict[tuple[int, int, int, int], bytes] = {}
        self._parts = itertools.chain(self._play(length), itertools.repeat(_SILENCE))
        self._left_over = b""

    def next_block(self) -> bytes:
        block = self._left_over
        while len(block) < 2 * _BLOCK:
            block += next(self._parts)
        self._left_over = block[2 * _BLOCK :]
        return block[: 2 * _BLOCK]

    def take_work(self) -> int:
        work, self._work = self._work, 0
        return work

    def _play(self, length: int) -> Iterator[bytes]:
        start, clock = 0, 0.0
        for pitch, seconds, sounding, volume in itertools.cycle(self._voice.notes):
            if start >= length:
                return
            clock += seconds  # Only the running time is rounded, so that voices never drift apart.
            end = min(round(clock * RATE), length)
            if pitch is not None and volume:
                held = min(int(sounding * RATE), end - start)
                for first in range(0, held, _BLOCK):
                    if (key := (pitch, volume, held, first)) not in self._known:
                        self._known[key] = _part_of_a_note(self._voice, *key)
                        self._work += len(self._known[key]) // 2
                    yield self._known[key]
                start += held
            for first in range(start, end, _BLOCK):
                yield _SILENCE[: 2 * (end - first)]
            start = end


def _part_of_a_note(voice: Voice, pitch: int, volume: int, length: int, first: int) -> bytes:
    """A block of a note of `length` samples, from its sample `first`."""
    last = min(first + _BLOCK, length)
    speed = _cycles_in_a_sample(pitch)
    final_speed = _cycles_in_a_sample(pitch + voice.slide)
    growth = math.log(final_speed / speed) / length
    if voice.wave == "noise":
        table, steps = _noise(), speed * _NOISE_STEPS_IN_A_CYCLE
    else:
        steps = speed * _STEPS_IN_A_CYCLE
        table = _cycle(voice.wave, math.ceil(steps * math.exp(growth * first)))
    mask, peak = len(table) - 1, (_ZERO - 1) * voice.volume * volume / 15
    level, corners = _envelope(voice, length)
    if growth:
        corners += range(first, last, _STEP_OF_A_SLIDE)
    samples: list[int] = []
    for start, end in itertools.pairwise(sorted({first, last, *(at for at in corners if first < at < last)})):
        # Between two corners the level is a straight line, and so, very nearly, is the phase.
        phase, final_phase = (steps * (math.expm1(growth * at) / growth if growth else at) for at in (start, end))
        step, gain = (final_phase - phase) / (end - start), peak * level(start)
        slope = (peak * level(end) - gain) / (end - start)
        samples += [int(table[int(phase + step * n) & mask] * (gain + slope * n) + _ZERO) for n in range(end - start)]
    return struct.pack(f"<{len(samples)}H", *samples)


def _cycles_in_a_sample(pitch: float) -> float:
    return min(440 * math.pow(2, (pitch - 69) / 12) / RATE, 0.45)


def _envelope(voice: Voice, length: int) -> tuple[Callable[[int], float], list[int]]:
    """A note's level at each sample, and the samples at which that changes course."""
    attack = math.ceil(max(voice.attack, _SHORTEST_ATTACK) * RATE)
    release = min(math.ceil(max(voice.release, _SHORTEST_RELEASE) * RATE), length)
    decay = math.ceil(max(voice.decay or 0, _SHORTEST_RELEASE) * RATE)
    sustain = 1 if voice.decay is None else voice.sustain

    def level(at: int) -> float:
        swell = at / attack if at < attack else 1 - (1 - sustain) * min((at - attack) / decay, 1)
        return swell * min((length - at) / release, 1)

    return level, [attack, attack + decay, length - release, length // 2]


@functools.lru_cache(maxsize=256)
def _cycle(wave: str, stride: int) -> list[float]:
    """One cycle, from -1 to 1, to be read at every `stride` steps or so."""
    size = _STEPS_IN_A_CYCLE
    if wave == "triangle":
        return [abs((4 * step + 3 * size) % (4 * size) - 2 * size) / size - 1 for step in range(size)]
    saw = [2 * step / size - 1 for step in range(size)]
    for step in range(stride):  # A sheer edge would alias, as notes out of tune. This rounds it off, as polyBLEP does.
        rounding = (1 - step / stride) ** 2
        saw[step] += rounding
        if step:
            saw[-step] -= rounding
    if wave == "saw":
        return saw
    # The difference of two saws is a pulse with no offset from zero.
    width, scale = (size // 2, 1) if wave == "square" else (size // 4, 2 / 3)
    return [scale * (one - other) for one, other in zip(saw[-width:] + saw[:-width], saw, strict=True)]


@functools.cache
def _noise() -> list[float]:
    levels = [byte / 127.5 - 1 for byte in range(256)]
    return [levels[byte] for byte in random.Random(0).randbytes(2**14)]
