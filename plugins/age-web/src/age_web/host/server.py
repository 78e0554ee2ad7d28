"""The network, on a thread of its own. It lets in those who have the secret, and passes on only what is sound."""

from __future__ import annotations

import asyncio
import contextlib
import hmac
import logging
import queue
import secrets
import socket
import threading
import time
from collections.abc import Mapping
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from age_web import protocol
from age_web.host.files import Files
from age_web.host.guest import Encoder, Guest, Scene
from age_web.protocol import Key, Refusal

_SECONDS_TO_CLOSE = 1
_MOST_WAITING = 10_000  # news that the game has not yet taken, as while it is suspended

# A visitor's mistakes are not to be written over the host's screen.
_LOG = logging.Logger(__name__, logging.CRITICAL + 1)


class News(NamedTuple):
    guest: Guest
    what: Literal["came", "went"] | Key


class Server:
    """Its public methods are for the game's thread, and none of them waits on a guest."""

    def __init__(self, listener: socket.socket) -> None:
        self.secret = secrets.token_hex(16)
        self.news: queue.SimpleQueue[News] = queue.SimpleQueue()
        self.tickets: frozenset[str] = frozenset()
        """Of those who have a seat, and so are let in even when it is full."""
        self._listener = listener
        self._files, self._encoder = Files(), Encoder()
        self._guests: set[Guest] = set()
        self._strangers: dict[ServerConnection, None] = {}  # oldest first
        self._loop = asyncio.new_event_loop()
        self._farewell: asyncio.Future[str] = self._loop.create_future()
        self._thread = threading.Thread(target=lambda: self._loop.run_until_complete(self._serve()), daemon=True)

    def start(self) -> None:
        self._thread.start()

    def show(self, scenes: Mapping[Guest, Scene]) -> None:
        if scenes:
            self._loop.call_soon_threadsafe(self._show, scenes)

    def dismiss(self, guest: Guest, code: int, reason: str) -> None:
        asyncio.run_coroutine_threadsafe(_close(guest.connection, code, reason), self._loop)

    def stop(self, reason: str) -> None:
        self._loop.call_soon_threadsafe(self._farewell.set_result, reason)
        self._thread.join(3 * _SECONDS_TO_CLOSE)
        if not self._thread.is_alive():
            self._loop.close()

    def _show(self, scenes: Mapping[Guest, Scene]) -> None:
        for guest, scene in scenes.items():
            guest.show(scene)

    async def _serve(self) -> None:
        strangers = self._strangers

        class Counted(ServerConnection):
            """The oldest stranger makes room for a new one, so that idle connections cannot lock a guest out."""

            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                strangers[self] = None
                if len(strangers) > protocol.MOST_STRANGERS:
                    del strangers[oldest := next(iter(strangers))]
                    oldest.transport.abort()

            def connection_lost(self, exc: Exception | None) -> None:
                strangers.pop(self, None)
                super().connection_lost(exc)

        asyncio.get_running_loop().set_exception_handler(lambda _loop, _context: None)
        server = await serve(
            self._converse,
            sock=self._listener,
            create_connection=Counted,
            process_request=self._answer,
            server_header=None,
            open_timeout=protocol.SECONDS_TO_SAY_HELLO,
            ping_interval=None,
            close_timeout=_SECONDS_TO_CLOSE,
            max_size=protocol.MOST_BYTES,
            logger=_LOG,
        )
        reason = await self._farewell
        await asyncio.gather(*(self._see_out(guest, reason) for guest in self._guests))
        server.close()
        for connection in list(strangers):
            connection.transport.abort()
        await server.wait_closed()

    async def _see_out(self, guest: Guest, reason: str) -> None:
        with contextlib.suppress(ConnectionClosed, asyncio.TimeoutError):
            await asyncio.wait_for(guest.catch_up(), _SECONDS_TO_CLOSE)
        await _close(guest.connection, protocol.FAREWELL, reason)

    def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0]
        if path != f"/{protocol.PATH}":
            return self._files.response(path)
        # A browser says which site's page is asking. Any other program could say what it liked, and needs the secret.
        hosts = [each.lower() for each in request.headers.get_all("Host")]
        if any([_host_of(origin)] != hosts for origin in request.headers.get_all("Origin")):
            return connection.respond(403, "Another site's page may not connect.\n")
        return None

    async def _converse(self, connection: ServerConnection) -> None:
        try:
            guest = await self._greet(connection)
            self._strangers.pop(connection, None)
            self._guests.add(guest)
            self.news.put(News(guest, "came"))
            tasks = [
                asyncio.ensure_future(each) for each in (self._listen(guest), guest.send_scenes(), guest.keep_time())
            ]
            try:
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                for task in done:
                    task.result()
            finally:
                for task in tasks:
                    task.cancel()
                self._guests.discard(guest)
                self.news.put(News(guest, "went"))
        except Refusal as refusal:
            await _close(connection, refusal.code, refusal.reason)
        except ConnectionClosed:
            pass

    async def _greet(self, connection: ServerConnection) -> Guest:
        try:
            hello = protocol.read_hello(await asyncio.wait_for(connection.recv(), protocol.SECONDS_TO_SAY_HELLO))
        except asyncio.TimeoutError:
            raise Refusal(protocol.LATE, f"no hello came within {protocol.SECONDS_TO_SAY_HELLO} seconds") from None
        if not hmac.compare_digest(hello.secret.encode(), self.secret.encode()):
            raise Refusal(
                protocol.WRONG_LINK, "this link is wrong, or is for an earlier game: ask the host for it again"
            )
        if len(self._guests) >= protocol.MOST_GUESTS and not (
            hello.ticket in self.tickets and self._has_room_for(hello)
        ):
            raise Refusal(protocol.FULL, f"the host has {protocol.MOST_GUESTS} guests already")
        return Guest(connection, hello, self._encoder)

    def _has_room_for(self, hello: protocol.Hello) -> bool:
        return sum(each.hello.ticket == hello.ticket for each in self._guests) < 2

    async def _listen(self, guest: Guest) -> None:
        # A token bucket, two seconds deep, so that keys which were held up on the way can arrive together.
        depth = 2 * protocol.MESSAGES_A_SECOND
        allowance, counted_at = float(depth), time.monotonic()
        async for data in guest.connection:
            now = time.monotonic()
            allowance, counted_at = min(depth, allowance + (now - counted_at) * protocol.MESSAGES_A_SECOND) - 1, now
            if allowance < 0:
                raise Refusal(protocol.TOO_FAST, f"over {protocol.MESSAGES_A_SECOND} messages came in a second")
            key = protocol.read_key(data)
            if self.news.qsize() < _MOST_WAITING:
                self.news.put(News(guest, key))


async def _close(connection: ServerConnection, code: int, reason: str) -> None:
    try:
        await asyncio.wait_for(connection.close(code, reason), _SECONDS_TO_CLOSE)
    except asyncio.TimeoutError:  # it is not reading
        connection.transport.abort()


def _host_of(origin: str) -> str:
    try:
        return urlsplit(origin).netloc.lower()
    except ValueError:
        return ""
