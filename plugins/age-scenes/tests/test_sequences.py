"""Sequences, as pictures; and under undo, forks and saves."""

import pytest

import age_ui as ui
from age_core import (
    AgeError,
    Blueprint,
    Control,
    Game,
    Playthrough,
    Recording,
    Session,
    char,
    constant,
    label,
    movement,
)
from age_scenes import call, cue, sequence, talk, together, wait, walk

RUNNING = {"moves": [movement("straight", dx=1)]}
PLAYED = {"moves": ["player"]}
EITHER_WAY = pytest.mark.parametrize("takes_keys", [False, True])


def one(board, tag):
    (entity,) = board.find(tag)
    return entity


def run(board, actions):
    for action in actions.split():
        board.step(None if action == "." else action)


@constant
class Noise:
    def __init__(self, is_music):
        self.is_music = is_music

    def wav(self):
        return b""


# Time


@EITHER_WAY
def test_each_step_begins_in_the_tick_in_which_the_last_ends(scene, takes_keys):
    board, times = scene("a..."), []
    note = call(lambda: times.append(board.ticks))
    steps = [note, wait(2), note, wait(0), note, walk(one(board, "a"), to=(3, 0), speed=1), note]
    scene_ = sequence(board, steps, takes_keys=takes_keys)
    run(board, ". . . . .")
    assert scene_.running
    run(board, ".")
    assert (times, scene_.running, board.dialog) == ([1, 3, 3, 6], False, None)


def test_steps_together_last_as_long_as_the_longest(scene, pictures):
    board = scene("a../b..")
    a, b = board.entities
    sequence(board, [together(walk(a, (1, 0), speed=1), [wait(1), walk(b, (2, 1), speed=1)]), board.win])
    assert (pictures(board, 3), board.outcome) == (["a../b..", ".a./b..", ".a./.b."], None)
    assert (pictures(board), board.outcome) == ([".a./..b"], "win")


@pytest.mark.parametrize(("most", "ticks"), [(None, 5), (2, 3)])
def test_a_wait_ends_when_its_function_says_or_its_time_is_up(scene, most, ticks):
    board = scene(".")
    sequence(board, [wait(most, until=lambda: board.ticks == 5), board.win])
    run(board, ". " * 9)
    assert board.ticks == ticks


def test_a_long_list_does_not_reach_the_stack(scene):
    board, calls = scene("."), []
    sequence(board, [call(calls.append, 1), wait(0)] * 2000)
    board.step()
    assert len(calls) == 2000


# Walking


def test_a_walker_goes_round_a_wall_and_round_the_hero(scene, pictures):
    board = scene("a#./.@./...", ("a", "#", "block"), ("a", "@", "block"), **{"@": PLAYED})
    sequence(board, walk(one(board, "a"), to=(2, 0), speed=2))
    assert pictures(board, 4)[1:] == [".#./.@./a..", ".#./.@./..a", ".#a/.@./..."]


def test_a_walker_finds_another_way_when_something_steps_in_front(scene, pictures):
    board = scene("a.../..@.", ("a", "@", "block"), **{"@": PLAYED})
    sequence(board, walk(one(board, "a"), to=(3, 0), speed=1))
    assert pictures(board, actions=[None, "up", None, None, None, None])[-1] == "..@a/...."


@pytest.mark.parametrize("border", ["solid", "view"])
def test_with_no_way_it_goes_as_near_as_it_can_and_gives_the_keys_back(scene, pictures, border):
    board = scene("...#./a.#.#/...#.", ("a", "#", "block"), border=border)
    sequence(board, walk(one(board, "a"), to=(3, 1), speed=1), takes_keys=True)
    assert (pictures(board, 12)[-1], board.dialog) == ("...#./.a#.#/...#.", None)


def test_a_walk_to_an_entity_stops_beside_it(scene, pictures):
    board = scene("a......b.", a=Blueprint("a", label("aaa")))
    sequence(board, walk(one(board, "a"), to=one(board, "b"), speed=9))
    assert pictures(board, 3)[-1] == "....aaab."


