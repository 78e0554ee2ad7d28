"""The ids by which Gymnasium knows the games."""

import re
from collections import Counter

import gymnasium

from age_core import Registry

_ENTRY_POINT = "age_gym:GameEnv"
_FIT_FOR_AN_ID = re.compile(r"[\w.-]+")
# An id is a promise that results can be compared, so these keep the rules that they were first released with.
_PINNED = {f"age-game-{name}:{name}" for name in ("maze", "pig", "shooter", "showcase", "sokoban", "tetris")}


def register_games() -> None:
    """No game is made here, so one that is broken fails only for whoever asks for it."""
    offers = Registry.discover().offers("game")
    offered = Counter(offer.name for offer in offers)
    # Gymnasium takes a colon to mean a module, so a dot stands for the one in `distribution:name`.
    games = {f"{each.distribution}.{each.name}": each.qualified_name for each in offers if offered[each.name] > 1}
    games.update({name: name for name in offered})
    ours = [each for each in offers if each.qualified_name in _PINNED]
    pinned = {each.qualified_name for each in ours} | {each.name for each in ours if offered[each.name] == 1}
    for name, game in games.items():
        if _FIT_FOR_AN_ID.fullmatch(name):
            arguments = {"game": game, "revision": 1} if game in pinned else {"game": game}
            gymnasium.register(f"age/{name}-v0", _ENTRY_POINT, kwargs=arguments)
    gymnasium.register("age-v0", _ENTRY_POINT)
