"""A seat whose person has gone: a bot can have it, and its secrets go to no watcher."""

import sys

import pytest
from test_match import Table, game_of

from age_core import AgeError, Registry, hookimpl

SCREENS = []


class Adder:
    def choose(self, play, player):
        SCREENS.append((str(play.frame()), hasattr(play, "fork")))
        return "add"


class Fussy(Adder):
    def check(self, play):
        raise AgeError("it will not")


@hookimpl
def age_bots():
    return {"search": Fussy, "random": Adder}


def table_of(host="Ann", **game):
    return Table(game_of(**game), host, registry=Registry.of(sys.modules[__name__]))


def deal(board):
    board.keep_secrets()
    board.on_draw(lambda screen: screen.text(0, 0, f"hand of {board.viewer}"))


def test_the_host_gives_a_leavers_seat_to_the_first_bot_that_will_play_and_the_game_is_not_ranked():
    table = table_of(tick=None)
    (bob,) = table.start("Bob")
    table.type(table.host, "a")
    table.type(bob, "q", "y")
    assert "b seat a bot" in table.wait(2).sees(table.host)
    table.type(table.host, "b")
    assert table.wait(5).heard == [1, 2]
    recording = table.session.recording()
    assert (recording.bots, recording.practice, table.session.failed) == (["2=random"], True, False)
    table.type(table.host, "p")
    assert "Right: a bot" in table.sees(table.host)


def test_a_guest_has_the_button_only_if_the_host_does_not_play():
    for host, may in (("Ann", False), (None, True)):
        table = table_of(host, players=("Left", "Right", "Middle"))
        first, *_, last = table.start(*["Bob", "Cat", "Dan"][bool(host) :])
        table.drop(last)
        assert ("seat a bot" in table.buttons(first)) == may
        table.type(first, "b")
        assert table.wait(4).state == ("playing" if may else "paused")


def test_nobody_is_offered_a_bot_before_the_first_game_or_as_a_watcher():
    table = table_of()
    table.type(table.host, "b")
    assert not table.session.bots
    table = table_of(None)
    _, bob, watcher = table.start("Ann", "Bob", "Eve")
    table.drop(bob)
    table.type(watcher, "b")
    assert not table.session.bots


@pytest.mark.parametrize("prepare", [lambda board: None, deal])
def test_whoever_dropped_has_the_seat_back_from_the_bot_and_no_watcher_does(prepare):
    table = table_of(prepare=prepare)
    bob, watcher = table.start("Bob", "Eve")
    table.drop(bob)
    table.type(table.host, "b")
    assert 2 in table.wait(4).heard
    assert (watcher.seat, table.join("Bob").seat) == (None, None)
    back = table.join(ticket=bob.ticket)
    assert (back.player, back.name, table.state, table.session.bots) == (2, "Bob", "waiting", {})
    table.heard.clear()
    assert (table.wait(4).state, table.heard) == ("playing", [])


def test_the_bot_sees_only_its_own_screen_and_the_others_do_not_see_that():
    table = table_of(prepare=deal, tick=None)
    bob, watcher = table.start("Bob", "Eve")
    table.type(table.host, "a")
    table.type(bob, "q", "y")
    SCREENS.clear()
    table.wait(2).type(table.host, "b")
    table.wait(5)
    assert [("hand of 2" in screen, can_fork) for screen, can_fork in SCREENS] == [(True, False)]
    assert ("hand of 1" in table.sees(table.host), "hand of None" in table.sees(watcher)) == (True, True)


@pytest.mark.parametrize("watchers", [0, 1])
def test_in_the_next_round_a_watcher_takes_over_from_the_bot(watchers):
    table = table_of()
    (bob,) = table.start("Bob")
    table.wait(1).drop(bob)
    table.type(table.host, "b")
    came = [table.join("Eve") for _ in range(watchers)]
    table.wait(4).type(table.host, "w")
    table.wait(3).type(table.host, "enter")
    assert (table.wait(4).state, table.session.recording().practice) == ("playing", False)
    assert ([each.player for each in came], [*table.session.bots]) == (([2], []) if watchers else ([], [2]))


def test_with_no_bot_installed_the_host_is_told_and_the_game_is_still_sound():
    table = Table(host="Ann", registry=Registry.of())
    (bob,) = table.start("Bob")
    table.drop(bob)
    table.type(table.host, "b")
    assert "has no bot that can play" in table.sees(table.host)
    assert (table.join(ticket=bob.ticket).player, table.wait(4).state, table.session.failed) == (2, "playing", False)


def test_going_on_without_someone_gives_their_secrets_to_no_watcher():
    table = table_of(prepare=deal)
    (bob,) = table.start("Bob")
    table.drop(bob)
    table.type(table.host, "enter")
    watcher = table.wait(4).join("Eve")
    assert (table.state, watcher.seat) == ("playing", None)
    assert all(each in table.sees(watcher) for each in ("hand of None", "without Bob"))
    assert (table.join(ticket=bob.ticket).player, table.state) == (2, "waiting")
