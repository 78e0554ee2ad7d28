"""What a copy shares with its original and with the program, and what happens when no way back is sound."""

import collections
import dataclasses
import importlib
import io
import itertools
import marshal
import math
import sys
import time
import types

import pytest

from age_core import AgeError, Blueprint, Board, Control, Game, Playthrough, Registry, char, constant, movement
from age_core.games.finding import bare_game
from age_core.timeline.copier import set_order
from age_core.timeline.copier.module_state import ModuleState
from age_core.timeline.timeline import Timeline

pytestmark = pytest.mark.usefixtures("a_checkpoint_every_16_moves")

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

@functools.cache
def fresh(n): return []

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


def sought(run, tick):
    *_, timeline = run._timeline.seek(tick)
    return timeline.game


def given(game):
    """An instance that cannot be played again, since its constructor takes an argument."""
    return type("Given", (game,), {"__init__": lambda self, level: None})(1)


@pytest.fixture
def library(tmp_path, monkeypatch):
    """An installed library. The module `rules` lies beside the game."""
    (tmp_path / "site-packages").mkdir()
    (tmp_path / "site-packages/library.py").write_text(LIBRARY)
    (tmp_path / "rules.py").write_text("import threading\nLOCK, SWORD = threading.Lock(), []")
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack/__init__.py").write_text("import threading\nLOCK = threading.Lock()\ndef f(): pass")
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("library")
    for name in ("library", "rules", "pack"):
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
        ("import threading\nLOCK = threading.Lock()", "import colorsys; self.LOCK = 1"),
        ("", "self.LOCK = 'rules'"),
        ("", "self.finalize = 1"),
        ("from pack import f", "self.LOCK = f()"),
        ("from library import fresh", "fresh(1)"),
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
    assert ("only on CPython" if fault == "another Python" else "this version of Python") in run.doubts()[0]


@pytest.mark.parametrize("item", ["text", Plain()])
def test_a_set_with_no_order_to_keep_is_copied_on_any_python(monkeypatch, item):
    monkeypatch.setattr(set_order, "sys", None)
    assert set_order.table_of({item}) is None


def test_a_set_that_comes_out_in_another_order_or_size_is_refused(monkeypatch):
    size, finger, hashes, slots, vacated = marshal.loads(table := set_order.table_of({1, 9}))
    with pytest.raises(ValueError, match="cannot be kept"):
        set_order.arrange(set(), [marshal.dumps((size, finger, hashes, slots[::-1], vacated)), *{1, 9}])
    monkeypatch.setattr(set_order, "_size_of", lambda items: 0)
    with pytest.raises(ValueError, match="cannot be kept"):
        set_order.arrange(set(), [table, *{1, 9}])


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


@constant
class Log:
    level = 0


class Logs(Plain):
    """No snapshot has the level of its log, which is wrongly marked, but its frames show it."""

    def setup(self, board):
        super().setup(board)
        self.log = Log()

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


class Forgetful(io.StringIO):
    def __reduce_ex__(self, protocol):
        return Forgetful, ()


def test_a_copy_that_is_not_vouched_for_is_refused_if_it_looks_wrong():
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
    with pytest.raises(AgeError, match="comes out differently"):
        sought(played(Flickers, "a*14"), 13)


def test_an_error_names_what_went_wrong_when_the_game_was_played_again(monkeypatch):
    run = played(WithAGenerator, "a")
    monkeypatch.setattr(Timeline, "set_up", lambda *arguments: 1 / 0)
    with pytest.raises(AgeError, match="fails with ZeroDivisionError"):
        run.fork()


# A fork of a game that has not run since its last fork uses the same snapshot, unless a program has changed something.


class Thing:
    pass


class Other:
    pass


class Slotted:
    __slots__ = ("one", "two")


class Items(list):
    pass


class OtherItems(list):
    pass


Pair = collections.namedtuple("Pair", "items number")
KEPT = []


