"""The console by itself, with the test as its source: what it shows of messages, and which keys it sends."""

import io
import shutil
from importlib.resources import files
from string import Template

import pytest
from PIL import Image, ImageChops
from tabs import PHONE, SIDEWAYS

SOURCE = """
import { Console } from "./console.js";
window.sent = [];
window.taken = [];
window.page = new Console((key) => sent.push(key));
addEventListener("keydown", (event) => event.defaultPrevented && taken.push(event.key));
"""
INK, PAPER = (0xCC, 0xCC, 0xCC), (0x0B, 0x0C, 0x10)
ARROWS = ["left", "right", "up", "down"]


@pytest.fixture(scope="module")
def address(static_host):
    folder, address = static_host
    site = shutil.copytree(files("age_web") / "page", folder / "console", dirs_exist_ok=True)
    (site / "source.js").write_text(SOURCE)
    page = Template((site / "index.html").read_text(encoding="utf-8"))
    blanks = dict.fromkeys(["assets", "root", "screen", "setup"], "")
    (site / "index.html").write_text(page.safe_substitute(blanks, title="Test", script="source.js"), encoding="utf-8")
    return f"{address}console/"


@pytest.fixture(scope="module")
def tabs(visit, address):
    return visit(address), visit(address, PHONE)


@pytest.fixture
def desktop(tabs):
    return cleared(tabs[0], {"width": 1280, "height": 720})


@pytest.fixture
def phone(tabs):
    return cleared(tabs[1], PHONE["viewport"])


def cleared(tab, viewport):
    tab.lose_focus()
    resize(tab, viewport)
    give_controls(tab)
    draw(tab, [" " * 80] * 25)
    tab.page.evaluate("sent.length = taken.length = 0")
    return tab


def resize(tab, viewport):
    if tab.page.viewport_size != viewport:
        tab.page.set_viewport_size(viewport)
        tab.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def give(tab, message):
    tab.page.evaluate("message => page.receive(message)", message)


def give_controls(tab, **fields):
    plain = {"state": "playing", "keys": [], "pads": [], "hints": [], "text": False, "mouse": False}
    give(tab, {"type": "controls", **plain, **fields})


def draw(tab, lines, colour=None):
    runs = [[y, 0, line, colour] for y, line in enumerate(lines)]
    give(tab, {"type": "frame", "size": [len(lines[0]), len(lines)], "runs": runs})


def pad(*keys, **fields):
    return {"buttons": [{"key": key, "label": key} for key in keys], **fields}


def sent(tab, *fields):
    keys = tab.page.evaluate("sent.splice(0)")
    return [" ".join(str(key[name]) for name in fields or ("kind", "key") if key.get(name)) for key in keys]


def picture(tab):
    return Image.open(io.BytesIO(tab.screen.screenshot())).convert("RGB")


def is_in_view(box, viewport):
    return all(0 <= box[start] <= viewport[size] - box[size] for start, size in [("x", "width"), ("y", "height")])


def overlap(one, other):
    return all(
        one[start] + one[size] > other[start] + 0.5 and other[start] + other[size] > one[start] + 0.5
        for start, size in [("x", "width"), ("y", "height")]
    )


# The screen


def test_the_screen_is_text_with_a_row_to_a_line(desktop):
    draw(desktop, ["abcd", "e♥─h"])
    give(desktop, {"type": "frame", "runs": [[0, 2, "XYZ", "red"], [9, 0, "beyond", None]]})
    assert desktop.text == desktop.screen.inner_text() == "abXY\ne♥─h"


def test_nothing_in_a_message_is_markup(desktop):
    markup = "<img src=x>&amp;"
    draw(desktop, [markup], "red;background:url(x)")
    give_controls(desktop, hints=[[markup, markup]], pads=[pad(markup, name=markup)] * 2)
    desktop.page.evaluate(
        "text => { page.toast(text); page.remark(text); page.openPanel({title: text, text}) }", markup
    )
    assert desktop.text == desktop.toast.text_content() == markup
    assert desktop.page.locator("img, [style*=url]").count() == 0
    desktop.page.evaluate("page.closePanel(); document.getElementById('toast').hidden = true")


