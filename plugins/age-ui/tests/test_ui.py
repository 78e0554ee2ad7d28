"""Each dialog and panel, driven by scripts and by live keys."""

import random
import re
from functools import partial
from pathlib import Path

import pytest

import age_ui as ui
from age_core import AgeError, Board, Game, Input, KeyEvent, Playthrough, Recording, Registry, Session


def start(setup, script="", screen=(30, 8)):
    """A game whose `got` is a list of what its dialogs have called it with."""

    class Host(Game):
        tick, size = None, (200, 50)

        def setup(self, board):
            self.got = []
            board.set_screen(*screen)
            board.camera = (50, 10)
            setup(board, self.got.append)

    game = Playthrough(Host, registry=Registry())
    game.run(script)
    return game


def shown(game):
    return [row.strip() for row in game.frame().play_area if row.strip()]


def fruit(board, got, **how):
    names = ["Apple", "Apricot", "Fig"]
    items = [(name, partial(got, name), f"A {name.lower()}") for name in names]
    ui.menu(board, "Fruit", [items[0], ("Durian", None), *items[1:]], **how)


def test_a_menu_shows_its_choice_and_its_note():
    assert shown(start(fruit, "ui.down")) == [
        "+--- Fruit ----+",
        "|   Apple      |",
        "|   Durian     |",
        "| > Apricot    |",
        "|   Fig        |",
        "|              |",
        "| A apricot    |",
        "+ enter choose +",
    ]


@pytest.mark.parametrize(
    ("script", "got"),
    [
        ("ui.enter", ["Apple"]),
        ("ui.up ui.space", ["Fig"]),
        ('ui.text="s"*3 ui.enter', ["Apple"]),
        ("ui.end ui.up ui.enter", ["Apricot"]),
        ("ui.click@62,14", ["Fig"]),
        ("ui.click@62,12 ui.click@51,14 ui.click@62,16 ui.escape", []),
        ('ui.line="3"', ["Apricot"]),
        ('ui.line=" fI "', ["Fig"]),
        ('ui.line="ap" ui.line="2" ui.line="9" ui.line="\\u00b2"', []),
    ],
)
def test_a_menu_is_chosen_from_by_keys_clicks_and_lines(script, got):
    game = start(fruit, script)
    assert (game.game.got, game.board.dialog is None) == (got, bool(got))


@pytest.mark.parametrize(("line", "got"), [("potion", [1]), ("pot", [1]), ("3", [2]), ("p", []), ("pie", [3])])
def test_a_line_takes_the_first_of_items_with_one_label(line, got):
    def pack(board, got):
        labels = ["Pie crust", "Potion", "Potion", "Pie"]
        ui.menu(board, "Pack", [(label, partial(got, place)) for place, label in enumerate(labels)])

    assert start(pack, f'ui.line="{line}"').game.got == got


def test_escape_leaves_a_menu_only_if_it_can_be_cancelled():
    assert start(lambda board, got: fruit(board, got, cancel=partial(got, None)), "ui.escape").game.got == [None]


def test_a_long_menu_scrolls_and_a_click_follows_it():
    def levels(board, got):
        ui.menu(board, "", {f"Level {number}": partial(got, number) for number in range(1, 100)}, selected=49)

    game = start(levels, "ui.pagedown")
    assert [re.sub(r"\s+", " ", row) for row in shown(game)[1:7:4]] == ["| Level 52 ^", "| > Level 56 |"]
    game.run("ui.click@65,11")
    assert game.game.got == [52]


def ask(board, got, **how):
    ui.question(board, "Name?", got, **{"limit": 6, **how})


@pytest.mark.parametrize(
    ("script", "answer"),
    [
        ('ui.text="Q" ui.text="p"', "Qp"),
        ('ui.text="abcd" ui.left*2 ui.backspace ui.delete ui.text="é" ui.home ui.backspace ui.text="<"', "<aéd"),
        ('ui.text="abcdefgh" ui.home ui.text="x"', "abcdef"),
        ('ui.text="abcd" ui.click@54,14 ui.text="-" ui.end ui.right ui.text="!"', "a-bcd!"),
        ('ui.text="\\u001b[2J"', "?[2J"),
    ],
)
def test_a_question_has_line_editing(script, answer):
    assert start(ask, f"{script} ui.enter").game.got == [answer]


def test_a_question_says_why_it_refuses_and_takes_its_default():
    game = start(partial(ask, default="Ann", check=lambda name: "No digits." * name.isdigit()), 'ui.line="12"')
    assert ("| No digits.               |" in shown(game), game.board.dialog.prompt()) == (
        True,
        "No digits.\nName? (Ann)",
    )
    game.run('ui.line="much too long" ui.line=""')
    assert game.game.got == ["Ann"]


def test_a_long_answer_keeps_its_cursor_in_view():
    assert "xyz_ |" in shown(start(partial(ask, limit=99), f'ui.text="{"a" * 60}xyz"'))[2]