class Holds(Plain):
    def setup(self, board):
        super().setup(board)
        self.dot = board.add(Blueprint("dot", char(".")), (0, 0))
        self.thing, self.full, self.half, self.items = Thing(), Slotted(), Slotted(), Items()
        self.thing.n = self.half.one = 1
        self.full.one, self.full.two, self.ones = 1, 2, {1}
        self.ordered, self.lists = collections.OrderedDict(n=1), collections.defaultdict(list)
        self.queue, self.pair, count = collections.deque([1, 2]), Pair([], 1), 0
        self.function = lambda n=1: (n, count, KEPT)


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ("game.thing.n = 2", "game.thing.n"),
        ("game.thing.m = game.thing.n; del game.thing.n", "vars(game.thing)"),
        ("game.thing.__dict__ = {'n': 2}", "game.thing.n"),
        ("game.thing.__class__ = Other", "type(game.thing)"),
        ("game.items.__class__ = OtherItems", "type(game.items)"),
        ("game.items.append(1)", "game.items"),
        ("game.full.one, game.full.two = 2, 1", "game.full.one"),
        ("del game.full.one", "hasattr(game.full, 'one')"),
        ("game.half.two = 1; del game.half.one", "hasattr(game.half, 'one')"),
        ("game.ordered['n'] = True", "game.ordered"),
        ("game.lists.default_factory = dict", "game.lists[0]"),
        ("game.queue.rotate()", "game.queue"),
        ("game.pair[0].append(1)", "game.pair"),
        ("game.ones |= {*range(1, 9)}; [*map(game.ones.remove, range(2, 9))]", "game.ones.add(8), game.ones"),
        ("game.function.__defaults__ = (2,)", "game.function()"),
        ("game.function.__code__ = game.function.__code__.replace(co_name='new')", "game.function.__code__.co_name"),
        ("game.function.__closure__[0].cell_contents = 5", "game.function()"),
        ("game.function.note = 1", "vars(game.function)"),
        ("run.board.move(game.dot, (1, 0))", "game.dot.x, run.frame().lines"),
        ("game.dot.health = 5", "game.dot.health"),
        ("game.dot.data = {'n': 1}", "game.dot.data"),
        ("run.board.random.random()", "run.board.random.random()"),
        ("run.board.remember('n', 1)", "run.board.recall('n')"),
        ("KEPT.append(game.items)", "game.items is KEPT[0]"),
        ("run.note = 1", "run.note"),
        ("run.note = 1; run.fork(); del run.note", "hasattr(run, 'note')"),
    ],
)
def test_a_change_by_hand_between_two_forks_is_carried(change, shown):
    KEPT.clear()
    original = played(Holds, "a")
    for _ in range(3):
        original.fork()
    exec(change, {**globals(), "run": original, "game": original.game})
    runs = original.fork(), original
    seen = [repr(eval(shown, {**globals(), "run": run, "game": run.game})) for run in runs]
    assert seen[0] == seen[1]
    assert "vouched" not in "".join(original.doubts())


@pytest.mark.parametrize("forks", [1, 2])
def test_a_global_that_a_program_changes_after_a_fork_is_the_originals(forks):
    KEPT.clear()
    run = played(Holds)
    other = [run.fork() for _ in range(forks)][-1]
    KEPT.append(1)
    assert [[*branch.game.function()[2]] for branch in (run, other)] == [[1], []]


class Pickled:
    n = 0

    def __hash__(self):
        self.hash = hash(1)
        return self.hash

    def __getstate__(self):
        return {"n": self.n}


def test_a_snapshot_that_is_in_doubt_is_not_used_again():
    class Hashes(Plain):
        def add(self, event):
            self.key = Pickled()

    run = played(given(Hashes), "a")
    for n in range(4):
        run.game.key.n = n
        assert run.fork().game.key.n == n


class Touchy:
    is_broken = False

    def __hash__(self):
        if self.is_broken:
            raise ValueError
        return 1


