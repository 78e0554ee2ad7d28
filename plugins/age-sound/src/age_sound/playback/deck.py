"""What the speaker's thread does: put sounds on the mixer, and run the device only while there is something to hear."""

from __future__ import annotations

import contextlib
import queue
import threading
import time

from age_core import AgeError, Sound
from age_sound.playback.device import Device
from age_sound.playback.mixer import Mixer
from age_sound.playback.tape import Tape, tape_of

_MOST_TAPES, _MOST_SAMPLES = 128, 16_000_000
_SECONDS_UNTIL_STALE = 0.5
_SECONDS_BETWEEN_PIECES = 0.001  # Meanwhile the game can have the interpreter, with no wait.
_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_BETWEEN_TRIES = 3
_SECONDS_TO_FADE_OUT = 0.06


class Deck:
    def __init__(self, closed: threading.Event) -> None:
        self._closed, self._mixer = closed, Mixer()
        self._device: Device | None = Device(self._mixer.mix, unless=closed)
        self._next_try = 0.0
        self._tapes: dict[object, tuple[Sound, Tape]] = {}  # The one that was last used comes last.
        self._music: tuple[Sound | None, Tape | None] = None, None

    def obey(self, orders: queue.Queue[tuple[str, Sound | None, float, float]]) -> None:
        try:
            while not self._closed.is_set():
                self._tend_device()
                patience = _SECONDS_BETWEEN_PIECES if self._mixer.work_ahead() else self._patience()
                with contextlib.suppress(queue.Empty):
                    self._take(*orders.get(timeout=patience))
            if self._device is not None and not self._mixer.is_quiet:
                self._mixer.fade_out()
                time.sleep(_SECONDS_TO_FADE_OUT)
        finally:
            if self._device is not None:
                self._device.close()

    def _patience(self) -> float | None:
        if self._device is None:
            return None if self._mixer.is_quiet else _SECONDS_BETWEEN_TRIES
        return _SECONDS_BETWEEN_LOOKS if self._device.is_started else None

    def _take(self, verb: str, sound: Sound | None, volume: float, given_at: float) -> None:
        if verb == "loop":
            if sound is not self._music[0]:
                self._music = sound, None if sound is None else self._tape(sound)
            self._mixer.loop(self._music[1], volume)
        elif sound is not None and time.monotonic() - given_at < _SECONDS_UNTIL_STALE and self._has_device():
            self._mixer.play(self._tape(sound), volume)

    def _tend_device(self) -> None:
        if self._device is not None and self._device.is_lost:
            lost, self._device = self._device, None
            lost.close()
            self._mixer.drop_sounds()
        if self._mixer.is_quiet:
            if self._device is not None and self._device.is_started:
                self._device.stop()
        elif self._has_device() and self._device is not None and not self._device.is_started:
            self._device.start()

    def _has_device(self) -> bool:
        """A device that has gone may come back, as when a sound server starts again."""
        if self._device is None and time.monotonic() >= self._next_try:
            self._next_try = time.monotonic() + _SECONDS_BETWEEN_TRIES
            with contextlib.suppress(AgeError):
                self._device = Device(self._mixer.mix, unless=self._closed)
        return self._device is not None

    def _tape(self, sound: Sound) -> Tape:
        key: object = sound
        try:
            hash(sound)
        except TypeError:  # The sound is kept beside its tape, so that no other can come to have its id.
            key = id(sound)
        if (known := self._tapes.pop(key, None)) is None:
            try:
                known = sound, tape_of(sound)
            except Exception:  # A sound that is not ours may fail in any way, and a speaker may not complain.
                known = sound, Tape(0, b"")
            while len(self._tapes) >= _MOST_TAPES or sum(t.length for _, t in self._tapes.values()) > _MOST_SAMPLES:
                del self._tapes[next(iter(self._tapes))]
        self._tapes[key] = known
        return known[1]
