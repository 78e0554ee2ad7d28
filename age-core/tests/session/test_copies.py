"""What a copy shares with its original and with the program, and what happens when no way back is sound."""

import dataclasses
import importlib
import io
import itertools
import logging
import sys
import time
import types

import pytest

from age_core import AgeError, Blueprint, Control, Game, Playthrough, Registry, char, movement
from age_core.timeline.copier import set_order
from age_core.timeline.timeline import Timeline

LIBRARY = """
import functools, threading
LOCK, TABLE, NAMES = threading.Lock(), {"one": lambda: 1}, []

class Mode: pass
IDLE = Mode()

def bare(function):
    def wrapper(*arguments): return LOCK and function(*arguments)
    return wrapper

def locked(function, lock=LOCK):
    return lambda *arguments: lock and function(*arguments)

@functools.singledispatch
def decorated(thing): pass

class Still:
    def __init__(self, **arguments): pass
    def step(self, me, tick): return 0, 0
"""
GAME = """
import sys, library, rules
from age_core import *
%s

class Made(Game):
    tick = None
    controls = {"a": Control("a"), "undo": Control("u", undoes=True)}

    def setup(self, board):
        board.on_action("a", self.act)

    def act(self, event):
        %s
"""


class Plain(Game):
    tick = None
    controls = {"a": Control("a"), "seal": Control("s"), "undo": Control("u", undoes=True)}

    def setup(self, board):
        self.board, self.total = board, 0
        board.on_action("a", self.add)
        board.on_action("seal", lambda event: (self.add(event), board.clear_undo()))

    def add(self, event):
        self.total += 1

    def status(self):
        return [str(self.total)]


def played(game, actions=""):
    run = Playthrough(game, registry=Registry())
    run.run(actions)
    return run


@pytest.fixture
def library(tmp_path, monkeypatch):
    """An installed library. The module `rules` lies beside the game."""
    (tmp_path / "site-packages").mkdir()
    (tmp_path / "site-packages/library.py").write_text(LIBRARY)
    (tmp_path / "rules.py").write_text("import threading\nLOCK, SWORD = threading.Lock(), []")
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("library")
    for name in ("library", "rules"):
        sys.modules.pop(name, None)


@pytest.fixture
def written(tmp_path, library):
    def write(top, act):
        (tmp_path / "made.py").write_text(GAME % (top, act))
        return tmp_path / "made.py"

    return write


def test_a_librarys_markers_and_functions_and_a_plain_blueprint_are_shared(library):
    run = played(Plain)
    blueprint = Blueprint("dot", char("."), moves=[movement(library.Still, then=library.decorated)], data={"n": 1})
    shared = [library.IDLE, library.TABLE["one"], library.decorated, dataclasses.MISSING, blueprint]
    run.game.kept = [*shared, library.NAMES]
    *kept, names = run.fork().game.kept
    assert [id(thing) for thing in kept] == [id(thing) for thing in shared]
    assert (names is library.NAMES, run.doubts()) == (False, [])


def test_an_object_of_the_main_program_is_not_taken_for_a_marker(monkeypatch):
    main = types.ModuleType("__main__")
    exec("class Level: pass\nLEVEL = Level()", vars(main))
    monkeypatch.setitem(sys.modules, "__main__", main)
    run = played(Plain)
    run.game.level = main.LEVEL
    assert run.fork().game.level is not main.LEVEL


def test_a_game_is_copied_though_numpy_is_not_loaded(monkeypatch):
    class Unseen:
        pass

    class Local(Plain):
        def add(self, event):
            self.thing = Unseen()

    monkeypatch.delitem(sys.modules, "numpy", raising=False)
    run = played(Local, "a")
    assert (type(run.fork().game.thing), run.doubts()) == (Unseen, [])


@pytest.mark.parametrize(
    ("top", "act"),
    [
        ("import threading\nLOCK = threading.Lock()", "self.LOCK = 1"),
        ("", "rules.SWORD"),
        ("", "getattr(library, 'NAMES')"),
        ("sys.modules.pop('colorsys', None)", "import colorsys"),
        ("f = library.locked(lambda: 1)", "f()"),
    ],
)
def test_what_the_games_code_cannot_reach_does_not_slow_it(written, top, act):
    run = played(written(top, act), "a a undo")
    assert run.doubts() == []


def test_state_is_found_behind_a_librarys_decorator(written):
    top = "LOG = []\n@library.bare\ndef count():\n    LOG.append(1)\n    return len(LOG)"
    assert played(written(top, "self.n = count()"), "a a undo a").game.n == 2


def test_a_neighbour_that_the_program_imported_first_is_not_loaded_afresh(written):
    rules = importlib.import_module("rules")
    run = played(written("", "self.sword, self.steps = rules.SWORD, iter([])"), "a")
    assert run.fork().game.sword is rules.SWORD


def test_a_module_of_the_games_that_only_the_program_names_is_doubted(library):
    run = played(Plain)
    run.game.rules = importlib.import_module("rules")
    run.fork()
    assert "it holds the module rules" in run.doubts()[0]


