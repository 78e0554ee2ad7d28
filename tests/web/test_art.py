"""A game's art in a page: what is exported, and how blocks, box lines and braille are drawn by two browsers."""

import base64
import contextlib
import io
import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import time

import pytest
from PIL import Image
from websockets.sync.client import connect

pytestmark = pytest.mark.ci

GAME = """
from pathlib import Path

import age_art as art
from age_core import Game, label


class Gallery(Game):
    tick = None

    def setup(self, board):
        self.blocks = art.load(Path(__file__).with_name("blocks.png"))
        self.lines = art.load(Path(__file__).with_name("lines.ans"))
        board.on_draw(self.draw)

    def draw(self, screen):
        screen.shape(0, 0, self.blocks.coloured("#ffffff"))
        screen.shape(0, 5, self.lines)
        screen.shape(0, 12, label("⡇" * 77 + "█", colour="#ffffff on #000000"))
        screen.text(0, 14, "ready")
"""
BOX = ["┌" + "─" * 76 + "┐", *["│" + " " * 76 + "│"] * 3, "└" + "─" * 76 + "┘"]
PICTURE = (
    "document.querySelector('#screen').textContent.includes('ready') && document.querySelector('#backdrop').toDataURL()"
)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gallery")
    image = Image.new("RGBA", (78, 8))
    image.paste("white", (0, 1, 78, 7))
    image.save(folder / "blocks.png")
    (folder / "lines.ans").write_bytes(("\x1b[1m" + "\r\n".join(BOX)).encode("cp437"))
    (folder / "gallery.py").write_text(GAME, encoding="utf-8")
    return folder / "gallery.py"


@pytest.fixture(scope="module")
def site(export, game):
    files = [word for name in ("blocks.png", "lines.ans") for word in ("--include", game.with_name(name))]
    return export("gallery", game, *files) + "?play"


def test_art_that_was_left_out_is_named(game, tmp_path):
    command = [sys.executable, "-m", "age_core", "export", game, "--include", game.with_name("blocks.png")]
    environment = {**os.environ, "AGE_HOME": str(tmp_path)}
    done = subprocess.run([*command, "--out", tmp_path / "site"], capture_output=True, text=True, env=environment)
    assert done.returncode == 2
    assert re.search(r"cannot load lines\.ans.*--include", done.stderr)


def picture_in_chromium(site, request):
    tab = request.getfixturevalue("visit")(
        site, {"viewport": {"width": 1111, "height": 700}, "device_scale_factor": 1.25}
    )
    return tab.reaches("playing").page.wait_for_function(PICTURE).json_value()


def picture_in_firefox(site, request):
    """Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi."""
    program = shutil.which("firefox-esr") or pytest.skip("NOT CHECKED, for want of firefox-esr on PATH")
    profile = request.getfixturevalue("tmp_path")
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);')
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with contextlib.ExitStack() as stack:
        environment = {**os.environ, "HOME": str(profile)}
        firefox = stack.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment))
        stack.callback(firefox.terminate)
        address = next(found[0] for line in firefox.stderr if (found := re.search(r"ws://127\S+", line)))
        link, numbers = stack.enter_context(connect(f"{address}/session", proxy=None)), itertools.count()

        def ask(method, **parameters):
            link.send(json.dumps({"id": next(numbers), "method": method, "params": parameters}))
            return json.loads(link.recv(timeout=120))["result"]

        ask("session.new", capabilities={})
        tab = ask("browsingContext.create", type="tab")["context"]
        ask("browsingContext.navigate", context=tab, url=site, wait="complete")
        for _ in range(360):
            answer = ask("script.evaluate", expression=PICTURE, target={"context": tab}, awaitPromise=False)
            if picture := answer["result"]["value"]:
                return picture
            time.sleep(0.5)
    pytest.fail("the game never showed in Firefox")


@pytest.mark.parametrize("picture_in", [picture_in_chromium, picture_in_firefox], ids=["chromium", "firefox"])
def test_blocks_and_box_lines_have_no_gaps_and_braille_keeps_its_columns(picture_in, site, request):
    image = Image.open(io.BytesIO(base64.b64decode(picture_in(site, request).partition(",")[2]))).convert("L")
    width, height = image.width // 80, image.height // 25

    def ink(column, row, columns, rows):
        """The pixels of some cells of the play area, as lines in which `#` is white."""
        left, top = (column + 1) * width, (row + 1) * height
        across, down = range(left, left + columns * width), range(top, top + rows * height)
        return ["".join("#" if image.getpixel((x, y)) > 240 else "." for x in across) for y in down]

    assert "\n".join(ink(0, 0, 78, 4)).count("\n".join(["#" * 78 * width] * 3 * height)) == 1
    box = ink(0, 5, 78, 5)
    assert sum("#" * 77 * width in line for line in (box[(height - 1) // 2], box[4 * height + (height - 1) // 2])) == 2
    columns = ["".join(column) for column in zip(*box, strict=True)]
    assert all(any("#" * 4 * height in column for column in side) for side in (columns[:width], columns[-width:]))
    first = ink(0, 12, 1, 1)
    assert ink(0, 12, 78, 1) == [line * 77 + "#" * width for line in first]
    assert re.fullmatch(r"\.*(#+\.+){3}#+\.*", "".join(line[width // 4] for line in first))
    assert not any("#" in line[width // 2 + 1 :] for line in first)
