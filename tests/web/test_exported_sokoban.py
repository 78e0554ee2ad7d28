"""Sokoban on a phone, in a sandboxed frame from another origin, as itch.io shows it."""

import json
import threading
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest
from conftest import StaticHost
from playwright.sync_api import expect
from tabs import PHONE, SIDEWAYS

STORED = Path(__file__).parents[1] / "stored"
SHOP = """<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
<iframe src="{}" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"
        sandbox="allow-scripts allow-same-origin allow-downloads"></iframe>"""


@pytest.fixture(scope="module")
def site(export):
    return export("html/1234/sokoban", "sokoban")


@pytest.fixture(scope="module")
def shop(site, tmp_path_factory):
    """Its origin differs by its port. Under another name, a private window would deny the frame its storage."""
    folder = tmp_path_factory.mktemp("shop")
    (folder / "index.html").write_text(SHOP.format(f"{site}index.html"))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(StaticHost, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def tab(visit, shop):
    tab = visit(shop, PHONE)
    tab.root = tab.page.frames[1]
    tab.reaches("waiting").button("Play").tap()
    return tab.reaches("playing")


def tap(tab, *labels):
    for label in labels:
        tab.tap(tab.pad(label))


def test_it_is_played_by_touch_upright_and_sideways_and_resumed(tab, age):
    tab.press("ArrowRight")  # the frame has taken the focus
    tab.shows("Moves 1")
    tap(tab, "undo")
    tab.shows("Moves 0")
    tab.page.set_viewport_size(SIDEWAYS)
    tab.root.wait_for_function("innerWidth > innerHeight")
    tap(tab, "right")
    tab.shows("Moves 1")
    tap(tab, "menu")
    expect(tab.button("ok")).to_be_visible()
    tap(tab, "back")
    expect(tab.button("undo")).to_be_visible()
    board = tab.text

    tab.root.goto(tab.root.url)
    tab.reaches("waiting").button("Resume").tap()
    tap(tab.reaches("paused"), "go on")
    assert tab.reaches("playing").text == board
    tap(tab, "undo")
    tab.shows("Moves 0")
    assert age("replay", tab.recording(), "--verify").startswith("Verified")


def test_a_recording_from_cpython_is_chosen_and_plays_to_its_end(tab):
    path = STORED / "recordings" / "sokoban-1.json"
    tab.choose("Recording")
    with tab.page.expect_file_chooser() as chooser:
        tab.choose("Watch one")
    chooser.value.set_files(path)
    tab.shows(" tick ")
    tab.press("End")
    tab.shows(f"END  tick {json.loads(path.read_text())['ticks']}/")
    tap(tab, "leave")
    tab.stops_showing("END")


@pytest.mark.parametrize("lost", ["engine-*.zip", "*.wasm"])
def test_a_file_that_is_missing_is_named_and_the_save_is_offered(visit, site, lost):
    def prepare(page):
        page.route(f"**/{lost}", lambda route: route.fulfill(status=404))
        page.add_init_script("localStorage['age:/html/1234/sokoban/:sokoban:save'] = 'the save'")

    tab = visit(site, prepare=prepare).reaches("ended")
    expect(tab.panel).to_contain_text(f"{Path(lost).suffix} could not be fetched: the server answered 404")
    assert tab.download("Download the recording").read_text() == "the save"
    tab.page.close()
    tab.errors.clear()  # Pyodide leaves the failure uncaught too


def test_a_page_that_is_opened_as_a_file_says_that_it_needs_a_server(visit, site, static_host):
    tab = visit((static_host[0] / "html/1234/sokoban/index.html").as_uri())
    expect(tab.panel).to_be_visible()
    expect(tab.panel).to_contain_text("must come from a web server")
    tab.shows("Level 1/")
