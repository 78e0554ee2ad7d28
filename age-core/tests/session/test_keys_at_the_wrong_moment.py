"""Keys that come while a game animates, or just as a dialog opens."""

import pytest

from age_core import Control, Game, KeyEvent


class Sliding(Game):
    """Each move is followed by three ticks of animation."""

    tick, pace = None, 0.05
    controls = {"left": Control("left"), "right": Control("right"), "stop": Control("s", buffered=False)}

    def setup(self, board):
        self.board, self.moves, self.busy_until = board, [], 0
        for action in self.controls:
            board.on_action(action, self.move)

    def move(self, event):
        self.moves.append(event.name)
        self.busy_until = self.board.ticks + 3

    @property
    def waiting(self):
        return self.board.ticks >= self.busy_until


def tap(game, keys, gap, *, releases=False):
    for key in keys:
        game.type(*([KeyEvent("press", key), KeyEvent("release", key)] if releases else [key])).wait(gap)
    return game


@pytest.mark.parametrize("releases", [False, True])
@pytest.mark.parametrize("keys", [["left", "right"] * 10, ["left"] * 20, ["left", "left", "right"] * 5])
def test_keys_wait_while_a_turn_based_game_animates(play, keys, releases):
    game = tap(play(Sliding), keys, 0.08, releases=releases).wait(10)
    assert game.session.playthrough.game.moves == keys


@pytest.mark.parametrize(("ticks", "moves"), [(20, ["left", "right"]), (60, [])])
def test_keys_wait_through_an_opening_animation_of_up_to_two_seconds(play, ticks, moves):
    class Opening(Sliding):
        def setup(self, board):
            super().setup(board)
            self.busy_until = ticks

    game = tap(play(Opening), ["left", "right"], 0.1).wait(10)
    assert game.session.playthrough.game.moves == moves


def test_a_pause_does_not_count_as_part_of_an_animation(play):
    game = play(Sliding).type("left").wait(0.06).type("p").wait(10).type("p", "right").wait(10)
    assert game.session.playthrough.game.moves == ["left", "right"]


@pytest.mark.parametrize(("gap", "looks_held"), [(0.15, False), (0.25, True), (0.95, True), (1.05, False)])
def test_with_no_releases_quick_taps_after_a_gap_look_like_a_held_key(play, gap, looks_held):
    game = tap(play(Sliding).type("left").wait(gap), ["left"] * 10, 0.08).wait(10)
    assert (len(game.session.playthrough.game.moves) < 11) == looks_held


def test_a_key_that_is_not_buffered_is_dropped_meanwhile(play):
    game = tap(play(Sliding), ["left", "s", "right"], 0.04).wait(10)
    assert game.session.playthrough.game.moves == ["left", "right"]


@pytest.mark.parametrize("gap", [0.033, 0.083])
def test_a_held_key_stops_acting_when_it_is_let_go(play, gap):
    game = tap(play(Sliding).type("left").wait(0.5), ["left"] * 40, gap)
    moves = game.session.playthrough.game.moves
    made = len(moves)
    game.wait(10)
    assert 5 < made <= len(moves) <= made + 2


class Listening:
    keys, waiting = ("space", "enter", "down", "text"), True

    def __init__(self):
        self.heard = []

    def step(self, given):
        self.heard.append(given.text or given.action)

    def draw(self, screen):
        pass

    def prompt(self):
        return ""


class Interrupted(Game):
    tick = 0.1
    controls = {"fire": Control("space"), "left": Control("a"), "duck": Control("down")}

    def setup(self, board):
        self.dialog = Listening()
        board.after(10, lambda: board.open_dialog(self.dialog))


def heard(game):
    return game.session.playthrough.game.dialog.heard


@pytest.mark.parametrize("releases", [False, True])
def test_a_real_time_games_keys_do_not_answer_a_new_dialog_until_the_tapping_stops(play, releases):
    game = tap(play(Interrupted), ["space", "a"] * 12, 0.12, releases=releases)
    assert game.session.question() is not None
    assert heard(game) == []
    tap(game.wait(0.5), ["space", "a", "a"], 0.12, releases=releases)
    assert heard(game) == ["space", "a", "a"]


def test_other_keys_and_arrows_answer_at_once(play):
    game = tap(play(Interrupted).wait(1.05), ["down", "z", "enter"], 0.01)
    assert heard(game) == ["down", "z", "enter"]