@pytest.mark.parametrize(("box", "strands"), [("┌─┐│ │└─┘", 1), ("┏━┓┃ ┃┗━┛", 1), ("╔═╗║ ║╚═╝", 2)])
def test_box_lines_join_squarely_with_no_gap_or_blur(desktop, box, strands):
    resize(desktop, {"width": 333, "height": 257})
    draw(desktop, [box[:3], box[3:6], box[6:]])
    image = picture(desktop)
    inked = {(x, y) for x in range(image.width) for y in range(image.height) if image.getpixel((x, y)) == INK}
    (left, top), (right, bottom) = min(inked), max(inked)
    assert {(x, y) for x in range(left, right + 1) for y in (top, bottom)} <= inked
    assert {(x, y) for x in (left, right) for y in range(top, bottom + 1)} <= inked
    assert {colour for _, colour in image.crop((left, top, right, bottom)).getcolors()} == {INK, PAPER}
    middle = (top + bottom) // 2
    assert sum((x, middle) in inked and (x - 1, middle) not in inked for x in range(image.width)) == 2 * strands


def test_a_letter_is_painted_in_its_cell_and_leaves_no_trace(desktop):
    blank = picture(desktop)
    width, height = blank.width / 80, blank.height / 25
    for letter in "W_g♥Ж":
        give(desktop, {"type": "frame", "runs": [[3, 17, letter, None]]})
        left, top, right, bottom = ImageChops.difference(picture(desktop), blank).getbbox()
        assert 17 * width - 1 <= left < right <= 18 * width + 1
        assert 3 * height - 1 <= top < bottom <= 4 * height + 1
    give(desktop, {"type": "frame", "runs": [[3, 17, " ", None]]})
    assert ImageChops.difference(picture(desktop), blank).getbbox() is None


