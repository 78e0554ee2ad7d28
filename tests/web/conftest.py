"""Real Chromium, which can reach only this machine. Run by `nox -s browser`.

Python takes seconds to start in a page, so the tests of a module share their tabs, and run in one process.
"""

import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from tabs import DESKTOP, Tab

ROOT = Path(__file__).resolve().parents[2]

expect.set_options(timeout=20_000)


def lacking(what):
    (pytest.fail if os.environ.get("AGE_NO_SKIPS") else pytest.skip)(f"NOT CHECKED, for want of {what}")


@pytest.fixture(scope="session")
def chromium():
    program = shutil.which("chromium") or lacking("chromium on PATH")
    with sync_playwright() as playwright:
        no_names = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
        yield playwright.chromium.launch(executable_path=program, args=[no_names, "--no-proxy-server"])


@pytest.fixture(scope="session")
def runtime():
    """The folder of Pyodide."""
    folder = ROOT / "node_modules" / "pyodide"
    return folder if folder.is_dir() else lacking("Pyodide, which `npm ci` fetches")


@pytest.fixture(scope="session")
def quick_runtime(runtime, tmp_path_factory):
    """A Pyodide that starts in half the time. The tests of Tetris and of hosting have it as it comes."""
    folder = shutil.copytree(runtime, tmp_path_factory.mktemp("quick") / "pyodide")
    script = Path(__file__).with_name("precompile.mjs")
    subprocess.run([shutil.which("node") or lacking("node"), script, folder / "python_stdlib.zip"], check=True)
    return folder


@pytest.fixture(scope="module")
def visit(chromium):
    """`visit(url, device)` gives a `Tab` in a browser with nothing stored, or in the same one as the tab `beside`.

    `prepare(page)` is called before the page loads. An error that a page's scripts do not catch fails the module.
    """
    tabs = []

    def visit(url, device=DESKTOP, *, beside=None, prepare=lambda page: None):
        context = beside.page.context if beside else chromium.new_context(**device)
        tabs.append(tab := Tab(context.new_page()))
        prepare(tab.page)
        tab.page.goto(url)
        return tab

    yield visit
    for context in {tab.page.context for tab in tabs}:
        context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture(scope="session")
def age(tmp_path_factory):
    """Run the command, which must succeed, and return what it prints."""
    env = {**os.environ, "AGE_HOME": str(tmp_path_factory.mktemp("home"))}

    def age(*words):
        command = [sys.executable, "-m", "age_core", *map(str, words)]
        done = subprocess.run(command, capture_output=True, text=True, env=env, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return age


class StaticHost(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class StaticServer(ThreadingHTTPServer):
    request_queue_size = 64  # With the usual 5, one of a browser's six connections can be dropped and wait a second.


@pytest.fixture(scope="session")
def static_host(tmp_path_factory):
    """A folder, and the address at which it is served with no special headers."""
    folder = tmp_path_factory.mktemp("www")
    with StaticServer(("127.0.0.1", 0), partial(StaticHost, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="session")
def export(age, static_host, quick_runtime):
    """`export(path, game, ...)` runs `age export` into that path of the host, and returns the site's address."""
    folder, address = static_host

    def export(path, *words, bundled=True):
        age("export", *words, "--out", folder / path, *(["--runtime", quick_runtime] if bundled else []))
        return f"{address}{path}/"

    return export
