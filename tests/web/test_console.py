"""The console by itself, with the test as its source: what it shows of messages, and which keys it sends."""

import shutil
from importlib.resources import files
from string import Template

import pytest

SOURCE = """
import { Console } from "./console.js";
window.sent = [];
window.page = new Console((key) => sent.push(key));
"""


@pytest.fixture(scope="module")
def address(static_host):
    folder, address = static_host
    site = shutil.copytree(files("age_web") / "page", folder / "console")
    (site / "source.js").write_text(SOURCE)
    page = Template((site / "index.html").read_text(encoding="utf-8"))
    blanks = dict.fromkeys(["assets", "screen", "setup"], "")
    (site / "index.html").write_text(page.safe_substitute(blanks, title="Test", script="source.js"), encoding="utf-8")
    return f"{address}console/"


def test_the_screen_is_text_with_a_row_to_a_line(visit, address):
    tab = visit(address)
    tab.page.evaluate("page.receive({type: 'frame', size: [8, 2], runs: [[1, 1, '<b>x</b>', 'red']]})")
    assert tab.text == "        \n <b>x</b"