def test_inks_and_papers_have_their_colours(desktop):
    draw(desktop, ["▀▀"], "#ff8800 on blue")
    image = picture(desktop)
    assert image.getpixel((image.width // 2, 5)) == (0xFF, 0x88, 0x00)
    assert image.getpixel((image.width // 2, image.height - 5)) == (0x33, 0x88, 0xFF)


@pytest.mark.parametrize("size", [(22, 15), (80, 25), (242, 85)])
def test_any_screen_fits_any_window(desktop, phone, size):
    for tab, viewport in [(desktop, {"width": 1280, "height": 720}), (phone, PHONE["viewport"]), (phone, SIDEWAYS)]:
        draw(tab, [("i♥W─" * 70)[: size[0] - 1] + "$"] * size[1])
        resize(tab, viewport)
        box, stage = tab.screen.bounding_box(), tab.page.locator("#stage").bounding_box()
        assert is_in_view(box, viewport)
        assert max(box["width"] / stage["width"], box["height"] / stage["height"]) > 0.7
        assert box == pytest.approx(tab.page.locator("canvas").bounding_box(), abs=0.1)


# Keys


@pytest.mark.parametrize(
    ("stroke", "meaning"),
    [
        (("a", "KeyA"), "a"),
        (("A", "KeyA", "shift"), "shift+a"),
        (("A", "KeyA"), "a"),  # Caps Lock
        (("?", "Slash", "shift"), "?"),
        ((" ", "Space"), "space"),
        (("ArrowLeft", "ArrowLeft", "shift"), "shift+left"),
        (("ArrowLeft", "Numpad4"), "left"),
        (("z", "KeyW"), "z w"),  # French
        (("&", "Digit1"), "& 1"),
        (("Dead", "BracketLeft"), "["),
        (("ф", "KeyA"), "ф a"),  # Russian
        (("Ф", "KeyA", "shift"), "shift+ф a"),
    ],
)
def test_a_key_has_its_name_and_its_place_on_any_layout(desktop, stroke, meaning):
    desktop.strike(*stroke)
    assert sent(desktop, "kind", "key", "place") == [f"press {meaning}", f"release {meaning}"]


@pytest.mark.parametrize("held", [{}, {"ctrlKey": True, "altKey": True}], ids=["Linux", "Windows"])
def test_altgr_types_its_character(desktop, held):
    event = {"key": "@", "code": "KeyQ", "modifierAltGraph": True, "bubbles": True, **held}
    desktop.page.evaluate("fields => document.body.dispatchEvent(new KeyboardEvent('keydown', fields))", event)
    assert sent(desktop, "kind", "key", "text") == ["press @ @"]


def test_a_held_key_is_one_press_and_is_released_under_the_name_that_it_had(desktop):
    desktop.key("down", "/", "Slash")
    desktop.key("down", "a", "KeyA")
    desktop.key("down", "a", "KeyA", repeat=True)
    desktop.key("up", "?", "Slash", "shift")
    assert sent(desktop) == ["press /", "press a", "release /"]


def test_a_held_letter_repeats_as_text(desktop):
    give_controls(desktop, text=True)
    desktop.key("down", "a", "KeyA")
    desktop.key("down", "a", "KeyA", repeat=True)
    assert sent(desktop, "text") == ["a", "a"]


def test_the_browsers_shortcuts_are_left_alone_unless_the_game_binds_them(desktop):
    give_controls(desktop, keys=["r", "left", "ctrl+x", "f2"])
    for stroke in [("r", "KeyR", "ctrl"), ("r", "KeyR", "meta"), ("+", "Equal", "ctrl"), ("в", "KeyD", "alt")]:
        desktop.strike(*stroke)
    for stroke in [("ArrowLeft", "ArrowLeft", "alt"), ("F5", "F5"), ("F12", "F12"), ("Tab", "Tab")]:
        desktop.strike(*stroke)
    assert sent(desktop) == desktop.page.evaluate("taken") == []
    for stroke in [("x", "KeyX", "ctrl"), ("F2", "F2"), ("ArrowDown", "ArrowDown")]:
        desktop.strike(*stroke)
    assert sent(desktop, "key")[::2] == ["ctrl+x", "f2", "down"]
    assert desktop.page.evaluate("taken") == ["x", "F2", "ArrowDown"]


def test_losing_focus_lets_go_of_keys_and_fingers(phone):
    give_controls(phone, pads=[pad("x")])
    phone.key("down", "a", "KeyA")
    phone.touch(1, phone.pad("x"))
    phone.lose_focus()
    phone.lift(1)
    assert sent(phone) == ["press a", "press x", "release a", "release x", "away"]


def test_a_dead_key_composes_after_a_click_has_taken_the_focus(desktop):
    give_controls(desktop, text=True)
    desktop.page.mouse.click(2, 400)
    desktop.strike("Dead", "BracketLeft")
    desktop.compose("^")
    desktop.page.keyboard.insert_text("ê")
    assert sent(desktop, "kind", "text") == ["press ê", "release ê"]


# Touch


def test_each_finger_holds_a_button_and_may_slide(phone):
    give_controls(phone, pads=[pad(*ARROWS, "x")])
    phone.touch(1, phone.pad("left"))
    phone.touch(2, phone.pad("x"))
    phone.touch(1, phone.pad("right"))
    phone.lift(2)
    phone.lift(1)
    assert sent(phone) == ["press left", "press x", "release left", "press right", "release x", "release right"]


def test_a_finger_that_is_still_hammering_does_not_dismiss_the_end(phone):
    give_controls(phone, pads=[pad("enter")])
    point = phone.pad("enter")
    phone.page.evaluate("void (performance.now = () => 0)")
    give_controls(phone, state="ended", pads=[pad("enter", player=None)])
    phone.tap(point)
    assert sent(phone) == []
    phone.page.evaluate("performance.now = () => 1000")
    phone.tap(point)
    phone.page.evaluate("delete performance.now")
    assert sent(phone) == ["press enter", "release enter"]


@pytest.mark.parametrize("viewport", [PHONE["viewport"], {"width": 320, "height": 568}, SIDEWAYS], ids=str)
def test_no_button_is_off_the_display_or_under_anything(phone, viewport):
    resize(phone, viewport)
    two = [pad(*ARROWS, *"abc", player=number, name="Someone") for number in (1, 2)]
    for pads in [[pad(*ARROWS)], [pad("left", "right", "up")], [pad("a", "b")], [pad(*ARROWS, *"abcdefgh")], two]:
        give_controls(phone, pads=pads, text=True)
        boxes = phone.page.locator("button:visible, #screen").evaluate_all(
            "all => all.map((each) => each.getBoundingClientRect().toJSON())"
        )
        assert len(boxes) > sum(len(each["buttons"]) for each in pads)
        assert all(is_in_view(box, viewport) for box in boxes), pads
        assert not any(overlap(one, other) for place, one in enumerate(boxes) for other in boxes[:place]), pads


def test_a_tap_is_a_click_and_a_long_touch_a_right_click(phone):
    give_controls(phone, mouse=True)
    phone.page.evaluate("window.later = setTimeout; void (window.setTimeout = () => 0)")  # a slow tap is still a tap
    phone.tap(phone.cell(79, 24))
    phone.page.wait_for_function("sent.length === 1")
    phone.page.evaluate("void (window.setTimeout = later)")
    phone.touch(1, phone.cell(3, 4))
    phone.page.wait_for_function("sent.length === 2")
    phone.lift(1)
    assert sent(phone, "key", "at") == ["click [79, 24]", "rightclick [3, 4]"]


def test_a_phones_keyboard_types_and_corrects(phone):
    give_controls(phone, text=True)
    phone.button("Type").tap()
    phone.compose("te")
    phone.compose("teh")
    phone.page.keyboard.insert_text("the")
    assert sent(phone, "key")[::2] == ["t", "e", "h", "backspace", "backspace", "h", "e"]


def test_a_corner_of_the_cross_presses_both_its_arrows(phone):
    give_controls(phone, pads=[pad(*ARROWS, "x")])
    (x, _), (_, y) = phone.pad("left"), phone.pad("up")
    phone.touch(1, (x, y))
    phone.touch(1, phone.pad("up"))
    phone.lift(1)
    assert sent(phone) == ["press left", "press up", "release left", "release up"]


def test_a_button_that_has_just_appeared_ignores_a_tap_but_not_a_key(phone):
    give_controls(phone, pads=[pad("enter")])
    point = phone.pad("enter")
    phone.page.evaluate("void (performance.now = () => 0)")
    give_controls(phone, pads=[pad("space")])
    phone.tap(point)
    phone.page.evaluate("new Promise(requestAnimationFrame)")
    phone.button("space").press("Enter")
    phone.page.evaluate("delete performance.now; document.activeElement.blur()")
    assert sent(phone) == ["press space", "release space"]


def test_the_enter_that_confirms_an_input_methods_text_in_safari_is_not_the_games(desktop):
    for code in (229, 13):
        event = {"key": "Enter", "code": "Enter", "keyCode": code, "bubbles": True}
        desktop.page.evaluate("fields => document.body.dispatchEvent(new KeyboardEvent('keydown', fields))", event)
    assert sent(desktop) == ["press enter"]


# A narrow screen


def layout(*panels, pace="turns"):
    return {"panels": panels, "status": 3, "pace": pace}


def test_with_no_panels_empty_margins_are_trimmed_until_they_are_drawn_on(phone):
    give_controls(phone, layout=layout())
    give(phone, {"type": "frame", "runs": [[10, 30, "#" * 20, None], [22, 0, "Lives 3", None]]})
    assert phone.page.evaluate("page.screen.shown")[::2] == [30, 20]
    assert phone.page.locator("#lines").inner_text().split() == ["Lives", "3"]
    give(phone, {"type": "frame", "runs": [[10, 5, "@", None]]})
    give(phone, {"type": "frame", "runs": [[10, 5, " ", None]]})
    assert phone.page.evaluate("page.screen.shown")[::2] == [5, 45]


def test_a_wide_game_fills_an_upright_phone_and_its_letters_are_stretched_to_be_read(phone):
    give_controls(phone, layout=layout([1, 1, 78, 20], pace="real time"))
    give(phone, {"type": "frame", "runs": [[5, 10, "H", "bright_white"]]})
    glass = Image.open(io.BytesIO(phone.page.locator("#glass").screenshot())).convert("L")
    left, top, right, bottom = glass.point(lambda light: 255 * (light > 128)).getbbox()
    assert glass.size == pytest.approx((2 * 390, 2 * 300), abs=2)
    assert right - left <= 2 * 5
    assert bottom - top >= 2 * 8.5  # That is the height of a capital at 12 px.


def test_a_touch_screen_leaves_out_the_phrases_that_only_name_a_key(phone):
    give_controls(phone, layout={**layout(), "keyWords": ["r roll", "q quit"]})
    give(phone, {"type": "frame", "runs": [[22, 0, "Your roll   r roll   a hit   q quit", None]]})
    assert phone.page.locator("#lines").inner_text().split() == ["Your", "roll", "a", "hit"]


def test_a_tap_on_a_panel_that_has_been_moved_is_on_its_own_cell(phone):
    give_controls(phone, mouse=True, layout=layout([40, 1, 30, 10], [1, 1, 30, 1], pace="real time"))
    box = phone.page.locator(".part").bounding_box()
    phone.page.mouse.click(box["x"] + box["width"] * 2.5 / 30, box["y"] + box["height"] / 2)
    assert sent(phone, "at") == ["[3, 1]"]


def test_a_small_square_is_marked_by_one_tap_and_clicked_by_the_next(phone):
    give_controls(phone, mouse=True, layout=layout([1, 1, 78, 20]))
    phone.page.evaluate("window.later = setTimeout; void (window.setTimeout = () => 0)")  # a slow tap is still a tap
    for cell in [(10, 5), (20, 6), (21, 6)]:
        phone.tap(phone.cell(*cell))
    phone.page.wait_for_function("sent.length")
    phone.page.evaluate("void (window.setTimeout = later)")
    assert sent(phone, "key", "at") == ["click [20, 6]"]


def test_the_line_that_is_typed_stays_above_a_phones_keyboard(phone):
    resize(phone, SIDEWAYS)
    give_controls(phone, text=True, layout=layout([1, 1, 40, 20]))
    cover = """height => {
        Object.defineProperty(visualViewport, "height", {value: height ?? innerHeight, configurable: true});
        visualViewport.dispatchEvent(new Event("resize"));
    }"""
    phone.page.evaluate(cover, 130)
    give(phone, {"type": "frame", "runs": [[18, 3, "A", None]]})
    (_, above), (_, middle) = phone.cell(3, 17), phone.cell(3, 18)
    phone.page.evaluate(cover, None)
    assert 0 < above < middle - 12 < 118


# Gamepads


def test_a_gamepad_presses_a_pads_keys_and_can_type_and_click(desktop):
    desktop.plug_in_gamepads(1)
    give_controls(desktop, pads=[pad("left", "z", "x", "c")])
    for name in ("left", "X"):
        desktop.push(0, name)
    assert sent(desktop) == ["press left", "release left", "press c", "release c"]
    give_controls(desktop, text=True)
    for name in ("right", "RT"):
        desktop.push(0, name)
    give_controls(desktop, mouse=True)
    for name in ("up", "left", "A"):
        desktop.push(0, name)
    desktop.plug_in_gamepads(0)
    assert sent(desktop, "key", "at") == ["b", "click [39, 12]"]
