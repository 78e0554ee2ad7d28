"""Write the header of a WAV file, and find the samples in one. The `wave` module cannot read every common kind."""

from __future__ import annotations

import struct
from collections import namedtuple

from age_core import AgeError

RATE = 22_050
"""What is synthesised or mixed has this many samples in a second. It is one channel, of 16 bits."""

_WHOLE, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE
_ENCODINGS = {(_WHOLE, 8), (_WHOLE, 16), (_WHOLE, 24), (_WHOLE, 32), (_FLOAT, 32)}
_MOST_CHUNKS = 100


class Samples(namedtuple("Samples", "data rate channels bits are_floats")):
    @property
    def seconds(self) -> float:
        return float(len(self.data) / (self.rate * self.channels * self.bits // 8))


def header(samples: int) -> bytes:
    form = struct.pack("<4sIHHIIHH", b"fmt ", 16, _WHOLE, 1, RATE, 2 * RATE, 2, 16)
    return struct.pack("<4sI4s24s4sI", b"RIFF", 36 + 2 * samples, b"WAVE", form, b"data", 2 * samples)


def samples_in(wav: bytes) -> Samples:
    """Raises an `AgeError` whose message can follow the file's name."""
    if wav[:4] != b"RIFF" or wav[8:12] != b"WAVE":
        raise AgeError("is not a WAV file")
    chunks, place = dict[bytes, memoryview](), 12
    for _ in range(_MOST_CHUNKS):
        name, size = wav[place : place + 4], int.from_bytes(wav[place + 4 : place + 8], "little")
        chunks.setdefault(name, memoryview(wav)[place + 8 : place + 8 + size])
        place += 8 + size + size % 2
        if place >= len(wav):
            break
    if len(form := chunks.get(b"fmt ", b"")) < 16 or b"data" not in chunks:
        raise AgeError("is a WAV file that is damaged, or cut short")
    encoding, channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", form)
    if encoding == _EXTENSIBLE:
        encoding = int.from_bytes(form[24:26], "little")
    if (encoding, bits) not in _ENCODINGS:
        raise AgeError("is a kind of WAV file that cannot be played: save it as PCM, of 8, 16, 24 or 32 bits")
    if channels not in (1, 2) or not 8_000 <= rate <= 96_000:
        raise AgeError(f"must be mono or stereo, at 8,000 to 96,000 Hz, and has {channels} channels at {rate:,} Hz")
    data = chunks[b"data"]
    return Samples(data[: len(data) - len(data) % (channels * bits // 8)], rate, channels, bits, encoding == _FLOAT)
