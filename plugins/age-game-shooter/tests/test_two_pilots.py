import pytest

from age_core import Blueprint, Playthrough, UsageError, char


def ships(game):
    return {each.player: each for each in game.board.find("ship")}


def put_on_ship(game, player, tag):
    ship = ships(game)[player]
    game.board.add(Blueprint(tag, char("x")), at=(ship.x + 3, ship.y + 1))
    game.step()


def shoot_down(game, player):
    reserves = game.game.state if player == 1 else game.game.state.second
    reserves.shield, reserves.lives = 0, 1
    put_on_ship(game, player, "bolt")
    game.step()


def test_each_flies_and_fires_their_own_ship(play):
    game = play(players=2)
    game.run("up/right .*9 ./fire .*9")
    assert {player: (each.x, each.y) for player, each in ships(game).items()} == {1: (4, 2), 2: (8, 13)}
    assert {each.player for each in game.board.find("shot")} == {2}


def test_hits_and_power_ups_are_each_pilots_own(play):
    game = play(players=2)
    put_on_ship(game, 2, "bolt")
    put_on_ship(game, 1, "spread")
    game.run("fire/fire")
    assert [line[:40].rstrip() for line in game.frame().lines[22:24]] == [
        "Pilot 1  Lives 3  Shield ))   spread 30s",
        "Pilot 2  Lives 3  Shield )    single",
    ]


@pytest.mark.parametrize(("out", "other"), [(1, 2), (2, 1)])
def test_a_pilot_who_is_out_is_back_for_the_next_wave(play, pair, out, other):
    player = pair[other - 1]
    game = play(players=2, difficulty="easy")
    shoot_down(game, out)
    assert list(ships(game)) == [other]
    assert f"Pilot {out}  Shot down: back after this wave" in str(game.frame())
    while game.game.state.wave == 1 and not game.board.outcome:
        game.step({other: player.choose(game.board)})
    assert sorted(ships(game)) == [1, 2]
    assert f"Pilot {out}  Lives 1" in str(game.frame())


def test_a_pilot_who_is_out_is_back_when_the_core_is_bare(play):
    game = play(players=2, wave=6)
    shoot_down(game, 2)
    game.run(".*90")
    assert list(ships(game)) == [1]
    for cannon in game.board.find("cannon"):
        game.board.destroy(cannon)
    game.run(".*5")
    assert sorted(ships(game)) == [1, 2]


def test_the_game_is_lost_only_when_both_are_out(play):
    game = play(players=2)
    shoot_down(game, 1)
    assert game.board.outcome is None
    shoot_down(game, 2)
    assert game.board.outcome == "loss"


def test_a_hawk_dives_at_the_nearer_ship(play):
    game = play(players=2, wave=3)
    game.run(".*50")
    rows = set()
    for _ in range(2):  # one comes from the top and one from the bottom, two seconds apart
        hawk = game.board.find("enemy")[-1]
        game.run(".*40")
        rows.add(hawk.y)
    assert rows == {4, 13}


def test_revision_1_is_for_one_pilot():
    with pytest.raises(UsageError, match="two players need revision 2"):
        Playthrough("shooter", options={"players": 2}, revision=1)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 5))])
def test_two_scripted_pilots_win(play, pair, seed):
    game = play(seed, players=2, difficulty="easy")
    while not game.board.outcome and game.board.ticks < 8000:
        game.step({each.number: each.choose(game.board) for each in pair})
    assert game.board.outcome == "win"
    assert game.doubts() == []


@pytest.mark.parametrize("wave", [1, 3])
def test_the_shared_keys_are_named_only_on_the_line_that_a_host_replaces(play, wave):
    game = play(players=2, wave=wave)
    status = game.frame().status
    assert game.board.key_lines == (2,)
    assert "2: arrows, ENTER fires" in status[2]
    assert all("Not firing" in line and "ENTER" not in line for line in status[:2])


def test_the_keys_give_way_to_the_advice_once_both_fire(play):
    game = play(players=2, wave=6)
    game.run("fire/.")
    assert game.board.key_lines == (2,)
    game.run("./fire")
    assert game.board.key_lines == ()
    assert "Shoot both cannons" in game.frame().status[2]