def test_an_error_with_no_message_is_a_doubt_like_any_other():
    run = played(Plain)
    run.game.table = {(key := Touchy()): 1}
    key.is_broken = True
    with pytest.raises(AgeError, match="ValueError"):
        run.fork()


def test_an_address_that_a_program_has_stored_is_refused():
    run = played(Plain)
    run.game.address = id(run.game)
    with pytest.raises(AgeError, match="the id"):
        run.fork()


class Fails(io.StringIO):
    def __reduce_ex__(self, protocol):
        return int, ("no number",)


def test_an_object_that_cannot_be_built_is_not_left_out():
    run = played(given(Plain))
    run.game.text = Fails()
    with pytest.raises(AgeError, match="cannot be copied"):
        run.fork()


# What is shared with no doubt


def test_a_patched_function_a_module_with_no_file_and_a_local_constant_are_shared(monkeypatch):
    @constant
    class Local:
        pass

    run = played(Plain)
    run.game.kept = [math.sqrt, types.ModuleType("embedded"), Local()]
    monkeypatch.setattr(math, "sqrt", None)
    monkeypatch.setitem(sys.modules, "embedded", run.game.kept[1])
    assert (run.fork().game.kept, run.doubts()) == (run.game.kept, [])


def test_the_global_that_has_changed_is_the_one_that_is_named(written):
    run = played(written("STEP, TOTAL = 1, 0", "global TOTAL; TOTAL += STEP"), "a a undo")
    assert "the global 'TOTAL'" in run.doubts()[0]


def test_a_state_of_the_modules_stays_out_of_date_once_the_game_has_imported_more(written):
    run = played(written("", "import pack"))
    state = ModuleState(type(run.game), Registry())
    run.step("a")
    assert state not in (state.refreshed(), state.refreshed())


def test_a_frame_is_drawn_from_its_own_games_globals():
    class Shows(Plain):
        def add(self, event):
            KEPT.append(1)

        def status(self):
            return [str(KEPT)]

    KEPT.clear()
    run = played(Shows)
    run.fork().step("a")
    assert run.frame().lines[22].strip() == "[]"


def test_a_fork_in_the_middle_of_a_tick_draws_no_frame():
    class Busy(Plain):
        def add(self, event):
            self.total = None
            self.other, self.total = self.run.fork(), 1

        def status(self):
            return [str(self.total + 1)]

    run = played(Busy)
    run.game.run = run
    run.step("a")
    assert run.game.total == 1


# A game that is played again


@pytest.mark.parametrize(
    "varies",
    [
        lambda: {Thing() for _ in range(40)} | {1},
        lambda: repr(KEPT.append(Thing()) or KEPT[-1]),
        lambda: [hash((KEPT.append(Thing()), KEPT[-1])) | 1 << 62, 10**5000],
        lambda: lambda began=time.perf_counter(): began,  # noqa: B008
    ],
    ids=["order", "address", "hash", "closure"],
)
def test_what_may_differ_in_each_run_does_not_stop_it(varies):
    class Varies(WithAGenerator):
        def setup(self, board):
            super().setup(board)
            self.varies = makers[0].make()

    makers = [constant(type("Maker", (), {"make": staticmethod(varies)}))()]
    assert played(Varies, "a").fork().game.total == 1


def test_bytes_that_a_program_has_changed_are_not_taken_for_an_address():
    class HasBytes(WithAGenerator):
        def add(self, event):
            self.data = b"-123456-"

    run = played(HasBytes, "a")
    run.game.data = b"-654321-"
    with pytest.raises(AgeError, match="comes out differently"):
        run.fork()


def test_a_change_by_hand_is_carried_when_only_a_global_is_unknown(written):
    run = played(written("STEPS = iter([])", "self.n = STEPS and 1"), "a")
    run.game.n = 2
    assert run.fork().game.n == 2


