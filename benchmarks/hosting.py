"""What a guest waits for and is sent, and what watchers cost the game."""

import asyncio
import contextlib
import json
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.commands import AGE, TETRIS
from benchmarks.latency import delays_in
from benchmarks.relay import Relay
from benchmarks.report import Row, figure
from benchmarks.terminal import Terminal
from benchmarks.tick_lengths import seconds_a_tick

_VERSUS = ("tetris", "--seed", "1", "-o", "mode=versus")
_KEYS_A_SECOND, _KEYS_A_PIECE = 8, 50
_WATCHERS = 50
_SECONDS, _WARMING = 36, 18  # by then the first snapshot for rewind has been taken, and its modules loaded

NOTE = (
    "`age host` on loopback. The delay is as in `latency`, but at `age join`. In versus Tetris two guests each press "
    f"{_KEYS_A_SECOND} keys a second for {_SECONDS} seconds, and a relay counts the bytes of one's TCP stream. The "
    "game's time is its recording's ticks, over those that the wall clock had room for. Memory is the host's resident "
    f"set, from {_WARMING} seconds in; the watcher who never reads is closed for silence on the way."
)


class _Host(NamedTuple):
    process: "subprocess.Popen[str]"
    link: str
    port: int
    secret: str

    def kilobytes(self) -> int:
        return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[0])


class _Figures(NamedTuple):
    bytes_a_second: float
    share_of_ticks: float
    kilobytes: tuple[int, int]


def rows() -> Iterator[Row]:
    tick = seconds_a_tick("tetris")
    with _hosting(*TETRIS[2:]) as host, Terminal(AGE, "join", host.link) as terminal:
        delays = [delay * 1000 for delay in delays_in(terminal, tick, settling=3.5)]
    for name, delay in (("median", median(delays)), ("worst", max(delays))):
        work, limit = f"Key press to a guest's screen, {name}, ms", 2000 * tick
        yield Row(work, figure(delay), target=f"two ticks: {figure(limit)}", reached=delay <= limit)

    alone, watched = _match(tick, 0), _match(tick, _WATCHERS)
    rate = alone.bytes_a_second
    yield Row("Versus Tetris, bytes a second to a guest", figure(rate), target="under 5,000", reached=rate < 5000)
    ratio, beside = watched.share_of_ticks / alone.share_of_ticks, f"with none {alone.share_of_ticks:.1%}"
    work = f"{_WATCHERS} watchers, share of the ticks that ran"
    yield Row(work, f"{watched.share_of_ticks:.1%}", beside, ratio, "at least 0.98", ratio >= 0.98)
    before, after = watched.kilobytes
    work, beside = f"{_WATCHERS} watchers, the host's kB", f"at the start {figure(before)}"
    yield Row(work, figure(after), beside, after / before, "flat: at most 1.05", after / before <= 1.05)


@contextlib.contextmanager
def _hosting(*words: str) -> Iterator[_Host]:
    command = (AGE, "host", *words, "--no-seat")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            assert process.stdout is not None
            link = process.stdout.readline().strip()
            port, secret = re.findall(r":(\d+)/#(.+)", link)[0]
            yield _Host(process, link, int(port), secret)
        finally:
            process.send_signal(signal.SIGTERM)


def _match(tick: float, watchers: int) -> _Figures:
    with tempfile.TemporaryDirectory(prefix="age-") as folder:
        record = Path(folder, "match.json")
        with _hosting(*_VERSUS, "--record", str(record)) as host:
            seconds, sent, kilobytes = asyncio.run(_play(host, watchers))
        recording = json.loads(record.read_text())
    if recording["outcome"] is not None:
        raise RuntimeError("the match ended before it had been measured")
    return _Figures(sent / seconds, recording["ticks"] * tick / seconds, kilobytes)


async def _play(host: _Host, watchers: int) -> tuple[float, int, tuple[int, int]]:
    relay, playing = Relay(host.port), asyncio.Event()
    players = [await _join(await relay.start(), host.secret), await _join(host.port, host.secret)]
    audience = [await _join(host.port, host.secret) for _ in range(watchers)]
    for deaf in audience[:1]:
        deaf.transport.pause_reading()
    readers = [asyncio.create_task(_read(each, playing)) for each in players + audience[1:]]
    await playing.wait()
    started, sent, random, before = time.perf_counter(), relay.bytes_down, Random(1), 0
    for count in range(1, _SECONDS * _KEYS_A_SECOND + 1):
        for player in players:
            await _tap(player, random.choice(["left", "right", "up"]) if count % _KEYS_A_PIECE else "space")
        await asyncio.sleep(started + count / _KEYS_A_SECOND - time.perf_counter())
        before = host.kilobytes() if count == _WARMING * _KEYS_A_SECOND else before
    await _tap(players[0], "p")
    figures = time.perf_counter() - started, relay.bytes_down - sent, (before, host.kilobytes())
    if any(each.done() for each in readers):
        raise RuntimeError("a guest who was reading lost the connection")
    for each in players + audience:
        each.transport.close()
    await asyncio.gather(*readers, return_exceptions=True)
    return figures


async def _join(port: int, secret: str) -> ClientConnection:
    connection = await connect(f"ws://127.0.0.1:{port}/socket", proxy=None, ping_interval=None)
    await connection.send(json.dumps({"type": "hello", "version": 1, "secret": secret}))
    await connection.recv()
    return connection


async def _read(connection: ClientConnection, playing: asyncio.Event) -> None:
    async for data in connection:
        if not playing.is_set() and json.loads(data).get("state") == "playing":
            playing.set()


async def _tap(connection: ClientConnection, key: str) -> None:
    for kind in ("press", "release"):
        await connection.send(json.dumps({"type": "key", "kind": kind, "key": key}))
