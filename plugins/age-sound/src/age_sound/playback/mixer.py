"""Add up whatever is playing. It knows no device, no clock and no game.

A sound's level never jumps, which would click: it fades as it is held, replaced or cut off. If the sum would clip, a
limiter turns everything down at once, and slowly up again.
"""

from __future__ import annotations

import operator
import threading
from array import array
from collections.abc import Sequence

from age_sound.playback.tape import Tape
from age_sound.wav_format import RATE

MOST_SOUNDS = 8

_FADE = RATE // 100  # A level takes this many samples to go from full to nothing.
_EDGE = RATE // 1000  # A WAV file may start or end far from zero, so this many samples at each end of a sound fade.
_CEILING = 32_000
_RECOVERY = 1 / RATE  # The limiter's gain rises by this with each sample.
_LEAD = RATE // 3  # Samples are made this far ahead of their time.
_TAIL = RATE // 8  # After this many samples of silence, a device has played all that it was given.


class _Channel:
    def __init__(self, tape: Tape, volume: float, *, goes_round: bool) -> None:
        self.tape, self.volume, self.position = tape, volume, 0
        self._level, self._goes_round = volume, goes_round

    @property
    def sounds(self) -> bool:
        return bool(self.volume or self._level) and self.position < self.tape.length

    def take(self, count: int) -> Sequence[float]:
        start, length = self.position, self.tape.length
        samples: Sequence[float] = self._read(count)
        if not self._goes_round and (start < _EDGE or start + count > length - _EDGE):
            samples = [sample * min(1, at / _EDGE, (length - at) / _EDGE) for at, sample in enumerate(samples, start)]
        if (level := self._level) != self.volume:
            low, high = sorted((level, self.volume))
            step = (1 if self.volume > level else -1) / _FADE
            self._level = min(max(level + step * count, low), high)
            return [sample * min(max(level + step * n, low), high) for n, sample in enumerate(samples)]
        return samples if level == 1 else [sample * level for sample in samples]

    def _read(self, count: int) -> array[int]:
        samples = self.tape.read(self.position, self.position + count)
        self.position += count
        while self._goes_round and self.position >= self.tape.length:
            self.position -= self.tape.length
            samples += self.tape.read(0, self.position)
        return samples + array("h", bytes(2 * (count - len(samples))))


class Mixer:
    """One thread may call `mix` while another calls the rest."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._sounds: list[_Channel] = []
        self._music: _Channel | None = None
        self._gain = 1.0
        self._silent_for = _TAIL

    @property
    def is_quiet(self) -> bool:
        """Whether the device can be stopped, with nothing lost."""
        with self._lock:
            return self._silent_for >= _TAIL and not self._sounding()

    def play(self, tape: Tape, volume: float) -> None:
        with self._lock:
            if any(each.tape is tape and not each.position for each in self._sounds):
                return  # The same sound twice at once would only be louder.
            self._sounds.append(_Channel(tape, volume, goes_round=False))
            for oldest in [each for each in self._sounds if each.volume][:-MOST_SOUNDS]:
                oldest.volume = 0
                if not oldest.position:  # It has not begun, so it has no need to fade.
                    self._sounds.remove(oldest)

    def loop(self, tape: Tape | None, volume: float) -> None:
        with self._lock:
            if self._music is not None and self._music.tape is tape:
                self._music.volume = volume
                return
            if self._music is not None and self._music.position:
                self._music.volume = 0
                self._sounds.append(self._music)
            self._music = None if tape is None else _Channel(tape, volume, goes_round=True)

    def fade_out(self) -> None:
        with self._lock:
            for channel in self._sounding():
                channel.volume = 0

    def drop_sounds(self) -> None:
        with self._lock:
            self._sounds, self._silent_for = [], _TAIL

    def work_ahead(self) -> bool:
        """Make the piece that will be needed soonest, if any is due. `mix` would make several in one stretch."""
        with self._lock:
            leads = {each.tape: each.tape.made - each.position for each in self._sounding()}
        due = [tape for tape, lead in leads.items() if lead < _LEAD and tape.made < tape.length]
        if due:
            min(due, key=leads.__getitem__).make_a_piece()
        return bool(due)

    def mix(self, count: int) -> array[int]:
        """The next `count` samples."""
        with self._lock:
            parts = [channel.take(count) for channel in self._sounding()]
            self._sounds = [channel for channel in self._sounds if channel.sounds]
            self._silent_for = 0 if parts else self._silent_for + count
        if not parts:
            self._gain = 1
            return array("h", bytes(2 * count))
        total = parts.pop()
        for part in parts:
            total = [*map(operator.add, total, part)]
        if self._gain < 1 or max(total) > _CEILING or min(total) < -_CEILING:
            total = self._limited(total)
        return array("h", map(int, total))

    def _sounding(self) -> list[_Channel]:
        return [channel for channel in (*self._sounds, self._music) if channel is not None and channel.sounds]

    def _limited(self, samples: Sequence[float]) -> list[float]:
        gain, limited = self._gain, []
        for sample in samples:
            gain = min(gain + _RECOVERY, _CEILING / (abs(sample) or 1), 1)
            limited.append(sample * gain)
        self._gain = gain
        return limited
