"""Firefox as it is installed, driven by WebDriver BiDi. Playwright drives only a build of its own."""

import json
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from tabs import PATIENCE
from websockets.sync.client import connect

PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0}  # so that it can reach only this machine
KEYS = {"Enter": "\ue007", "ArrowLeft": "\ue012", "ArrowRight": "\ue014"}


@contextmanager
def started(program, profile):
    settings = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(settings))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening on" in line)
            with connect(f"{address}/session", proxy=None, open_timeout=PATIENCE / 1000) as line:
                yield Firefox(line)
        finally:
            process.terminate()


class Firefox:
    def __init__(self, line):
        self._line, self._numbers = line, count()
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def _call(self, method, **parameters):
        self._line.send(json.dumps({"id": (number := next(self._numbers)), "method": method, "params": parameters}))
        while (answer := json.loads(self._line.recv(PATIENCE / 1000))).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    def go(self, address):
        self._call("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def text(self, selector="#screen", part="textContent"):
        script = f"String(document.querySelector({json.dumps(selector)}).{part})"
        answer = self._call("script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=False)
        return answer.get("result", {}).get("value", "")

    def shows(self, wanted, *where):
        end = time.monotonic() + PATIENCE / 1000
        while wanted not in (text := self.text(*where)):
            assert time.monotonic() < end, f"{wanted} is not in {text}\n{self.text('#panel')}"
            time.sleep(0.1)

    def reaches(self, state):
        self.shows(state, "#screen", "dataset.state")

    def press(self, *keys):
        strokes = [{"type": kind, "value": KEYS.get(key, key)} for key in keys for kind in ("keyDown", "keyUp")]
        self._call("input.performActions", context=self._tab, actions=[{"type": "key", "id": "k", "actions": strokes}])