@pytest.mark.parametrize("fault", ["another Python", "another size", "another count"])
def test_a_game_is_played_again_where_a_sets_order_cannot_be_read(monkeypatch, fault):
    class WithASet(Plain):
        def add(self, event):
            self.cells = {1, 2}

    if fault == "another Python":
        monkeypatch.setattr(set_order, "sys", types.SimpleNamespace(implementation=types.SimpleNamespace(name="pypy")))
    elif fault == "another size":
        monkeypatch.setattr(set_order, "_size_of", lambda items: 0)
    else:
        monkeypatch.setattr(set_order, "len", lambda items: 0, raising=False)
    run = played(WithASet, "a")
    assert run.fork().game.cells == {1, 2}
    assert "whose order can" in run.doubts()[0]


class WithAGenerator(Plain):
    def setup(self, board):
        super().setup(board)
        self.numbers = (number for number in itertools.count())


def test_an_instance_with_no_arguments_is_played_again_as_another():
    run = played(WithAGenerator(), "a a")
    other = run.fork()
    other.step("a")
    assert (run.game.total, other.game.total) == (2, 3)


def test_a_class_whose_arguments_have_defaults_is_played_again():
    class Optional(WithAGenerator):
        def __init__(self, level=1):
            self.level = level

    assert played(Optional, "a a undo").game.total == 1


def test_a_tick_that_was_run_on_the_board_is_named_as_the_obstacle():
    run = played(WithAGenerator, "a")
    run.board.step("a")
    with pytest.raises(AgeError, match="some ticks were run on the board"):
        run.fork()


def test_a_move_that_clears_the_undo_is_not_taken_back():
    assert played(Plain, "a seal undo").game.total == 2


def test_an_open_dialog_takes_no_undo():
    run = played(Plain, "a")
    nothing = lambda *arguments: None  # noqa: E731
    run.board.open_dialog(types.SimpleNamespace(keys=(), waiting=True, step=nothing, draw=nothing, prompt=str))
    run.step("undo")
    assert run.game.total == 1


def test_a_frame_that_shows_what_is_remembered_is_no_cause_for_doubt():
    class Remembers(Plain):
        def add(self, event):
            self.board.remember("n", self.board.recall("n", 0) + 1)

        def status(self):
            return [str(self.board.recall("n"))]

    run = played(Remembers, "a a undo undo")
    assert (run.frame().lines[22].strip(), run.doubts()) == ("2", [])


class ShowsTheTime(Plain):
    def status(self):
        return [str(time.perf_counter_ns())]


def test_a_game_whose_frames_never_repeat_can_undo_but_not_rewind(play):
    run = played(ShowsTheTime, "a a undo undo a")
    assert run.game.total == 1
    assert "not vouched for" in run.doubts()[0]
    player = play(ShowsTheTime).type("a").wait(1).type("a").wait(1)
    assert "NO REWIND" in player.type("p", "r", "home").wait(0).screen


class Logs(Plain):
    """No snapshot has the level of its logger, but its frames show it."""

    def setup(self, board):
        super().setup(board)
        self.log = logging.Logger("private")

    def add(self, event):
        self.log.level += 1

    def status(self):
        return [str(self.log.level)]


def test_once_a_snapshot_is_seen_to_be_wrong_no_other_is_trusted():
    run = played(Logs, "a undo a")
    assert run.game.log.level == 1
    assert "a copy of it comes out differently" in run.doubts()[0]
    other = run.fork()
    other.step("a")
    assert (run.game.log.level, other.game.log.level) == (1, 2)
    run.game.total = 7
    assert run.fork().game.total == 7


def test_a_copy_that_is_not_vouched_for_is_refused_if_it_looks_wrong():
    class Forgetful(io.StringIO):
        def __reduce_ex__(self, protocol):
            return io.StringIO, ()

    class Writes(Plain):
        def setup(self, board):
            self.text = Forgetful()

        def status(self):
            return [self.text.getvalue()]

    run = played(Writes)
    run.game.text.write("by hand")
    with pytest.raises(AgeError, match="cannot be copied"):
        run.fork()


def test_looking_forward_again_plays_on_and_does_not_start_afresh(play, monkeypatch):
    player = play(WithAGenerator)
    for _ in range(50):
        player.type("a").wait(1)
    player.type("p", "r", "home").wait(0)
    monkeypatch.setattr(Timeline, "set_up", None)
    assert player.type("up", "up", "up", "up").wait(0).session.frame().lines[22].strip() == "40"


def test_a_look_back_is_refused_if_a_checked_frame_on_the_way_differs(play):
    class Flickers(Plain):
        def status(self):
            return [str(time.perf_counter_ns() if self.total == 10 else 0)]

    player = play(Flickers)
    for _ in range(14):
        player.type("a").wait(1)
    assert "NO REWIND" in player.type("p", "r", ",").wait(0).screen


def test_an_error_names_what_went_wrong_when_the_game_was_played_again(monkeypatch):
    run = played(WithAGenerator, "a")
    monkeypatch.setattr(Timeline, "set_up", lambda *arguments: 1 / 0)
    with pytest.raises(AgeError, match="fails with ZeroDivisionError"):
        run.fork()
