"""`age join` in a terminal, with a host that the test plays by hand."""

import contextlib
import json
import os
import queue
import signal
import socket
import sys
import threading

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.server import serve

HOSTILE = "\x1b]0;owned\x07\x1b[31337m\x9b31337m\u202e"
ABOUT = {"type": "about", "game": "unheard-of", "seat": "Left", "ticket": "the ticket"}
CONTROLS = {"type": "controls", "state": "playing", "text": False, "mouse": True, "actions": {"left": ["left"]}}


def frame(*runs, size=(80, 25)):
    return {"type": "frame", "size": size, "runs": runs}


class MockHost:
    def __init__(self):
        self.arrivals, self.is_over, self.redirect = queue.Queue(), threading.Event(), None
        self.server = serve(self._hold, "127.0.0.1", 0, process_request=self._answer, close_timeout=0.1)
        self.link = f"http://127.0.0.1:{self.server.socket.getsockname()[1]}/#secret"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def _answer(self, connection, _request):
        if not self.redirect:
            return None
        response = connection.respond(302, "")
        response.headers["Location"] = self.redirect
        return response

    def _hold(self, connection):
        self.arrivals.put(connection)
        self.is_over.wait()

    def welcome(self, guest, words="welcome"):
        """Returns the hello."""
        guest.until(self.arrivals.qsize)
        self.connection = self.arrivals.get()
        hello = self.hear()
        self.say(ABOUT, CONTROLS, frame([2, 2, words, None]))
        guest.until(words)
        return hello

    def say(self, *messages):
        for each in messages:
            self.connection.send(each if isinstance(each, str | bytes) else json.dumps(each))

    def hear(self):
        return json.loads(self.connection.recv(20))

    def keep_on(self, act):
        def repeat():
            with contextlib.suppress(ConnectionClosed, OSError):
                while not self.is_over.is_set():
                    act()

        threading.Thread(target=repeat, daemon=True).start()


@pytest.fixture
def host():
    yield (host := MockHost())
    host.is_over.set()
    host.server.shutdown()


@pytest.fixture
def guest(host, age):
    guest = age("join", host.link, "--name", "Ann")
    assert host.welcome(guest)["name"] == "Ann"
    return guest


def parting_words(guest, status):
    assert guest.finish() == status, guest.text
    guest.assert_restored()
    assert not any(each in guest.output for each in (b"]0;owned\x07", b"\x1b[31337", b"\xc2\x9b", "\u202e".encode()))
    [line] = guest.output.rpartition(b"\x1b[?1049l")[2].decode().splitlines()
    return line[line.index("age: ") :]


def test_no_escape_or_wide_character_reaches_the_terminal(host, guest):
    runs = [3, 0, f"<{HOSTILE}>", "red"], [4, 0, "<中e\u0301😀\ud800\r\n\0é>", "#123456 on blue"]
    host.say({**ABOUT, "game": HOSTILE, "ticket": HOSTILE}, {"type": HOSTILE}, frame(*runs))
    guest.until("<?e???  ?é>")
    assert "<?]0;owned??[31337m?31337m?>" in guest.text
    host.connection.close(4001, HOSTILE)

    assert parting_words(guest, 1) == "age: ?]0;owned??[31337m?31337m?"


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (frame(size=(10**5, 10**5)), "not sound"),
        (frame([0, 0, "x", HOSTILE]), "not sound"),
        ("[" * 100_000, "not sound"),
        (" " * 30_000_000, "far too large"),
    ],
    ids=["screen", "colour", "nesting", "inflating"],
)
def test_a_host_that_sends_what_none_would_is_left(host, guest, message, words):
    host.say(message)

    assert words in parting_words(guest, 1)


@pytest.mark.parametrize(
    "piece",
    [Frame(Opcode.PING, b"x" * 125), Frame(Opcode.TEXT, b'{"type":"delay","ms":1}')],
    ids=["pings", "messages"],
)
def test_a_host_that_floods_is_left(host, guest, piece):
    host.keep_on(lambda: host.connection.socket.sendall(piece.serialize(mask=False) * 1000))

    assert "far too much" in parting_words(guest, 1)


