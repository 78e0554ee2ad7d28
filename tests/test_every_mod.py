"""Every installed movement, on every tag of every shipped game."""

import random

import pytest

from age_core import AgeError, Playthrough, Registry, UsageError

REGISTRY = Registry.discover()
TICKS = 120

# Where the later tags of a game are soon on the board.
STARTS = {"shooter": [{"wave": wave} for wave in (2, 5, 6)]}


def arguments_for(movement, game):
    needed = {"aim": f"target={game.board.tags[0]}", "cycle": "forms=['o','OO']", "expire": "ticks=9"}
    needed["jump"] = f"action={next(iter(game.game.controls))}"
    return f":{needed[movement]}" if movement in needed else ""


@pytest.mark.parametrize("movement", [offer.name for offer in REGISTRY.offers("movement")])
@pytest.mark.parametrize("name", [offer.name for offer in REGISTRY.offers("game")])
def test_the_game_plays_on_or_ends_with_a_message(name, movement):
    plain = Playthrough(name, registry=REGISTRY)
    chance, played = random.Random(0), 0
    for tag in plain.board.tags:
        mod = f"move {tag}={movement}{arguments_for(movement, plain)}"
        try:
            game = Playthrough(name, options=chance.choice(STARTS.get(name, [{}])), mods=[mod], registry=REGISTRY)
            for _ in range(TICKS):
                game.step(chance.choice([None, None, *game.game.controls]))
            game.frame()
            played += 1
        except UsageError:
            raise
        except AgeError:  # the engine's own refusal, which the command prints with no traceback
            pass
    assert played >= len(plain.board.tags) - 1
