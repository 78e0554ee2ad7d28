"""A fork is independent, and is what a fresh run would be, however its game is written."""

import copy
import functools
import io
import itertools
import pickle
import random
import subprocess
import sys
import types
import weakref

import numpy as np
import pytest

from age_core import (
    AgeError,
    Blueprint,
    Control,
    Game,
    Input,
    Playthrough,
    Registry,
    Session,
    UsageError,
    char,
    movement,
)

DOT = Blueprint("dot", char("."))
UP, DOWN, ASLEEP, LEVELS = (0, -1), (0, 1), "fast asleep", [["first"], ["last"]]
TALLY = {}


class Marker:
    pass


NOBODY = Marker()


class Follow:
    def __init__(self, how):
        self.how = how

    def step(self, me, tick):
        return self.how() % 3 - 1, 0


class Base(Game):
    """`a` and `b` go to `hear`, and the status shows what `show` gives."""

    tick = None
    controls = {"a": Control("a"), "b": Control("b"), "undo": Control("u", undoes=True)}

    def setup(self, board):
        self.board, self.total = board, 0
        self.hear, self.show = self.make(board) or (self.add, self.get)
        board.on_action("a", lambda event: self.hear(1))
        board.on_action("b", lambda event: self.hear(5))

    def make(self, board):
        pass

    def add(self, amount):
        self.total = self.total * 3 % 1009 + amount

    def get(self):
        return self.total

    def status(self):
        return [str(self.show())]


class SharedNonlocal(Base):
    def make(self, board):
        total = 0

        def add(amount, again=True):
            nonlocal total
            total += amount
            return again and add(amount, False)

        return add, lambda: total


class Partials(Base):
    def make(self, board):
        heard = []
        return functools.partial(heard.insert, 0), functools.partial(repr, heard)


class Defaults(Base):
    def make(self, board):
        heard = []
        return lambda amount, heard=heard: heard.append(amount), lambda *, heard=heard: heard


class Wrapped(Base):
    def make(self, board):
        @functools.wraps(Base.add)
        def add(amount):
            add.calls += amount

        add.calls = 0
        return add, lambda: add.calls


class LambdaInABlueprint(Base):
    def make(self, board):
        self.walker = Blueprint("walker", char("w"), moves=[movement(Follow, how=lambda: self.total)])
        return self.spawn, lambda: len(board.entities)

    def spawn(self, amount):
        self.add(amount)
        self.board.add(self.walker, (40, self.board.ticks % 20))


class EntityInABlueprint(Base):
    def make(self, board):
        owner = board.add(DOT, (0, 0))
        owner.data["total"] = 0
        pet = Blueprint("pet", char("p"), data={"owner": owner})

        def add(amount):
            board.add(pet, (amount, 1)).data["owner"].data["total"] += amount

        return add, lambda: owner.data["total"]


class ByEntity(Base):
    def make(self, board):
        dots = [board.add(DOT, (x, 0)) for x in range(6)]
        counts, weak, chosen = dict.fromkeys(dots, 0), weakref.WeakKeyDictionary(), set()

        def add(amount):
            counts[dots[amount]] += 1
            weak[dots[amount]] = board.ticks
            chosen.symmetric_difference_update([dots[amount]])

        return add, lambda: ([*counts.values()], [weak.get(each) for each in dots], sorted(each.x for each in chosen))


class SetOfCells(Base):
    def make(self, board):
        free = {(x, y) for x in range(9) for y in range(9)}
        fixed = frozenset(each * 8 for each in range(40, 0, -3))

        def add(amount):
            for _ in range(amount):
                free.remove(board.random.choice(list(free)))
                free.add((board.random.randrange(999), free.pop()[1]))
                free.add((board.random.randrange(999), board.random.choice(list(fixed))))

        return add, lambda: list(free)[:6]


class Identities(Base):
    def make(self, board):
        self.kept = [UP, ASLEEP, LEVELS[-1], NOBODY, self.add]
        return self.add, self.compare

    def add(self, amount):
        super().add(amount)

    def compare(self):
        up, asleep, level, who, add = self.kept
        return self.total, up is UP, asleep is ASLEEP, level is LEVELS[-1], who is NOBODY, add == self.add


class ViewOfADict(Base):
    def make(self, board):
        counts = {}
        view = types.MappingProxyType(counts)
        return lambda amount: counts.update({amount: board.ticks}), lambda: dict(view)


