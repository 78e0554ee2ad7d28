"""Bad input and each limit get an error that names the cause."""

import math

import pytest

from age_core import AgeError, Blueprint, Board, Registry, art, bitmap, char, movement, rect, spawn_rule
from age_core.engine import simulation, step

DOT = Blueprint("dot", char("."))


def run(board, **behaviours):
    board.add(Blueprint("o", char("o"), **behaviours), (0, 0))
    board.step()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda _: char("\t"), "is not printable"),
        (lambda _: char("ab"), "one character"),
        (lambda _: art("a\nb\x1b"), "line 2, column 2"),
        (lambda _: art("  "), "cannot be empty"),
        (lambda _: bitmap([]), "cannot be empty"),
        (lambda _: bitmap([(0, 0)]), r"\(x, y, character\)"),
        (lambda _: rect(0, 1, "#"), "width must be from 1 to 1,000"),
        (lambda _: char("#", colour="gren"), "Did you mean 'green'"),
        (lambda _: Blueprint("o", "o"), "not a shape"),
        (lambda _: Blueprint("border", char("o")), "kept for the edge"),
        (lambda _: Blueprint("o", char("o"), health=0), "above 0"),
        (lambda _: Blueprint("o", char("o"), moves="go"), "in a list"),
        (lambda _: Board(size=(1001, 5), registry=Registry()), "from 1 to 1,000"),
        (lambda _: Board("soild", registry=Registry()), "Did you mean 'solid'"),
        (lambda _: Board(seed="x", registry=Registry()), "seed must be a whole number"),
        (lambda board: board.add("dot", (0, 0)), "not a Blueprint"),
        (lambda board: board.add(DOT, (0.5, 0)), "whole number"),
        (lambda board: board.add(DOT, (0, 0), velocity=(math.inf, 0)), "finite number"),
        (lambda board: board.add_level("#", [DOT]), "legend is a dict"),
        (lambda board: setattr(board.add(DOT, (0, 0)), "x", 3), "use board.move"),
        (lambda board: board.move("dot", (1, 0)), "'dot' is not an entity"),
        (lambda board: board.move(None, (1, 0)), "None is not an entity"),
        (lambda board: board.remove(Board(registry=Registry()).add(DOT, (0, 0))), "not an entity of this board"),
        (lambda board: board.clearance(board.add(DOT, (0, 0)), (1, 1)), "one axis"),
        (lambda board: board.clearance(board.add(DOT, (0, 0)), (1, 0), limit=-1), "at least 0"),
        (lambda board: board.collide("a", "b"), "needs a response"),
        (lambda board: board.collide(DOT, "b", "block"), "given by name"),
        (lambda board: board.collide("a", "b", emit=print), "given by name"),
        (lambda board: board.emit(5), "given by name"),
        (lambda board: board.declare(events="scored"), "in a list"),
        (lambda board: board.on("destroyed", None), "cannot be called"),
        (lambda board: board.every(0, print), "at least 1"),
        (lambda board: (board.after(0, board.step), board.step()), "inside a tick"),
        (lambda board: run(board, moves=["og"]), "unknown movement 'og'.*On offer: coast"),
        (lambda board: run(board, moves=[movement("go", dxx=1)]), "Did you mean 'dx'"),
        (lambda board: run(board, moves=["morph"]), "needs the argument 'forms'"),
        (lambda board: run(board, moves=[dict]), "has no step"),
        (lambda board: run(board, moves=[movement("go", dx=math.nan)]), "finite numbers"),
        (lambda board: run(board, moves=[movement("go", dx="1")]), "finite numbers"),
        (lambda board: run(board, moves=[movement("go", dx=1001)]), "at most 1,000"),
        (lambda board: run(board, moves=[movement("go", dx=600)] * 2), "add up to more than 1,000"),
        (lambda board: run(board, spawns=[spawn_rule("lay", child="dot")]), "a spawn rule returned"),
    ],
)
def test_a_mistake_is_named(board, mistake, message):
    with pytest.raises(AgeError, match=message):
        mistake(board)


def test_a_board_holds_a_hundred_thousand_entities():
    board = Board(size=(1000, 1000), registry=Registry())
    for number in range(100_000):
        board.add(DOT, divmod(number, 1000))
    with pytest.raises(AgeError, match="100,000 entities at most"):
        board.add(DOT, (999, 999))


def test_a_run_has_a_last_tick(board, monkeypatch):
    monkeypatch.setattr(simulation, "MAX_TICKS", 1)
    board.step()
    with pytest.raises(AgeError, match="ticks at most"):
        board.step()


@pytest.mark.parametrize("echoes", [1, 50])
def test_an_endless_chain_of_events_is_an_error_before_it_fills_the_memory(board, echoes):
    sent = 0

    def echo(event):
        nonlocal sent
        sent += echoes
        assert sent < 1_000_000
        for _ in range(echoes):
            board.emit("echo")

    board.on("echo", echo)
    board.emit("echo")
    with pytest.raises(AgeError, match=r"endless chain.*echo"):
        board.step()


def test_an_endless_chain_of_timers_is_an_error(board):
    def again():
        board.after(0, again)

    again()
    with pytest.raises(AgeError, match=r"endless chain.*timers"):
        board.step()


def test_an_endless_chain_of_spawns_is_an_error(scene):
    class Rise:
        def on_destroy(self, me, tick):
            return [(me.blueprint, (0, 0))]

    board = scene("*", [("*", "phoenix", "kill")])
    board.add(Blueprint("phoenix", char("P"), spawns=[Rise]), (0, 0))
    with pytest.raises(AgeError, match="endless chain"):
        board.step()


def test_many_events_that_lead_to_no_others_are_not_a_chain(board, monkeypatch):
    monkeypatch.setattr(step, "MAX_CHAIN", 10)
    heard = []
    board.on("ping", heard.append)
    for _ in range(50):
        board.emit("ping")
    board.step()
    assert len(heard) == 50
