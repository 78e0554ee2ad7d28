import json
from itertools import product

import pytest

from age_core import Control, Game, Score, Session
from age_web.browser.store import BrowserStore


class Storage(dict):
    """It holds as many characters as there is `room` for."""

    room = 10**9

    def names(self):
        return list(self)

    def read(self, name):
        return self.get(name, "")

    def write(self, name, text):
        if not text:
            self.pop(name, None)
        elif self.size - len(self.read(name)) + len(text) > self.room:
            return False
        else:
            self[name] = text
        return True

    def rename(self, name, new_name):
        if self.size + len(new_name) - len(name) > self.room:
            return False
        self[new_name] = self.pop(name)
        return True

    @property
    def size(self):
        return sum(map(len, self.values()))


class Counter(Game):
    tick = None
    seed = 1
    controls = {"add": Control("a"), "bow": Control("b"), "end": Control("e")}

    def setup(self, board):
        self.score = 0
        board.on_action("add", lambda event: setattr(self, "score", self.score + 1))
        board.on_action("end", lambda event: board.win())


@pytest.fixture
def storage():
    return Storage()


def tab(storage, keys="", *, resume=False):
    store = BrowserStore(storage)
    saved = store.slot.open(claim=True) if resume else None
    session = Session(Counter, store=store, resume=saved)
    session.store = store
    if saved:
        session.unpause(0)
    return play(session, keys)


def play(session, keys):
    for now, key in enumerate(keys, session.playthrough.board.ticks):
        session.feed(key, now)
    return session


def saved_ticks(storage):
    return BrowserStore(storage).load().ticks


def saves(storage):
    """Each as the keys that were pressed, in the order in which they are offered."""
    slot = BrowserStore(storage).slot
    scripts = [[word.partition("*") for word in slot.peek(name).actions.split()] for name in slot.names()]
    return ["".join(action[0] * int(count or 1) for action, _, count in words) for words in scripts]


def test_a_game_is_saved_and_resumed_and_its_end_drops_the_save(storage):
    tab(storage, "aa")
    assert tab(storage, "ae", resume=True).playthrough.game.score == 3
    assert [name.partition(".")[0] for name in sorted(storage)] == ["finished", "replay", "scores"]
    assert BrowserStore(storage).slot.finished().actions == "add*3 end"


def test_a_tab_that_only_looked_at_a_save_does_not_replace_a_later_one(storage):
    first = tab(storage, "aa")
    second = tab(storage, resume=True)
    play(first, "aaa")
    second.close()
    assert saved_ticks(storage) == 5


SCRIPTS = ["a", "b", "aa", "ab", "ba", "aab", "a" * 11, "a" * 11 + "b"]


@pytest.mark.parametrize("leave", [Session.close, lambda session: session.store.flush()], ids=["quit", "hide"])
def test_of_two_tabs_neither_game_is_lost_and_a_spare_is_kept_only_if_they_differ(leave):
    for one, other in product(SCRIPTS, repeat=2):
        tab(storage := Storage(), "a")
        tabs = tab(storage, resume=True), tab(storage, resume=True)
        for session, keys in zip(tabs, (one, other), strict=True):
            play(session, keys)
        for session in tabs:
            leave(session)
        is_one_game = one.startswith(other) or other.startswith(one)
        assert saves(storage) == ([f"a{max(one, other, key=len)}"] if is_one_game else [f"a{one}", f"a{other}"])


@pytest.mark.parametrize("leave", [Session.close, lambda session: session.store.flush()], ids=["quit", "hide"])
def test_a_game_that_another_tabs_new_one_replaced_is_kept_and_is_offered_when_that_ends(storage, leave):
    first, second = tab(storage, "aa"), tab(storage, "b" * 6)
    leave(first)
    assert (saves(storage), first.store.slot.standing) == (["b" * 6, "aa"], "beside")
    play(second, "e")
    assert tab(storage, "ae", resume=True).playthrough.game.score == 3
    assert saves(storage) == []


def test_hiding_a_stale_tab_does_not_bring_back_a_game_that_another_has_finished(storage):
    first = tab(storage, "aa")
    tab(storage, "ae", resume=True)
    first.store.flush()
    assert saves(storage) == []


def test_what_was_refused_is_named_and_is_later_added_to_what_another_tab_has_stored(storage):
    storage.room = 0
    session = tab(storage, "aae")
    session.play_again(9)
    store = play(session, "b").store
    store.remember({"level": 2})
    assert store.unsaved() == ["the game", "your score", "your progress"]
    assert (store.recall(), len(store.best_scores()), store.slot.peek("save").actions) == ({"level": 2}, 1, "bow")

    storage.room = 10**9
    other = tab(storage, "ae")
    other.store.remember({"name": "Zoë"})
    other.play_again(9)
    play(other, "aa")
    store.flush()
    store.flush()
    assert (store.unsaved(), saves(storage)) == ([], ["aa", "b"])
    assert BrowserStore(storage).recall() == {"name": "Zoë", "level": 2}
    assert [row["points"] for row in json.loads(storage["scores"])["scores"]] == [1, 2]


def test_a_finished_recording_makes_room_for_a_save_but_only_if_that_helps(storage):
    tab(storage, "ae")
    before = dict(storage)
    storage.room, room = storage.size, storage.size + 20
    BrowserStore(storage).remember({"long": "x" * 5000})
    assert storage == before

    storage.room = room
    store = tab(storage, "a").store  # The score's recording is the first to go.
    assert (saves(storage), store.tables()[0]["rows"][0]["recording"], store.warnings) == (["a"], "", [])

    del storage["save"]
    storage.room = storage.size + 20
    store = tab(storage, "a").store
    assert (saves(storage), store.slot.finished(), len(store.warnings)) == (["a"], None, 1)


def test_spare_scores_and_memory_from_another_folder_are_merged(storage):
    folder = Storage()
    tab(folder, "ae").store.remember({"name": "Ann", "level": 2})
    tab(storage, "aae").store.remember({"name": "Zoë"})
    storage |= {f"{name}.spare-1": text for name, text in folder.items()}

    assert BrowserStore(storage).recall() == {"name": "Zoë", "level": 2}
    assert [row["points"] for row in json.loads(storage["scores"])["scores"]] == [1, 2]
    assert sorted(name for name in storage if "replay" not in name) == ["finished", "memory", "scores"]


def test_what_cannot_be_read_is_not_overwritten_when_there_is_no_room_to_set_it_aside(storage):
    storage["memory"] = damaged = "{" * 1000
    storage.room = storage.size
    store = BrowserStore(storage)
    store.remember({"level": 2})
    assert (storage, store.unsaved()) == ({"memory": damaged}, ["your progress"])
    storage.room = 10**9
    store.flush()
    assert (storage["memory.unreadable-1"], BrowserStore(storage).recall()) == (damaged, {"level": 2})


def test_the_end_of_one_tabs_game_leaves_anothers_save(storage):
    first = tab(storage, "aa")
    tab(storage, "b" * 6)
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
