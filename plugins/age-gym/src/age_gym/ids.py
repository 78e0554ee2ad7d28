"""The ids by which Gymnasium knows the games."""

import re
from collections import Counter

import gymnasium

from age_core import Registry

_FIT_FOR_AN_ID = re.compile(r"[\w.-]+")
_MOST_STEPS = 27_000  # half an hour at 15 steps a second, as in Atari's environments
# An id is a promise that results can be compared, so each keeps the revision that it was first released with,
# and the edition of the engine's rules.
_PLANES_REVISIONS = {"maze": 1, "pig": 1, "shooter": 2, "showcase": 2, "sokoban": 1, "tetris": 1}


def register_games() -> None:
    """No game is made here, so one that is broken fails only for whoever asks for it."""
    offers = Registry.discover().offers("game")
    offered = Counter(offer.name for offer in offers)
    # Gymnasium takes a colon to mean a module, so a dot stands for the one in `distribution:name`.
    games = {f"{each.distribution}.{each.name}": each.qualified_name for each in offers if offered[each.name] > 1}
    games.update({name: name for name in offered})
    ours = [each for each in offers if each.name in _PLANES_REVISIONS and each.distribution == f"age-game-{each.name}"]
    pinned = {each.qualified_name: each.name for each in ours}
    pinned.update({each.name: each.name for each in ours if offered[each.name] == 1})
    for name, game in games.items():
        if _FIT_FOR_AN_ID.fullmatch(name):
            first, planes = {}, {}
            if game in pinned:
                first = {"revision": 1, "edition": 1}
                planes = {"revision": _PLANES_REVISIONS[pinned[game]], "edition": 1}
            _register(f"/{name}", {"game": game, **first}, {"game": game, **planes})
    _register("", {}, {})


def _register(name: str, arguments: dict[str, object], planes_arguments: dict[str, object]) -> None:
    gymnasium.register(f"age{name}-v0", "age_gym:GameEnv", kwargs=arguments)
    gymnasium.register(
        f"age-planes{name}-v0", "age_gym:PlanesEnv", max_episode_steps=_MOST_STEPS, kwargs=planes_arguments
    )
