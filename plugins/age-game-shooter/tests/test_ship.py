import pytest

from age_core import Blueprint, char


def ship(game):
    (found,) = game.board.find("ship")
    return found


def put_on_ship(game, tag):
    game.board.add(Blueprint(tag, char("x")), at=(ship(game).x + 3, ship(game).y + 1))
    game.step()


def shots_fired(game, actions):
    shots = []
    game.board.on("spawned", shots.append, tag="shot")
    game.run(actions)
    return len(shots)


def test_a_tap_moves_the_ship_at_once_and_by_two_rows_in_all(play):
    game = play()
    start = ship(game).y
    game.run("up")
    assert ship(game).y == start - 1
    game.run(".*20")
    assert ship(game).y == start - 2


@pytest.mark.parametrize(("keys", "corner"), [("up*30 left*20", (0, 0)), ("down*30 right*80", (77, 19))])
def test_the_ship_cannot_leave(play, keys, corner):
    game = play(difficulty="easy")
    game.run(keys)
    xs, ys = zip(*ship(game).cells, strict=True)
    assert corner in [(min(xs), min(ys)), (max(xs), max(ys))]


def test_one_press_fires_at_once_and_goes_on_while_the_ship_moves(play):
    game = play()
    assert shots_fired(game, "fire") == 1
    assert shots_fired(game, "up*15 down*15") == 5


def test_a_second_press_stops_the_gun(play):
    game = play()
    game.run("fire .*30 fire .*6")
    assert shots_fired(game, ".*30") == 0


@pytest.mark.parametrize("before", [".", "fire .*30"])
@pytest.mark.parametrize("repeats", [1, 2, 9])
def test_a_held_fire_key_leaves_the_gun_firing(play, before, repeats):
    game = play()
    game.run(f"{before} fire .*10 fire*{repeats}")
    assert shots_fired(game, ".*30") == 5


@pytest.mark.parametrize(("power_up", "shots"), [("spread", 15), ("rapid", 10)])
def test_power_ups_give_more_shots(play, power_up, shots):
    game = play()
    put_on_ship(game, power_up)
    assert shots_fired(game, "fire .*29") == shots
    assert power_up in str(game.frame()).splitlines()[23]


def test_the_shield_goes_before_a_life_and_each_hit_gives_a_moment_of_safety(play):
    game = play(difficulty="hard")
    state = game.game.state
    put_on_ship(game, "bolt")
    put_on_ship(game, "bolt")
    assert (state.shield, state.lives) == (0, 3)
    looks = set()
    for _ in range(40):
        game.step()
        looks.add(ship(game).visible)
    assert looks == {True, False}
    put_on_ship(game, "bolt")
    put_on_ship(game, "recharge")
    assert (state.shield, state.lives) == (1, 2)