class Timers(Base):
    def make(self, board):
        board.every(3, lambda: self.add(board.random.randrange(9)))
        self.timer = board.after(9, lambda: self.add(100))
        return self.put_off, self.get

    def put_off(self, amount):
        if amount > 1:
            self.timer.cancel()
            self.timer = self.board.after(2, lambda: self.add(100))


class Remembers(Base):
    def make(self, board):
        return lambda amount: board.remember("n", board.recall("n", 0) + amount), lambda: board.recall("n")


class ById(Base):
    def make(self, board):
        dots = [board.add(DOT, (x, 0)) for x in range(6)]
        counts = {id(each): 0 for each in dots}
        return lambda amount: counts.update({id(dots[amount]): board.ticks}), lambda: [*counts.values()]


class LocalClass(Base):
    def make(self, board):
        class Score:
            total = 0

        def add(amount):
            Score.total += amount

        return add, lambda: Score.total


class Generator(Base):
    def make(self, board):
        numbers = (each * each for each in range(999))
        return lambda amount: self.add(amount + next(numbers)), self.get


class Cycle(Base):
    def make(self, board):
        numbers = itertools.cycle([1, 2, 3])
        return lambda amount: self.add(amount * next(numbers)), self.get


class InAModule(Base):
    def make(self, board):
        TALLY["total"] = 0
        return lambda amount: TALLY.update(total=TALLY["total"] + amount), lambda: TALLY["total"]


class InAClass(Base):
    def make(self, board):
        InAClass.count = 0
        return self.bump, lambda: InAClass.count

    def bump(self, amount):
        InAClass.count += amount


class Revised(Base):
    revision, older_revisions = 3, (2,)

    def get(self):
        return self.revision, self.total


COPIED = [
    *(Base, SharedNonlocal, Partials, Defaults, Wrapped, LambdaInABlueprint, EntityInABlueprint, ByEntity),
    *(SetOfCells, Identities, ViewOfADict, Timers, Remembers),
]
REPLAYED = {ById: "id()", LocalClass: "class Score", Generator: "generator", Cycle: "itertools.cycle"}

IN_A_FILE = """
from dataclasses import dataclass
from age_core import Control, Game

@dataclass
class State:
    total: int = 0

class Mine(Game):
    tick = None
    controls = {"a": Control("a"), "b": Control("b")}

    def setup(self, board):
        %s
        state = State()
        board.on_action("a", lambda event: setattr(state, "total", state.total + 1))
        board.on_action("b", lambda event: setattr(state, "total", state.total * 2))
        board.on_draw(lambda screen: screen.text(0, 0, f"{state.total} {isinstance(state, State)}"))
"""


def played(game, actions="", **how):
    run = Playthrough(game, seed=4, registry=Registry(), **how)
    run.run(actions)
    return run


def assert_forks(game, fork=Playthrough.fork, **how):
    """Returns the engine's doubts, which say whether it had to be played again."""
    start = "a b b a b"
    original = played(game, start, **how)
    other = fork(original)
    frames = {"a": [], "b": []}
    for _ in range(12):
        for run, action in ((other, "b"), (original, "a")):
            run.step(action)
            frames[action].append(run.frame().lines)
    assert frames["a"] != frames["b"]
    for action, seen in frames.items():
        fresh = played(game, start, **how)
        assert [fresh.step(action) or fresh.frame().lines for _ in seen] == seen
    return original.doubts()


@pytest.mark.parametrize("game", COPIED)
def test_it_is_truly_copied(game):
    assert assert_forks(game) == []


@pytest.mark.parametrize(("game", "reason"), REPLAYED.items())
def test_what_cannot_be_copied_is_played_again_and_the_author_is_told_why(game, reason):
    (doubt,) = assert_forks(game)
    assert reason in doubt


@pytest.mark.parametrize("game", [Base, Remembers, Generator])
@pytest.mark.parametrize(
    "fork", [copy.deepcopy, lambda run: pickle.loads(pickle.dumps(run)), lambda run: run.fork().fork()]
)
def test_other_ways_to_copy(game, fork):
    assert_forks(game, fork)


@pytest.mark.parametrize("game", [SharedNonlocal, SetOfCells, *REPLAYED, InAModule, InAClass])
def test_undo_is_right_wherever_the_state_is(game):
    undone = played(game, "a b " * 20 + "b a undo undo undo").frame()
    assert undone == played(game, "a b " * 19 + "a").frame()


def test_a_fork_undoes_what_came_before_it_and_leaves_the_original():
    original = played(Base, "a b " * 20)
    other = original.fork()
    other.run("undo*30 b")
    original.run("undo")
    assert other.frame() == played(Base, "a b " * 5 + "b").frame()
    assert original.frame() == played(Base, "a b " * 19 + "a").frame()


