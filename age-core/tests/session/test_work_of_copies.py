"""The short cuts of the timeline and the copier change no result. So these tests count the work that they spare."""

import collections
import gc
import itertools
import sys
import types

import pytest

from age_core import Blueprint, Control, Game, Playthrough, Registry, char
from age_core.timeline.copier.module_state import ModuleState
from age_core.timeline.copier.snapshot import Snapshot

pytestmark = pytest.mark.usefixtures("a_checkpoint_every_16_moves")

TABLE = []


class Thing:
    pass


class Counts(Game):
    tick = None
    controls = {"a": Control("a")}

    def setup(self, board):
        self.total, self.table = 0, TABLE
        board.on_action("a", self.add)

    def add(self, event):
        self.total += 1


class Undoes(Counts):
    controls = {"a": Control("a"), "undo": Control("u", undoes=True)}


class Slow(Undoes):
    def setup(self, board):
        super().setup(board)
        self.numbers = itertools.count()


class RealTime(Counts):
    tick = 0.1


def played(game, actions=""):
    run = Playthrough(game, registry=Registry())
    run.run(actions)
    return run


def calls(action, *arguments):
    """How often each of the functions that are written in Python is called, as `file.function`, and each in C."""
    counts = collections.Counter()

    def note(frame, event, function):
        if event == "call":
            counts[f"{frame.f_globals.get('__name__', '').rpartition('.')[2]}.{frame.f_code.co_name}"] += 1
        elif event == "c_call":
            counts[function.__name__] += 1

    gc.disable()  # A collection would call the finalisers of what other tests have left, and they would be counted.
    sys.setprofile(note)
    try:
        action(*arguments)
    finally:
        sys.setprofile(None)
        gc.enable()
    return counts


def forked(run):
    for _ in range(3):
        run.fork()
    return run


MOVES, SNAPSHOTS, RESTORES = f"{__name__.rpartition('.')[2]}.add", "snapshot._link", "snapshot.restore"
SET_UPS, FRAMES, LOOKS_AT_MODULES = "timeline.set_up", "timeline.frame", "module_state.refreshed"


# Forks


def test_a_repeated_fork_only_glances_at_the_modules_and_restores():
    run = forked(played(Counts, "a"))
    done = calls(run.fork)
    assert (done[LOOKS_AT_MODULES], done[RESTORES], done["snapshot._assemble"]) == (1, 1, 1)
    spared = [SNAPSHOTS, FRAMES, "outline.outline_of", "start.global_dice", "module_state.own_imports"]
    assert [name for name in [*spared, "module_state.items"] if done[name]] == []


def test_the_first_fork_after_a_tick_sets_no_watch_and_examines_only_the_games_class():
    run = forked(played(Counts))
    run.step("a")
    run.game.things = [Thing() for _ in range(50)]
    done = calls(run.fork)
    assert (done[SNAPSHOTS], done["snapshot.watch"]) == (1, 0)
    assert done["snapshot._examine"] < 15  # Each built-in type is examined once too.


@pytest.mark.parametrize(
    "make",
    [
        lambda size: [[number] for number in range(size)],
        lambda size: [{"n": number} for number in range(size)],
        lambda size: [Thing() for _ in range(size)],
        lambda size: [([], number) for number in range(size)],
        lambda size: collections.OrderedDict.fromkeys(range(size)),
    ],
    ids=["lists", "dicts", "objects", "tuples", "ordered"],
)
@pytest.mark.parametrize("place", ["game", "module"])
def test_it_takes_no_more_calls_to_see_that_more_things_are_unchanged(monkeypatch, make, place):
    def work(size):
        monkeypatch.setitem(globals(), "TABLE", make(size) if place == "module" else [])
        modules = ModuleState(Counts, Registry())
        snapshot = Snapshot(make(size), [], modules, is_watched=True)
        return calls(modules.refreshed) if place == "module" else calls(snapshot.is_current, modules)

    assert work(5) == work(50)


@pytest.mark.parametrize(
    "make",
    [lambda n: [n], lambda n: {n: n}, lambda n: {(n, n): n}, lambda n: (n, n)],
    ids=["lists", "dicts", "dicts by cell", "cells"],
)
def test_plain_data_is_not_taken_apart_and_put_together(make):
    def work(size):
        done = calls(lambda: Snapshot([*map(make, range(size))], [], modules).restore([]))
        return sum(count for name, count in done.items() if name.startswith("kinds."))

    modules = ModuleState(Counts, Registry())
    assert work(50) == work(5) == 0


def test_an_ordinary_object_is_given_its_dict_in_one_call():
    snapshot = Snapshot([Thing()], [], ModuleState(Counts, Registry()))
    assert [name for name in calls(snapshot.restore, []) if name.startswith("kinds.")] == ["kinds._set_dict"]


