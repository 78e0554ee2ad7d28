import json
import random

from age_core import Game, Playthrough
from age_web.frames import frame_message


def frame_of(*texts, size=(20, 10)):
    """Each of `texts` is a column, a row, some characters and a colour."""

    class Poster(Game):
        def setup(self, board):
            board.set_screen(*size)
            board.on_draw(lambda screen: [screen.text(*each) for each in texts])

    return Playthrough(Poster).frame()


def apply(message, cells):
    """As a page does."""
    message = json.loads(json.dumps(message))
    if message and "size" in message:
        cells[:] = [[(" ", None)] * message["size"][0] for _ in range(message["size"][1])]
    for y, x, text, colour in message["runs"] if message else ():
        cells[y][x : x + len(text)] = [(character, colour) for character in text]


def test_frames_that_look_alike_need_no_message():
    assert frame_message(frame_of((0, 0, "a", "red")), frame_of((0, 0, "a", "red"))) is None


def test_only_the_cells_that_changed_are_sent():
    before, after = frame_of((0, 0, "cat", "red")), frame_of((0, 0, "c♥t", "red"), (3, 2, "x", "blue"))
    assert frame_message(after, before) == {"type": "frame", "runs": [(1, 2, "♥", "red"), (3, 4, "x", "blue")]}


def test_a_short_gap_is_cheaper_than_another_run():
    after = frame_of((0, 0, "a", None), (3, 0, "b", None), (19, 0, "c", None))
    assert frame_message(after, frame_of())["runs"] == [(1, 1, "a  b", None), (1, 20, "c", None)]


def test_the_messages_of_any_frames_add_up_to_the_last():
    chance, cells, before = random.Random(1), [], None
    colours = [None, "red", "#ff8800 on blue"]
    for _ in range(100):
        texts = [
            (chance.randrange(20), chance.randrange(4), chance.choice(["a", "é ═", "  ", "b" * 9]), colour)
            for colour in chance.choices(colours, k=chance.randrange(8))
        ]
        frame = frame_of(*texts, size=chance.choice([(20, 10)] * 5 + [(30, 12)]))
        apply(frame_message(frame, before), cells)
        assert cells == [list(zip(*row, strict=True)) for row in zip(frame.rich_lines, frame.rich_colours, strict=True)]
        before = frame
