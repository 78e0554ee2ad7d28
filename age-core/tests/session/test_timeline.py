"""The definition: the game at a tick is what its inputs give, played from the start. Every way back must agree."""

import argparse
import dis
import functools
import importlib
import random
import sys

import pytest
from ways_to_keep_state import IN_A_MODULE, ON_THE_GAME, UNKNOWN, WAYS, write_game

from age_core import AgeError, Playthrough, Recording, Registry, ReplaySession, Session
from age_core.games.neighbours import Neighbours
from age_core.timeline.copier.module_state import _steps_with_names

pytestmark = pytest.mark.usefixtures("a_checkpoint_every_16_moves")


@pytest.fixture(autouse=True)
def no_other_folders(monkeypatch):
    """Games in files take turns with their folders, so each test would be slowed by all those before it."""
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(Neighbours, "_all", {})
    yield
    sys.modules.pop("kit", None)


def in_soak(values):
    return [pytest.param(value, marks=pytest.mark.soak) for value in values]


def together(ways):
    """One game stands for eight ways, where all should be right. Each is tried alone in a soak."""
    caches = [[name] for name in ways if "cache" in name]  # Other ways may put a cache in doubt.
    names = [name for name in ways if [name] not in [*caches, ["long chain"]]]
    groups = [names[start : start + 8] for start in range(0, len(names), 8)]
    return [*groups, *caches, *in_soak([name] for name in ways if [name] not in caches)]


@pytest.fixture
def made(tmp_path):
    """Write a game, and give its path and a function that says what a plain run of some moves has seen."""

    def make(names):
        path = write_game(tmp_path, names)

        @functools.cache
        def plain(moves):
            sys.modules.pop("kit", None)
            run = Playthrough(path, registry=Registry())
            run.run(" ".join(moves))
            return run.game.seen

        return path, plain

    return make


def wander(path, chance, steps):
    """Move, undo and fork at random. Return what each branch has seen after each move, and the doubts."""
    branches, seen = [(Playthrough(path, registry=Registry()), [])], []
    for _ in range(steps):
        run, moves = chance.choice(branches)
        deed = chance.choices(["move", "undo", "fork"], [8, 2, len(branches) < 3])[0]
        if deed == "fork":
            branches.append((run.fork(), [*moves]))
        elif deed == "undo":
            run.step("undo")
            del moves[-1:]
        else:
            moves.append(chance.choice("abc"))
            run.step(moves[-1])
            seen.append(("".join(moves), run.game.seen))
    return seen, branches[0][0].doubts()


def assert_as_plain(seen, plain):
    assert seen == [(moves, plain(moves)) for moves, _ in seen]


def tour(run):
    """Undo across a checkpoint, in a game and in its fork. Return what they have seen, and the doubts."""
    run.run("a b c " * 6 + "a undo undo b")
    seen, other = [("abc" * 5 + "abb", run.game.seen)], run.fork()
    for branch, actions, moves in [
        (other, "a", "abba"),
        (run, "c", "abbc"),
        (other, "undo*4 c", "c"),
        (run, "b", "abbcb"),
    ]:
        branch.run(actions)
        seen.append(("abc" * 5 + moves, branch.game.seen))
    return seen, " ".join(run.doubts())


@pytest.mark.parametrize("way", WAYS)
def test_in_a_file_each_way_is_right_and_is_doubted_only_if_it_is_slow(made, way):
    path, plain = made([way])
    seen, doubts = tour(Playthrough(path, registry=Registry()))
    assert_as_plain(seen, plain)
    assert "not vouched for" not in doubts
    assert ("playing it again" in doubts) == (way in UNKNOWN)
    assert way not in ON_THE_GAME or not doubts


REASONS = {
    "generator": "an object of the type generator",
    "count": "itertools.count",
    "id as a key": "the id() of an object",
    "hash as a key": "it uses hash()",
    "__hash__ as a key": "it uses hash()",
    "cached hash": "it uses hash()",
    "cached hash that pickle leaves out": "it uses hash()",
    "hash in a helper": "it uses hash()",
    "repr as a key": "the address of an object",
    "numpy view": "a view of another",
    "numpy objects": "holds objects",
    "game in a global": "the global 'G_0' holds a part of it",
    "global iterator": "the global 'G_0' holds an object",
    "global": "keeps state in the global 'G_0'",
}


