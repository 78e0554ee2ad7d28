"""The example Asteroids: its ship, rocks and shots are entities, so the engine's collisions and mods work on them."""

import math
from pathlib import Path

import age_sound as sound
from age_core import Input, Playthrough

GAME = Path(__file__).parents[1] / "examples" / "asteroids.py"


def started(*mods):
    play = Playthrough(GAME, seed=1, mods=mods)
    play.run("ui.enter . .")
    return play


def aimed_at_the_nearest_rock(play):
    ship = play.game.ship
    dx, dy = min(
        (((rock.x - ship.x) * 2, (rock.y - ship.y) * 4) for rock in play.board.find("rock")),
        key=lambda step: math.hypot(*step),
    )
    off = (math.degrees(math.atan2(dx, -dy)) - play.game.state.angle + 180) % 360 - 180
    return Input("fire" if abs(off) < 12 else None, held=["right" if off > 0 else "left"] if abs(off) > 4 else [])


def test_a_pilot_who_aims_splits_every_rock_twice_and_reaches_the_next_wave():
    play, heard = started(), set()
    while play.game.state.wave == 1 and play.board.outcome is None and play.board.ticks < 3000:
        play.step(aimed_at_the_nearest_rock(play))
        heard |= {id(cue) for cue in play.cues}
    assert (play.game.state.wave, play.game.score) == (2, 3 * (20 + 2 * 50 + 4 * 100))
    assert heard >= {id(sound.LASER), id(sound.EXPLOSION), id(sound.HIT)}


def test_thrust_takes_the_ship_out_by_the_top_and_in_by_the_bottom():
    play, rows = started(), []
    for _ in range(45):
        play.run(".+thrust")
        rows.append(play.game.ship.y)
    assert rows.index(0) < rows.index(18)


def test_a_pilot_who_only_thrusts_loses_three_lives():
    play = started()
    play.run(".+right*12 .+thrust*3000")
    assert (play.board.outcome, play.game.state.lives, play.board.find("ship")) == ("loss", 0, [])


def test_a_mod_sends_the_rocks_after_the_ship():
    idle, hunted = started(), started("move rock=chase:target=ship,speed=0.3")
    for play in (idle, hunted):
        play.run(".*120")
    assert (idle.game.state.lives, hunted.game.state.lives) == (3, 2)


def test_rocks_that_a_mod_makes_bounce_never_overlap():
    play = started("collide rock,rock=bounce")
    for _ in range(300):
        play.step(aimed_at_the_nearest_rock(play))
        cells = [cell for rock in play.board.find("rock") for cell in rock.cells]
        assert len(cells) == len(set(cells))
    assert play.game.score
