"""Tetris under a player's fingers, on a made-up clock."""

import pytest

from age_core import KeyEvent, Session, TextFile


class Live:
    def __init__(self, registry, **options):
        self.session, self.now = Session("tetris", seed=0, options=options, registry=registry), 0
        self.session.advance(0)

    def keys(self, *keys, then=0.5):
        for key in keys:
            self.session.feed(key, self.now)
        self.now += then
        while (due := self.session.wake_at) is not None and due <= self.now:
            self.session.advance(due)

    @property
    def state(self):
        return self.session.playthrough.game.report()

    @property
    def actions(self):
        return [word.partition("*")[0] for word in self.session.recording().actions.split() if word[0] != "."]


@pytest.mark.parametrize(("key", "action"), [("space", "drop"), ("up", "cw"), ("z", "ccw"), ("c", "hold")])
def test_a_held_key_acts_twice_at_most(registry, key, action):
    game = Live(registry)
    game.keys(key, then=0.3)
    for _ in range(30):
        game.keys(key, then=1 / 30)
    assert game.actions == [action] * 2


def test_the_later_of_left_and_right_wins(registry):
    game = Live(registry)
    game.keys(KeyEvent("press", "right"))
    game.keys(KeyEvent("press", "left"), then=0.8)
    assert set(game.actions[game.actions.index("left") :]) == {"left"}


def test_a_turn_or_hold_during_a_clear_acts_on_the_next_piece_and_a_drop_does_not(registry):
    game = Live(registry, queue="ITO", field=TextFile("field", "###....###"))
    game.keys("space", then=0.05)
    game.keys("c", "space", "down", "up")
    assert (game.actions, game.state["hold"], game.state["pieces"]) == (["drop", "hold", "cw"], "T", 1)


def test_the_field_and_the_queue_are_hidden_while_it_is_paused(registry):
    game = Live(registry, mode="sprint")
    assert "[]" in str(game.session.frame())
    game.keys("p")
    assert "[]" not in str(game.session.frame())


def test_trying_to_turn_an_o_does_not_put_off_its_locking(play):
    waits = []
    for action in (".", "cw"):
        game = play("O")
        game.run(f"soft*18 .*10 {action}")
        waits.append(game.ticks_to_lock())
    assert waits[0] == waits[1] < 30
