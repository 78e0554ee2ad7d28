"""Where a host listens, and the one line that each way of failing to meet gives."""

import os
import re
import shutil
import socket
import subprocess
import sys

import pytest
from hosts import DUEL, age, starter


@pytest.fixture
def start(tmp_path):
    yield from starter(tmp_path)


def failure(done):
    [line] = done.stderr.splitlines()
    assert done.stdout == ""
    return done.returncode, line.removeprefix("age: ")


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = age(tmp_path, "host", DUEL, "--port", port)

    assert failure(done) == (2, f"port {port} is in use: give another with --port, or 0 for any that is free")


def test_a_closed_port(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}"
        done = age(tmp_path, "join", f"http://{place}/#abc")

    assert failure(done) == (1, f"cannot reach {place}: connection refused. Is `age host` running there?")


def test_another_version(start, tmp_path):
    done = age(tmp_path, "join", start(VERSION=2).link)

    assert failure(done) == (1, "the host speaks version 2 of the protocol: use the same age-web as it does")


def test_wrong_links(start, tmp_path):
    host = start()
    for link, status, words in [
        (host.link[:-1], 1, "this link is wrong, or is for an earlier game"),
        (host.link.replace("/#", "/elsewhere/#"), 1, "is not hosting a game there: it answered 404"),
        (host.link.replace("http:", "https:"), 1, f"cannot reach {host.place}: "),
        (host.link.partition("#")[0], 2, "that link is cut short"),
        (host.link.removeprefix("http://"), 2, "that is not a link from `age host`"),
        (f"http://127.0.0.1:port/#{host.secret}", 2, "that is not a link from `age host`"),
        (host.link, 2, "there is no terminal to play in"),
    ]:
        code, line = failure(age(tmp_path, "join", link))
        assert (code, words in line, host.secret[:-1] in line) == (status, True, False), line


@pytest.fixture
def machines():
    """Two network namespaces, joined by a cable and to nothing else. Each is the words that run a command there."""
    tools = all(map(shutil.which, ("unshare", "nsenter", "ip")))
    if not tools or subprocess.run(["unshare", "-Urn", "true"], capture_output=True).returncode:
        pytest.skip("NOT CHECKED, for want of network namespaces")
    holders = []

    def machine(*words):
        holder = subprocess.Popen([*words, "sh", "-c", "echo; exec cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        holders.append(holder)
        assert holder.stdout.readline()
        assert os.readlink(f"/proc/{holder.pid}/ns/net") != os.readlink("/proc/self/ns/net")
        return ["nsenter", "-t", str(holder.pid), "-U", "-n", "--preserve-credentials"]

    try:
        here = machine("unshare", "-Urn")
        there = machine(*here, "unshare", "-n")
        cables = "link set lo up\nlink add docker0 type veth peer name spare\naddr add 172.17.0.1/16 dev docker0\n"
        cables += f"link add eth0 type veth peer name eth0 netns {holders[1].pid}\n"
        for words, script in [
            (here, f"{cables}addr add 10.9.0.1/24 dev eth0"),
            (there, "addr add 10.9.0.2/24 dev eth0"),
        ]:
            if subprocess.run(
                [*words, "ip", "-batch", "-"], input=f"{script}\nlink set eth0 up\n", text=True
            ).returncode:
                pytest.skip("NOT CHECKED, for want of virtual cables")
        yield here, there
    finally:
        for holder in holders:
            holder.communicate()


JOIN = """
import os, sys, time
os.environ["no_proxy"] = "*"
from age_web.join.line import Line
line = Line(sys.argv[1], "")
line.open()
while not (line.end or line.picture.game):  # the host's first message need not be the one with the name
    time.sleep(0.01)
print(line.end or line.picture.game)
line.close()
"""


def game_seen(machine, link, home):
    command, env = [*machine, sys.executable, "-c", JOIN, link], {**os.environ, "AGE_HOME": str(home)}
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, env=env)
    return done.stdout.strip() or done.stderr


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("0.0.0.0", "(?s)Anyone who can reach any of this machine's addresses.*try it with 172.17.0.1\n"),
        ("10.9.0.1", r"Anyone who can reach 10.9.0.1, port \d+,\nand has the link, can join. Nothing is encrypted."),
    ],
)
def test_bind_gives_a_link_that_works_from_another_machine(machines, start, tmp_path, address, advice):
    here, there = machines
    host = start("--bind", address, before=here)

    assert host.link.startswith("http://10.9.0.1:")
    assert game_seen(there, host.link, tmp_path) == "duel"
    assert re.search(advice, host.stop())


def test_without_bind_another_machine_cannot_reach_it(machines, start, tmp_path):
    here, there = machines
    link = start(before=here).link.replace("127.0.0.1", "10.9.0.1")

    assert "connection refused" in game_seen(there, link, tmp_path)
    refused = failure(age(tmp_path, "host", DUEL, "--bind", "10.9.0.2", before=here))
    assert refused == (2, "cannot listen at '10.9.0.2': it is not an address of this machine")