@pytest.mark.parametrize(("way", "reason"), REASONS.items())
def test_a_first_fork_is_right_and_names_what_made_it_slow(made, way, reason):
    path, plain = made([way])
    run = Playthrough(path, registry=Registry())
    run.step("a")
    other = run.fork()
    other.step("b")
    assert (other.game.seen, run.game.seen) == (plain("ab"), plain("a"))
    assert reason in run.doubts()[0]


def test_a_game_moves_out_of_modules_in_which_its_fork_has_left_something(made):
    path, plain = made(["cache that is changed"])
    run = Playthrough(path, registry=Registry())
    run.fork().step("a")
    run.step("a")
    assert run.game.seen == plain("a")


@pytest.fixture
def imported(tmp_path, monkeypatch):
    """The game's class, as a program has it. Its modules cannot then be loaded afresh."""
    monkeypatch.syspath_prepend(tmp_path)
    sys.modules.pop("kit", None)
    yield lambda: importlib.import_module("made").Made
    for name in ("made", "kit"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize("ways", together(ON_THE_GAME) + together(IN_A_MODULE), ids=", ".join)
@pytest.mark.parametrize("besides", [[], ["generator"]])
def test_what_is_known_is_right_in_an_imported_game(made, imported, ways, besides):
    _, plain = made([*ways, *besides])
    assert_as_plain(tour(Playthrough(imported(), registry=Registry()))[0], plain)


def test_an_imported_game_is_doubted_once_a_fork_has_left_something_in_its_modules(made, imported):
    made(["cache that is changed"])
    run = Playthrough(imported(), registry=Registry())
    run.fork().step("a")
    run.step("a")
    assert "not vouched for" in " ".join(run.doubts())


def test_an_imported_game_is_not_played_again_with_a_global_that_its_setup_has_shuffled_twice(made, imported):
    path, _ = made(["generator"])
    shuffle = "        board.random.shuffle(DECK); self.ways.append((abs, lambda: DECK[0]))\nDECK = [*range(50)]\n"
    path.write_text(path.read_text() + shuffle)
    run = Playthrough(imported(), registry=Registry())
    with pytest.raises(AgeError, match="comes out differently"):
        run.run("a b undo")


COPIED_ALL_THE_SAME = {"iterator", "array", "StringIO", "exception", "numpy objects", "numpy generator"}
COPIED_ALL_THE_SAME |= {"decimal context", "pickled with items", "timer in a global"}
COPIED_ALL_THE_SAME |= {"cached hash that pickle leaves out", "cached hash that is pickled as None"}
COPIED_ALL_THE_SAME |= {"hash beside a lossy __getstate__"}
NEVER_COPIED = {"generator", "count", "id as a key", "class in setup", "game in a global", "entity in a global"}


@pytest.mark.parametrize(
    "ways", [*together(ON_THE_GAME), *together(IN_A_MODULE), *([way] for way in UNKNOWN)], ids=", ".join
)
def test_a_game_that_cannot_be_played_again_is_right_or_says_that_it_may_not_be(made, imported, ways):
    (path, plain), way = made(ways), ways[0]
    path.write_text(
        path.read_text().replace("    def act(self", "    def __init__(self, level=0): pass\n    def act(self")
    )
    try:
        seen, doubts = tour(Playthrough(imported()(3), registry=Registry()))
    except AgeError as error:
        seen, doubts = [], str(error)
    assert ("constructor takes arguments" in doubts) == (way in UNKNOWN)
    assert way not in NEVER_COPIED or not seen
    if way not in UNKNOWN or way in COPIED_ALL_THE_SAME:
        assert seen
        assert_as_plain(seen, plain)


def some_ways(chance):
    kinds = chance.choice([ON_THE_GAME, ON_THE_GAME | IN_A_MODULE, WAYS])
    return chance.sample(sorted(kinds.keys() - {"long chain"}), chance.randrange(2, 7))


@pytest.mark.parametrize("seed", [*range(10), *in_soak(range(10, 400))])
def test_undo_and_forks_in_any_order(made, seed):
    chance = random.Random(seed)
    path, plain = made(some_ways(chance))
    seen, _ = wander(path, chance, 70)
    assert_as_plain(seen[::4], plain)


@pytest.mark.parametrize("seed", [*range(6), *in_soak(range(6, 200))])
def test_looking_back_and_going_on(made, driver, seed):
    chance = random.Random(seed)
    path, plain = made(some_ways(chance))
    if seed % 2:  # Without undo, a game keeps its checkpoints by its ticks.
        path.write_text(path.read_text().replace(", undoes=True", ""))
    player, moves, seen = driver(Session(path, seed=0, registry=Registry())), [], []
    for _ in range(4):
        for _ in range(chance.randrange(1, 25)):
            moves.append(chance.choice("abc"))
            player.type(moves[-1]).wait(1)
        seen.append(("".join(moves), player.session.playthrough.game.seen))
        back, last_key = chance.randrange(1, 12), chance.choice(["enter", "escape"])
        player.type("p", "r", *"," * back).wait(1).type(last_key, "enter").wait(1)
        del moves[max(0, len(moves) - back) if last_key == "enter" else len(moves) :]
    assert_as_plain(seen, plain)


SEEKS = ["global", "in a package", "module's dice", "the module random", "generator", "cache that is changed"]
SEEKS += ["global iterator", "global that setup resets", "entity in a global"]


@pytest.mark.parametrize("way", SEEKS)
@pytest.mark.parametrize("is_imported", [False, True])
def test_seeking_in_a_replay(made, imported, driver, tmp_path, way, is_imported):
    path, plain = made([way, "in a package"])
    path.write_text(path.read_text().replace(", undoes=True", ""))
    moves, run = "abc" * 40, Playthrough(path, registry=Registry())
    run.run(" ".join(moves))
    run.record(tmp_path / "recording.json")
    sys.modules.pop("kit")
    recording = Recording.decode((tmp_path / "recording.json").read_bytes())
    watcher = driver(ReplaySession(recording, imported() if is_imported else path, registry=Registry())).type("space")
    seen = [
        (moves[:tick], watcher.type(key).wait(0).session.playthrough.game.seen)
        for key, tick in [("9", 108), (",", 107), ("1", 12), ("8", 96), ("end", 120)]
    ]
    assert_as_plain(seen, plain)


@pytest.mark.parametrize("way", SEEKS)
def test_looking_back_leaves_an_imported_game_as_it_was(made, imported, driver, way):
    path, plain = made([way])
    path.write_text(path.read_text().replace(", undoes=True", ""))
    player, seen = driver(Session(imported(), seed=0, registry=Registry())), []
    for keys, moves in [("abcab", "abcab"), ("pr,,\x1b\rc", "abcabc"), ("pr,,\ra", "abcaa")]:
        for key in keys:
            player.type({"\x1b": "escape", "\r": "enter"}.get(key, key)).wait(1)
        seen.append((moves, player.session.playthrough.game.seen))
    assert_as_plain(seen, plain)
    assert type(player.session.playthrough.game).__module__ == "made"


def test_a_fork_that_must_share_an_imported_games_modules_says_so(made, imported):
    made(["global that setup resets"])
    run = Playthrough(imported(), registry=Registry())
    assert type(run.fork().game) is imported()
    assert "not vouched for" in " ".join(run.doubts())


ELSEWHERE = """
import sys
from age_core import *
sys.path.append(%r)
%s

class Made(Game):
    tick = None
    controls = {"a": Control("a"), "undo": Control("u", undoes=True)}

    def setup(self, board):
        board.on_action("a", lambda event: self.act(board))

    def act(self, board):
        %s
"""
COUNTER = """
from age_core import hookimpl
LOG = []
def count():
    LOG.append(1)
    return len(LOG)

class Counting:
    def __init__(self): self.number = count()
    def step(self, me, tick): me.data["number"] = self.number; return 0, 0

@hookimpl
def age_movements(): return {"counting": Counting}
"""


@pytest.fixture
def counter(tmp_path, monkeypatch):
    """A module with state, in a package beside the game and in a folder that is elsewhere."""
    monkeypatch.setattr(sys, "path", [*sys.path])
    for folder in ("game/kit", "elsewhere"):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "counter.py").write_text(COUNTER)
    (tmp_path / "game/kit/__init__.py").write_text(
        "def count():\n    from . import counter\n    return counter.count()"
    )

    def write(top, act):
        (tmp_path / "game/made.py").write_text(ELSEWHERE % (str(tmp_path / "elsewhere"), top, act))
        return tmp_path / "game/made.py"

    yield write
    for name in ("counter", "kit", "kit.counter"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    ("top", "act"),
    [
        ("import counter", "self.n = counter.count()"),
        ("", "import counter; self.n = counter.count()"),
        ("from kit import count", "self.n = count()"),
        ("import kit.counter", "from kit.counter import count; self.n = count()"),
        ("import counter", "self.n = sys.modules['counter'].count()"),
        ("N = 0", "module = sys.modules[__name__]; module.N += 1; self.n = module.N"),
    ],
)
def test_state_is_found_in_a_module_that_is_far_or_comes_late(counter, top, act):
    sys.modules.pop("kit", None)
    run = Playthrough(counter(top, act), registry=Registry())
    run.run("a a a undo undo a")
    assert run.game.n == 2


