"""A WebSocket that closes if the other end floods it. A host and a guest each use one."""

from __future__ import annotations

import time
from importlib.metadata import version

from websockets.asyncio.connection import Connection
from websockets.frames import Frame
from websockets.protocol import Event, State

from age_core import AgeError
from age_web import protocol

SECONDS_TO_CLOSE = 1

_SECONDS_OF_CREDIT = 2  # so that messages which were held up on the way can arrive together
_BYTES_A_MESSAGE = 16_384  # a longer one counts as several
_BYTES_AT_ONCE = 2048  # one read can hold 40,000 pings, or inflate to 250 MB
_MOST_UNSENT = 2**21

# websockets does not promise these methods, and without them the guard would be off, unseen. They must be its own:
# every asyncio protocol inherits a `data_received` that does nothing.
for _method in ("data_received", "process_event", "send_data"):
    if _method not in vars(Connection):
        raise AgeError(
            f"websockets {version('websockets')} has no Connection.{_method}, which the guard against floods needs: "
            "run `pip install --upgrade age-web`, which also installs a websockets that suits it"
        )


class Metered(Connection):
    """It counts below `recv`, which never sees a ping or a fragment."""

    messages_a_second: int
    refusal: protocol.Refusal | None = None
    _spent = 0.0
    _counted_at = 0.0

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), _BYTES_AT_ONCE):
            if self.refusal is not None:
                return
            super().data_received(data[start : start + _BYTES_AT_ONCE])
        if self.transport.get_write_buffer_size() > _MOST_UNSENT:  # each ping is answered, read or not
            self.refuse(protocol.TOO_FAST, "the answers to pings are not being read")

    def process_event(self, event: Event) -> None:
        if isinstance(event, Frame):
            now, rate = time.monotonic(), self.messages_a_second
            self._spent = (
                max(0, self._spent - (now - self._counted_at) * rate) + 1 + len(event.data) // _BYTES_A_MESSAGE
            )
            self._counted_at = now
            if self._spent > _SECONDS_OF_CREDIT * rate:
                self.refuse(protocol.TOO_FAST, f"over {rate} messages came in a second")
        if self.refusal is None:
            super().process_event(event)

    def excuse_one(self) -> None:
        """For an answer that was asked for."""
        self._spent -= 1

    def refuse(self, code: int, reason: str) -> None:
        """Say why, and hear no more. Closing at once, with input unread, could lose the reason."""
        if self.refusal is None:
            self.refusal = protocol.Refusal(code, reason)
            if self.state is State.OPEN and not self.transport.is_closing():
                self.protocol.fail(code, reason)
                self.send_data()
            self.loop.call_later(SECONDS_TO_CLOSE, self.transport.abort)
