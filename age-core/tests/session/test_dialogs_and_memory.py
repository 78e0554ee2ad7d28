"""Dialogs, memory and the end box, in live play and in recordings."""

import json

import pytest

from age_core import (
    AgeError,
    Blueprint,
    Control,
    Game,
    KeyEvent,
    Playthrough,
    Recording,
    Registry,
    ReplaySession,
    UsageError,
    char,
)


class Note:
    """A dialog that keeps what it hears, and closes on enter or after some ticks."""

    keys = ("enter", "down", "y", "click")

    def __init__(self, board, name="note", ticks=None, then=lambda: None):
        self.board, self.name, self.left, self.then, self.heard = board, name, ticks, then, []
        self.waiting = ticks is None
        board.open_dialog(self)

    def step(self, given):
        self.heard += [(given.action, given.at or given.text)] * bool(given.action)
        self.left = self.left and self.left - 1
        if given.action in ("enter", "line") or self.left == 0:
            self.board.close_dialog(self)
            self.then()

    def draw(self, screen):
        screen.text(0, 9, f"{self.name} {len(self.heard)}")

    def prompt(self):
        return f"{self.name}\nWell?"


class Phase:
    def step(self, me, tick):
        return tick.number % 3 + ("run" in tick.held), 0


class Story(Game):
    tick, size = 1, (900, 20)
    controls = {"open": Control("o"), "run": Control("down", "r", holds=True), "leave": Control("x")}

    def setup(self, board):
        self.rung = []
        self.walker = board.add(Blueprint("walker", char("@"), moves=[Phase]), (0, 0))
        board.every(2, lambda: self.rung.append(self.walker.x))
        board.on_action("open", lambda event: setattr(self, "note", Note(board)))
        board.on_action("leave", lambda event: board.quit())


def verified(recording, game, driver):
    watch = driver(ReplaySession(Recording.decode(recording.encode()), game, registry=Registry()))
    return watch.type("end").wait(1).session.mode == "ended"


def test_the_board_its_timers_and_its_phases_stand_still_under_a_dialog():
    plain, stopped = (Playthrough(Story, registry=Registry()) for _ in range(2))
    plain.run(".*9")
    stopped.run(".*3 open run ui.down ui.tab .*7 ui.enter ui.down .*5")
    assert (stopped.game.rung, stopped.frame(), stopped.board.ticks) == (plain.game.rung, plain.frame(), 21)
    assert stopped.game.note.heard == [("down", None), ("enter", None)]


def test_its_keys_are_recorded_and_no_tick_comes_while_it_waits(play, driver):
    game = play(Story).type("o").wait(60)
    session = game.session
    assert (session.wake_at, session.question(), session.features()) == (None, "note\nWell?", {"mouse": []})
    game.type("down", "Y", "r", "o", KeyEvent("typed", "click", at=(3, 4)))
    assert "note 3" in game.screen
    game.type("p", "enter", "enter").wait(2)
    assert session.recording().actions == 'open ui.down ui.text="y" ui.click@2,3 ui.enter .*2'
    assert (session.features(), session.recording().format, verified(session.recording(), Story, driver)) == (
        {},
        2,
        True,
    )


def test_a_game_is_saved_and_resumed_with_its_dialog_open(play, shelf):
    play(Story).type("o").wait(1).type("down", "q")
    game = play(Story, resume=shelf.load()).type("p")
    assert "note 1" in game.screen
    game.session.act("ui.enter", game.now)
    assert "note" not in game.screen


def test_a_timed_dialog_passes_by_itself_is_told_of_and_keeps_held_keys_true(play):
    game = play(Story).type(KeyEvent("press", "down")).wait(1)
    board = game.session.playthrough.board
    board.after(1, lambda: Note(board, "READY", ticks=3))
    assert game.wait(1).session.frame().said == ("READY", "Well?")
    game.type(KeyEvent("release", "down"), KeyEvent("press", "r")).wait(3)
    assert board.dialog is None
    assert game.wait(1).session.recording().actions == "run+run .+run .*3 run+run"
    assert game.type(KeyEvent("release", "r")).wait(1).session.recording().actions.endswith("run+run .")


class Race(Game):
    tick = 1
    controls = {
        "left": Control("a"),
        "right": Control("d"),
        "bomb": Control("b", buffered=False),
        "aim": Control("click"),
    }

    def setup(self, board):
        Note(board, "READY", ticks=3).keys = ()


@pytest.mark.parametrize(
    ("keys", "actions"),
    [
        (["a", "d"], ".*3 right .*2"),
        (["a"] * 9, ".*3 left .*2"),
        ([KeyEvent("press", "a")], ".*3 left .*2"),
        (["a", "b", KeyEvent("typed", "click", at=(3, 4))], ".*3 left .*2"),
        (["b"], ".*6"),
    ],
)
def test_the_last_press_under_a_timed_dialog_acts_once_it_has_gone(play, keys, actions):
    assert play(Race).wait(1).type(*keys).wait(5).session.recording().actions == actions


