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


@pytest.mark.parametrize("held_for", range(4))
def test_a_tap_goes_as_far_however_long_a_plain_terminal_takes_it_to_be_held(play, held_for):
    game = play()
    game.run(f"down {'.+down ' * held_for} .*9 right {'.+right ' * held_for} .*9")
    assert (ship(game).x, ship(game).y) == (4 + 4, 8 + 2)


def test_quick_taps_add_up_and_the_other_key_turns_back_at_once(play):
    game = play()
    game.run("right . right .*9")
    assert ship(game).x == 4 + 8
    game.run("right left")
    assert ship(game).x == 4 + 8


def test_held_keys_fly_an_even_diagonal_which_stops_when_they_are_let_go(play):
    game = play()
    path = []
    for keys in ["down+down+right", *[".+down+right"] * 7, ".", "."]:
        game.run(keys)
        path.append((ship(game).x, ship(game).y))
    assert path == [(5 + tick, 9 + tick // 2) for tick in range(8)] + [(12, 12)] * 2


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
