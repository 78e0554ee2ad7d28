"""One connection to a host, and the limits on it until it has given the secret."""

from __future__ import annotations

import asyncio
import contextlib
import socket
from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import ServerConnection

from age_web import protocol
from age_web.metering import Metered


class Visitor(ServerConnection, Metered):
    """`strangers` is shared. It has all who are not yet admitted, each with their deadline, and the oldest first."""

    def __init__(self, strangers: dict[Visitor, asyncio.TimerHandle], *given: Any, **named: Any) -> None:
        super().__init__(*given, **named)
        self.messages_a_second = protocol.MESSAGES_A_SECOND
        self._strangers = strangers
        self._request_bytes = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        with contextlib.suppress(OSError):  # asyncio does this only for a listener that it made itself
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        seconds = protocol.SECONDS_TO_SAY_HELLO
        late = HTTPStatus.REQUEST_TIMEOUT, f"no hello came within {seconds} seconds"
        self._strangers[self] = self.loop.call_later(seconds, self._turn_away, *late)
        if len(self._strangers) > protocol.MOST_STRANGERS:
            # The oldest makes room, so that idle connections cannot lock a guest out.
            next(iter(self._strangers))._make_room()

    def data_received(self, data: bytes) -> None:
        if self.request is None:
            room = max(0, protocol.MOST_REQUEST_BYTES - self._request_bytes)
            self._request_bytes += len(data)
            super().data_received(data[:room])
            if (data := data[room:]) and self.request is None:
                reason = f"the request is over {protocol.MOST_REQUEST_BYTES} bytes"
                self._turn_away(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, reason)
        super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop_waiting()
        super().connection_lost(exc)

    def stop_waiting(self) -> None:
        if deadline := self._strangers.pop(self, None):
            deadline.cancel()

    def _make_room(self) -> None:
        reason = f"over {protocol.MOST_STRANGERS} connections are yet to say hello"
        self._turn_away(HTTPStatus.SERVICE_UNAVAILABLE, reason)
        self.stop_waiting()
        self.transport.abort()

    def _turn_away(self, status: HTTPStatus, reason: str) -> None:
        """In HTTP, if it has got no further than that."""
        if self.response is None and self.refusal is None and not self.protocol.eof_sent:
            self.transport.write(self.respond(status, f"{reason}\n").serialize())
        self.refuse(protocol.LATE, reason)