def test_a_stride_of_a_tile_does_not_leap_a_thin_wall(scene, pictures):
    board = scene("a#./...", ("a", "#", "block"))
    sequence(board, walk(one(board, "a"), to=(2, 0), speed=1, tile=(2, 1)))
    assert pictures(board, 4)[1:] == [".#./a..", ".#./..a", ".#a/..."]


def test_a_walkers_own_movement_waits_and_what_it_steps_on_is_hit(scene, pictures):
    board = scene(".$a.", ("a", "$", "win"), a={"moves": [movement("straight", dx=0.4)]})
    sequence(board, walk(one(board, "a"), to=(1, 0), speed=0.25))
    assert (pictures(board, 4), board.outcome) == ([".$a."] * 4, None)
    board.step()
    assert (board.outcome, one(board, "a").asleep) == ("win", False)


def test_the_sequence_goes_on_without_a_walker_that_has_died(scene):
    board = scene("a.x....", ("a", "x", "destroy"))
    sequence(board, [walk(one(board, "a"), to=(6, 0), speed=1), board.win])
    run(board, ". . . .")
    assert board.outcome == "win"


def test_a_walker_that_is_always_dragged_back_gives_up(scene):
    board = scene("a....")
    walker = one(board, "a")
    board.every(1, lambda: board.move(walker, (-walker.x, 0)))
    sequence(board, [walk(walker, to=(4, 0), speed=1), board.win])
    run(board, ". " * 30)
    assert board.outcome == "win"


# The keys


@pytest.mark.parametrize(
    ("how", "during"), [({}, "..@./..>."), ({"takes_keys": True}, "@.../..>."), ({"freezes": True}, "@.../>...")]
)
def test_it_can_take_the_keys_and_can_freeze_the_board(scene, pictures, how, during):
    board = scene("@.../>...", **{"@": PLAYED, ">": RUNNING})
    sequence(board, wait(1), **how)
    assert pictures(board, actions=["right", "right"])[-1] == during
    before = one(board, "@").x
    board.step("right")
    assert one(board, "@").x == before + 1


def test_one_that_takes_the_keys_waits_for_another_but_one_that_does_not_goes_on(scene):
    board, calls = scene("."), []
    for name in "ab":
        sequence(board, [wait(3), call(calls.append, name)], takes_keys=True)
    sequence(board, [wait(5), call(calls.append, "c"), talk("Hello"), call(calls.append, "d")])
    run(board, ". " * 10)
    assert (calls, board.dialog.prompt().splitlines()[0]) == (["a", "c", "b"], "Hello")


# Talking


def talking(scene, takes_keys, **how):
    board, calls = scene("a..."), []
    choices = {"Yes": [call(calls.append, "yes"), talk("Good")], "No": []}
    steps = [talk("Hello"), walk(one(board, "a"), (3, 0)), talk("Well?", choices=choices), call(calls.append, "end")]
    return board, calls, sequence(board, steps, takes_keys=takes_keys, **how)


@EITHER_WAY
@pytest.mark.parametrize(("answer", "after"), [("ui.enter ui.enter", ["yes", "end"]), ("ui.down ui.enter", ["end"])])
def test_a_choice_has_its_own_steps_and_then_the_rest_follow(scene, takes_keys, answer, after):
    board, calls, _ = talking(scene, takes_keys)
    run(board, ". . . ui.enter . . . . . . . .")
    assert ("Well?" in str(board.frame()), calls) == (True, [])
    run(board, answer)
    assert (calls, board.dialog) == (after, None)


@EITHER_WAY
def test_a_dialog_that_a_call_opens_holds_up_the_next_step(scene, takes_keys):
    board = scene(".")
    sequence(board, [call(ui.message, board, "Look"), board.win], takes_keys=takes_keys)
    run(board, ". . .")
    assert board.outcome is None
    run(board, "ui.enter .")
    assert board.outcome == "win"


