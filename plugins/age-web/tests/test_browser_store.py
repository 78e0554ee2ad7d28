import json

import pytest

from age_core import Control, Game, Score, Session
from age_web.browser.storage import BrowserStore


class Storage(dict):
    def read(self, name):
        return self.get(name, "")

    def write(self, name, text):
        self[name] = text
        if not text:
            del self[name]


class Counter(Game):
    tick = None
    controls = {"add": Control("a"), "end": Control("e")}

    def setup(self, board):
        self.score = 0
        board.on_action("add", lambda event: setattr(self, "score", self.score + 1))
        board.on_action("end", lambda event: board.win())


@pytest.fixture
def storage():
    return Storage()


def tab(storage, keys="", *, resume=False):
    store = BrowserStore(storage)
    saved = store.load() if resume else None
    session = Session(Counter, store=store, resume=saved)
    if saved:
        store.take_up(saved)
        session.unpause(0)
    return play(session, keys)


def play(session, keys):
    for now, key in enumerate(keys, session.playthrough.board.ticks):
        session.feed(key, now)
    return session


def saved_ticks(storage):
    return BrowserStore(storage).load().ticks


def test_a_game_is_saved_and_resumed_and_its_end_drops_the_save(storage):
    tab(storage, "aa")
    assert tab(storage, "ae", resume=True).playthrough.game.score == 3
    assert list(storage) == ["scores"]


def test_a_tab_that_only_looked_at_a_save_does_not_replace_a_later_one(storage):
    first = tab(storage, "aa")
    second = tab(storage, resume=True)
    play(first, "aaa")
    second.close()
    assert saved_ticks(storage) == 5


def test_a_tab_that_quits_saves_its_own_game(storage):
    first = tab(storage, "aa")
    tab(storage, "a" * 6)
    first.close()
    assert saved_ticks(storage) == 2


def test_the_end_of_one_tabs_game_leaves_anothers_save(storage):
    first = tab(storage, "aa")
    tab(storage, "a" * 6)
    play(first, "e")
    assert saved_ticks(storage) == 6


def test_scores_are_ranked_within_their_mode_and_the_earlier_of_equals_first(storage):
    recording = tab(Storage(), "e").recording()
    scores = [Score(mode, "score", points, 1) for mode, points in [("", 5), ("", 9), ("hard", 1), ("", 5)]]
    assert [BrowserStore(storage).finish(recording, each) for each in scores] == [(1, 1), (1, 2), (1, 1), (3, 3)]
    assert BrowserStore(storage).best_scores() == scores[1:3]


def test_past_two_thousand_scores_the_worst_is_dropped(storage):
    rows = [{"mode": "", "ranks_by": "score", "points": points, "seconds": 1} for points in range(2000)]
    storage["scores"] = json.dumps({"format": 1, "scores": rows})
    tab(storage, "aae")
    points = [each["points"] for each in json.loads(storage["scores"])["scores"]]
    assert (len(points), min(points)) == (2000, 1)


def test_tabs_set_only_their_own_keys_of_the_memory(storage):
    first, second = BrowserStore(storage), BrowserStore(storage)
    first.recall()
    second.remember({"name": "Zoë"})
    first.remember({"level": 2})
    assert second.recall() == {"name": "Zoë", "level": 2}
    assert second.recall() is second.recall()


@pytest.mark.parametrize("name", ["save", "scores", "memory"])
def test_what_cannot_be_read_is_set_aside_with_a_warning_and_never_lost(storage, name):
    row = {"mode": "", "ranks_by": "time", "points": 1, "seconds": "soon"}
    texts = ["{", "[]", "[" * 100_000, json.dumps({"format": 99, name: {}}), json.dumps({"format": 1, name: [row]})]
    store = BrowserStore(storage)
    for text in texts:
        storage[name] = text
        assert (store.load(), store.best_scores(), store.recall()) == (None, [], {})
    assert storage == {f"{name}.unreadable-{number}": text for number, text in enumerate(texts, 1)}
    assert len(store.warnings) == len(texts)
