"""From a link to an open WebSocket, or to one line that says why not."""

from __future__ import annotations

import asyncio
import ipaddress
import logging
import os
import socket
import ssl
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidProxy, InvalidStatus, ProxyError, WebSocketException

from age_core import AgeError, UsageError
from age_web import protocol
from age_web.metering import SECONDS_TO_CLOSE, Metered

SECONDS_TO_CONNECT = 5

_LOG = logging.Logger(__name__, logging.CRITICAL + 1)


class Link:
    def __init__(self, text: str) -> None:
        try:
            parts = urlsplit(text.strip())
            scheme, self._host = {"http": "ws", "https": "wss"}[parts.scheme], parts.hostname or ""
            _ = parts.port  # which checks it
        except (KeyError, ValueError):
            raise UsageError("that is not a link from `age host`, which begins with http:// or https://") from None
        if not parts.fragment or not self._host:
            raise UsageError("that link is cut short: it should end with # and a secret. Put it in quotes")
        self.place, self.secret = (
            parts.netloc.rpartition("@")[2],
            parts.fragment[:100].encode(errors="replace").decode(),
        )
        self._address = f"{scheme}://{parts.netloc}{parts.path.rstrip('/')}/{protocol.PATH}"

    async def dial(self) -> Metered:
        try:
            connection = await _Direct(
                self._address,
                create_connection=_ToHost,
                proxy=None if _is_this_machine(self._host) else True,
                open_timeout=SECONDS_TO_CONNECT,
                close_timeout=SECONDS_TO_CLOSE,
                ping_interval=None,
                max_size=protocol.MOST_BYTES_FROM_HOST,
                max_queue=4,
                logger=_LOG,
            )
        except InvalidStatus as error:
            raise AgeError(
                f"{self.place} is not hosting a game there: it answered {error.response.status_code}"
            ) from None
        except ssl.SSLCertVerificationError as error:
            raise AgeError(f"the certificate of {self.place} is not trusted: {error.verify_message}") from None
        except (OSError, ValueError, ImportError, WebSocketException, asyncio.TimeoutError) as error:
            raise AgeError(f"cannot reach {self.place}: {_why(error)}") from None
        assert isinstance(connection, Metered)
        return connection


class _ToHost(ClientConnection, Metered):
    messages_a_second = protocol.MESSAGES_A_SECOND_FROM_HOST


class _Direct(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """A browser follows none either. It would take the secret, and this machine's reach, wherever it pointed."""
        return exc


def _why(error: Exception) -> str:
    if isinstance(error, socket.gaierror | UnicodeError):
        return "no machine of that name is known"
    if isinstance(error, ssl.SSLError):
        return "it does not speak https"
    if isinstance(error, InvalidProxy | ProxyError | ImportError):
        return "this machine's proxy does not get through to it"
    if isinstance(error, OSError | asyncio.TimeoutError):
        number = getattr(error, "errno", None)
        return f"{os.strerror(number).lower() if number else 'no answer'}. Is `age host` running there?"
    return "it is not an AGE host"


def _is_this_machine(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