@EITHER_WAY
def test_talks_together_take_turns(scene, takes_keys):
    board, seen = scene("."), []
    sequence(board, [together(talk("One"), talk("Two")), board.win], takes_keys=takes_keys)
    for action in (None, "ui.enter"):
        board.step(action)
        seen.append(board.dialog.prompt().splitlines()[0])
    board.step("ui.enter")
    assert (seen, board.outcome) == (["One", "Two"], "win")


# Skipping and cancelling


@pytest.mark.parametrize("before", ["", ".", ". ui.enter . ."])
def test_escape_skips_as_far_as_a_question(scene, before):
    board, calls, _ = talking(scene, True, skippable=True)
    run(board, f"{before} ui.escape ui.escape")
    assert (one(board, "a").x, "Well?" in str(board.frame()), calls) == (3, True, [])
    run(board, "ui.enter")
    assert "Good" in str(board.frame())
    run(board, "ui.escape")
    assert (calls, board.dialog) == (["yes", "end"], None)


@EITHER_WAY
def test_a_game_can_skip_from_under_a_talk(scene, takes_keys):
    board, _, scene_ = talking(scene, takes_keys)
    board.step()
    scene_.skip()
    board.step()
    assert (one(board, "a").x, "Well?" in str(board.frame())) == (3, True)


def test_escape_does_nothing_unless_it_is_skippable(scene):
    board = scene(".")
    sequence(board, [wait(9), board.win], takes_keys=True)
    run(board, "ui.escape ui.escape")
    assert (board.outcome, "esc" in str(board.frame())) == (None, False)


def test_skipping_sends_the_music_but_no_other_cue():
    bang, tune = Noise(False), Noise(True)

    class Show(Game):
        def setup(self, board):
            sequence(board, [cue(bang), wait(9), cue(bang, tune)], skippable=True)

    play = Playthrough(Show)
    play.step()
    assert (play.cues, "esc skips" in str(play.frame())) == ((bang,), True)
    play.step("ui.escape")
    assert play.cues == (tune,)


@EITHER_WAY
@pytest.mark.parametrize("before", ["", ".", ". ui.enter . . ."])
def test_cancelling_stops_it_where_it_is(scene, takes_keys, before):
    board, calls, scene_ = talking(scene, takes_keys)
    run(board, before)
    x = one(board, "a").x
    scene_.cancel()
    scene_.cancel()
    run(board, ". " * 9)
    assert (one(board, "a").x, calls, board.dialog, scene_.running) == (x, [], None, False)


def test_a_step_can_cancel_its_own_sequence(scene):
    board = scene("a..", a={"moves": ["straight"]})
    scene_ = sequence(board, [together(walk(one(board, "a"), (2, 0)), lambda: scene_.cancel(), board.win), board.win])
    run(board, ". . .")
    assert (board.outcome, one(board, "a").asleep) == (None, False)


def test_clearing_the_board_ends_it_unless_it_did_so_itself(scene):
    board = scene(".")
    other = sequence(board, [wait(2), board.lose])
    own = sequence(board, [wait(1), board.clear, wait(3), board.win])
    run(board, ". .")
    assert (other.running, own.running) == (False, True)
    run(board, ". . .")
    assert board.outcome == "win"


# Going back, and going on

GREETING = [talk("Hello"), wait(2)]


class Errand(Game):
    tick, pace = None, 0.05
    controls = {"send": Control("s"), "rest": Control("r"), "undo": Control("u", undoes=True)}
    takes_keys = True

    def setup(self, board):
        self.board, self.trips = board, []
        self.page = board.add(Blueprint("page", char("p")), (0, 0))
        board.on_action("send", self.send)

    def send(self, event):
        there = walk(self.page, (self.page.x + 4, 0), speed=1)
        steps = [together(there, wait(2)), GREETING, lambda: self.trips.append(self.board.random.random())]
        sequence(self.board, steps, takes_keys=self.takes_keys)

    def status(self):
        return [str(self.trips)]


