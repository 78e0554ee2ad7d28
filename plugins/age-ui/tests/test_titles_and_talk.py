"""The title screen, the talk box, and art in a banner."""

import random
import re
from functools import partial

import pytest

import age_ui as ui
from age_core import AgeError, Board, Game, Input, Playthrough, Registry, Text, art

CROWN = art("\\^/\n[_]", colour="orange")
SPEECH = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"


def start(setup, script="", screen=(22, 9)):
    """A game on blue ground, whose `got` is a list of what its dialogs have called it with."""

    class Host(Game):
        tick, size = None, (200, 50)

        def setup(self, board):
            self.got = []
            board.set_screen(*screen)
            board.camera, board.inherits_paper = (50, 10), True
            board.on_draw(lambda screen: screen.fill(0, 0, *screen.size, "~", "cyan on blue"))
            setup(board, self.got.append)

    game = Playthrough(Host, registry=Registry())
    game.run(script)
    return game


def shown(game):
    return [row.rstrip(" ~") for row in game.frame().play_area]


def front(board, got):
    ui.title(board, CROWN, {name: partial(got, name) for name in ("Play", "Quit")}, text="Be king")


def test_a_title_hides_the_game_and_centres_its_art():
    game = start(front)
    assert "|".join(map(str.strip, shown(game))) == "\\^/|[_]||Be king||> Play|Quit|enter choose|"
    assert game.frame().cells[1][9:12] == ((" ", None, None), ("\\", "orange", None), ("^", "orange", None))
    assert game.dialog.prompt() == "\\^/\n[_]\nBe king\n   1. Play\n   2. Quit\nWhich number?"


@pytest.mark.parametrize("height", [4, 6, 9, 14, 15])
def test_a_titles_items_are_clicked_where_they_show_on_any_screen(height):
    game = start(front, screen=(22, height))
    (row,) = (y for y, line in enumerate(shown(game)) if "Quit" in line)
    game.run(f"ui.click@60,{10 + row}")
    assert (game.game.got, game.dialog) == (["Quit"], None)


def sage(board, got, **how):
    choices = [("Yes", partial(got, "yes")), ("Never", None), ("No", partial(got, "no"))]
    ui.talk(board, SPEECH, partial(got, "then"), speaker="Sage", choices=choices, **how)


def test_talk_is_wrapped_and_paged_and_its_choices_come_with_the_last_page():
    assert shown(start(sage, screen=(22, 11)))[4:] == [
        "",
        "+------- Sage -------+",
        "| one two three four |",
        "| five six seven     |",
        "| eight nine ten     |",
        "| eleven twelve      |",
        "+---- enter more ----+",
    ]
    assert shown(start(partial(sage, at="top"), "ui.enter ui.down", screen=(22, 11)))[:9] == [
        "+------- Sage -------+",
        "| thirteen fourteen  |",
        "| fifteen            |",
        "|                    |",
        "|   Yes              |",
        "|   Never            |",
        "| > No               |",
        "+--- enter choose ---+",
        "",
    ]


@pytest.mark.parametrize(
    ("script", "got"),
    [
        ("ui.enter", []),
        ("ui.down ui.enter ui.enter", ["yes", "then"]),
        ("ui.click@50,10 ui.click@55,19", ["no", "then"]),
        ("ui.space ui.click@55,18 ui.click@55,15", []),
        ('ui.line="no"', ["no", "then"]),
        ('ui.line="never"', []),
        ("ui.escape", ["cancel"]),
        ("ui.click@68,20", ["cancel"]),
        ("ui.enter ui.escape", ["cancel"]),
    ],
)
def test_talk_is_answered_by_keys_clicks_and_lines(script, got):
    game = start(lambda board, got: sage(board, got, cancel=partial(got, "cancel")), script, screen=(25, 11))
    assert (game.game.got, game.dialog is None) == (got, bool(got))


def test_talk_without_choices_keeps_its_size_goes_back_a_page_and_is_read_whole_in_the_text_view():
    game = start(lambda board, got: ui.talk(board, SPEECH, partial(got, "then"), speaker="Sage"))
    first = shown(game)
    assert game.dialog.prompt() == f"Sage: {SPEECH}\nPress Enter."
    game.run("ui.enter")
    assert (shown(game)[3], shown(game)[8]) == (first[3], "+----- enter ok -----+")
    game.run("ui.up")
    assert shown(game) == first
    game.run('ui.line=""')
    assert (game.game.got, game.dialog) == (["then"], None)


def test_talk_keeps_the_colours_and_line_breaks_of_a_text():
    game = start(lambda board, got: ui.talk(board, Text("Take\nthe ", Text("key", colour="red")), at="top"))
    assert shown(game)[1:3] == ["| Take               |", "| the key            |"]
    assert game.frame().colours[3][6:8] == (None, "red")


def test_a_banner_has_art_over_its_words_unless_there_is_no_room():
    def level(board, got):
        ui.banner(board, "Level 2", 2, art=CROWN)

    assert [row.strip("~| ") for row in shown(start(level))[2:6]] == ["\\^/", "[_]", "", "Level 2"]
    assert shown(start(level, screen=(22, 3)))[1].strip("~| ") == "Level 2"
    assert start(level).dialog.prompt() == "Level 2"


@pytest.mark.parametrize("screen", [(1, 1), (6, 3), (20, 6), (78, 20)])
def test_they_stand_up_to_any_keys_on_any_screen(screen):
    def again(board, got):
        many = [(f"Item {number} " * number, partial(got, number), "A note") for number in range(1, 30)]
        front(board, got)
        ui.title(board, "word " * 99, many)
        ui.talk(board, CROWN, speaker="漢 " * 50, choices=many, at="top")
        ui.banner(board, "", 1, art=CROWN)
        ui.talk(board, "", lambda: again(board, got))

    game, chance = start(again, screen=screen), random.Random(1)
    for _ in range(200):
        key = chance.choice([key for key in (*game.dialog.keys, "line") if len(key) > 1])
        at = (chance.randrange(50, 128), chance.randrange(10, 30)) if key == "click" else None
        game.step(Input(f"ui.{key}", at=at, text="1" if key == "line" else None))
        assert {len(line) for line in game.frame().rich_lines} == {screen[0] + 2}
    assert len(game.game.got) > 5


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda board: ui.title(board, "Go", {}), "could never be left"),
        (lambda board: ui.talk(board, "Hi", at="left"), "at must be 'top' or 'bottom'"),
        (lambda board: ui.talk(board, "Hi", "Sage"), "then must be a function"),
        (lambda board: ui.talk(board, "Hi", choices=["Yes", "No"]), "{label: function}"),
        (lambda board: ui.banner(board, "Hi", 1, art="/\\"), "art must be a Shape"),
    ],
)
def test_a_mistake_is_refused_where_it_is_made(mistake, message):
    with pytest.raises(AgeError, match=re.escape(message)):
        mistake(Board(registry=Registry()))
