"""The connection to a host, which mends itself. It has a thread of its own, so no host can hold up the terminal."""

from __future__ import annotations

import asyncio
import contextlib
import threading
import time
from dataclasses import asdict

from websockets.exceptions import ConnectionClosed

from age_core import AgeError, KeyEvent, harmless
from age_web import protocol
from age_web.join.dialling import SECONDS_TO_CONNECT, Link
from age_web.join.hearing import Hearing
from age_web.join.picture import BadHost, Picture
from age_web.join.tickets import TicketFile
from age_web.metering import SECONDS_TO_CLOSE, Metered

_SECONDS_BETWEEN_TRIES = 1
_SECONDS_OF_TRYING = 120
_SECONDS_OF_QUIET = 0.8
_MOST_UNSENT = 1000
_FLOOD = "the host has sent far too much, and so has been left"
_QUIT = protocol.encode({"type": "key", "kind": "quit"})


class Over(AgeError):
    """The host has closed the connection, and meant to."""

    def __init__(self, code: int, reason: str) -> None:
        super().__init__(harmless(reason) or "the host has closed the connection")
        self.is_a_failure = code != protocol.FAREWELL


class Line:
    """After `open`, `picture` is kept up to date. Read it under `lock`."""

    def __init__(self, link: str, name: str) -> None:
        self._link, self._name = Link(link), protocol.tidy_name(name)
        self._tickets = TicketFile(self._link.secret, self._name)
        self._ticket = self._tickets.claim()
        self._unsent: asyncio.Queue[str] = asyncio.Queue(_MOST_UNSENT)
        self._gives_up_seat = False
        self._began = self._heard_at = time.perf_counter()
        self._wants: protocol.Wants | None = None
        self._asked_for: protocol.Wants | None = None
        self._is_answered = threading.Event()
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda _loop, _context: None)  # it would write over the screen
        self._task = self._loop.create_task(self._run())
        self._thread = threading.Thread(target=self._loop.run_until_complete, args=[self._task], daemon=True)
        self.picture, self.lock = Picture(), threading.Lock()
        self.has_news, self.is_up = True, False
        self.end: Exception | None = None

    def open(self) -> bool:
        """Returns whether the host has let us in. If not, `end` says why."""
        self._thread.start()
        while not self._is_answered.wait(0.25):  # on Windows, Ctrl-C does not end a wait
            pass
        return self.end is None

    @property
    def is_quiet(self) -> bool:
        """Whether a host that promises to be heard often has not been. It will have stopped the game."""
        patience = _SECONDS_OF_QUIET + min((self.picture.delay or 0) / 1000, 1)
        return self.picture.has_a_pulse and time.perf_counter() > self._heard_at + patience

    def send(self, event: KeyEvent) -> None:
        fields = {name: value for name, value in asdict(event).items() if value}
        if self.picture.takes_times:
            fields["ms"] = round((time.perf_counter() - self._began) * 1000)
        self._loop.call_soon_threadsafe(self._queue, protocol.encode({"type": "key", **fields}))

    def want(self, wants: protocol.Wants) -> None:
        """A host is asked only if it has offered, and again after each break in the line."""
        self._wants = wants
        self._loop.call_soon_threadsafe(self._ask)

    def _ask(self) -> None:
        if self.is_up and self.picture.takes_wants and (wants := self._wants) and wants != self._asked_for:
            self._asked_for = wants
            self._queue(protocol.encode({"type": "wants", **wants._asdict()}))

    def give_up_seat(self) -> None:
        """Or else the host keeps it, after `close`."""
        self._gives_up_seat = True

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(2 * SECONDS_TO_CLOSE)
        if not self._thread.is_alive():
            self._loop.close()

    def _queue(self, text: str) -> None:
        if self.is_up and not self._unsent.full():
            self._unsent.put_nowait(text)

    async def _run(self) -> None:
        try:
            await self._stay_connected()
        except asyncio.CancelledError:
            pass
        except Exception as error:  # for the main thread to tell, once the terminal is back
            is_farewell = isinstance(error, Over) and not error.is_a_failure
            self._gives_up_seat = is_farewell and str(error) != protocol.HOST_HAS_LEFT
            self.end = error
        finally:
            if self._gives_up_seat:
                self._tickets.write("")
            self._tickets.close()
            self._is_answered.set()

    async def _stay_connected(self) -> None:
        give_up_at = 0.0
        while True:
            began = time.monotonic()
            try:
                await self._converse(await self._link.dial())
            except AgeError as error:
                if self.is_up:
                    give_up_at = time.monotonic() + _SECONDS_OF_TRYING
                if isinstance(error, Over | BadHost) or time.monotonic() > give_up_at:
                    raise
            self.is_up = False
            await asyncio.sleep(began + _SECONDS_BETWEEN_TRIES - time.monotonic())

    async def _converse(self, connection: Metered) -> None:
        """It ends only by raising."""
        hello = {"type": "hello", "version": protocol.VERSION, "secret": self._link.secret, "name": self._name}
        self._unsent = asyncio.Queue(_MOST_UNSENT)
        with self.lock:
            self.picture.hearing, self.picture.takes_wants, self._asked_for = Hearing(), False, None
            self.picture.takes_times = False
        speaking = asyncio.ensure_future(self._speak(connection))
        try:
            await connection.send(protocol.encode({**hello, "ticket": self._ticket, "takes_over": True}))
            while connection.refusal is None:
                patience = protocol.SECONDS_OF_SILENCE if self.is_up else SECONDS_TO_CONNECT
                data = await asyncio.wait_for(connection.recv(), patience)  # a host tells the delay each second
                began = time.monotonic()
                self._hear(data)
                await asyncio.sleep(spent if (spent := time.monotonic() - began) > 0.002 else 0)  # the screen's share
            raise BadHost(_FLOOD)
        except ConnectionClosed as closed:
            raise BadHost(_FLOOD) if connection.refusal else self._meaning_of(closed) from None
        except asyncio.TimeoutError:
            raise AgeError(f"{self._link.place} has stopped answering") from None
        except asyncio.CancelledError:
            with contextlib.suppress(ConnectionClosed, asyncio.TimeoutError):
                await asyncio.wait_for(self._say_goodbye(connection), SECONDS_TO_CLOSE)
            raise
        finally:
            speaking.cancel()
            connection.transport.abort()
            await connection.wait_closed()

    async def _say_goodbye(self, connection: Metered) -> None:
        if self._gives_up_seat:
            await connection.send(_QUIT)
        await connection.close()

    async def _speak(self, connection: Metered) -> None:
        """Within the host's limit, which a paste would pass if the terminal gave it as keys."""
        with contextlib.suppress(ConnectionClosed):
            while True:
                await connection.send(await self._unsent.get())
                await asyncio.sleep(1 / protocol.MESSAGES_A_SECOND)

    def _hear(self, data: str | bytes) -> None:
        with self.lock:
            ticket = self.picture.ticket
            self.has_news |= self.picture.hear(data)
            self.is_up, self._heard_at = True, time.perf_counter()
        self._ask()
        if self.picture.ticket != ticket:
            self._ticket = self.picture.ticket
            self._tickets.write(self._ticket)
        self._is_answered.set()

    def _meaning_of(self, closed: ConnectionClosed) -> AgeError:
        ours = None if closed.sent is None or closed.rcvd_then_sent else closed.sent.code
        if ours == protocol.TOO_BIG:
            return BadHost("the host has sent a message that is far too large, and so has been left")
        if ours in (1002, 1007):  # bad framing, or bad UTF-8
            return BadHost()
        if closed.rcvd is None or closed.rcvd.code in protocol.WORTH_RETRYING:
            return AgeError(f"{self._link.place} closed the connection")
        return Over(closed.rcvd.code, closed.rcvd.reason)
