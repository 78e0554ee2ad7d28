"""The game plays on when its entities do what it never planned."""

from age_core import Blueprint, char


def test_a_wave_does_not_wait_for_ever_for_an_enemy(play, player):
    game = play(difficulty="easy")
    squatter = game.board.add(Blueprint("enemy", char("x")), at=(0, 0))
    for _ in range(1100):
        game.step(player.choose(game.board))
    assert squatter.alive
    assert game.game.state.wave == 2


def test_a_destroyed_ship_is_replaced(play):
    game = play(difficulty="hard")
    game.board.destroy(*game.board.find("ship"))
    game.step()
    assert len(game.board.find("ship")) == 1
    assert game.game.state.shield == 0


def test_breeding_is_held_in_check(play):
    class Breed:
        def spawn(self, me, tick):
            return [(me.blueprint, (0, 0))]

    game = play()
    game.board.add(Blueprint("enemy", char("x"), spawns=[Breed]), at=(70, 0))
    game.run(".*40")
    assert 100 < len(game.board.entities) <= 400


def test_a_boss_that_leaves_comes_back(play):
    game = play(wave=6)
    game.run(".*90")
    cannon = game.board.find("cannon")[0]
    game.board.move(cannon, (-200, 0))
    game.run(".*45")
    assert cannon.x > 0
