"""The speaker that `age play` finds.

Its methods only leave orders, for a thread that does whatever may take time: it opens the device, reads sounds, and
stops the device when all is quiet. That thread sees nothing of a game but its sounds, which never change.
"""

from __future__ import annotations

import atexit
import queue
import sys
import threading
import time

from age_core import Sound
from age_sound.playback.stderr import STDERR


class DeviceSpeaker:
    def __init__(self) -> None:
        # Not a SimpleQueue: on Python 3.10, a short wait on one may never end when the machine is busy.
        self._orders: queue.Queue[tuple[str, Sound | None, float, float]] = queue.Queue()
        self._thread: threading.Thread | None = None
        self._closed = threading.Event()
        if "age_sound.clips" in sys.modules:  # The game has made a sound, so the device should be ready for it.
            self._order("open")

    def play(self, sound: Sound, volume: float) -> None:
        self._order("play", sound, volume)

    def loop(self, music: Sound | None, volume: float) -> None:
        if music is not None or self._thread is not None:
            self._order("loop", music, volume)

    def close(self) -> None:
        self._closed.set()
        if self._thread is not None:
            self._orders.put(("close", None, 0, 0))
            STDERR.reclaim(patience=0.5)

    def _order(self, verb: str, sound: Sound | None = None, volume: float = 0) -> None:
        if self._closed.is_set():
            return
        self._orders.put((verb, sound, volume, time.monotonic()))
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, name="age-sound", daemon=True)
            try:
                self._thread.start()
            except RuntimeError:  # No more threads are allowed.
                self._closed.set()

    def _work(self) -> None:
        atexit.register(self._finish)  # The device must not call into a Python that is being taken down.
        try:
            from age_sound.playback.deck import Deck

            Deck(self._closed).obey(self._orders)
        except Exception:  # There is no device, or no use can be made of it. The game goes on in silence.
            pass
        finally:
            self._closed.set()
            atexit.unregister(self._finish)

    def _finish(self) -> None:
        self.close()
        if self._thread is not None:
            self._thread.join(timeout=1)
