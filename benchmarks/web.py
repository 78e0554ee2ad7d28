"""An exported page in Chromium: how soon it plays, what it downloads, and whether it keeps time on a slow processor."""

import json
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, Response, sync_playwright

from benchmarks.report import Row, figure
from benchmarks.timing import best_of

RUNTIME = Path(__file__).resolve().parents[1] / "node_modules" / "pyodide"
_ROUNDS = 11
THROTTLE = 4
_SECONDS = 10
_TICKS_A_SECOND = 60
# With this seed the computer clears lines within the time, and so there are effects.
_COMPUTER = ("--seed", "3", "-o", "rival=computer", "-o", "skill=hard")
_KEYS = ("s", "ArrowLeft", "e", "ArrowUp", "f", "ArrowRight", "d", "ArrowDown")

_BARE = """<pre id="screen"></pre><script type="module">
const { loadPyodide } = await import("./pyodide/pyodide.mjs");
await loadPyodide();
document.getElementById("screen").dataset.state = "playing";
</script>"""

# The page's own clock notes when each state was last entered, and when the start panel was first painted. Play is
# pressed from within, since Playwright's search for a button would take its time from the page that is being timed.
_STOPWATCH = """window.entered = {};
new MutationObserver((changes) => {
  for (const { target, oldValue } of changes)
    if (target.id === "screen" && target.dataset.state !== oldValue) entered[target.dataset.state] = performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"], attributeOldValue: true });
new MutationObserver((_, observer) => {
  const play = document.querySelector("#panel .start .chief");
  if (!play) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => (entered.panel = performance.now())));
  play.click();
}).observe(document, { subtree: true, childList: true });
AudioBufferSourceNode.prototype.start = new Proxy(AudioBufferSourceNode.prototype.start, {
  apply: (...call) => ((entered.sound = performance.now()), Reflect.apply(...call)),
});"""

NOTE = (
    "Tetris, exported with its runtime and served on loopback to headless Chromium. The start is from navigation "
    f"until play, with Play pressed at once and nothing cached, beside a page that only loads Pyodide; "
    f"best of {_ROUNDS} interleaved runs. The "
    "download is every response but Pyodide's, with no compression by the server. The tick is counted from the "
    f"recording of {_SECONDS} seconds of play, with sound, up to ten keys a second and Chromium's own throttle. "
    "Against the computer, its cleared lines bring effects."
)


def rows() -> Iterator[Row]:
    if not (chromium := shutil.which("chromium")) or not RUNTIME.is_dir():
        yield Row("The web", "not measured: it needs `chromium`, and `npm ci`", reached=False)
        return
    with site() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        starts = {name: partial(_seconds_to_start, browser, f"{address}{name}/") for name in ("tetris", "bare")}
        best = best_of(starts, _ROUNDS)
        ratio, beside = best["tetris"] / best["bare"], f"bare Pyodide {figure(best['bare'])}"
        yield Row(
            "Tetris in a page, seconds to play", figure(best["tetris"]), beside, ratio, "at most 1.3", ratio <= 1.3
        )
        panel = _seconds_to_panel(browser, f"{address}tetris/")
        share = panel / best["bare"]
        yield Row("Tetris in a page, seconds to the start panel", figure(panel), beside, share, "under 1", share < 1)
        size = _bytes_of_ours(browser, f"{address}tetris/") / 1000
        yield Row("Tetris in a page, kB without Pyodide", figure(size), target="under 500", reached=size < 500)
        for rival in ("human", "computer"):
            rate = _ticks_a_second(browser, f"{address}{rival}/")
            work, share = (
                f"Versus a {rival} in a page, CPU throttled {THROTTLE} times, ticks a second",
                rate / _TICKS_A_SECOND,
            )
            yield Row(work, figure(rate), f"real time {_TICKS_A_SECOND}", share, "at least 0.97", share >= 0.97)


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # With the usual 5, one of a browser's six connections can be dropped and wait a second.


@contextmanager
def site() -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="age-") as name:
        folder = Path(name)
        versus = ["-o", "mode=versus"]
        exports = {"tetris": [], "human": [*versus, "-o", "rival=human"], "computer": [*versus, *_COMPUTER]}
        for path, options in exports.items():
            words = ["export", "tetris", *options, "--out", str(folder / path), "--runtime", str(RUNTIME)]
            subprocess.run([sys.executable, "-m", "age_core", *words], check=True, stdout=subprocess.DEVNULL)
        shutil.copytree(RUNTIME, folder / "bare" / "pyodide")
        (folder / "bare" / "index.html").write_text(_BARE)
        with _Server(("127.0.0.1", 0), partial(_QuietHandler, directory=name)) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            yield f"http://127.0.0.1:{server.server_port}/"
            server.shutdown()


def play(page: Page, address: str) -> None:
    page.add_init_script(_STOPWATCH)
    page.goto(address)
    page.wait_for_function("entered.playing", polling=200, timeout=120_000)


def _seconds_to_start(browser: Browser, address: str) -> float:
    with browser.new_page() as page:
        play(page, address)
        return float(page.evaluate("entered.playing")) / 1000


def _seconds_to_panel(browser: Browser, address: str) -> float:
    with browser.new_page() as page:
        play(page, address)
        return float(page.evaluate("entered.panel")) / 1000


def _bytes_of_ours(browser: Browser, address: str) -> int:
    responses: list[Response] = []
    with browser.new_page() as page:
        page.on("response", lambda response: responses.append(response))
        play(page, address)
        return sum(int(each.headers["content-length"]) for each in responses if "/pyodide" not in each.url)


def _ticks_a_second(browser: Browser, address: str) -> float:
    with browser.new_page() as page:
        play(page, address)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
        before = _ticks_so_far(page)
        page.keyboard.press("p")
        ends, presses = time.monotonic() + _SECONDS, 0
        while time.monotonic() < ends:
            page.keyboard.press(_KEYS[presses % len(_KEYS)], delay=100)
            presses += 1
        ticks = _ticks_so_far(page) - before
        if not page.evaluate("entered.sound"):
            raise RuntimeError("the page made no sound, so its speed is not that of a game with sound")
        return ticks / float(page.evaluate("(entered.paused - entered.playing) / 1000"))


def _ticks_so_far(page: Page) -> int:
    """It leaves the game paused."""
    page.get_by_role("button", name="Recording").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    return int(json.loads(download.value.path().read_text())["ticks"])