def test_a_change_by_hand_that_only_the_frame_shows_is_not_lost_by_a_later_fork():
    class Closed(WithAGenerator):
        def add(self, event):
            self.notes = lambda notes=[]: notes

        def status(self):
            return [str(self.notes())] if hasattr(self, "notes") else []

    run = played(Closed, "a")
    run.fork()
    run.game.notes().append(1)
    with pytest.raises(AgeError, match="comes out differently"):
        run.fork()


def test_it_has_its_playthroughs_attributes_and_its_count_of_ticks():
    run = played(WithAGenerator, "a a undo")
    run.notes = []
    other = run.fork()
    assert (other.notes, other.board.ticks) == ([], 3)


def test_it_can_be_given_other_dice_after_its_frames_have_been_checked():
    class Steady(WithAGenerator):
        controls = {"a": Control("a"), "seal": Control("s")}

    assert played(Steady, "a*15").fork(seed=1).fork().game.total == 15


def test_a_look_back_with_no_snapshot_is_no_cause_for_doubt(count):
    run = played(count, "add add")
    assert (sought(run, 1).score, run.doubts()) == (1, [])


# A game that cannot be played again


@pytest.mark.parametrize("game", [given, lambda count: bare_game(Board(), 1, {})], ids=["arguments", "board"])
def test_with_no_snapshot_it_cannot_look_back_and_plays_on(count, game):
    run = played(game(count), ". .")
    with pytest.raises(AgeError, match=r"no snapshot yet.*takes arguments"):
        sought(run, 1)
    run.step()
    assert run.board.ticks == 3


def test_it_looks_back_through_a_snapshot_that_is_not_vouched_for():
    class Unknown(Plain):
        def setup(self, board):
            super().setup(board)
            self.text = io.StringIO()

    assert sought(played(given(Unknown), "a a"), 1).total == 1


def test_it_refuses_a_snapshot_that_is_seen_to_be_wrong():
    with pytest.raises(AgeError, match="comes out differently"):
        played(given(Logs), "a undo")


def test_once_it_is_in_doubt_every_move_is_checked():
    class Writes(Plain):
        def setup(self, board):
            super().setup(board)
            self.text = Forgetful()
            board.on_action("a", lambda event: self.text.write("a"))

        def status(self):
            return [self.text.getvalue() if self.total == 17 else ""]

    run = played(given(Writes), "a undo a*18")
    with pytest.raises(AgeError, match="cannot be copied"):
        run.step("undo")


# Undo


def test_the_first_move_can_be_taken_back_when_its_checkpoint_has_been_dropped():
    run = played(Plain, "undo")
    run._timeline.checkpoints.keep(1000, most=3)
    run.run("a*50 undo*49")
    assert run.game.total == 1


def test_it_has_a_dialogs_inputs_as_they_were_given_and_notes_the_first_undo():
    class Asks(Plain):
        keys, waiting, draw = ("enter",), True, id

        def setup(self, board):
            super().setup(board)
            board.open_dialog(self)

        def step(self, given):
            if given.action == "enter":
                self.board.close_dialog(self)

    run, inputs = played(Asks), {}
    for action in ["ui.enter", "a", "a", "a", "undo", "undo"]:
        inputs[1] = action
        run.step(inputs)
    assert (run.game.total, run._timeline.first_undo) == (1, 5)


class Seen(Plain):
    has_secrets = False

    def setup(self, board):
        super().setup(board)
        board.turn = board.add_player("Ann")
        if self.has_secrets:
            board.keep_secrets()

    def status(self):
        return [str(getattr(self.board.viewer, "number", self.board.viewer))]


def test_a_players_own_screen_is_not_what_an_undo_is_checked_against():
    run = played(type("Secret", (Seen,), {"has_secrets": True}), "a")
    assert run.frame(1).lines[22].strip() == "1"
    run.run("a undo")
    assert run.doubts() == []


def test_with_no_secrets_a_player_has_no_screen_of_their_own():
    run = played(Seen)
    assert (run.frame(1).lines[22].strip(), run._timeline.seat_checksums()) == ("None", [])