def test_ctrl_c_gets_through_a_stream_of_the_largest_frames(host, guest):
    runs = ([y, x, "x", f"#{y:02x}{x:02x}80"] for y in range(85) for x in range(242))
    largest = json.dumps(frame(*runs, size=(242, 85)))
    host.keep_on(lambda: host.say(largest))
    guest.until(lambda: "welcome" not in guest.text)
    guest.send("\x03")

    assert guest.finish() == 130
    guest.assert_restored()


def test_a_redirect_is_not_followed(host, age):
    with socket.create_server(("127.0.0.1", 0)) as elsewhere:
        host.redirect = f"ws://127.0.0.1:{elsewhere.getsockname()[1]}/socket"
        guest = age("join", host.link)

        assert guest.finish() == 1
        assert "it answered 302" in guest.text
        elsewhere.setblocking(False)
        with pytest.raises(BlockingIOError):
            elsewhere.accept()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT])
def test_after_a_signal_the_terminal_is_back_and_a_second_run_asks_for_the_seat(host, guest, age, number):
    guest.process.send_signal(number)
    assert guest.finish() == -number
    guest.assert_restored()

    hello = host.welcome(age("join", host.link))
    assert (hello["ticket"], hello["takes_over"]) == ("the ticket", True)


def test_a_second_guest_on_the_machine_does_not_ask_for_the_firsts_seat(host, guest, age):
    assert host.welcome(age("join", host.link))["ticket"] == ""


@pytest.mark.parametrize(("answers", "keys"), [("plain", "\x03"), ("kitty", "\x1b[99;5u")])
def test_ctrl_c_gives_up_the_seat(host, age, answers, keys):
    host.welcome(guest := age("join", host.link, answers=answers))
    guest.send(keys)

    assert guest.finish() == 130
    guest.assert_restored()
    assert host.hear()["kind"] == "quit"


def test_ctrl_z_gives_the_terminal_back_and_fg_goes_on(host, terminal):
    shell = terminal("bash", "--norc", "--noediting", "-i", env={"PS1": "ready> ", "HISTFILE": os.devnull})
    shell.until("ready>")
    shell.send(f"{sys.executable} -m age_core join '{host.link}'\n")
    host.welcome(shell)
    shell.send("\x1a")
    shell.until("Stopped")
    shell.assert_restored()
    host.connection.close(4004, "the connection has gone silent")
    shell.send("fg\n")

    assert host.welcome(shell, "here again")["ticket"] == "the ticket"
    host.connection.close(1000, "the game is over")
    shell.until("age: the game is over")
    shell.assert_restored()


def test_it_comes_back_by_itself_and_q_leaves_meanwhile(host, guest):
    host.connection.socket.shutdown(socket.SHUT_RDWR)
    guest.until("The connection has dropped")
    assert host.welcome(guest, "here again")["ticket"] == "the ticket"
    assert "dropped" not in guest.text
    host.connection.socket.shutdown(socket.SHUT_RDWR)
    guest.until("The connection has dropped")
    guest.send("q")

    assert parting_words(guest, 0) == "age: you have left the game"


def test_the_guests_own_keys_apply_to_a_game_that_is_not_installed(host, age, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/config.toml").write_text('[keys.unheard-of]\nleft = ["h"]\n')
    host.welcome(guest := age("join", host.link))
    guest.send("h")
    assert host.hear()["key"] == "left"

    host.say({**CONTROLS, "state": "paused", "actions": {}}, frame([2, 2, "paused", None]))
    guest.until("paused")
    guest.send("h")
    assert host.hear()["key"] == "h"


def test_a_paste_that_is_too_long_is_refused_aloud(host, guest):
    host.say({**CONTROLS, "text": True}, frame([2, 2, "type", None]))
    guest.until("type")
    guest.send(f"\x1b[200~{'x' * 1001}\x1b[201~y")

    guest.until("over the limit of 1,000 characters")
    assert host.hear()["key"] == "y"
