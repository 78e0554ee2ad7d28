"""The connection to a host, which mends itself."""

from __future__ import annotations

import contextlib
import ipaddress
import logging
import ssl
import threading
import time
from dataclasses import asdict
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from age_core import AgeError, KeyEvent, UsageError, harmless
from age_web import protocol
from age_web.join.picture import BadHost, Picture
from age_web.join.tickets import Tickets

_MOST_BYTES = 2**20  # the largest screen, with a colour to each cell
_SECONDS_TO_CONNECT = 5
_SECONDS_BETWEEN_TRIES = 1
_SECONDS_OF_TRYING = 120

_LOG = logging.Logger(__name__, logging.CRITICAL + 1)


class Over(AgeError):
    """The host has closed the connection, and meant to."""

    def __init__(self, code: int, reason: str) -> None:
        super().__init__(harmless(reason) or "the host has closed the connection")
        self.is_a_failure = code != protocol.FAREWELL


class Line:
    """After `open`, a thread keeps `picture` up to date. Read that under `lock`."""

    def __init__(self, link: str, name: str) -> None:
        try:
            parts = urlsplit(link.strip())
            scheme, self._host = {"http": "ws", "https": "wss"}[parts.scheme], parts.hostname or ""
            self._place = f"{self._host}:{parts.port}" if parts.port else self._host
        except (KeyError, ValueError):
            raise UsageError("that is not a link from `age host`, which begins with http:// or https://") from None
        if not parts.fragment or not self._host:
            raise UsageError("that link is cut short: it should end with # and a secret. Put it in quotes")
        self._address = f"{scheme}://{parts.netloc}{parts.path.rstrip('/')}/{protocol.PATH}"
        self._secret, self._name = parts.fragment, protocol.tidy_name(name)
        self._tickets = Tickets(self._secret)
        self._connection: ClientConnection | None = None
        self._is_leaving = False
        self.picture, self.lock = Picture(), threading.Lock()
        self.has_news = True
        self.end: AgeError | None = None

    @property
    def is_up(self) -> bool:
        return self._connection is not None

    def open(self) -> None:
        """Returns once the host has let us in."""
        self._connection = self._connect(self._tickets.read(), takes_over=False)
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, event: KeyEvent) -> None:
        fields = {name: value for name, value in asdict(event).items() if value}
        if len(event.text) <= protocol.MOST_TEXT and (connection := self._connection) is not None:
            with contextlib.suppress(ConnectionClosed):  # the listener sees that too
                connection.send(protocol.encode({"type": "key", **fields}))

    def close(self) -> None:
        self._is_leaving = True
        if (connection := self._connection) is not None:
            connection.close()

    def _connect(self, ticket: str, *, takes_over: bool) -> ClientConnection:
        hello = {"type": "hello", "version": protocol.VERSION, "secret": self._secret[:100], "name": self._name}
        try:
            with contextlib.ExitStack() as stack:
                connection = stack.enter_context(self._dial())
                connection.send(protocol.encode({**hello, "ticket": ticket, "takes_over": takes_over}))
                self._hear(connection.recv(_SECONDS_TO_CONNECT))
                stack.pop_all()
                return connection
        except ConnectionClosed as closed:
            raise _meaning_of(closed) or AgeError(f"{self._place} closed the connection") from None
        except InvalidStatus as error:
            raise AgeError(
                f"{self._place} is not hosting a game there: it answered {error.response.status_code}"
            ) from None
        except ssl.SSLCertVerificationError as error:
            raise AgeError(f"the certificate of {self._place} is not trusted: {error.verify_message}") from None
        except (OSError, ValueError, ImportError, WebSocketException) as error:
            why = getattr(error, "strerror", None) or (
                "no answer" if isinstance(error, OSError) else "it is not an AGE host"
            )
            raise AgeError(f"cannot reach {harmless(self._place)}: {why}") from None

    def _dial(self) -> ClientConnection:
        return connect(
            self._address,
            proxy=None if _is_this_machine(self._host) else True,
            open_timeout=_SECONDS_TO_CONNECT,
            close_timeout=1,
            ping_interval=None,
            max_size=_MOST_BYTES,
            logger=_LOG,
        )

    def _hear(self, data: str | bytes) -> None:
        with self.lock:
            ticket = self.picture.ticket
            self.picture.hear(data)
            self.has_news = True
        if self.picture.ticket != ticket:
            self._tickets.write(self.picture.ticket)

    def _listen(self) -> None:
        try:
            while (connection := self._connection) is not None and not self._is_leaving:
                try:
                    self._hear(connection.recv(protocol.SECONDS_OF_SILENCE))  # a host tells the delay each second
                except (ConnectionClosed, TimeoutError) as error:
                    if isinstance(error, ConnectionClosed) and (meaning := _meaning_of(error)):
                        raise meaning from None
                    self._connection, self.has_news = None, True
                    connection.close()
                    self._connection = self._connect_again()
        except AgeError as error:
            if isinstance(error, Over):
                self._tickets.forget(self.picture.ticket)
            self.end = error

    def _connect_again(self) -> ClientConnection | None:
        give_up_at = time.monotonic() + _SECONDS_OF_TRYING
        while not self._is_leaving:
            try:
                return self._connect(self.picture.ticket, takes_over=True)
            except AgeError as error:
                if isinstance(error, Over | BadHost) or time.monotonic() > give_up_at:
                    raise
            time.sleep(_SECONDS_BETWEEN_TRIES)
        return None


def _meaning_of(closed: ConnectionClosed) -> AgeError | None:
    """None if it is worth trying again."""
    if closed.sent is not None and closed.sent.code == protocol.TOO_BIG and not closed.rcvd_then_sent:
        return BadHost("the host has sent a message that is far too large, and so has been left")
    return (
        None
        if closed.rcvd is None or closed.rcvd.code in protocol.WORTH_RETRYING
        else Over(closed.rcvd.code, closed.rcvd.reason)
    )


def _is_this_machine(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
