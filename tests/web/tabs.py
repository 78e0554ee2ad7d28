"""A browser's tab, as a player sees and handles it."""

import json
import re
import time

from playwright.sync_api import expect

PATIENCE = 90_000  # milliseconds; Python's start is slow on a busy machine
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 720}, "device_scale_factor": 2, "is_mobile": True, "has_touch": True}
REST = 320  # milliseconds, for which a button that has just appeared ignores a tap
SIDEWAYS = {"width": 780, "height": 340}

_ALT, _CTRL, _META, _SHIFT = 1, 2, 4, 8
_GAMEPAD = {"A": 0, "X": 2, "RT": 7, "Start": 9, "up": 12, "left": 14, "right": 15}
_MODIFIERS = {"alt": _ALT, "ctrl": _CTRL, "meta": _META, "shift": _SHIFT}


class Tab:
    """`page` is Playwright's. `root` is where the console is: the page, or a frame in it."""

    def __init__(self, page):
        self.page = self.root = page
        self.errors, self.requests = [], []
        self._fingers = {}
        self._devtools = page.context.new_cdp_session(page)
        page.on("pageerror", lambda error: self.errors.append(error.message))
        page.on("request", lambda request: self.requests.append(request))

    # Looking

    @property
    def screen(self):
        return self.root.locator("#screen")

    @property
    def panel(self):
        return self.root.locator("#panel")

    @property
    def toast(self):
        return self.root.locator("#toast")

    @property
    def text(self):
        return self.screen.text_content()

    @property
    def state(self):
        return self.screen.get_attribute("data-state")

    def reaches(self, *states):
        expect(self.screen).to_have_attribute("data-state", re.compile("|".join(states)), timeout=PATIENCE)
        return self

    def shows(self, text):
        """Wait for some text, spaces and all, or a pattern."""
        expect(self.screen).to_contain_text(_pattern(text))

    def tells(self, text):
        """Wait for some text in the panel, where the pause, help and end screens are."""
        expect(self.panel).to_contain_text(_pattern(text))

    def stops_showing(self, text):
        expect(self.screen).not_to_contain_text(_pattern(text))

    def stored(self):
        """The origin's storage, by the last part of each name."""
        return {name.split(":")[-1]: text for name, text in self.root.evaluate("({...localStorage})").items()}

    def saves(self, is_wanted):
        """Wait until the page has, by itself, saved a game of which this is true."""
        end = time.monotonic() + PATIENCE / 1000
        while not ((text := self.stored().get("save")) and is_wanted(json.loads(text))):
            assert time.monotonic() < end, f"the save is still {text}"
            self.page.wait_for_timeout(100)

    # Keys

    def press(self, *keys):
        """By Playwright's names, on a US keyboard."""
        for key in keys:
            self.page.keyboard.press(key)

    def key(self, kind, key, code, *modifiers, repeat=False):
        """The `"down"` or `"up"` of a key on any layout: `key` is what it gives, and `code` is its place."""
        event = {"type": f"key{kind.title()}", "key": key, "code": code, "autoRepeat": repeat}
        self._devtools.send("Input.dispatchKeyEvent", {**event, "modifiers": sum(map(_MODIFIERS.get, modifiers))})

    def strike(self, key, code, *modifiers):
        self.key("down", key, code, *modifiers)
        self.key("up", key, code, *modifiers)

    def compose(self, text):
        """Half-made text from an input method. `page.keyboard.insert_text` finishes it."""
        caret = dict.fromkeys(["selectionStart", "selectionEnd"], len(text))
        self._devtools.send("Input.imeSetComposition", {"text": text, **caret})

    def lose_focus(self):
        """A browser with no window never does, so this is only the event."""
        self.root.evaluate("dispatchEvent(new Event('blur'))")

    # The mouse and fingers

    def button(self, label):
        return self.root.get_by_role("button", name=label, exact=True)

    def choose(self, label):
        self.button(label).click()

    def pad(self, label, side="*"):
        """The middle of a button for touch. Two players have a `side` each: `"left"` and `"right"`."""
        pads = self.root.locator(".pad" if side == "*" else f"#{side}-pad")
        box = pads.get_by_role("button", name=label, exact=True).bounding_box()
        self.page.wait_for_timeout(REST)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def cell(self, column, row):
        """The middle of a cell of the screen."""
        box, lines = self.screen.bounding_box(), self.text.split("\n")
        width, height = box["width"] / len(lines[0]), box["height"] / len(lines)
        return box["x"] + (column + 0.5) * width, box["y"] + (row + 0.5) * height

    def touch(self, finger, point):
        """Put a finger down, or slide it. Fingers are numbered."""
        kind = "touchMove" if finger in self._fingers else "touchStart"
        self._fingers[finger] = {"id": finger, "x": point[0], "y": point[1]}
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [*self._fingers.values()]})

    def lift(self, finger):
        lifted = [self._fingers.pop(finger)]
        self._devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": lifted})

    def tap(self, point):
        self.touch(0, point)
        self.lift(0)

    def play(self, label="Play"):
        """Begin a new game from the start panel, over any save."""
        self.reaches("waiting", "ended").choose(label)
        self.root.wait_for_function("!document.querySelector('#panel .start')", timeout=PATIENCE)
        if self.button("New game").is_visible():
            self.choose("New game")
        return self.reaches("playing")

    def start_again(self):
        """Leave whatever an earlier test has left, and begin a new game."""
        for _ in range(5):
            if self.button("Play").is_visible():
                return self.play()
            if self.state == "playing":
                self.choose("Pause")
            self.press("Enter" if self.state == "ended" else "q")
        raise AssertionError(f"the game cannot be left:\n{self.text}")

    # Gamepads. A browser cannot be given a false one, so these stand in for what it would report.

    def plug_in_gamepads(self, count):
        self.root.evaluate(
            """count => {
                window.gamepads = Array.from({length: count}, (_, index) => ({index, axes: [], buttons: []}));
                navigator.getGamepads = () => (window.looks = (window.looks ?? 0) + 1, gamepads);
                dispatchEvent(new Event("gamepadconnected"));
            }""",
            count,
        )

    def push(self, gamepad, name):
        """Press a button of the standard mapping for one of the page's looks, and let it go."""
        self.root.evaluate(
            """async ([gamepad, place]) => {
                for (const pressed of [true, false]) {
                    gamepads[gamepad].buttons[place] = {pressed};
                    for (const seen = looks; looks === seen; ) await new Promise((done) => setTimeout(done));
                }
            }""",
            [gamepad, _GAMEPAD[name]],
        )

    # Files

    def recording(self):
        """Download the recording of the game in play, which pauses it, and return its path."""
        self.choose("Recording")
        return self.download("Download")

    def download(self, label):
        """Press a button, and return the path of what it downloads."""
        with self.page.expect_download() as started:
            self.choose(label)
        return started.value.path()

    def drop(self, content):
        """Drop a file on the page. It holds this text, or this as JSON."""
        self.root.evaluate(
            """text => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([text], "dropped.json"));
                document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
            }""",
            content if isinstance(content, str) else json.dumps(content),
        )


def _pattern(text):
    return re.compile(re.escape(text)) if isinstance(text, str) else text