def test_state_is_found_in_a_behaviour_that_the_game_only_names(counter):
    path = counter("import counter\nDOT = Blueprint('dot', char('.'), moves=['counting'])", "board.add(DOT, (0, 0))")
    sys.path.append(str(path.parents[1] / "elsewhere"))
    plugin, numbers = importlib.import_module("counter"), []
    for actions in ("a a .", "a a a undo undo a ."):
        plugin.LOG.clear()
        run = Playthrough(path, registry=Registry.of(plugin))
        run.run(actions)
        numbers.append([dot.data["number"] for dot in run.board.entities])
    assert numbers[0] == numbers[1]


def test_the_quick_reading_of_code_agrees_with_dis():
    functions = [thing for module in (dis, random, argparse) for thing in vars(module).values()]
    functions += [thing for cls in functions if isinstance(cls, type) for thing in vars(cls).values()]
    codes = [function.__code__ for function in functions if hasattr(function, "__code__")]
    assert len(codes) > 100
    codes.append(eval(f"lambda: [{', '.join(f'name{number}' for number in range(300))}]").__code__)
    for code in codes:
        slow = {step.argval for step in dis.get_instructions(code) if step.opname.endswith("_GLOBAL")}
        assert {name for operation, name in _steps_with_names(code) if operation.endswith("_GLOBAL")} == slow


