"""The grid of squares, and its cursor."""

import re

import pytest

import age_ui as ui
from age_core import (
    AgeError,
    Blueprint,
    Board,
    Control,
    Game,
    Playthrough,
    Registry,
    Session,
    Text,
    char,
    movement,
    rect,
)


def start(script="", size=(3, 2), **how):
    class Crosses(Game):
        tick, size = None, (200, 50)
        controls = {**ui.Grid.CONTROLS, "rub": Control("rightclick", "x"), "undo": Control("u", undoes=True)}

        def setup(self, board):
            self.marks = {}
            board.camera = (50, 10)
            self.grid = ui.Grid(board, (51, 10), size, lambda square: self.marks.get(square, "."), **how)
            self.grid.on("choose", lambda square: self.marks.update({square: "X"}))
            self.grid.on("rub", lambda square: self.marks.pop(square))

    game = Playthrough(Crosses, registry=Registry())
    game.run(script)
    return game


def shown(game):
    return [row.rstrip() for row in game.frame().play_area if row.strip()]


@pytest.mark.parametrize(
    ("script", "picture"),
    [
        ("left up", [" [.]  .   .", "  .   .   ."]),
        ("right*5 down*5 choose left", ["  .   .   .", "  .  [.]  X"]),
        ("choose@57,11 choose@59,10", ["  .   .  [X]", "  .   X   ."]),
        ("choose@54,10 choose@50,10 choose@63,10 choose@51,12", [" [.]  .   .", "  .   .   ."]),
        ("choose right choose rub@51,10", [" [.]  X   .", "  .   .   ."]),
        ('goto ui.line="d1" ui.line="c" ui.line="a0" ui.line=" c 2" choose', ["  .   .   .", "  .   .  [X]"]),
    ],
)
def test_keys_clicks_and_names_become_squares(script, picture):
    assert shown(start(script, gap=(1, 0))) == picture


@pytest.mark.parametrize("browsing", ["right down left*3", "choose@0,0", 'goto ui.line="b2"', "goto ui.escape"])
def test_the_cursor_costs_no_undo(browsing):
    assert start(f"choose right choose {browsing} undo").game.marks == {(0, 0): "X"}


def test_the_cursor_costs_no_turn():
    game = start()
    game.board.take_turns()
    rival = game.board.add(Blueprint("rival", char("r"), moves=[movement(Plod)]), (0, 0))
    game.run('right down goto ui.line="a1" choose')
    assert rival.x == 1


class Plod:
    def step(self, entity, tick):
        return 1, 0


def test_a_tall_cursor_keeps_the_squares_paper_and_a_narrow_one_is_lit():
    game = start(square=(5, 3), size=(1, 1))
    game.game.marks[0, 0] = rect(5, 3, "o", colour="red on blue")
    assert [row[2:7] for row in game.frame().rich_lines[1:4]] == ["┌ooo┐", "│ooo│", "└ooo┘"]
    assert game.frame().colours[1][2:4] == ("bright_yellow on blue", "red on blue")
    assert start("right", square=(1, 1)).frame().cells[1][2:4] == ((".", None, None), (".", "black", "bright_yellow"))


def test_a_shape_is_centred_clear_of_the_cursor():
    game = start(square=(6, 3), size=(1, 1))
    game.game.marks[0, 0] = rect(2, 1, "o")
    assert [row[2:8] for row in game.frame().rich_lines[1:4]] == ["┌    ┐", "│ oo │", "└    ┘"]


def test_a_shape_that_is_larger_than_its_square_starts_at_the_corner():
    game = start(square=(1, 1), size=(1, 1), cursor=None)
    game.game.marks[0, 0] = rect(4, 3, "o")
    assert shown(game) == [" oooo"] * 3


def test_a_grid_that_is_not_active_takes_nothing():
    game = start()
    game.game.grid.active = False
    game.run("right choose goto choose@55,10")
    assert (shown(game), game.dialog, game.game.grid.cursor) == (["  .  .  .", "  .  .  ."], None, (0, 0))


def test_the_text_view_is_given_a_table():
    assert start("right choose down").game.grid.prompt() == "  A B C\n1 . X .\n2 . . .\nThe cursor is on B2: ."


def test_the_text_view_can_be_given_words_in_place_of_pictures():
    game = start(size=(2, 2)).game
    game.marks[0, 0] = rect(3, 1, "█")
    assert game.grid.prompt({(0, 0): "X"}.get) == "  A B\n1 X .\n2 . .\nThe cursor is on A1: X"


def test_one_row_is_named_by_letters_alone_and_they_go_on_after_z():
    grid = start('goto ui.line="ab"', size=(30, 1)).game.grid
    assert (grid.cursor, grid.name_of((27, 0)), grid.cell_of((27, -1))) == ((27, 0), "AB", (132, 9))


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"size": (0, 3)}, "each number of size must be from 1"),
        ({"square": 3}, "square must be a pair"),
        ({"gap": (-1, 0)}, "each number of gap"),
        ({"cursor": (3, 0)}, "cursor must be from (0, 0) to (2, 2)"),
        ({"look": {}}, "look must be a function"),
        ({"colour": "rde"}, "Did you mean 'red'"),
    ],
)
def test_a_mistake_is_refused_where_it_is_made(how, message):
    with pytest.raises(AgeError, match=re.escape(message)):
        ui.Grid(Board(registry=Registry()), **{"at": (0, 0), "size": (3, 3), "look": str, **how})


class Lamps(Game):
    """Put out the lamps. Each switches its neighbours too."""

    tick = None
    controls = {**ui.Grid.CONTROLS, "undo": Control("u", undoes=True)}

    def setup(self, board):
        self.board, self.lit = board, {(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)}
        self.grid = ui.Grid(board, at=(26, 3), size=(5, 5), look=self.look, square=(5, 3))
        self.grid.on("choose", self.switch)
        ui.title(board, "L A M P S", {"Play": lambda: None, "Quit": board.quit})

    def look(self, square):
        return Text("(*)", colour="bright_yellow") if square in self.lit else "."

    def switch(self, square):
        self.lit ^= {(x, y) for x, y in self.grid.squares if abs(x - square[0]) + abs(y - square[1]) < 2}
        if not self.lit:
            self.board.win()

    def prompt(self):
        return self.grid.prompt()


def test_a_puzzle_is_won_by_live_keys():
    session = Session(Lamps, registry=Registry())
    for now, key in enumerate(["enter", "space", "right", "down", "u", "g", "b", "2", "enter", "space"]):
        session.advance(now)
        session.feed(key, now)
    assert session.playthrough.board.outcome == "win"
