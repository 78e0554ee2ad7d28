"""What sound costs an exported page on a slow processor, and how soon it is heard."""

import shutil
import time
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from benchmarks.report import Row, figure
from benchmarks.web import RUNTIME, THROTTLE, play, site

_SECONDS, _ROUNDS, _TICK = 8, 3, 1000 / 60
_PATIENCE = 60
_KEYS = ("ArrowLeft", "ArrowUp", "ArrowRight")

# The page has a timer for each tick, and one called `makeSounds` for each turn of the synthesiser.
_SPY = """window.seen = { ticks: 0, late: 0, turns: [], delays: [], music: null };
let [firstKeyAt, tickAt] = [0, 0];
addEventListener("keydown", () => (firstKeyAt ||= performance.now()), true);
const wait = setTimeout;
window.setTimeout = (work, delay) => {
  const due = performance.now() + Math.max(0, delay ?? 0);
  return wait(() => {
    const began = performance.now();
    if (work.name !== "makeSounds") tickAt = began;
    work();
    if (!firstKeyAt) return;
    if (work.name === "makeSounds") seen.turns.push(performance.now() - began);
    else [seen.ticks, seen.late] = [seen.ticks + 1, seen.late + (began - due > 1000 / 60)];
  }, delay);
};
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (when, offset) {
  const { baseLatency } = (window.context = this.context);
  if (new Error().stack.includes("startMusic")) seen.music ??= performance.now() - firstKeyAt;
  else seen.delays.push(performance.now() - tickAt + 1000 * (baseLatency + 0.006));
  return start.call(this, when, offset);
};"""

NOTE = (
    f"Tetris in headless Chromium, throttled {THROTTLE} times, for {_SECONDS} seconds of ten keys a second. It is "
    f"unmuted at the first key, so its music is made in play; the best of {_ROUNDS} runs, taking turns with a page "
    "that stays muted. A tick is late if its timer is over a tick behind. The delay runs from the start of the tick to "
    "the end of the browser's own buffer, with the limiter's 6 ms; the device's buffer comes on top."
)


class _Run(NamedTuple):
    share_late: float
    turns: list[float]
    delays: list[float]
    music: float | None
    sleeps: bool


def rows() -> Iterator[Row]:
    if not (chromium := shutil.which("chromium")) or not RUNTIME.is_dir():
        yield Row("Sound in a page", "not measured: it needs `chromium`, and `npm ci`", reached=False)
        return
    with site() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        rounds = [[_run(browser, f"{address}tetris/", heard=heard) for heard in (True, False)] for _ in range(_ROUNDS)]
    heard, muted = (min(runs, key=lambda run: run.share_late) for runs in zip(*rounds, strict=True))
    late, beside = f"{heard.share_late:.1%}", f"muted {muted.share_late:.1%}"
    reached = heard.share_late <= muted.share_late + 0.01
    yield Row("Sound in a throttled page, ticks that are late", late, beside, None, "within a point of muted", reached)
    turn, beside = median(heard.turns), f"a tick {figure(_TICK)}"
    work = "Sound in a throttled page, median ms of a turn at making it"
    yield Row(work, figure(turn), beside, turn / _TICK, "under a tick", turn < _TICK)
    delay, work = median(heard.delays), "Sound in a throttled page, median ms from its tick"
    yield Row(work, figure(delay), target="at most 60", reached=delay <= 60)
    seconds = f"over {_SECONDS}" if heard.music is None else figure(heard.music / 1000)
    yield Row("Sound in a throttled page, seconds until Tetris's music starts", seconds)
    yield Row("A muted page, turns at making sounds", str(len(muted.turns)), target="none", reached=not muted.turns)
    state = "suspended" if heard.sleeps else "running"
    yield Row("A paused page, its audio thread", state, target="suspended", reached=heard.sleeps)


def _run(browser: Browser, address: str, *, heard: bool) -> _Run:
    with browser.new_page() as page:
        page.add_init_script(_SPY)
        play(page, f"{address}?mute")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
        page.keyboard.press("m" if heard else "ArrowLeft")
        ends, presses = time.monotonic() + _SECONDS, 0
        while time.monotonic() < ends:
            page.keyboard.press(_KEYS[presses % len(_KEYS)], delay=100)
            presses += 1
        seen = page.evaluate("seen")
        page.keyboard.press("p")
        ends = time.monotonic() + _PATIENCE * heard  # It first makes the rest of the music.
        while not (sleeps := page.evaluate("window.context?.state") == "suspended") and time.monotonic() < ends:
            page.wait_for_timeout(250)
    return _Run(seen["late"] / seen["ticks"], seen["turns"], seen["delays"], seen["music"], sleeps)