def test_a_frozenset_of_entities_and_numbers_needs_no_rehearsal():
    run = played(Counts)
    run.game.kept = frozenset([run.board.add(Blueprint("dot", char(".")), (0, 0)), 1])
    assert calls(run.fork)["snapshot._assemble"] == 1


def test_a_fork_takes_its_turn_with_the_modules_once_and_leaves_the_dice_alone():
    other = forked(played(Counts)).fork()
    done = calls(other.run, "a*5")
    assert (done[LOOKS_AT_MODULES], done["module_state.put_back"], done["sharing.__enter__"]) == (1, 0, 0)
    assert not calls(played(Slow, "a").fork)["start.set_global_dice"]


def test_the_modules_are_not_searched_again_when_the_program_imports_something(monkeypatch):
    modules = ModuleState(Counts, Registry())
    monkeypatch.setitem(sys.modules, "unrelated", types.ModuleType("unrelated"))
    assert calls(modules.refreshed)["partition"] == 0
    assert modules.refreshed() is modules
    assert not calls(modules.refreshed)["module_state.own_imports"]


def test_a_programs_own_globals_can_change_without_slowing_the_look_at_its_game(monkeypatch):
    main = types.ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", main)
    exec("import age_core\nA = [[]]\nclass Mine(age_core.Game):\n    def setup(self, board): A", vars(main))
    modules = ModuleState(main.Mine, Registry())
    before, main.counter = calls(modules.refreshed), 1
    assert calls(modules.refreshed) == before


def test_a_game_is_quick_again_once_it_holds_nothing_unknown():
    class Drops(Slow):
        def add(self, event):
            self.numbers = None

    run = forked(played(Drops))
    run.step("a")
    assert not calls(run.fork)[SET_UPS]


def test_copies_that_have_to_share_their_modules_do_not_keep_trying_to_part(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from age_core import *\nSTEPS, LOG = iter([]), []\nclass Mine(Game):\n"
        "    def setup(self, board): LOG.clear(); board.every(1, lambda: LOG.append(STEPS and 1))"
    )
    run = played(tmp_path / "mine.py")
    (tmp_path / "mine.py").unlink()
    run.fork().step()
    assert not calls(run.step)[SET_UPS]


# Ticks


@pytest.mark.parametrize(("game", "checks"), [(Counts, 20), (RealTime, 2)])
def test_a_game_with_no_undo_and_no_copies_only_checks_a_frame_now_and_then(game, checks):
    done = calls(played(game).run, "a*200")
    assert (done["history.check"], done[SNAPSHOTS], done["timeline._step_board"]) == (checks, 0, 0)


def test_a_fork_with_other_dice_takes_no_checksums_and_only_the_checkpoint_that_undo_needs():
    done = calls(played(Undoes).fork(seed=1).run, "a*40 undo")
    assert (done["history.check"], done[SET_UPS]) == (0, 0)
    assert calls(played(Undoes).fork(seed=1).run, "a*40")[SNAPSHOTS] == 1


def test_a_bot_in_real_time_is_not_watched_through_all_of_the_games_state():
    assert not calls(played(RealTime)._timeline.fingerprint)["outline.outline_of"]


# Going back


def test_an_undo_starts_from_the_last_checkpoint_and_copies_no_history():
    done = calls(played(Undoes, "a*40").step, "undo")
    assert (done[MOVES], done[SNAPSHOTS], done["history.until"]) == (7, 0, 0)


@pytest.mark.parametrize(("game", "snapshots"), [(Undoes, 2), (Slow, 0)])
def test_a_long_undo_leaves_checkpoints_for_the_next_if_they_can_be_used(game, snapshots):
    run = played(game, "a*41 undo")
    for tick in (16, 32):
        del run._timeline.checkpoints.kept[tick]
    assert calls(run.step, "undo")[SNAPSHOTS] == snapshots


def test_a_game_is_played_again_without_the_moves_that_were_taken_back():
    assert calls(played(Slow, "a a a undo undo a").fork)[MOVES] == 2


def test_no_snapshot_is_tried_once_one_has_been_wrong():
    run = played(Undoes, "a a")
    run._timeline._distrust = "a copy of it comes out differently"
    assert not calls(run.step, "undo")[RESTORES]


@pytest.mark.parametrize(("game", "near", "moves"), [(Undoes, 30, 4), (Undoes, 2, 2), (Slow, 2, 32)])
def test_a_seek_plays_on_from_the_last_if_that_is_quicker(game, near, moves):
    timeline = played(game, "a*40")._timeline
    *_, last = timeline.seek(near)
    assert calls(list, timeline.seek(34, last))[MOVES] == moves
