"""A sound's samples, as the mixer reads them."""

from __future__ import annotations

import sys
import threading
from array import array
from collections.abc import Iterable

from age_core import Sound
from age_sound.clips import Clip
from age_sound.playback.device import converted
from age_sound.wav_format import header, samples_in


class Tape:
    """What is synthesised is made a piece at a time, so that a long tune starts at once, and holds up nothing."""

    def __init__(self, length: int, first_piece: bytes, later_pieces: Iterable[bytes] = ()) -> None:
        self.length = length
        self._samples, self._pieces = array("h"), iter(later_pieces)
        self._making = threading.Lock()
        self._add(first_piece)

    @property
    def made(self) -> int:
        """How many samples are ready."""
        return len(self._samples)

    def make_a_piece(self) -> None:
        with self._making:
            if (piece := next(self._pieces, None)) is None:
                self.length = self.made
            else:
                self._add(piece)

    def read(self, start: int, end: int) -> array[int]:
        while self.made < min(end, self.length):
            self.make_a_piece()
        return self._samples[start:end]

    def _add(self, piece: bytes) -> None:
        samples = array("h", piece)
        if sys.byteorder == "big":
            samples.byteswap()
        self._samples += samples


def tape_of(sound: Sound) -> Tape:
    if isinstance(sound, Clip) and not isinstance(sound._source, bytes):
        pieces, start = sound.wav_chunks(), len(header(0))
        first = next(pieces)
        return Tape(int.from_bytes(first[start - 4 : start], "little") // 2, first[start:], pieces)
    whole = converted(samples_in(sound.wav()))
    return Tape(len(whole) // 2, whole)
