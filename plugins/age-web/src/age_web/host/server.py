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
from collections import deque
from collections.abc import Mapping
from functools import partial
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from age_web import protocol
from age_web.host.files import Files
from age_web.host.guest import Encoder, Guest, Scene, Sounds
from age_web.host.visitor import Visitor
from age_web.metering import SECONDS_TO_CLOSE
from age_web.protocol import Key, Refusal, Wants

_MOST_WAITING = 10_000  # news that the game has not yet taken, as while it is suspended
_NOT_WORTH_A_WAIT = 0.002

# A visitor's mistakes are not to be written over the host's screen.
_LOG = logging.Logger(__name__, logging.CRITICAL + 1)


class News(NamedTuple):
    guest: Guest
    what: Literal["came", "went", "fell silent", "answered"] | Key | Wants


class Server:
    """Its public methods are for the game's thread, and none of them waits on a guest."""

    def __init__(self, listener: socket.socket, secret: str = "") -> None:
        self.secret = secret or secrets.token_hex(16)
        # Not a SimpleQueue: on Python 3.10, a short wait on one may never end when the machine is busy.
        self.news: queue.Queue[News] = queue.Queue()
        self.tickets: frozenset[str] = frozenset()
        """Of those who have a seat, and so are let in even when it is full."""
        self._listener = listener
        self._files, self._encoder = Files(), Encoder()
        self._guests: set[Guest] = set()
        self._turn = asyncio.Lock()
        self._strangers: dict[Visitor, asyncio.TimerHandle] = {}
        self._loop = asyncio.new_event_loop()
        self._farewell: asyncio.Future[str] = self._loop.create_future()
        self._thread = threading.Thread(target=lambda: self._loop.run_until_complete(self._serve()), daemon=True)

    def start(self) -> None:
        self._thread.start()

    def show(self, scenes: Mapping[Guest, Scene]) -> None:
        if scenes:
            self._loop.call_soon_threadsafe(self._show, scenes)

    def sound(self, sounds: Mapping[Guest, Sounds]) -> None:
        if sounds:
            self._loop.call_soon_threadsafe(self._sound, sounds)

    def dismiss(self, guest: Guest, code: int, reason: str) -> None:
        asyncio.run_coroutine_threadsafe(self._see_out(guest, code, reason), self._loop)

    def stop(self, reason: str) -> None:
        self._loop.call_soon_threadsafe(self._farewell.set_result, reason)
        self._thread.join(3 * SECONDS_TO_CLOSE)
        if not self._thread.is_alive():
            self._loop.close()

    def _show(self, scenes: Mapping[Guest, Scene]) -> None:
        for guest, scene in scenes.items():
            guest.show(scene)

    def _sound(self, sounds: Mapping[Guest, Sounds]) -> None:
        for guest, own in sounds.items():
            guest.sound(own)

    async def _serve(self) -> None:
        visitor: Any = partial(Visitor, self._strangers)
        asyncio.get_running_loop().set_exception_handler(lambda _loop, _context: None)
        server = await serve(
            self._converse,
            sock=self._listener,
            create_connection=visitor,
            process_request=self._answer,
            server_header=None,
            open_timeout=None,  # a visitor has its own, and says why it closes
            ping_interval=None,
            close_timeout=SECONDS_TO_CLOSE,
            max_size=protocol.MOST_BYTES,
            logger=_LOG,
        )
        reason = await self._farewell
        await asyncio.gather(*(self._see_out(guest, protocol.FAREWELL, reason) for guest in self._guests))
        server.close()
        for connection in list(self._strangers):
            connection.transport.abort()
        await server.wait_closed()

    async def _see_out(self, guest: Guest, code: int, reason: str) -> None:
        with contextlib.suppress(ConnectionClosed, asyncio.TimeoutError):
            await asyncio.wait_for(guest.catch_up(), SECONDS_TO_CLOSE)
        guest.connection.refuse(code, reason)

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
        assert isinstance(connection, Visitor)
        try:
            guest = await self._greet(connection)
            connection.stop_waiting()
            self._guests.add(guest)
            self.news.put(News(guest, "came"))
            timing = guest.keep_time(lambda is_up: self.news.put(News(guest, "answered" if is_up else "fell silent")))
            jobs = self._listen(guest), guest.send_scenes(), guest.send_sounds(self._turn), timing
            tasks = [asyncio.ensure_future(job) for job in jobs]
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
            connection.refuse(refusal.code, refusal.reason)
        except ConnectionClosed:
            pass

    async def _greet(self, connection: Visitor) -> Guest:
        hello = protocol.read_hello(await connection.recv())
        if not hmac.compare_digest(hello.secret.encode(), self.secret.encode()):
            raise Refusal(
                protocol.WRONG_LINK, "this link is wrong, or is for an earlier game: ask the host for it again"
            )
        if len(self._guests) >= protocol.MOST_GUESTS and not any(
            map(self._has_room_for, (hello.ticket, *hello.spares))
        ):
            raise Refusal(protocol.FULL, f"the host has {protocol.MOST_GUESTS} guests already")
        return Guest(connection, hello, self._encoder)

    def _has_room_for(self, ticket: str) -> bool:
        bearers = (each for each in self._guests if ticket in (each.hello.ticket, *each.hello.spares))
        return ticket in self.tickets and len([*bearers]) < 2

    async def _listen(self, guest: Guest) -> None:
        waiting: deque[News] = deque()  # Timers that are due together may run in any order, and keys may not.
        async for data in guest.connection:
            message, now = protocol.read_message(data), self._loop.time()
            if self.news.qsize() >= _MOST_WAITING:
                continue
            is_paced = isinstance(message, Key) and message.event.kind != "quit"
            due = guest.pacing.due(message, now) if isinstance(message, Key) else now
            if is_paced and (waiting or (guest.has_a_pulse and due > now + _NOT_WORTH_A_WAIT)):
                waiting.append(News(guest, message))
                self._loop.call_at(due, lambda: self.news.put(waiting.popleft()))
            else:
                self.news.put(News(guest, message))


def _host_of(origin: str) -> str:
    try:
        return urlsplit(origin).netloc.lower()
    except ValueError:
        return ""
