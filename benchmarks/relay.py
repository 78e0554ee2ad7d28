"""A relay on loopback, which counts bytes and can delay them: `python -m benchmarks.relay PORT [MS [JITTER]]`."""

import asyncio
import contextlib
import sys
from random import Random


class Relay:
    """A round trip gains `delay` seconds, give or take `jitter`. Bytes keep their order, as in TCP."""

    def __init__(self, port: int, delay: float = 0, jitter: float = 0) -> None:
        self._port, self._delay, self._jitter = port, delay, jitter
        self._random = Random(1)
        self.bytes_down = 0

    async def start(self) -> int:
        """Returns the port at which it listens."""
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        return int(self._server.sockets[0].getsockname()[1])

    async def _join(self, from_guest: asyncio.StreamReader, to_guest: asyncio.StreamWriter) -> None:
        with contextlib.suppress(OSError, asyncio.CancelledError):
            from_host, to_host = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(
                self._carry(from_guest, to_host, down=False), self._carry(from_host, to_guest, down=True)
            )

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, *, down: bool) -> None:
        loop, due = asyncio.get_running_loop(), 0.0
        while data := await reader.read(65536):
            self.bytes_down += len(data) * down
            wait = (self._delay + self._random.uniform(-self._jitter, self._jitter)) / 2
            due = max(due + 1e-6, loop.time() + wait)
            loop.call_at(due, writer.write, data)
        loop.call_at(due + 1e-6, writer.close)


async def _serve(port: int, delay: int = 80, jitter: int = 30) -> None:
    print(f"Change the link's port to {await Relay(port, delay / 1000, jitter / 1000).start()}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_serve(*map(int, sys.argv[1:])))
