"""What is too long for a box is wrapped, and a shape is drawn, wherever age-ui shows anything."""

from functools import partial
from random import Random

import pytest

import age_ui as ui
from age_core import Game, Input, Playthrough, Registry, Text, art, bitmap

LONG = "Which of these many winding passages will you follow into the mountain tonight?"
PLACES = {
    "banner": lambda board, content: ui.banner(board, content, 5),
    "message": ui.message,
    "message's title": lambda board, content: ui.message(board, "", title=content),
    "question": lambda board, content: ui.question(board, content, print),
    "question's title": lambda board, content: ui.question(board, "", print, title=content),
    "menu's title": lambda board, content: ui.menu(board, content, {"A": print}),
    "area's title": lambda board, content: ui.menu(board, content, {"A": print}, area=(1, 0, 26, 16)),
    "label": lambda board, content: ui.menu(board, "", [("A", print), (content, print)]),
    "note": lambda board, content: ui.menu(board, "", [("A", print, content)]),
    "log": lambda board, content: ui.Log(board, (0, 0), (20, 12)).add(content),
    "log's title": lambda board, content: ui.Log(board, (0, 0), (26, 12), title=content),
}

everywhere = pytest.mark.parametrize("place", PLACES)


def start(setup, screen=(30, 16), edition=None):
    class Host(Game):
        tick = None

        def setup(self, board):
            board.set_screen(*screen)
            board.edition = "the game's own"
            setup(board)

    return Playthrough(Host, registry=Registry(), edition=edition)


def words_in(game):
    return " ".join(word for row in game.frame().play_area for word in row.strip().strip("|").split())


def find(game, words):
    return next((row.index(words), y) for y, row in enumerate(game.frame().play_area) if words in row)


@everywhere
@pytest.mark.parametrize(
    ("text", "shown"), [(LONG, LONG), ("Cafe\u0301 \u6f22\u5b57 " * 8, "Cafe ?? " * 7 + "Cafe ??")]
)
def test_long_words_are_all_shown_and_none_is_split(place, text, shown):
    assert shown in words_in(start(lambda board: PLACES[place](board, text)))


@everywhere
def test_a_shape_is_drawn_in_its_colours(place):
    shape = bitmap([(-1, -1, "X"), (1, -1, "Y", "red"), (0, 0, "Z")])
    game = start(lambda board: PLACES[place](board, shape))
    x, y = find(game, "X Y")
    assert (find(game, "Z"), game.frame().colours[y + 1][x + 3]) == ((x + 1, y + 1), "red")
    if place != "log's title":
        assert "X Y\n Z" in (game.dialog.prompt() if game.dialog else "\n".join(game.frame().said))


def test_edition_1_cuts_a_title_and_names_a_shape():
    assert "Which of these many windin +" in words_in(
        start(lambda board: PLACES["menu's title"](board, LONG), edition=1)
    )
    assert "<Shape 2x2>" in words_in(start(lambda board: ui.banner(board, art("ab\ncd"), 5), edition=1))


@pytest.mark.parametrize("place", sorted(PLACES.keys() - {"message", "log"}))
def test_what_cannot_fit_ends_in_an_ellipsis(place):
    game = start(lambda board: PLACES[place](board, LONG * 20))
    game.run("ui.end" if place == "label" else "")
    assert "…" in "".join(game.frame().rich_lines)


def test_a_wrapped_label_keeps_its_colours():
    game = start(lambda board: PLACES["label"](board, Text(LONG[:-8], Text("tonight?", colour="red"))))
    x, y = find(game, "tonight?")
    assert game.frame().colours[y + 1][x : x + 2] == (None, "red")


def test_a_complaint_shows_under_a_question_that_fills_the_screen():
    game = start(lambda board: ui.question(board, LONG * 20, print, check=lambda answer: "Say something."))
    game.run("ui.enter")
    assert "Say something." in words_in(game)


def test_a_click_under_a_long_title_moves_the_cursor():
    got = []
    game = start(lambda board: ui.question(board, "Name?", got.append, default="abcd", title=LONG))
    game.step(Input("ui.click", at=find(game, "cd")))
    game.run('ui.text="-" ui.enter')
    assert got == ["ab-cd"]


@pytest.mark.parametrize("seed", range(30))
def test_the_selected_item_is_all_in_view_and_a_click_on_any_row_chooses_its_item(seed):
    random, got, selected = Random(seed), [], []
    labels = [" ".join([f"item{number:02}"] * random.randint(1, 9)) for number in range(12)]
    items = [(label, partial(got.append, label[:6])) for label in labels]
    game = start(lambda board: ui.menu(board, random.choice(["", LONG]), items, on_highlight=selected.append))
    for key in random.choices(["up", "down", "pageup", "pagedown", "end"], k=20):
        game.step(f"ui.{key}")
        assert f"> {labels[selected[-1]]}" in " ".join(word for word in words_in(game).split() if word not in "^v")
    y, row = random.choice([(y, row) for y, row in enumerate(game.frame().play_area) if "item" in row])
    game.step(Input("ui.click", at=(row.index("item"), y)))
    assert got == [row[row.index("item") :][:6]]


@everywhere
@pytest.mark.parametrize("screen", [(1, 1), (5, 3), (6, 4), (9, 6)])
def test_anything_can_be_shown_on_any_screen(place, screen):
    for content in (LONG, " " * 99, art("\n".join(["#" * 40] * 30))):
        game = start(lambda board, content=content: PLACES[place](board, content), screen)
        assert {len(line) for line in game.frame().rich_lines} == {screen[0] + 2}
