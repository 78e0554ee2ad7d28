"""One connection that has given the secret: what it is owed, and how fast it is sent."""

from __future__ import annotations

import asyncio
import contextlib
import time
from typing import NamedTuple

from websockets.exceptions import ConnectionClosed

from age_core import Frame
from age_web import protocol
from age_web.frames import Message, frame_message
from age_web.metering import Metered

_SECONDS_BETWEEN_PINGS = 0.25
_SECONDS_BETWEEN_REPORTS = 1
_SHORTEST_BETWEEN_PINGS = 0.02
# Past either of these no more frames are sent, or they would queue in the network and go stale.
_MOST_LAG = 0.75  # seconds
_MOST_IN_FLIGHT = 32_768  # characters, before compression
_PLAYERS_PAUSE, _WATCHERS_PAUSE = 0.004, 0.05


class Scene(NamedTuple):
    """All that a guest should now have."""

    frame: Frame
    controls: Message
    about: Message
    """The game's name, their seat and their ticket."""
    is_watching: bool = False


class Encoder:
    """Most guests go from the same frame to the same frame, so the last few changes are kept."""

    def __init__(self) -> None:
        self._recent: list[tuple[Frame | None, Frame, str]] = []

    def change(self, before: Frame | None, frame: Frame) -> str:
        for old, new, text in self._recent:
            if old is before and new is frame:
                return text
        message = frame_message(frame, before)
        self._recent = [(before, frame, "" if message is None else protocol.encode(message)), *self._recent[:7]]
        return self._recent[0][2]


class Guest:
    """It holds only the latest scene, so a slow one costs no memory. Its methods are for the server's thread."""

    def __init__(self, connection: Metered, hello: protocol.Hello, encoder: Encoder) -> None:
        self.hello = hello
        self.connection = connection
        self._encoder = encoder
        self._scene: Scene | None = None
        self._sent: Scene | None = None
        self._is_due = asyncio.Event()
        self._pinged_at: float | None = None
        self._report_at = 0.0
        self._in_flight = 0
        self._wants_ping = asyncio.Event()

    def show(self, scene: Scene) -> None:
        self._scene = scene
        self._is_due.set()

    async def send_scenes(self) -> None:
        with contextlib.suppress(ConnectionClosed):
            while await self._is_due.wait():
                self._is_due.clear()
                is_lagging = self._pinged_at is not None and time.monotonic() - self._pinged_at > _MOST_LAG
                if self._scene is not self._sent and not is_lagging and self._in_flight < _MOST_IN_FLIGHT:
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

    async def keep_time(self) -> None:
        """A ping waits behind the frames before it, so its answer tells that they have come, and how late."""
        with contextlib.suppress(ConnectionClosed):
            while True:
                try:
                    await asyncio.wait_for(self._round_trip(), protocol.SECONDS_OF_SILENCE)
                except asyncio.TimeoutError:
                    raise protocol.Refusal(protocol.LATE, "the connection has gone silent") from None
                await asyncio.sleep(_SHORTEST_BETWEEN_PINGS)
                with contextlib.suppress(asyncio.TimeoutError):
                    await asyncio.wait_for(self._wants_ping.wait(), _SECONDS_BETWEEN_PINGS)

    async def _round_trip(self) -> None:
        self._pinged_at, ahead = time.monotonic(), self._in_flight
        self._wants_ping.clear()
        self.connection.excuse_one()
        seconds = await (await self.connection.ping())
        self._pinged_at = None
        self._in_flight -= ahead
        self._is_due.set()
        if time.monotonic() >= self._report_at:
            self._report_at = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            await self.connection.send(protocol.encode({"type": "delay", "ms": round(seconds * 1000)}))