class SlowErrand(Errand):
    takes_keys = False


TRIP = "send .*5 ui.enter .*2"


def test_undo_takes_it_back_with_the_move_that_began_it():
    play = Playthrough(Errand)
    play.run(TRIP)
    after_one = play.frame()
    play.run(TRIP)
    assert (play.game.page.x, len(play.game.trips), play.waiting) == (8, 2, True)
    play.run("undo")
    assert (play.frame(), play.doubts()) == (after_one, [])


def test_one_that_leaves_the_keys_goes_a_tick_for_each_move_and_undo_goes_back_into_it():
    play = Playthrough(SlowErrand)
    play.run("send rest rest rest undo undo")
    assert play.game.page.x == 1
    play.run("rest")
    assert (play.game.page.x, play.doubts()) == (2, [])


@pytest.mark.parametrize("game", [Errand, SlowErrand])
def test_a_fork_and_a_resumed_save_go_on_from_any_tick(game, tmp_path):
    words = ["send", *"." * 5, "ui.enter", ".", "."]
    whole = Playthrough(game)
    whole.run(" ".join(words))
    assert len(whole.game.trips) == 1
    play = Playthrough(game)
    for done, word in enumerate(words, 1):
        play.run(word)
        play.record(tmp_path / "save.json")
        resumed = Session(game, resume=Recording.decode((tmp_path / "save.json").read_bytes())).playthrough
        for copy in (play.fork(), resumed):
            copy.run(" ".join(words[done:]))
            assert (copy.frame(), copy.doubts()) == (whole.frame(), [])


def test_a_turn_based_game_plays_it_by_the_clock_and_drops_the_keys_meanwhile():
    session = Session(Errand)
    session.advance(0)
    session.feed("s", 0)
    for hundredth in range(100):
        session.advance(hundredth / 100)
        if hundredth == 10:
            session.feed("s", 0.1)
    assert (session.playthrough.game.page.x, "Hello" in str(session.frame())) == (4, True)
    session.feed("enter", 1)
    for hundredth in range(100, 200):
        session.advance(hundredth / 100)
    assert (session.playthrough.game.page.x, len(session.playthrough.game.trips)) == (4, 1)


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        (lambda board, a: sequence([wait(1)], board), "needs the board first"),
        (lambda board, a: sequence(board, [None]), "None is not a step"),
        (lambda board, a: sequence(board, "hello"), "is not a step"),
        (lambda board, a: sequence(board, (wait(1) for _ in "a")), "is not a step"),
        (lambda board, a: sequence(board, [lambda event: 0]), "missing a required argument: 'event'"),
        (lambda board, a: call(None), "no brackets"),
        (lambda board, a: call(board.win, 1), "win, cannot be called"),
        (lambda board, a: wait(), "needs ticks"),
        (lambda board, a: wait(0.5), "ticks"),
        (lambda board, a: wait(until=True), "until"),
        (lambda board, a: cue("bang"), "a cue is"),
        (lambda board, a: walk("a", (0, 0)), "only an entity"),
        (lambda board, a: walk(a, 3), "to"),
        (lambda board, a: walk(a, (0, 0), speed=0), "speed"),
        (lambda board, a: walk(a, (0, 0), tile=(0, 1)), "tile"),
        (lambda board, a: talk(None), "text"),
        (lambda board, a: talk("", speaker=a), "speaker"),
        (lambda board, a: talk("", at="left"), "at must"),
        (lambda board, a: talk("", colour="rde"), "rde"),
        (lambda board, a: talk("", choices={}), "choices"),
        (lambda board, a: talk("", choices={"Yes": 3}), "3 is not a step"),
    ],
)
def test_a_mistake_is_named_at_the_call(scene, mistake, named):
    board = scene("a")
    with pytest.raises(AgeError, match=named):
        mistake(board, one(board, "a"))
