"""Every installed movement, on every tag of every shipped game."""

import itertools
import random

import pytest

from age_core import AgeError, Playthrough, Registry

REGISTRY = Registry.discover()
TICKS = 120

# Where the later tags of a game are soon on the board.
STARTS = {"shooter": [{"wave": wave} for wave in (2, 5, 6)]}

# All that the engine refuses, by game, movement and tag. The command prints these with no traceback.
REFUSALS = {
    ("tetris", "expire"): {"panel": "<panel at (13, 17)> is not on the board"},
}


def arguments_for(movement, game):
    needed = {"aim": f"target={game.board.tags[0]}", "cycle": "forms=['o','OO']", "expire": "ticks=9"}
    needed["jump"] = needed["leap"] = f"action={next(iter(game.game.controls))}"
    return f":{needed[movement]}" if movement in needed else ""


def cases():
    """Each movement is tried in one game, and those that break most in several. The rest is left to the soak."""
    games = REGISTRY.offers("game")
    quick = [game for game in games if game.name not in ("pig", "showcase")]  # These have many tags, or draw much.
    for game, (place, movement) in itertools.product(games, enumerate(REGISTRY.offers("movement"))):
        long = game not in quick or (game is not quick[place % len(quick)] and movement.name not in ("chase", "expire"))
        yield pytest.param(game.name, movement.name, marks=[pytest.mark.soak] if long else [])


@pytest.mark.parametrize(("name", "movement"), list(cases()))
def test_the_game_plays_on_but_for_the_known_refusals(name, movement):
    plain = Playthrough(name, registry=REGISTRY)
    chance, refused = random.Random(0), {}
    for tag in plain.board.tags:
        mod = f"move {tag}={movement}{arguments_for(movement, plain)}"
        try:
            game = Playthrough(name, options=chance.choice(STARTS.get(name, [{}])), mods=[mod], registry=REGISTRY)
            for _ in range(TICKS):
                game.step(chance.choice([None, None, *game.game.controls]))
            game.frame()
        except AgeError as error:
            refused[tag] = str(error)
    assert refused == REFUSALS.get((name, movement), {})