@pytest.mark.parametrize("way", ON_THE_GAME)
def test_a_snapshot_is_used_again_only_while_the_game_is_unchanged(made, way):
    path, _ = made([way])
    run = Playthrough(path, registry=Registry())
    run.run("a b")
    for _ in range(3):
        run.fork().step("c")
    unchanged = run._timeline._last_forked
    run.fork()
    assert (run._timeline._last_forked is unchanged) == ("weak" not in way)
    for act, _ in run.game.ways:  # This is a change by hand, which touches nothing but the state in question.
        act(3)
    other = run.fork()
    for branch in (run, other):
        branch.step("a")
    assert other.game.seen == run.game.seen != []


def test_undo_never_goes_back_to_modules_that_have_since_imported_another(counter):
    path = counter("", "self.n = board.ticks > 1 and count()")
    path.write_text(path.read_text() + "def count():\n    import counter\n    return counter.count()")
    run = Playthrough(path, registry=Registry())
    run.run("a a a undo undo undo a a")
    assert run.game.n == 2


def test_forks_that_were_played_again_each_import_their_own_modules(counter):
    run = Playthrough(counter("import counter\nG = iter([])", "import counter; self.n = G and counter.count()"))
    other = run.fork()
    for branch in (other, other, run, other):
        branch.step("a")
    assert (run.game.n, other.game.n) == (1, 3)


@pytest.mark.parametrize("between", [lambda run: None, Playthrough.fork])
def test_games_in_two_folders_each_import_their_own_neighbour(tmp_path, between):
    runs = []
    for name in ("one", "two"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "kit.py").write_text(f"NAME = {name!r}")
        source = ELSEWHERE.replace(", undoes=True", "") % ("", "import kit", "import kit; self.n = kit.NAME")
        (tmp_path / name / "made.py").write_text(source)
        runs.append(Playthrough(tmp_path / name / "made.py", registry=Registry()))
        between(runs[-1])
    for run in runs:
        run.step("a")
    assert [run.game.n for run in runs] == ["one", "two"]


def test_a_game_whose_file_has_gone_is_played_again_in_the_modules_that_it_now_has(made):
    path, plain = made(["generator", "global list"])
    path.write_text(path.read_text() + "        G_1.clear()\n")
    expected = plain("abb"), plain("ac")
    run = Playthrough(path, registry=Registry())
    run.run("a a undo")
    path.unlink()
    other = run.fork()
    for branch, action in [(other, "b"), (run, "c"), (other, "b")]:
        branch.step(action)
    assert (other.game.seen, run.game.seen) == expected
