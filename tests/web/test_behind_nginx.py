"""The manual's reverse proxy, in real nginx with TLS, on loopback."""

import contextlib
import os
import re
import select
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import ROOT, lacking
from tabs import DESKTOP

pytestmark = pytest.mark.ci

AGE = [sys.executable, "-m", "age_core"]
ROUND_IT = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    log_format everything '$request $http_referer $http_origin $http_cookie';
    access_log access.log everything;
    %s
    %s
}
"""
SCRATCH = " ".join(f"{each}_temp_path {each};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))


@contextlib.contextmanager
def running(*command, **how):
    with subprocess.Popen(list(map(str, command)), **{"stdin": subprocess.DEVNULL, **how}) as process:
        try:
            yield process
        finally:
            process.kill()


def configuration(folder, port, hosts_port, path):
    [server] = re.findall(r"(?s)```nginx\n(.*?)```", (ROOT / "docs/sharing.md").read_text())
    changes = {"listen 443": f"listen 127.0.0.1:{port}", ":8000": f":{hosts_port}", "/play/": path}
    changes |= {"/etc/ssl/example.org.pem": f"{folder}/pem", "/etc/ssl/private/example.org.key": f"{folder}/key"}
    for old, new in changes.items():
        assert old in server
        server = server.replace(old, new)
    return ROUND_IT % (SCRATCH, server)


@pytest.fixture(params=["/play/", "/"])
def link(request, tmp_path, monkeypatch):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin") or lacking("nginx")
    making = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -keyout key -out pem -subj /CN=test"
    command = [shutil.which("openssl") or lacking("openssl"), *making.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setenv("AGE_HOME", str(tmp_path / "home"))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with running(*AGE, "host", "pig", "--seed", "0", stdout=subprocess.PIPE, text=True) as host:
        hosts_port, secret = re.search(r":(\d+)/#(\w+)", host.stdout.readline()).groups()
        (tmp_path / "nginx.conf").write_text(configuration(tmp_path, port, hosts_port, request.param))
        with running(nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log") as proxy:
            while not (tmp_path / "nginx.pid").exists():
                assert proxy.poll() is None, (tmp_path / "error.log").read_text()
                time.sleep(0.02)
            yield f"https://127.0.0.1:{port}{request.param}#{secret}"
    logs = "".join(each.read_text() for each in Path(tmp_path).glob("*.log"))
    assert "guest.js" in logs
    assert secret not in logs


def wait_for(terminal, words):
    seen, end = b"", time.monotonic() + 20
    while words not in seen:
        assert time.monotonic() < end, seen
        seen += os.read(terminal, 65536) if select.select([terminal], [], [], 0.1)[0] else b""


def test_chromium_and_age_join_play_through_it(link, visit, tmp_path):
    untrusting = subprocess.run([*AGE, "join", link], capture_output=True, text=True, timeout=60)
    assert re.fullmatch(r"age: the certificate of [\d.:]+ is not trusted: self.signed certificate\n", untrusting.stderr)

    tab = visit(link, {**DESKTOP, "ignore_https_errors": True}).reaches("waiting")
    ours, its = os.openpty()
    env = {**os.environ, "TERM": "xterm-256color", "SSL_CERT_FILE": str(tmp_path / "pem")}
    with running(*AGE, "join", link, env=env, stdin=its, stdout=its, stderr=its):
        wait_for(ours, b"STARTING")
        tab.reaches("playing").press("r")
        tab.shows("Player 1: turn total 4")
        tab.press("h")
        tab.shows("Player 2: turn total 0")
        os.write(ours, b"r")
        tab.shows("Player 2: turn total 4")
    os.close(ours)
    os.close(its)
    assert all(
        each.url.startswith(link.partition("#")[0]) and "referer" not in each.all_headers() for each in tab.requests
    )
    tab.page.close()
