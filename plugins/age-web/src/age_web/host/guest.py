"""One connection that has given the secret: what it is owed, and how fast it is sent."""

from __future__ import annotations

import asyncio
import contextlib
import math
import time
from collections.abc import Callable
from typing import NamedTuple

from websockets.exceptions import ConnectionClosed

from age_core import Frame
from age_web import protocol
from age_web.frames import KnownRows, Message, frame_message
from age_web.host.pacing import Pacing
from age_web.metering import Metered
from age_web.sounds import Delivery, Wav

_SECONDS_BETWEEN_PINGS = 0.25
_SECONDS_BETWEEN_REPORTS = 1
_SHORTEST_BETWEEN_PINGS = 0.02
# Past either of these no more frames are sent, or they would queue in the network and go stale.
_MOST_LAG = 0.75  # seconds
_MOST_IN_FLIGHT = 32_768  # characters, before compression
_PLAYERS_PAUSE, _WATCHERS_PAUSE = 0.004, 0.05
# Of sounds' files, a window of so many bytes may be unconfirmed. It shrinks if it delays the frames that follow it.
_LEAST_WINDOW, _FIRST_WINDOW, _MOST_WINDOW = 6000, 24_000, 192_000
_MOST_ADDED_DELAY = 0.05
_BYTES_IN_A_CHUNK = 12_000
_SECONDS_BETWEEN_CHUNKS = 0.002  # This is for all guests together.


class Scene(NamedTuple):
    """All that a guest should now have."""

    frame: Frame
    controls: Message
    about: Message
    """The game's name, their seat and their ticket."""
    is_watching: bool = False


class Sounds(NamedTuple):
    """What a guest should now hear."""

    plays: tuple[Wav, ...] = ()
    music: Wav | None = None
    is_paused: bool = False
    is_wanted: bool = True
    """Once a guest has muted the game, no more of any file is sent."""


class Encoder:
    """Most guests go from the same frame to the same frame, so the last few changes are kept."""

    def __init__(self) -> None:
        self._recent: list[tuple[Frame | None, Frame, str]] = []
        self._rows: KnownRows = {}

    def change(self, before: Frame | None, frame: Frame) -> str:
        for old, new, text in self._recent:
            if old is before and new is frame:
                return text
        message = frame_message(frame, before, self._rows)
        self._recent = [(before, frame, "" if message is None else protocol.encode(message)), *self._recent[:15]]
        return self._recent[0][2]