@pytest.mark.parametrize(("ticks", "is_kept"), [(2, True), (None, False)])
def test_such_a_press_outlasts_another_timed_dialog_but_not_a_question(play, ticks, is_kept):
    game = play(Race)
    Note(game.session.playthrough.board, ticks=ticks)
    game.type("a").wait(9).type("enter").wait(2)
    assert ("left" in game.session.recording().actions) == is_kept


def test_dialogs_wait_their_turn_but_one_that_a_dialog_opens_comes_next():
    game = Playthrough(Story, registry=Registry())
    board, order = game.board, []
    Note(board, "first", then=lambda: [Note(board, "second"), Note(board, "third")])
    Note(board, "last")
    while board.dialog:
        order.append(board.dialog.name)
        game.run('ui.line="ok"')
    assert order == ["first", "second", "third", "last"]
    with pytest.raises(AgeError, match="lacks keys, waiting"):
        board.open_dialog(object())


def test_a_game_can_leave_and_be_resumed(play, shelf):
    assert play(Story).type("x").wait(1).session.closed
    assert not play(Story, resume=shelf.load()).type("p").wait(3).session.closed


class Levels(Game):
    tick = None
    controls = {"solve": Control("s"), "wait": Control("w"), "end": Control("e")}

    def setup(self, board):
        self.board, self.score, self.best = board, 0, board.recall_best()
        board.on_action("solve", self.solve)
        board.on_action("end", lambda event: board.win())

    def solve(self, event):
        self.score += 1
        self.board.remember("solved", [*self.board.recall("solved", []), self.score])

    def status(self):
        return [f"solved {self.board.recall('solved')}, best {self.best}, name {self.board.recall('name')}"]


def test_resuming_an_older_save_rolls_nothing_back_and_both_recordings_verify(play, shelf, driver):
    shelf.memory = {"name": "Ann", "unread": 1}
    older = play(Levels).type("s", "w", "q").session.recording()
    newer = play(Levels).type("s", "s", "q").session.recording()
    resumed = play(Levels, resume=older)
    assert (shelf.memory["solved"], "solved [1]," in resumed.screen) == ([1, 1, 2], True)
    last = resumed.type("p", "s").session.recording()
    assert shelf.memory == {"name": "Ann", "unread": 1, "solved": [1, 1, 2, 2]}
    assert last.recalled == {0: {"name": "Ann"}, 3: {"solved": [1, 1, 2]}}
    shelf.memory = {}
    assert [verified(each, Levels, driver) for each in (older, newer, last)] == [True] * 3
    assert shelf.memory == {}


def test_a_game_reads_its_best_score_and_that_is_recorded(play, driver):
    game = play(Levels)
    assert "best None" in game.screen
    assert "best 2" in game.type("s", "s", "e", "enter", "s", "e", "enter").screen
    assert verified(game.type("w").session.recording(), Levels, driver)


def test_a_window_sees_what_another_has_remembered_and_still_verifies(play, shelf, driver):
    first = play(Levels).type("s")
    play(Levels).type("s", "s")
    recording = first.wait(1).type("s").session.recording()
    assert (shelf.memory["solved"], verified(recording, Levels, driver)) == ([1, 1, 2, 2], True)


def test_an_author_is_told_of_a_value_that_was_out_of_date(play, shelf):
    class Hoarder(Levels):
        def status(self):
            return []

    older = play(Hoarder).type("s", "q").session.recording()
    shelf.memory["solved"] = [9]
    game = play(Hoarder, resume=older).type("p", "w")
    game.session.playthrough.board.remember("solved", [])
    assert "recall it again" in game.session.playthrough.doubts()[0]


def test_the_best_is_that_of_the_present_mode_and_of_earlier_plays(play):
    game = play(Levels).type("s", "e", "enter")
    playthrough = game.session.playthrough
    playthrough.game.mode = "hard"
    game.type("s", "s", "e")
    assert (playthrough.game.best, playthrough.board.recall_best()) == (1, None)


def test_nothing_can_be_remembered_while_a_frame_is_made():
    with pytest.raises(AgeError, match="must change nothing"):
        Playthrough(type("Odd", (Levels,), {"status": lambda self: self.board.remember("a", 1)}), registry=Registry())


class Titled(Levels):
    ranks_by = "time"

    def setup(self, board):
        super().setup(board)
        self.note = Note(board, then=lambda: ("text", "y") in self.note.heard and board.quit())


def test_browsing_a_title_and_leaving_saves_nothing_and_dialog_keys_are_no_moves(play, shelf):
    assert play(Titled).type(*["down"] * 9, "y", "enter").session.closed
    assert shelf.load() is None
    play(Titled).type("down", "down", "enter", "e")
    assert shelf.scores[0].moves == 1


