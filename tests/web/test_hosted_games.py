"""`age host` and `--view web`, in Chromium and in pseudo-terminals."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from tabs import PHONE
from tests.terminal.conftest import terminal  # noqa: F401 (a fixture)

AGE = [sys.executable, "-m", "age_core"]
DUEL = """
from age_core import Control, Game

class Duel(Game):
    tick = 0.02
    controls = {"add": Control("a"), "win": Control("w"), "crash": Control("x")}

    def setup(self, board):
        self.counts = [0, 0]
        board.add_player("Left", keys={"add": "1"})
        board.add_player("Right", keys={"add": "2"})
        board.on_action("add", self.add)
        board.on_action("win", lambda event: board.win(player=event.player))
        board.on_action("crash", lambda event: 1 / 0)

    def add(self, event):
        self.counts[event.player - 1] += 1

    def status(self):
        return [f"counts {self.counts}"]
"""


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel.py").write_text(DUEL)
    return tmp_path / "duel.py"


@pytest.fixture
def serve(tmp_path):
    """Run a command with no terminal, and give its process and the link that it prints."""
    started = []
    env = {name: value for name, value in os.environ.items() if name not in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")}

    def serve(*words):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = subprocess.Popen([*AGE, *map(str, words)], env={**env, "AGE_HOME": str(tmp_path / "home")}, **pipes)
        started.append(process)
        link = process.stdout.readline().strip()
        assert link.startswith("http://127.0.0.1:"), process.stderr.read()
        return process, link

    yield serve
    for process in started:
        process.kill()
        process.communicate()


class Cable:
    """It leads to a host, and can be pulled out. While it is not `live` it carries nothing, and closes nothing."""

    def __init__(self, link):
        self._port, self._ends, self.is_in = urlsplit(link).port, [], True
        self.live = threading.Event()
        self.live.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.link = link.replace(f":{self._port}/", f":{self._listener.getsockname()[1]}/")
        threading.Thread(target=self._accept, daemon=True).start()

    def pull(self):
        self.is_in = False
        while self._ends:
            with suppress(OSError), self._ends.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError), self._listener:
            while True:
                near = self._listener.accept()[0]
                if not self.is_in:
                    near.close()
                    continue
                self._ends += [near, far := socket.create_connection(("127.0.0.1", self._port))]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            while data := source.recv(65536):
                self.live.wait()
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


def test_versus_tetris_is_played_to_its_end_through_a_drop_and_verifies(serve, visit, terminal, age, tmp_path):  # noqa: F811
    host, link = serve("host", "tetris", "-o", "mode=versus", "--record", tmp_path / "match.json")
    cable = Cable(link)
    ann = visit(cable.link).reaches("waiting")
    ann.shows("Left: a guest (you)")
    bob = terminal(*AGE, "join", link, "--name", "Bob")
    bob.until("STARTING IN")
    ann.reaches("playing").shows("You are Left")
    bob.until(lambda: "STARTING" not in bob.text and "You are Right" in bob.text and "space hard drop" in bob.text)
    ann.press("ArrowLeft", "Space")
    ann.shows(re.compile(r"\[\].*LEVEL.*LEVEL"))  # the piece is on the floor; a pause would have dropped waiting keys
    expect(ann.root.locator("#remark")).to_contain_text(re.compile(r"Left, \d+ ms"))

    cable.pull()
    bob.until("The connection to Left has dropped")
    expect(ann.panel).to_contain_text("The connection has dropped")
    assert ann.state == "paused"
    cable.is_in = True
    bob.until("STARTING IN")
    ann.reaches("playing").shows("You are Left")

    def drop_a_piece():
        bob.send(" ")
        bob.watch(0.15)
        return "LEFT WINS" in bob.text

    bob.until(drop_a_piece)
    ann.reaches("ended").shows("LEFT WINS")
    bob.watch(1)
    bob.send("q")
    assert (bob.finish(), host.poll()) == (0, None)
    bob.assert_restored()
    ann.shows("someone to be Right")
    host.send_signal(signal.SIGINT)
    assert host.wait(20) == 130
    age("replay", tmp_path / "match.json", "--verify")
    actions = json.loads((tmp_path / "match.json").read_text())["actions"]
    assert re.search(r"(^| )left.* drop.* \./drop", actions), actions
    assert {urlsplit(each.url).netloc for each in ann.requests} == {urlsplit(cable.link).netloc}
    assert not [each.url for each in ann.requests if re.search("pyodide|python|wasm", each.url)]


def test_a_phone_plays_by_touch_keeps_its_seat_and_shows_names_as_text(serve, visit, terminal, duel):  # noqa: F811
    _, link = serve("host", duel)
    phone = visit(link, PHONE).reaches("waiting")
    expect(phone.panel.get_by_text("WAITING FOR PLAYERS")).to_be_visible()
    assert "Permission is hereby granted" in phone.page.request.get(f"{link.partition('#')[0]}licences.txt").text()
    phone.tap(phone.pad("your name"))
    phone.shows("YOUR NAME")
    phone.choose("Type")
    phone.page.keyboard.insert_text("<img src=x>")
    phone.tap(phone.pad("keep"))
    phone.shows("Left: <img src=x> (you)")
    assert phone.root.locator("img").count() == 0
    phone.page.reload()
    phone.shows("Left: <img src=x> (you)")

    bob = terminal(*AGE, "join", link)
    bob.until("You are Right")
    phone.reaches("playing").tap(phone.pad("add"))
    bob.until("counts [1, 0]")
    copy = visit(link, beside=phone).reaches("playing")
    expect(copy.root.locator("#remark")).to_contain_text("watching")
    expect(copy.button("Pause")).to_be_hidden()
    copy.page.close()
    phone.choose("Pause")
    bob.until("Left: <img src=x>")

    again = phone.page.context.new_page()  # as after a tab has been closed by mistake
    phone.page.close()
    bob.until("has dropped")
    again.goto(link)
    expect(again.locator("#screen")).to_contain_text("<img src=x> (you)")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_a_host_that_is_stopped_saves_and_can_resume(visit, terminal, duel, number):  # noqa: F811
    host = terminal(*AGE, "host", duel)
    tab = visit(host.until(lambda: re.search(r"http://\S+#\w{32}", host.text))[0])
    host.until(lambda: "counts" in host.text and "STARTING" not in host.text)
    tab.reaches("playing").press("a")
    host.send("a")
    host.until("counts [1, 1]")
    host.send("\x03") if number == signal.SIGINT else host.process.send_signal(number)
    host.finish()
    host.assert_restored()
    assert re.search(rb"To go on:\s+age host \S+ --resume", host.output)
    expect(tab.panel).to_contain_text("The host has left")
    expect(tab.panel.get_by_role("button")).to_have_count(0)

    host = terminal(*AGE, "host", duel, "--resume")
    tab.reaches("playing").shows("counts [1, 1]")  # The page has joined again by itself.
    tab.press("a")
    host.until("counts [1, 2]")


def test_guests_are_told_of_a_crash_and_nothing_more(serve, visit, duel):
    host, link = serve("host", duel)
    tabs = [visit(link), visit(link)]
    tabs[1].reaches("playing").press("x")
    for tab in tabs:
        expect(tab.panel).to_contain_text("The game has crashed")
        assert "ZeroDivision" not in tab.page.content()
    assert host.wait(20) == 1
    assert "ZeroDivisionError" in host.stderr.read()


def test_a_wrong_link_shows_nothing_of_the_game(serve, visit, duel):
    _, link = serve("host", duel)
    for wrong, words in [(link[:-1] + "z", "link is wrong"), (link.partition("#")[0], "cut short")]:
        expect((tab := visit(wrong)).panel).to_contain_text(words)
        assert "duel" not in tab.page.content().lower()
        expect(tab.panel.get_by_role("button")).to_have_count(0)


def test_both_kinds_of_guest_are_told_of_silence_and_have_their_seats_afterwards(serve, visit, terminal, duel):  # noqa: F811
    _, link = serve("host", duel)
    cables, complaints = [Cable(link), Cable(link)], []

    def listen(page):
        page.on("console", lambda message: complaints.append(message.text))

    ann = visit(cables[0].link, prepare=listen).reaches("waiting")
    bob = terminal(*AGE, "join", cables[1].link, "--name", "Bob")
    bob.until("You are Right (Bob)")
    ann.reaches("playing")
    assert complaints == []

    cables[0].live.clear()
    bob.until("The connection to Left has dropped")
    expect(ann.panel).to_contain_text("The game is paused, and your seat is kept")
    cables[0].live.set()
    ann.reaches("playing")
    expect(ann.panel).to_be_hidden()

    cables[1].live.clear()
    bob.until("The connection has gone quiet")
    ann.shows("The connection to Bob has dropped")
    cables[1].live.set()
    bob.until(lambda: bob.send("a") or bob.watch(0.2) or re.search(r"counts \[0, [1-9]", bob.text))


def test_a_page_opens_no_socket_while_the_host_is_out_of_reach(serve, visit, duel):
    """Firefox would make each one that failed wait longer before the next."""
    cable, sockets = Cable(serve("host", duel)[1]), []
    tab = visit(cable.link, prepare=lambda page: page.on("websocket", lambda each: sockets.append(each)))
    tab.shows("Left: a guest (you)")
    cable.pull()
    for _ in range(3):
        tab.page.wait_for_event("requestfailed")
    cable.is_in = True
    expect(tab.panel).to_be_hidden()
    assert len(sockets) == 2


def test_the_first_of_two_tabs_has_its_seat_again_when_the_link_is_opened_anew(serve, visit, duel):
    _, link = serve("host", duel)
    first = visit(link).reaches("waiting")
    second = visit(link, beside=first).reaches("playing")
    first.page.close()
    second.shows("Left: a guest (away)")
    visit(link, beside=second).shows("You are Left")


def test_the_hosts_own_page_can_end_the_match_and_its_address_is_safe_to_send(serve, visit, duel):
    host, link = serve("host", duel, "--view", "web", "--name", "Hal")
    hal = visit(next(line for line in host.stderr if link in line).split()[-1])
    hal.shows("Left: Hal (you)")
    assert hal.page.url == link
    friend = visit(link).reaches("playing")
    hal.reaches("playing").press("w")
    friend.shows("HAL WINS")
    friend.shows("enter play again")
    hal.shows("q quit")
    hal.press("q")
    assert host.wait(20) == 0
    friend.stops_showing("play again")
    friend.shows("HAL WINS")


def test_the_web_view_plays_at_a_shared_keyboard_and_replays(serve, visit, duel, tmp_path):
    player, link = serve("play", duel, "--view", "web", "--record", tmp_path / "game.json")
    tab = visit(link).reaches("playing")
    tab.press("1", "2")
    tab.shows("counts [1, 1]")
    tab.page.reload()
    tab.reaches("paused").shows("counts [1, 1]")
    tab.choose("Go on")
    tab.reaches("playing").press("w")
    tab.reaches("ended").press("q")
    assert player.wait(20) == 0

    watcher, link = serve("replay", tmp_path / "game.json", "--game", duel, "--view", "web")
    tab = visit(link).reaches("ended")
    tab.shows("counts [1, 1]")
    tab.press("q")
    assert watcher.wait(20) == 0


def test_the_plugin_passes_the_devkits_check(age):
    assert "no faults" in age("check", "age-web")
