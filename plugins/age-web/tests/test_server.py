"""What a host does with visitors who are wrong, slow or rude."""

import contextlib
import json
import random
import re
import socket
from http.client import HTTPConnection

import pytest
from hosts import DUEL, Host, age, starter
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from age_web import protocol
from age_web.join.picture import Picture

KEY = {"type": "key", "kind": "typed", "key": "s"}


@pytest.fixture
def start(tmp_path):
    yield from starter(tmp_path)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """With both seats taken. Whatever the tests do, its match must go on, and it must print nothing."""
    with Host(tmp_path_factory.mktemp("home"), SECONDS_TO_SAY_HELLO=600) as host:
        left, right = host.start_match()
        yield host
        left.type("s")
        right.until("left 1 right 0")
        assert all(json.loads(each).get("state") != "paused" for each in right.heard)
        assert "Traceback" not in host.stop()


def get(host, path):
    with contextlib.closing(HTTPConnection(host.place, timeout=20)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.headers, response.read().decode()


class Wire:
    """A guest who reads, and answers pings, only when told to."""

    def __init__(self, host, *, says_hello=True, **how):
        self.socket, self.picture, self.frames = host.socket(), Picture(), 0
        self.protocol = ClientProtocol(parse_uri(f"ws://{host.place}/socket"), **how)
        self.protocol.send_request(self.protocol.connect())
        self.flush()
        while self.protocol.state.name == "CONNECTING":
            self.read()
        if says_hello:
            self.protocol.send_text(json.dumps(host.hello()).encode())
            self.flush()

    def flush(self):
        self.socket.sendall(b"".join(self.protocol.data_to_send()))

    def read(self, most=65536):
        data = self.socket.recv(most)
        assert data, "it was closed with no reason"
        self.protocol.receive_data(data)
        for event in self.protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                self.picture.hear(bytes(event.data))
                self.frames += b'"frame"' in bytes(event.data)

    def closing(self):
        while self.protocol.close_rcvd is None:
            self.read()
        return self.protocol.close_rcvd.code, self.protocol.close_rcvd.reason


# Without the secret


def test_it_listens_on_loopback_and_its_link_has_a_fresh_secret_of_128_bits(host, start):
    other = start()

    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#[0-9a-f]{32}", other.link)
    assert other.secret != host.secret
    other.join()
    assert f"--bind 0.0.0.0; or have them run: ssh -L {other.port}:127.0.0.1:{other.port} " in other.stop()


def test_it_offers_what_the_page_loads_and_none_of_it_tells_of_the_game(host):
    wanted, seen = ["/"], set()
    while wanted:
        seen.add(path := wanted.pop())
        status, headers, text = get(host, path)
        assert (status, headers["Referrer-Policy"], headers["Server"]) == (200, "no-referrer", None), path
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert not re.search(f"duel|{host.secret}", text, re.IGNORECASE)
        names = re.findall(r'(?:src|href)="(.+?)"', text) + re.findall(r'(?m)^[^*\n]*from "\./(.+?)";$', text)
        wanted += {f"/{name}" for name in names} - seen
    assert seen >= {"/guest.js", "/console.css", "/glyphs.js", "/icon.svg"}


@pytest.mark.parametrize(
    "path",
    [
        *("/exported.js", "/python.js", "/storage.js", "/files.js", "/index.html", "/duel.py", "/protocol.py"),
        *("/../protocol.py", "/%2e%2e/protocol.py", "//guest.js", "/guest.js/", "/page/guest.js", "/socket/x"),
    ],
)
def test_it_offers_nothing_else(host, path):
    assert get(host, path)[::2] == (404, "There is nothing here.\n")


@pytest.mark.parametrize(
    "origin", ["http://other.example", "http://127.0.0.1:1", "http://127.0.0.1", "null", "http://["]
)
def test_another_sites_page_cannot_connect(host, origin):
    with pytest.raises(InvalidStatus, match="403"):
        host.visit(origin=origin)


def test_its_own_page_can(host):
    guest = host.visit(origin=f"http://{host.place}")
    guest.send(host.hello())

    assert guest.until("left 0").picture.game == "duel"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        *(({"secret": each}, protocol.WRONG_LINK) for each in ("", "0" * 32, "é", "\ud800")),
        *(({"version": each}, protocol.WRONG_VERSION) for each in (0, 2, "1", True, 1.0, None)),
        *(({each: "x"}, protocol.MALFORMED) for each in ("type", "options", "mods", "record", "game", "seat")),
        *(({"secret": each}, protocol.MALFORMED) for each in (None, 0, [], "0" * 101)),
    ],
)
def test_a_wrong_hello_gets_a_reason_and_nothing_else(host, fields, code):
    visitor = host.visit()
    visitor.send(host.hello(**fields))

    assert visitor.closing()[0] == code
    assert visitor.heard == []