@pytest.mark.parametrize("seed", range(40))
def test_a_set_keeps_its_order_through_any_changes(seed):
    def change(items, chance):
        for _ in range(chance.choice([1, 5, 40, 300])):
            numbers = [chance.randrange(chance.choice([20, 500])) for _ in range(chance.randrange(1, 12))]
            match chance.randrange(6):
                case 0:
                    items.update(set(numbers))
                case 1:
                    items.difference_update(numbers)
                case 2 if items:
                    items.pop()
                case 3:
                    items.discard(numbers[0])
                case _:
                    items.add(numbers[0])

    run = played(Base)
    run.game.items = set()
    for turn in range(4):
        other = run.fork()
        for each in (run, other):
            change(each.game.items, random.Random(seed * 4 + turn))
        assert (list(other.game.items), run.doubts()) == (list(run.game.items), [])


def test_a_game_defined_in_a_function_shares_only_what_fresh_runs_share():
    class Kind:
        pass

    class Local(Base):
        def make(self, board):
            self.kind = Kind()
            return self.add, lambda: (self.total, isinstance(self.kind, Kind))

    assert assert_forks(Local) == []


def test_a_programs_own_globals_are_not_taken_for_constants(monkeypatch):
    class Counts(Base):
        def make(self, board):
            self.marker = Marker()

    run = played(Counts)
    monkeypatch.setitem(globals(), "marker", run.game.marker)
    assert run.fork().game.marker is not run.game.marker


@pytest.mark.parametrize(("line", "doubts"), [("pass", 0), ("global state", 1)])
def test_a_game_in_a_file(tmp_path, line, doubts):
    (tmp_path / "mine.py").write_text(IN_A_FILE % line)
    assert len(assert_forks(tmp_path / "mine.py")) == doubts


def test_a_game_whose_entity_is_a_global_is_played_again():
    class Global(Base):
        def make(self, board):
            global ship
            ship = board.add(DOT, (0, 0))
            return lambda amount: board.move(ship, (amount % 3, 0)), lambda: ship.x

    assert any("the global 'ship' holds a part of it" in doubt for doubt in assert_forks(Global))


def test_an_open_dialog_is_copied():
    class Asks(Base):
        def make(self, board):
            board.open_dialog(Question(self))

    original = played(Asks, "ui.down")
    other = original.fork()
    other.run("ui.down ui.enter")
    assert (original.board.dialog.place, original.game.total) == (1, 0)
    assert (other.board.dialog, other.game.total, other.doubts()) == (None, 2, [])


class Question:
    keys, waiting = ("enter", "down"), True

    def __init__(self, game):
        self.game, self.place = game, 0

    def step(self, given):
        self.place += given.action == "down"
        if given.action == "enter":
            self.game.board.close_dialog(self)
            self.game.add(self.place)

    def draw(self, screen):
        screen.text(0, 0, str(self.place))

    def prompt(self):
        return "Which?"


class Duel(Game):
    controls = {"go": Control("g", holds=True)}

    def setup(self, board):
        for y, name in enumerate(["One", "Two"]):
            board.add(Blueprint("runner", char("r"), moves=[Run]), (0, y), player=board.add_player(name))


class Run:
    def step(self, me, tick):
        return int("go" in tick.held), 0


@pytest.mark.parametrize("fork", [Playthrough.fork, lambda run: pickle.loads(pickle.dumps(run))])
def test_players_keep_their_entities(fork):
    original = played(Duel, ".+go/.*3")
    other = fork(original)
    other.step({2: Input(held=["go"])})
    assert [[each.x for each in run.board.entities] for run in (original, other)] == [[3, 0], [3, 1]]


@pytest.mark.parametrize("fork", [Playthrough.fork, lambda run: pickle.loads(pickle.dumps(run))])
def test_a_copy_knows_what_was_recalled_and_writes_nothing(fork):
    written = []
    store = types.SimpleNamespace(
        recall=lambda: {"n": 40}, remember=written.append, best_scores=list, crash=None, load=lambda: None
    )
    session = Session(Remembers, store=store, registry=Registry())
    other = fork(session.playthrough)
    other.step("a")
    assert (other.board.recall("n"), session.playthrough.board.recall("n"), written) == (41, 40, [])


