"""An export with its own Python, on servers as they come; and what the export believes of that Python."""

import contextlib
import json
import re
import shutil
import socket
import subprocess
import time

import pytest
from conftest import ROOT, lacking
from playwright.sync_api import expect
from test_behind_nginx import ROUND_IT, SCRATCH, running

pytestmark = pytest.mark.ci

GAME = """
from pathlib import Path
from age_core import Game

class Reader(Game):
    def setup(self, board):
        self.words = (Path(__file__).parents[1] / "data/words.txt").read_text()

    def status(self):
        return [self.words]
"""
SERVER = """
types { text/html html; text/css css; application/javascript js; %s }
default_type application/octet-stream;
server { listen 127.0.0.1:%d; root site; %s }
"""
WASM = "application/wasm wasm;"


@pytest.fixture(scope="module")
def folder(tmp_path_factory, age, runtime):
    folder = tmp_path_factory.mktemp("project")
    for name, text in {"src/reader.py": GAME, "data/words.txt": "from the data folder"}.items():
        (folder / name).parent.mkdir()
        (folder / name).write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        age("export", "src/reader.py", "--include", "data", "--out", "site", "--runtime", runtime)
    return folder


@pytest.fixture
def served(folder, visit):
    """`served(types, rules)` gives a tab on the site in nginx, which, as Debian's does, has no type for `.mjs`."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin") or lacking("nginx")
    with contextlib.ExitStack() as stack:

        def served(types=WASM, rules="", path="?play"):
            with socket.create_server(("127.0.0.1", 0)) as free:
                port = free.getsockname()[1]
            (folder / "nginx.pid").unlink(missing_ok=True)
            (folder / "nginx.conf").write_text(ROUND_IT % (SCRATCH, SERVER % (types, port, rules)))
            server = stack.enter_context(running(nginx, "-p", folder, "-c", "nginx.conf", "-e", "error.log"))
            while not (folder / "nginx.pid").exists():
                assert server.poll() is None, (folder / "error.log").read_text()
                time.sleep(0.02)
            tab = visit(f"http://127.0.0.1:{port}/{path}")
            stack.callback(tab.page.close)
            return tab

        yield served


def policy(text):
    return f'add_header Content-Security-Policy "{text}";'


@pytest.mark.parametrize(
    ("types", "rules"),
    [(WASM, ""), ("", ""), (WASM, policy("default-src 'self' 'wasm-unsafe-eval'"))],
    ids=["as it comes", "no type for wasm", "the manual's policy"],
)
def test_it_plays(served, types, rules):
    served(types, rules).reaches("playing", "paused").shows("from the data folder")


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (policy("default-src 'self'"), "Content-Security-Policy needs 'wasm-unsafe-eval'"),
        (r"location ~ \.wasm$ { return 200 '<h1>Not found</h1>'; }", "pyodide.asm.wasm is damaged"),
        ("location ~ stdlib { return 200 '<h1>Not found</h1>'; }", "could not be loaded"),
    ],
    ids=["WebAssembly forbidden", "a page for the wasm", "a page for the library"],
)
def test_it_says_why_it_cannot_play(served, rules, cause):
    tab = served(rules=rules).reaches("ended")
    expect(tab.panel).to_contain_text(cause)
    tab.errors.clear()  # Pyodide may leave the failure uncaught too


def test_the_index_has_its_sizes_and_colours_under_a_strict_policy(served, folder, age):
    age("export", "tetris", "maze", "--out", folder / "site/arcade")
    page = served(rules=policy("default-src 'self'"), path="arcade/").page
    expect(page.locator("pre").first).to_have_css("--columns", page.locator("pre").first.get_attribute("data-columns"))
    expect(page.locator("[data-colour]").first).to_have_attribute("style", re.compile("color: "))


@pytest.mark.usefixtures("runtime")
def test_the_exports_list_of_modules_and_its_markers_are_those_of_the_real_pyodide():
    command = [shutil.which("node") or lacking("node"), ROOT / "scripts/describe_pyodide.mjs"]
    real = json.loads(subprocess.run(command, capture_output=True, check=True, timeout=300).stdout)
    kept = json.loads((ROOT / "plugins/age-web/src/age_web/export/pyodide.json").read_text())
    assert kept == real, "write it again, as scripts/describe_pyodide.mjs says"