# Limits


def test_a_hello_must_come_in_time(start):
    host = start(SECONDS_TO_SAY_HELLO=5)
    silent, halting = host.socket(), host.socket()
    halting.sendall(b"GET /socket HTTP/1.1\r\n")
    connected = host.visit()

    assert connected.closing() == (protocol.LATE, "no hello came within 5 seconds")
    for each in (silent, halting):
        assert re.fullmatch(rb"(?s)HTTP/1.1 408 .*no hello came within 5 seconds\n", each.recv(1000))


def test_a_request_has_a_size(host):
    visitor = host.socket()
    visitor.sendall(b"GET / HTTP/1.1\r\n" + b"Cookie: %s\r\n" % (b"x" * 1000) * 100)

    assert re.fullmatch(rb"(?s)HTTP/1.1 431 .*over 32768 bytes\n", visitor.recv(1000))


@pytest.mark.parametrize("compression", ["deflate", None])
@pytest.mark.parametrize("message", ["x" * 8193, "x" * 2_000_000, ["x" * 5000] * 2], ids=["just", "far", "in parts"])
def test_a_message_has_a_size(host, compression, message):
    guest = host.visit(compression=compression)
    guest.send(host.hello())
    with contextlib.suppress(ConnectionClosed):
        guest.connection.send(message)

    code, reason = guest.closing()
    assert code == protocol.TOO_BIG
    assert "exceeds limit" in reason


@pytest.mark.parametrize("says_hello", [False, True])
@pytest.mark.parametrize("flood", ["pings", "pongs", "empty fragments"])
def test_what_is_not_a_whole_message_counts_toward_the_rate(host, flood, says_hello):
    wire = Wire(host, says_hello=says_hello)
    opcode = {"pings": Opcode.PING, "pongs": Opcode.PONG, "empty fragments": Opcode.CONT}[flood]
    wire.socket.sendall(Frame(Opcode.TEXT, b"", fin=False).serialize(mask=True))
    wire.socket.sendall(Frame(opcode, b"", fin=opcode is not Opcode.CONT).serialize(mask=True) * 50_000)

    assert wire.closing() == (protocol.TOO_FAST, "over 200 messages came in a second")


def test_a_burst_of_keys_is_let_through_and_a_flood_is_not(host):
    guest = host.join()
    for _ in range(300):
        guest.type("x")
    assert guest.connection.ping().wait(20)
    with contextlib.suppress(ConnectionClosed):
        for _ in range(5000):
            guest.type("x")

    assert guest.closing() == (protocol.TOO_FAST, "over 200 messages came in a second")


def test_a_full_host_turns_away_a_watcher_but_not_a_player_who_is_coming_back(start):
    host = start(MOST_GUESTS=3)
    left, _ = host.start_match()
    host.join()
    late = host.visit()
    late.send(host.hello(ticket="a guess"))

    assert late.closing() == (protocol.FULL, "the host has 3 guests already")
    assert host.join(ticket=left.picture.ticket, takes_over=True).picture.ticket == left.picture.ticket
    assert left.closing()[0] == protocol.REPLACED


def test_idle_connections_cannot_lock_a_guest_out(start):
    host = start(MOST_STRANGERS=4, SECONDS_TO_SAY_HELLO=60)
    player, connected = host.join(), host.visit()
    idle = [host.socket() for _ in range(20)]

    host.join().reaches("playing")
    player.reaches("playing")
    assert connected.closing() == (protocol.LATE, "over 4 connections are yet to say hello")
    assert all(each.recv(1000).startswith(b"HTTP/1.1 503") for each in idle[:17])


def tick_of(picture):
    return int(re.search(r"tick (\d+)", str(picture.frame()))[1])


def test_one_who_never_reads_is_sent_little_and_is_then_dropped(start):
    host = start("-o", "noise=true", SECONDS_OF_SILENCE=2)
    left, _ = host.start_match()
    deaf = Wire(host)
    left.until(lambda: tick_of(left.picture) > 110)

    assert deaf.closing() == (protocol.LATE, "the connection has gone silent")
    assert deaf.frames < 25  # which is 32 kB of this game


def test_a_slow_guest_gets_fewer_frames_and_recent_ones(start):
    host = start("-o", "noise=true", SECONDS_OF_SILENCE=600)
    left, _ = host.start_match()
    slow = Wire(host, extensions=[ClientPerMessageDeflateFactory()])
    while slow.frames < 2 or tick_of(slow.picture) < 100:
        slow.read(400)
        slow.flush()
        tick = tick_of(left.picture)
        left.until(lambda tick=tick: tick_of(left.picture) > tick + 1)  # it is slow by the game's clock

    left.until(lambda: tick_of(left.picture) >= 100)
    assert slow.frames < 60
    assert slow.protocol.close_rcvd is None


