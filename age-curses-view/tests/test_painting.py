import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from age_core import COLOURS, Frame
from age_curses_view.layout import lay_out
from age_curses_view.painter import Painter
from age_curses_view.palette import Palette

# What the emulator calls each colour, written out so that the palette is not checked against itself.
SEEN_AS = {
    None: ("default", "default"),
    "red": ("red", "default"),
    "bright_green": ("brightgreen", "default"),
    "orange": ("ff8700", "default"),
    "black on cyan": ("black", "cyan"),
    "white on red": ("white", "red"),
}


def frame_of(cells=(), status=("", "", "")):
    edge = "+" + "-" * 78 + "+"
    lines = [list(line.ljust(80)) for line in [edge, *["|" + " " * 78 + "|"] * 20, edge, *status]]
    colours = [[None] * 80 for _ in lines]
    for x, y, character, colour in cells:
        lines[y][x], colours[y][x] = character, colour
    return Frame(tuple(map("".join, lines)), tuple(map(tuple, colours)))


class Emulator:
    def __init__(self, size, colours=256):
        self.size = size
        self.screen = pyte.Screen(*size)
        self.stream = pyte.Stream(self.screen)
        self.stream.feed("\x1b[?7lleft over from the shell")
        self.painter = Painter(Palette(colours))

    def show(self, frame):
        output = self.painter.paint(lay_out(frame, self.size))
        self.stream.feed(output)
        return output


def near_the_edges(size):
    return st.sampled_from([0, 1, 2, 3, 5, size - 2, size - 1]) | st.integers(0, size - 1)


cells = st.tuples(near_the_edges(80), near_the_edges(25), st.sampled_from("  #o["), st.sampled_from(list(SEEN_AS)))


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(cells, max_size=40), min_size=1, max_size=5), st.sampled_from([(80, 25), (91, 30)]))
def test_after_any_frames_the_terminal_shows_the_last(scenes, size):
    emulator = Emulator(size)
    for scene in scenes:
        emulator.show(frame := frame_of(scene))
    left, top = (size[0] - 80) // 2, (size[1] - 25) // 2
    for y in range(size[1]):
        for x in range(size[0]):
            inside = 0 <= x - left < 80 and 0 <= y - top < 25
            character = frame.lines[y - top][x - left] if inside else " "
            ink, paper = SEEN_AS[frame.colours[y - top][x - left] if inside else None]
            cell = emulator.screen.buffer[y][x]
            assert (cell.data, cell.bg) == (character, paper), (x, y)
            assert character == " " or cell.fg == ink, (x, y)


def test_only_what_changed_is_written():
    emulator = Emulator((80, 25))
    emulator.show(frame_of([(10, 5, "o", None)]))
    assert emulator.show(frame_of([(10, 5, "o", None)])) == ""
    assert emulator.show(frame_of([(11, 5, "o", None)])) == "\x1b[6;11H o"


@pytest.mark.parametrize(
    ("first", "edge"),
    [
        ("", "+" + "-" * 78 + "+"),
        ("Score 5", "+- Score 5 " + "-" * 68 + "+"),
        ("x" * 80, "x" * 80),
        ("Ready!".center(80), "+" + " Ready! ".center(78, "-") + "+"),
    ],
)
def test_in_24_rows_the_first_status_line_is_in_the_bottom_edge(first, edge):
    emulator = Emulator((80, 24))
    emulator.show(frame_of(status=(first, "second", "third")))
    assert [line.rstrip() for line in emulator.screen.display[21:]] == [edge, "second", "third"]


@pytest.mark.parametrize("size", [(40, 10), (79, 30), (100, 23), (12, 3)])
def test_a_small_window_says_what_it_needs(size):
    emulator = Emulator(size)
    emulator.show(frame_of())
    assert "80x24" in "".join(emulator.screen.display)


@pytest.mark.parametrize("light", [False, True])
def test_eight_colours_use_only_the_eight_codes(light):
    palette = Palette(8, light)
    pens = [palette[colour] for name in COLOURS for colour in (name, f"{name} on {name}")]
    codes = {int(code or 0) for pen in pens for code in pen.sequence[2:-1].split(";")}
    assert codes <= {0, 1, *range(30, 38), *range(40, 48)}


# Stock xterm's sixteen. It shows bold ink in the brighter eight.
XTERM = (
    "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
)
SHADES = [*XTERM.split(), *pyte.graphics.FG_BG_256[16:]]


def in_xterm(colour, colours, light):
    ink, paper, bold = (0, 15, False) if light else (15, 0, False)
    codes = iter(int(code or 0) for code in Palette(colours, light)[colour].sequence[2:-1].split(";"))
    for code in codes:
        if code == 1:
            bold = True
        elif code:
            shade = [next(codes), next(codes)][1] if code in (38, 48) else code % 10 + 8 * (code >= 90)
            if code // 10 in (3, 9):
                ink = shade + 8 * (bold and code < 38)
            else:
                paper = shade
    return SHADES[ink], SHADES[paper]


def contrast(*shades):
    """As WCAG defines it, from 1 to 21."""

    def luminance(shade):
        parts = [each / 255 for each in bytes.fromhex(shade)]
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    return max(map(luminance, shades)) / min(map(luminance, shades))


@pytest.mark.parametrize("light", [False, True], ids=["dark", "light"])
@pytest.mark.parametrize("colours", [8, 16, 256])
class TestInStockXterm:
    def test_every_ink_and_black_on_every_paper_can_be_read(self, colours, light):
        pairs = [f"black on {name}" for name in COLOURS if name != "black"]
        assert not [each for each in [*COLOURS, *pairs] if contrast(*in_xterm(each, colours, light)) < 3]

    def test_the_seven_papers_of_tetris_differ(self, colours, light):
        hues = ["cyan", "bright_blue", "orange", "yellow", "green", "magenta", "red"]
        assert len({in_xterm(f"black on {hue}", colours, light)[1] for hue in hues}) == 7

    def test_a_colour_on_itself_is_solid_and_is_not_lost_in_white(self, colours, light):
        for name in COLOURS:
            ink, paper = in_xterm(f"{name} on {name}", colours, light)
            assert ink == paper, name
            assert not light or contrast(paper, "ffffff") > 1.2, name

    def test_two_colours_never_become_one(self, colours, light):
        pairs = [f"{ink} on {paper}" for ink in COLOURS for paper in COLOURS if ink != paper]
        assert not [each for each in pairs if len(set(in_xterm(each, colours, light))) == 1]


@pytest.mark.parametrize("light", [False, True], ids=["dark", "light"])
def test_any_shade_of_ink_can_be_read_in_256_colours(light):
    levels = ["00", "30", "80", "c8", "ff"]
    inks = [f"#{red}{green}{blue}" for red in levels for green in levels for blue in levels]
    assert not [ink for ink in inks if contrast(*in_xterm(ink, 256, light)) < 3]


def test_a_shade_that_is_among_the_256_is_kept_and_two_never_become_one():
    assert [in_xterm(f"#{each} on #{each}", 256, False) for each in SHADES[16:]] == [(s, s) for s in SHADES[16:]]
    assert len(set(in_xterm("#ff0000 on #f01010", 256, False))) == 2


def test_without_colour_nothing_sets_one():
    emulator = Emulator((80, 25), colours=0)
    emulator.show(frame_of([(3, 3, "#", "black on cyan")]))
    assert emulator.screen.buffer[3][3][:3] == ("#", "default", "default")