def test_a_forks_recording_is_a_fresh_runs(tmp_path):
    other = played(Timers, "a b*12").fork()
    other.run("a*12")
    other.record(tmp_path / "fork.json")
    played(Timers, "a b*12 a*12").record(tmp_path / "fresh.json")
    assert (tmp_path / "fork.json").read_text() == (tmp_path / "fresh.json").read_text()


def test_deepcopy_keeps_a_wrapper_whole():
    run = played(Base, "a")
    other, board, game = copy.deepcopy([run, run.board, run.game])
    assert (board, game) == (other.board, other.game)


def test_a_subclass_and_its_handlers_are_copied():
    class Counting(Playthrough):
        heard = 0

        def hear(self, event):
            self.heard += 1

    original = Counting(Base, registry=Registry())
    original.board.on_action("a", original.hear)
    other = original.fork()
    other.step("a")
    assert (type(other), other.heard, original.heard) == (Counting, 1, 0)


@pytest.mark.parametrize("by_its_class", [False, True])
def test_a_pickle_opens_in_another_process(tmp_path, by_its_class):
    (tmp_path / "mine.py").write_text(IN_A_FILE % "pass")
    run = played(type(played(tmp_path / "mine.py").game) if by_its_class else tmp_path / "mine.py", "a a b")
    program = "import pickle, sys; run = pickle.load(sys.stdin.buffer); run.step('b'); print(run.frame().lines[1])"
    done = subprocess.run([sys.executable, "-c", program], input=pickle.dumps(run), capture_output=True, check=True)
    assert b"8 True" in done.stdout


def test_a_change_from_outside_is_not_silently_lost():
    run = played(Generator, "a")
    run.game.total = 77
    with pytest.raises(AgeError, match="comes out differently"):
        run.fork()
    with pytest.raises(AgeError, match="comes out differently"):
        pickle.loads(pickle.dumps(run))


class Unknowns(Base):
    """A snapshot of it is not vouched for, and no frame shows any of this."""

    def make(self, board):
        self.dice, self.text, self.view = np.random.default_rng(1), io.StringIO(), np.arange(4).reshape(2, 2)
        self.cells, self.dot = {(1, 1)}, board.add(Blueprint("dot", char("."), moves=[Still]), (0, 0))


class Still:
    speed = 0

    def step(self, me, tick):
        me.data["speed"] = self.speed
        return 0, 0


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ("game.dice.random()", "game.dice.random()"),
        ("game.text.write('x')", "game.text.write('y'), game.text.getvalue()"),
        ("game.view[0] = 7", "game.view.tolist()"),
        ("game.cells = {(1, 2)}", "game.cells"),
        ("game.cells.add(frozenset())", "len(game.cells)"),
        ("game.dot.data['key'] = 1", "game.dot.data"),
        ("board.note = 1", "vars(board).get('note')"),
        ("board.random.random()", "board.random.random()"),
        ("board.on_action('b', lambda event, game=game: game.cells.clear())", "game.cells"),
        ("board.on_draw(lambda screen, game=game: game.total and screen.text(0, 5, 'x'))", "run.frame().lines"),
        ("run.notes = [[]]", "run.notes.append(1), run.notes"),
    ],
)
def test_a_fork_that_cannot_be_vouched_for_carries_a_change_by_hand(change, shown):
    original = played(Unknowns)
    exec(change, {"run": original, "game": original.game, "board": original.board})
    seen = []
    for run in (original.fork(), original):
        run.step("b")
        seen.append(repr(eval(shown, {"run": run, "game": run.game, "board": run.board})))
    assert seen[0] == seen[1]
    assert "not vouched for" in original.doubts()[0]


def test_a_game_with_arguments_can_be_forked_but_not_pickled():
    class Given(Base):
        def __init__(self, level):
            self.level = level

    run = played(Given(3), "a")
    assert run.fork().game.level == 3
    with pytest.raises(AgeError, match="cannot be pickled: its constructor takes arguments"):
        pickle.dumps(run)


@pytest.mark.parametrize("fork", [Playthrough.fork, lambda run: pickle.loads(pickle.dumps(run))])
def test_a_copy_keeps_an_older_revision(fork):
    assert_forks(Revised, fork, revision=2)
    assert (fork(played(Revised, revision=2)).game.revision, played(Revised).game.revision) == (2, 3)


@pytest.mark.parametrize(("revision", "advice"), [(1, "install a version"), (4, "upgrade"), ("2", "whole number")])
def test_a_revision_that_cannot_be_played_is_refused(revision, advice):
    with pytest.raises(UsageError, match=advice):
        played(Revised, revision=revision)
