"""Real `age host` processes, and guests that speak the protocol by hand."""

import contextlib
import json
import os
import queue
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from age_web.join.picture import Picture

DUEL = Path(__file__).with_name("duel.py")
PATIENCE = 20
_PATIENT = {"SECONDS_TO_FALTER": 600}  # A busy machine must not look like a silent network.
_HEADLESS = {name: value for name, value in os.environ.items() if name not in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")}

_WITH_LIMITS = """
import json, sys
import age_core
from age_web import protocol, sounds
from age_web.host import match
vars(protocol).update(json.loads(sys.argv[1]))
match.COUNTDOWN = 0.05
sounds._SECONDS_UNTIL_STALE = 20  # On a busy machine a sound may be slow to come.
sys.exit(age_core.run_command(sys.argv[2:]))
"""


def age(home, *words, before=()):
    command = [*before, sys.executable, "-m", "age_core", *map(str, words)]
    env = {**os.environ, "AGE_HOME": str(home)}
    return subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60)


class Host(contextlib.ExitStack):
    """`limits` replace those in `protocol`. `before` are words to put before the command."""

    def __init__(self, home, *words, game=DUEL, before=(), env=(), **limits):
        super().__init__()
        self.home = home
        command = [
            *before,
            sys.executable,
            "-c",
            _WITH_LIMITS,
            json.dumps({**_PATIENT, **limits}),
            "host",
            game,
            *words,
        ]
        self.process = subprocess.Popen(
            list(map(str, command)), env={**_HEADLESS, "AGE_HOME": str(home), **dict(env)}, text=True,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
        )  # fmt: skip
        self.enter_context(self.process)
        self.callback(self.process.kill)
        self.link = self.process.stdout.readline().strip()
        assert self.link, self.process.stderr.read()
        self.place, self.secret = re.fullmatch(r"http://(.+)/#(.+)", self.link).groups()
        self.port = int(self.place.rpartition(":")[2])

    def socket(self):
        return self.enter_context(socket.create_connection(("127.0.0.1", self.port), PATIENCE))

    def visit(self, place=None, **how):
        """A WebSocket on which nothing has been said."""
        how = {"proxy": None, "max_queue": None, "close_timeout": 0.1, **how}
        return Guest(self.enter_context(connect(f"ws://{place or self.place}/socket", **how)))

    def hello(self, **fields):
        return {"type": "hello", "version": 1, "secret": self.secret, **fields}

    def join(self, place=None, **fields):
        guest = self.visit(place)
        guest.send(self.hello(**fields))
        return guest.until(lambda: guest.text)

    def start_match(self):
        players = self.join(), self.join()
        return [each.reaches("playing") for each in players]

    def stop(self):
        """Returns all that it printed after the link."""
        self.process.send_signal(signal.SIGINT)
        self.process.wait(PATIENCE)
        return self.process.stdout.read() + self.process.stderr.read()


class Guest:
    def __init__(self, connection):
        self.connection, self.picture, self.heard = connection, Picture(), []

    @property
    def text(self):
        return "\n".join(frame.rich_lines) if (frame := self.picture.frame()) else ""

    def send(self, message):
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def type(self, key, **fields):
        self.send({"type": "key", "kind": "typed", "key": key, **fields})

    def read(self, timeout=PATIENCE):
        self.heard.append(self.connection.recv(timeout))
        self.picture.hear(self.heard[-1])

    def until(self, wanted):
        check = wanted if callable(wanted) else lambda: wanted in self.text
        end = time.monotonic() + PATIENCE
        while not check():
            assert time.monotonic() < end, f"never saw {wanted!r} in:\n{self.text}"
            self.read()
        return self

    def reaches(self, state):
        return self.until(lambda: self.picture.state == state)

    def closing(self):
        """Wait for the host to close the connection, and give its code and reason."""
        with pytest.raises(ConnectionClosed) as closed:
            self.until(lambda: False)
        assert closed.value.rcvd is not None, "it was closed with no reason"
        return closed.value.rcvd.code, closed.value.rcvd.reason


class Relay(contextlib.ExitStack):
    """It leads to a port on loopback. While it is not `open` it holds all bytes, as a silent network does.

    Each way, bytes are late by `delay()` seconds.
    """

    def __init__(self, port, delay=lambda: 0):
        super().__init__()
        self.open, self._delay = threading.Event(), delay
        self.open.set()
        self.callback(self.open.set)
        listener = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.place = f"127.0.0.1:{listener.getsockname()[1]}"
        self._run(self._accept, listener, port)

    def _run(self, work, *given):
        def run():
            with contextlib.suppress(OSError):
                work(*given)

        threading.Thread(target=run, daemon=True).start()

    def _accept(self, listener, port):
        while True:
            near = self.enter_context(listener.accept()[0])
            far = self.enter_context(socket.create_connection(("127.0.0.1", port)))
            for source, sink in ((near, far), (far, near)):
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                self._run(self._take, source, held := queue.SimpleQueue())
                self._run(self._give, sink, held)

    def _take(self, source, held):
        try:
            while data := source.recv(65536):
                held.put((time.monotonic() + self._delay(), data))
        finally:
            held.put(None)

    def _give(self, sink, held):
        for due, data in iter(held.get, None):
            time.sleep(max(0, due - time.monotonic()))
            self.open.wait()
            sink.sendall(data)
        self.open.wait()
        sink.shutdown(socket.SHUT_WR)


def starter(home):
    """The body of a fixture that gives `start(*words, **limits)`."""
    with contextlib.ExitStack() as stack:
        yield lambda *words, **how: stack.enter_context(Host(home, *words, **how))
