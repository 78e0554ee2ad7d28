"""Print, as JSON, all that a trainer would see of some episodes, with whichever AGE is first on the path."""

import json
import zlib
from random import Random

import gymnasium

import age_core

EPISODES = [
    ("pig", {"options": {"players": "human,computer", "goal": 30}}),
    ("showcase", {}),
    ("tetris", {"frame_skip": 3}),
    ("shooter", {}),
    ("shooter", {"frame_skip": 8, "options": {"difficulty": "hard"}}),
    ("shooter", {"frame_skip": 4, "options": {"wave": 6}}),
    ("shooter", {"options": {"wave": 3}, "mods": ["move enemy=wander", "move stars=wander"]}),
]


def episode(seed, name, arguments):
    env = gymnasium.make(f"age_gym:age/{name}-v0", render_mode="ansi", **arguments)
    env.reset(seed=seed)
    random, steps = Random(seed), []
    for _ in range(250):
        seen, reward, terminated, truncated, info = env.step(random.randrange(env.action_space.n))
        steps.append([zlib.crc32(seen), zlib.crc32(env.render().encode()), reward, terminated, truncated, info])
        if terminated:
            env.reset()
    spaces = [repr(env.action_space), repr(env.observation_space), env.unwrapped.action_names]
    return {"game": name, "spaces": spaces, "steps": steps}


if __name__ == "__main__":
    print(json.dumps([age_core.__file__, *(episode(seed, *each) for seed, each in enumerate(EPISODES))]))
