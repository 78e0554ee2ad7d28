"""A digest of every tick of every stored recording: its characters, its colours and what is said.

A recording checks only a few of its own frames, and none of their colours. `python -m tests.digests` records seeded
random play of each game and mode that has none, and then writes the digests that are missing. It replaces nothing.
"""

import textwrap
import zlib
from base64 import b64encode
from functools import lru_cache
from pathlib import Path
from random import Random

from age_core import Playthrough, Recording, Registry
from age_core.timeline.replay import Replay, game_of
from age_devkit.random_inputs import RandomInputs

STORED = Path(__file__).with_name("stored")
EXAMPLES = Path(__file__).parents[1] / "examples"
WIDTH = 4  # Each tick has this many characters, which hold 24 bits.

# Each game is played with its defaults, and with each of these.
MODES = {
    "maze": [{"level": 3}, {"level": 9}],
    "pig": [
        {"players": "human,computer"},
        {"players": "human,optimal", "hints": True},
        {"players": "computer,optimal"},
        {"players": "human,computer,human,computer", "goal": 50},
    ],
    "shooter": [{"difficulty": "easy"}, {"difficulty": "hard"}, {"players": 2}, {"wave": 4}, {"wave": 6}],
    "sokoban": [{"level": 2}, {"level": 20}],
    "tetris": [
        {"mode": "sprint"},
        {"mode": "endless", "level": 12},
        {"mode": "versus"},
        *({"mode": "versus", "rival": "computer", "skill": skill} for skill in ("easy", "medium", "hard")),
    ],
}


def recordings():
    """Every stored recording and saved game."""
    folders = ("recordings", "behaviours", "random-play", "home*/recordings", "home*/saves")
    return sorted(path for folder in folders for path in STORED.glob(f"{folder}/*.json"))


def digests_path(recording):
    return STORED / "digests" / recording.relative_to(STORED).with_suffix(".txt")


def stored_digests(recording):
    text = "".join(digests_path(recording).read_text().split())
    return [text[start : start + WIDTH] for start in range(0, len(text), WIDTH)]


def replay_of(path):
    recording, registry, file = Recording.decode(path.read_bytes()), Registry.discover(), None
    if recording.distribution is None:
        file = (EXAMPLES if path.parent.name == "random-play" else path.parent) / f"{recording.game}.py"
    return Replay(recording, game_of(recording, registry, file), registry)


def digests(replay):
    """Yield the digest of the first frame, and then that of each tick."""
    yield digest(replay.frame())
    while not replay.finished:
        replay.step()
        yield digest(replay.frame())


def digest(frame):
    rows = (*frame.lines, *frame.colours, *frame.rich_lines, *frame.rich_colours, frame.said)
    return b64encode(zlib.crc32(b"".join(map(_row_digest, rows))).to_bytes(4, "big")[:3]).decode()


@lru_cache(maxsize=4096)
def _row_digest(row):
    return zlib.crc32(ascii(row).encode()).to_bytes(4, "big")


def random_plays():
    """Yield the path, game, options, seed and greatest length of each random play that should be stored."""
    games = {offer.name: offer.name for offer in Registry.discover().offers("game")}
    games |= {path.stem: path for path in sorted(EXAMPLES.glob("*.py")) if "(Game):" in path.read_text()}
    for name, game in games.items():
        for options in [{}, *MODES.get(name, [])]:
            mode = "".join(f"-{key}-{value}".replace(",", "+").lower() for key, value in options.items())
            for seed in (1,) if options else (1, 2):
                yield STORED / "random-play" / f"{name}{mode}-seed-{seed}.json", game, options, seed, 900
    for scene in _showcase_scenes():
        yield STORED / "random-play" / f"showcase-scene-{scene}.json", "showcase", {"scene": scene}, 1, 150


def _showcase_scenes():
    from age_game_showcase.scenes import SCENES

    return [scene.name for scene in SCENES]


def record_random_play(path, game, options, seed, ticks):
    run = Playthrough(game, seed=seed, options=options)
    inputs = RandomInputs(run, Random(seed), defaults=3)
    for _ in range(ticks if run.game.tick else ticks // 3):
        if run.board.outcome is None:
            run.step(inputs.for_next_tick())
    path.parent.mkdir(exist_ok=True)
    run.record(path)


def write_what_is_missing():
    for path, *play in random_plays():
        if not path.exists():
            record_random_play(path, *play)
    for recording in recordings():
        if not (path := digests_path(recording)).exists():
            lines = textwrap.wrap("".join(digests(replay_of(recording))), 25 * WIDTH)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    write_what_is_missing()
