"""This machine's sound device, through miniaudio, which asks for samples from a thread of its own."""

from __future__ import annotations

import builtins
import contextlib
import functools
import importlib.util
import os
import sys
import threading
import time
from array import array
from collections.abc import Callable, Generator
from typing import Any

from age_core import AgeError
from age_sound.playback.stderr import STDERR
from age_sound.wav_format import RATE, Samples

# JACK is left out because it prints, and miniaudio's own null device because it would be fed for nothing.
_BACKENDS = ("WASAPI", "DSOUND", "WINMM", "COREAUDIO", "SNDIO", "AUDIO4", "OSS", "PULSEAUDIO", "ALSA")
_FORMATS = {8: "UNSIGNED8", 16: "SIGNED16", 24: "SIGNED24", 32: "SIGNED32"}
_MILLISECONDS_IN_A_PERIOD, _PERIODS = 12, 3
_SECONDS_UNTIL_LOST = 3


class Device:
    """It is opened as it is made, or raises an `AgeError` that says why not. It uses no CPU while it is stopped."""

    def __init__(self, mix: Callable[[int], array[int]], unless: threading.Event | None = None) -> None:
        if any(os.environ.get(name) for name in ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")):
            raise AgeError("this is an SSH session, so a sound would be heard by whoever is at the other machine")
        self._mix, self._asked_at = mix, 0.0
        self.is_started = False
        miniaudio = _miniaudio()
        try:
            with STDERR.hushed(unless):
                self._device = miniaudio.PlaybackDevice(
                    nchannels=1,
                    sample_rate=RATE,
                    buffersize_msec=_MILLISECONDS_IN_A_PERIOD,
                    callback_periods=_PERIODS,
                    backends=[miniaudio.Backend[name] for name in _BACKENDS],
                    app_name="AGE",
                )
        except miniaudio.MiniaudioError:
            raise AgeError("this machine has no sound device that can be opened") from None
        if self._device.backend == "ALSA":
            _silence_alsa()

    @property
    def is_lost(self) -> bool:
        """Whether it should be asking for samples, and is not. miniaudio does not always say when a device has gone."""
        return self.is_started and not (
            self._device.running and time.monotonic() - self._asked_at < _SECONDS_UNTIL_LOST
        )

    def start(self) -> None:
        self.is_started, self._asked_at = True, time.monotonic()
        next(samples := self._samples())
        with contextlib.suppress(_miniaudio().MiniaudioError):  # It is then lost.
            self._device.start(samples)

    def stop(self) -> None:
        with contextlib.suppress(_miniaudio().MiniaudioError):
            self._device.stop()
        self.is_started = False

    def close(self) -> None:
        self._device.close()

    def _samples(self) -> Generator[bytes, int, None]:
        count = yield b""
        while True:
            self._asked_at = time.monotonic()
            count = yield self._mix(count).tobytes()


def converted(samples: Samples) -> bytes:
    """The samples of a WAV file, as one channel of 16 bits at our rate."""
    if samples[1:] == (RATE, 1, 16, False) or not samples.data:
        return bytes(samples.data)
    miniaudio = _miniaudio()
    given = miniaudio.SampleFormat["FLOAT32" if samples.are_floats else _FORMATS[samples.bits]]
    wanted = miniaudio.SampleFormat.SIGNED16, 1, RATE
    return bytes(miniaudio.convert_frames(given, samples.channels, samples.rate, bytes(samples.data), *wanted))


@functools.cache
def _miniaudio() -> Any:
    """A copy of the module that is spared numpy and urllib.request, of which we use nothing.

    To import those takes some ten times as long as the rest, and a game that has just begun would stutter.
    """

    def sparing(name: str, *arguments: Any) -> Any:
        if name == "numpy":
            raise ImportError(name)  # miniaudio expects that it may be missing.
        return builtins.__import__("urllib" if name == "urllib.request" else name, *arguments)

    if "miniaudio" in sys.modules:
        return sys.modules["miniaudio"]
    try:
        if (spec := importlib.util.find_spec("miniaudio")) is None or spec.loader is None:
            raise ImportError("it is not installed")
        module = importlib.util.module_from_spec(spec)
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": sparing}
        spec.loader.exec_module(module)
    except ImportError as error:
        raise AgeError(f"miniaudio, which plays sounds, cannot be imported: {error}") from None
    return module


def _silence_alsa() -> None:
    """ALSA prints its errors, as when a device is unplugged. Any C function that ignores its arguments stops that."""
    with contextlib.suppress(ImportError, OSError, AttributeError):
        import ctypes

        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ctypes.CDLL(None).getpid)