class Guest:
    """It holds only the latest scene, so a slow one costs no memory. Its methods are for the server's thread."""

    def __init__(self, connection: Metered, hello: protocol.Hello, encoder: Encoder) -> None:
        self.hello = hello
        self.connection = connection
        self.pacing = Pacing()
        self._encoder = encoder
        self._scene: Scene | None = None
        self._sent: Scene | None = None
        self._is_due = asyncio.Event()
        self._pinged_at: float | None = None
        self._report_at = self._pulse_at = 0.0
        self._report = ""
        self._in_flight = 0
        self._wants_ping = asyncio.Event()
        self._delivery, self._wants_sound, self._sound_is_due = Delivery(), False, asyncio.Event()
        self._window, self._sound_in_flight, self._best_trip = _FIRST_WINDOW, 0, math.inf

    def show(self, scene: Scene) -> None:
        self._scene = scene
        self._is_due.set()

    def sound(self, sounds: Sounds) -> None:
        for wav in sounds.plays:
            self._delivery.play(wav, time.monotonic())
        self._delivery.loop(sounds.music, paused=sounds.is_paused)
        self._wants_sound = sounds.is_wanted
        self._sound_is_due.set()

    @property
    def has_a_pulse(self) -> bool:
        """Whether they play by the clock, so that each end must soon know if the other has gone silent."""
        return self._scene is not None and bool(self._scene.about.get("pulse"))

    @property
    def _is_lagging(self) -> bool:
        return self._pinged_at is not None and time.monotonic() - self._pinged_at > _MOST_LAG

    async def send_sounds(self, turn: asyncio.Lock) -> None:
        """Guests take a `turn` for each chunk, so that however many are downloading, frames still go out on time."""
        with contextlib.suppress(ConnectionClosed):
            while await self._sound_is_due.wait():
                self._sound_is_due.clear()
                if self._is_lagging:
                    continue
                has_room = self._wants_sound and self._sound_in_flight < self._window
                if has_room and self._delivery.has_a_chunk:
                    await self._send_sound(self._delivery.chunk(min(_BYTES_IN_A_CHUNK, self._window)))
                    self._wants_ping.set()
                    self._sound_is_due.set()
                await self._send_sound(self._delivery.orders(time.monotonic()))
                if self._sound_is_due.is_set():
                    async with turn:  # Nothing is sent inside it, as that could wait on this guest.
                        await asyncio.sleep(_SECONDS_BETWEEN_CHUNKS)
                else:
                    await asyncio.sleep(_PLAYERS_PAUSE)

    async def _send_sound(self, messages: list[Message]) -> None:
        for message in messages:
            self._sound_in_flight += len(message.get("data", "")) * 3 // 4
            await self.connection.send(protocol.encode(message))

    async def send_scenes(self) -> None:
        with contextlib.suppress(ConnectionClosed):
            while await self._is_due.wait():
                self._is_due.clear()
                if self._scene is not self._sent and not self._is_lagging and self._in_flight < _MOST_IN_FLIGHT:
                    await self.catch_up()
                    await asyncio.sleep(_WATCHERS_PAUSE if self._sent and self._sent.is_watching else _PLAYERS_PAUSE)

    async def catch_up(self) -> None:
        scene, sent, self._sent = self._scene, self._sent, self._scene
        if scene is None or scene is sent:
            return
        texts = [
            "" if sent and sent.about == scene.about else protocol.encode(scene.about),
            self._encoder.change(sent.frame if sent else None, scene.frame),
            "" if sent and sent.controls == scene.controls else protocol.encode(scene.controls),
        ]
        for text in filter(None, texts):
            self._in_flight += len(text)
            if self._in_flight > _MOST_IN_FLIGHT / 4:
                self._wants_ping.set()
            await self.connection.send(text)

    async def keep_time(self, tell: Callable[[bool], object]) -> None:
        """A ping waits behind the frames before it, so its answer tells that they have come, and how late.

        `tell` is called with False when an answer is overdue, and with True if it then comes.
        """
        with contextlib.suppress(ConnectionClosed):
            while True:
                try:
                    await asyncio.wait_for(self._round_trip(tell), protocol.SECONDS_OF_SILENCE)
                except asyncio.TimeoutError:
                    raise protocol.Refusal(protocol.LATE, "the connection has gone silent") from None
                await asyncio.sleep(_SHORTEST_BETWEEN_PINGS)
                with contextlib.suppress(asyncio.TimeoutError):
                    await asyncio.wait_for(self._wants_ping.wait(), _SECONDS_BETWEEN_PINGS)

    async def _round_trip(self, tell: Callable[[bool], object]) -> None:
        self._pinged_at, ahead, sound_ahead = time.monotonic(), self._in_flight, self._sound_in_flight
        self._wants_ping.clear()
        self.connection.excuse_one()
        answer = asyncio.ensure_future(self._ping())
        try:
            # The second look is in case it was this machine that stalled, and the answer is waiting to be read.
            for patience in (self.pacing.patience, _SHORTEST_BETWEEN_PINGS):
                is_overdue = not answer.done() and not (await asyncio.wait([answer], timeout=patience))[0]
            if is_overdue:
                tell(False)
            seconds = await answer
        finally:
            answer.cancel()
        if is_overdue:
            tell(True)
        self.pacing.note_trip(seconds)
        self._pinged_at = None
        self._in_flight -= ahead
        self._is_due.set()
        self._confirm_sound(sound_ahead, seconds)
        if is_news := (now := time.monotonic()) >= self._report_at:
            self._report_at = now + _SECONDS_BETWEEN_REPORTS
            self._report = protocol.encode({"type": "delay", "ms": round(seconds * 1000)})
        if is_news or (self.has_a_pulse and now >= self._pulse_at):
            self._pulse_at = now + _SECONDS_BETWEEN_PINGS / 2
            await self.connection.send(self._report)

    async def _ping(self) -> float:
        return await (await self.connection.ping())

    def _confirm_sound(self, confirmed: int, seconds: float) -> None:
        self._best_trip = min(self._best_trip, seconds)
        if confirmed and seconds > self._best_trip + _MOST_ADDED_DELAY:
            self._window = max(self._window // 2, _LEAST_WINDOW)
        elif 2 * confirmed >= self._window:
            self._window = min(self._window * 3 // 2, _MOST_WINDOW)
        self._sound_in_flight -= confirmed
        self._sound_is_due.set()