def test_a_dialogs_action_is_idle_without_one_and_is_not_offered():
    game = Playthrough(Levels, registry=Registry())
    game.run("ui.enter")
    with pytest.raises(UsageError, match=r"On offer: end, solve, wait\.$"):
        game.step("slove")
    assert game.board.action is None


def test_a_key_that_is_let_go_as_text_is_no_longer_held(play):
    game = play(Story).type(KeyEvent("press", "r")).wait(1)
    board = game.session.playthrough.board
    board.after(1, lambda: type("Field", (Note,), {"keys": ("text", "enter")})(board))
    game.wait(1).type(KeyEvent("release", "r"), "enter").wait(2)
    assert game.session.recording().actions.endswith("ui.enter .*2")


def test_a_key_that_is_still_held_does_not_dismiss_a_dialog(play):
    game = play(type("Firing", (Story,), {"tick": 0.01, "controls": {**Story.controls, "fire": Control("enter")}}))
    board = game.session.playthrough.board
    board.after(50, lambda: Note(board))
    for _ in range(40):
        game.type("enter").wait(0.03)
    assert board.dialog is not None
    game.wait(0.3).type("enter")
    assert board.dialog is None


def test_a_run_with_no_player_starts_with_nothing_and_stays_in_format_1(tmp_path):
    game = Playthrough(Levels, registry=Registry())
    game.run("solve solve")
    game.board.recall("solved").clear()
    game.record(tmp_path / "r.json")
    assert (game.board.recall("solved"), json.loads((tmp_path / "r.json").read_text())["format"]) == ([1, 2], 1)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("a", {1, 2}, "is not JSON"),
        ("a", [float("nan")], "nan is not JSON"),
        ("a", {1: 2}, "keys of a dict must be text"),
        ("a", json.loads("[" * 40 + "]" * 40), "nested more than 32"),
        ("a", "x" * 600_000, "1 MB at most"),
        (1, 1, "named by text"),
    ],
    ids=range(6),
)
def test_what_cannot_be_remembered_is_refused_where_it_is_set(key, value, message):
    board = Playthrough(Levels, registry=Registry()).board
    board.remember("big", "x" * 600_000)
    with pytest.raises(AgeError, match=message):
        board.remember(key, value)
    assert board.recall("a") is None


def test_the_limit_counts_each_key_once_at_its_latest_size_in_a_fork_too():
    playthrough = Playthrough(Levels, registry=Registry())
    for size in (900_000, 900_000, 600_000):
        playthrough.board.remember("first", "x" * size)
    for board in (playthrough.fork().board, playthrough.board):
        board.remember("second", "x" * 400_000)
        with pytest.raises(AgeError, match="1 MB at most"):
            board.remember("third", "x" * 100_000)


def test_a_recording_with_unsound_memory_is_refused(play):
    fields = json.loads(play(Levels).session.recording().encode())
    with pytest.raises(UsageError, match="'recalled' must be"):
        Recording.decode(json.dumps({**fields, "format": 2, "recalled": {"0": []}}).encode())


@pytest.mark.parametrize(("status", "shape", "number"), [("é", "e", 1), ("e", "é", 2)])
def test_only_a_stand_in_needs_format_2_which_checks_the_real_character(play, driver, count, status, shape, number):
    def game(status, shape):
        def setup(self, board):
            board.add(Blueprint("sign", char(shape)), (0, 0))

        return type("Signs", (count,), {"setup": setup, "status": lambda _: [status]})

    recording = play(game(status, shape)).wait(150).session.recording()
    assert (recording.format, verified(recording, game(status, shape), driver)) == (number, True)
    if number == 2:
        with pytest.raises(AgeError, match="tick 0 differs"):
            verified(recording, game(status, "è"), driver)


def test_the_end_box_can_be_put_away_and_brought_back(play):
    game = play()
    game.session.playthrough.board.add(Blueprint("mine", char("*")), (39, 9))
    assert ["*" in game.type("l").wait(1).screen, "*" in game.type("tab").screen] == [False, True]
    assert "GAME OVER" in game.session.frame().lines[0]
    assert ["*" in game.type("escape").screen, game.type("tab", "enter").session.mode] == [False, "playing"]


@pytest.mark.parametrize("size", [(1, 1), (30, 5), (240, 80)])
def test_the_engines_screens_fit_a_screen_of_any_size(play, count, size):
    class Sized(count):
        def setup(self, board):
            super().setup(board)
            board.set_screen(*size)
            board.on_draw(lambda screen: screen.fill(0, 0, *size, "█", "#102030"))

    game = play(Sized)
    assert game.session.features() == {"size": []}
    for keys, words in [
        ("p", "p resume  ? help  q quit"),
        ("?", "one more"),
        ("xpl", "play again"),
        (["tab"], "results"),
    ]:
        frame = game.type(*keys).wait(1).session.frame()
        assert words in str(frame)
        assert len({len(row) for rows in (frame.lines, frame.colours, frame.cells) for row in rows}) == 1
    assert frame.cells[1][1] == ("█", "#102030", None)