def test_a_long_message_is_read_a_page_at_a_time():
    game = start(lambda board, got: ui.message(board, "\n".join("abcdefgh"), partial(got, "read")), "ui.enter")
    assert ("".join(row[2] for row in shown(game)[1:-1]), game.game.got) == ("cdefgh", [])
    game.run("ui.click@0,0")
    assert game.game.got == ["read"]


def test_a_banner_goes_by_itself_and_is_said():
    game = start(lambda board, got: ui.banner(board, "READY!", 3, partial(got, "go")))
    assert (shown(game)[1], game.frame().said, game.waiting) == ("|   READY!   |", ("READY!",), False)
    game.run_until_waiting()
    assert (game.game.got, game.board.ticks, shown(game)) == (["go"], 3, [])


def test_a_log_keeps_its_latest_lines_dims_the_older_and_takes_no_status_line():
    board = Board(registry=Registry())
    log = ui.Log(board, (0, 0), (9, 3))
    log.add("gone\nfirst", "red")
    board.step()
    log.add("the second one", "red")
    frame = board.frame()
    assert [(frame.play_area[y].strip(), frame.colours[y + 1][1]) for y in range(3)] == [
        ("the", "red"),
        ("second", "red"),
        ("one", "red"),
    ]
    board.step()
    log.add("last")
    frame = board.frame()
    assert ([frame.colours[y][1] for y in (1, 2, 3)], frame.said) == (["grey", "grey", None], ("last",))
    assert not frame.status[0].strip()


def test_a_bar_is_empty_only_at_nothing_and_full_only_at_the_most():
    assert [str(ui.bar(value, 100, 4)) for value in (-5, 0, 1, 50, 99, 100, 200)] == [
        *("----", "----", "#---", "##--", "###-", "####", "####")
    ]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda board: ui.menu(board, "Empty", {}), "could never be left"),
        (lambda board: ui.menu(board, "", ["ab", "cd"]), "{label: function}"),
        (lambda board: ui.menu(board, "", {"Go": 3}), "'Go' must be a function"),
        (lambda board: ui.message(board, "Hi", colour="rde"), "Did you mean 'red'"),
        (lambda board: ui.banner(board, "Hi", 0), "ticks must be at least 1"),
        (lambda board: ui.question(board, "?", print, limit=5000), "limit must be from 1 to 1,000"),
        (lambda board: ui.bar(float("nan"), 1), "finite"),
    ],
)
def test_a_mistake_is_refused_where_it_is_made(mistake, message):
    with pytest.raises(AgeError, match=re.escape(message)):
        mistake(Board(registry=Registry()))


@pytest.mark.parametrize("screen", [(1, 1), (6, 3), (78, 20)])
def test_dialogs_stand_up_to_any_keys_on_any_screen(screen):
    def again(board, got):
        fruit(board, got, cancel=partial(got, None))
        ui.question(board, "Why " * 30, got, title="\u6f22\n")
        ui.message(board, "word " * 400, lambda: again(board, got))

    game, chance = start(again, screen=screen), random.Random(1)
    for _ in range(600):
        key = chance.choice([key for key in (*game.board.dialog.keys, "line") if len(key) > 1])
        at = (chance.randrange(50, 128), chance.randrange(10, 30)) if key == "click" else None
        game.step(
            Input(
                f"ui.{key}", at=at, text=chance.choice(["", "1", "e\u0301\u6f22"]) if key in ("text", "line") else None
            )
        )
        assert {len(line) for line in game.frame().rich_lines} == {screen[0] + 2}
    assert len(game.game.got) > 5


def test_the_readmes_game_is_played_live_and_its_recording_verifies():
    names = {"__name__": __name__}
    exec(re.search(r"```python\n(.*?)```", (Path(__file__).parents[1] / "README.md").read_text(), re.DOTALL)[1], names)
    session = Session(names["Cave"], registry=Registry())
    for now, key in enumerate(
        [KeyEvent("typed", "click", at=(40, 10)), *"Qp", "enter", "x", "x", *["space"] * 5, "enter"]
    ):
        session.advance(now)
        session.feed(key, now)
    assert (session.playthrough.board.outcome, session.playthrough.board.recall("name")) == ("win", "Qp")
    recording = Recording.decode(session.recording().encode())
    assert (
        Session(names["Cave"], resume=recording, registry=Registry()).playthrough.frame() == session.playthrough.frame()
    )


def test_what_would_fail_when_drawn_is_refused_at_the_call():
    board = Board()
    with pytest.raises(AgeError, match="one colour"):
        ui.menu(board, "", {"a": print}, colour="red on blue")
    with pytest.raises(AgeError, match="one colour"):
        ui.bar(1, 2, colour="red on blue")
    ui.menu(board, "", [("a", print, None), ("b", print, "noted")])
    assert "> a" in str(board.frame())
    with pytest.raises(AgeError, match="before opening a dialog"):
        board.set_screen(40, 10)