# What a guest may say


@pytest.mark.parametrize(
    "fields",
    [
        *({"key": each} for each in ("click", "shift+click", "RightClick", "text", "shift+text", "x" * 17, 5)),
        *({"at": each} for each in ([1, 1], "1,1")),
        *({"key": "click", "at": each} for each in ([1], [1.5, 1], [True, 1], [10**9, 1])),
        *({"key": "ж", "place": each} for each in ("click", "text")),
        *({each: "x"} for each in ("type", "kind", "player", "options", "mods", "record", "path", "action")),
        {"kind": []},
        {"text": "x" * 1001},
    ],
    ids=lambda fields: str(fields)[:40],
)
def test_only_what_a_keyboard_or_a_mouse_gives_is_a_key(fields):
    with pytest.raises(protocol.Refusal):
        protocol.read_message(json.dumps({**KEY, **fields}))


def test_a_name_is_text(start):
    host = start()
    guest = host.join(name="\x1b[2J<b>\u202e\x9b中\ud800\nAnn" + "!" * 900)

    assert "Left: [2J<b>?? Ann!!!! (you)" in guest.until("(you)").text
    assert not re.search("\x1b|\\\\u001b|\u202e|\x9b", "".join(guest.heard))


def nonsense(chance):
    values = [None, True, -1, 1e308, 10**30, "", "s", "\ud800", "\x1b[2J", [], {}, [[1, 2]], [3, 4], "x" * 2000]
    fields = ["type", "kind", "key", "place", "text", "at", "player", "secret", "ticket", "options", "record"]
    return chance.choice(
        [
            chance.randbytes(chance.randrange(200)),
            "[" * chance.randrange(8000),
            "9" * chance.randrange(4000, 20_000),
            json.dumps(KEY)[: chance.randrange(30)],
            json.dumps(chance.choice(values)),
            json.dumps({**KEY, chance.choice(fields): chance.choice(values)}),
            json.dumps({field: chance.choice(values) for field in chance.sample(fields, 3)}),
        ]
    )


def odd_key(chance):
    """Well formed, and neither a step nor one of the engine's."""
    key = chance.choice(["", "a", "b", "ж", "中", "\x1b", "\0", "shift+", "ctrl+x", "shift+ß", "f1", "click", "+"])
    fields = {"kind": chance.choice(["typed", "press", "release", "paste", "away"]), "player": chance.randint(-1, 9)}
    fields["text"] = chance.choice(["", "", "\n", "\x1b[2J", "\ud800", "中" * 1000])
    at = {"at": [chance.randint(-5, 90), chance.randint(-5, 30)]} if key == "click" else {}
    return {**KEY, "key": key, **fields, **at}


@pytest.mark.parametrize("seed", [1, 2])
def test_a_match_goes_on_unharmed_through_nonsense_and_its_recording_verifies(start, tmp_path, seed):
    chance, recording = random.Random(seed), tmp_path / "match.json"
    host = start("--record", recording)
    left, right = host.start_match()
    watcher = host.join()
    for step in range(1, 6):
        for _ in range(12):
            visitor = host.visit()
            with contextlib.suppress(ConnectionClosed):
                for message in [host.hello()] * chance.randrange(2) + [nonsense(chance), host.hello(), KEY, b""]:
                    visitor.send(message)
            code, reason = visitor.closing()
            assert code in (protocol.MALFORMED, protocol.TOO_BIG)
            assert reason
            with host.socket() as raw:
                raw.sendall(chance.choice([b"", b"GET / HTTP/1.1\r\n", b"POST / HTTP/1.1\r\n"]) + chance.randbytes(300))
                raw.shutdown(socket.SHUT_WR)
            watcher.type(chance.choice("sp"), player=2)
            right.send(odd_key(chance))
        left.type("s", player=2)  # which is still their own step
        left.until(f"left {step} right 0" if step < 5 else lambda: left.picture.state == "ended")

    right.reaches("ended")
    assert all(json.loads(each).get("state") != "paused" for each in left.heard)
    assert not any(left.picture.ticket in each for each in right.heard + watcher.heard)
    printed = host.stop()
    assert "Traceback" not in printed
    assert host.secret not in printed
    assert not any(host.secret.encode() in each.read_bytes() for each in tmp_path.rglob("*") if each.is_file())
    assert json.loads(recording.read_text())["actions"].count("step") == 5
    verified = age(tmp_path, "replay", recording, "--verify", "--game", DUEL)
    assert verified.returncode == 0, verified.stderr
