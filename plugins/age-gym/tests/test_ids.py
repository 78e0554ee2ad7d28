"""Games are found by id in a fresh process, from real distributions."""

import os
import subprocess
import sys

import gymnasium

GAME = """
from age_core import Control, Game, hookimpl

class Mine(Game):
    controls = {__name__: Control("x")}

    def setup(self, board):
        board.say(str(board.random.random()))

class Revised(Mine):
    revision, older_revisions = 2, (1,)

    def setup(self, board):
        self.controls = {f"revision{self.revision}": Control("x")}

class Broken(Game):
    def __init__(self):
        raise RuntimeError("out of order")
"""
TRAINER = """
import gymnasium

for name in ["space-race", "my_game-v2", "one.twin", "two.twin", "twin", "broken"]:
    try:
        print(gymnasium.make(f"age_gym:age/{name}-v0").unwrapped.action_names[1])
    except Exception as error:
        print(error)
"""


def install(folder, name, games):
    (folder / f"{name}.py").write_text(f"{GAME}\n@hookimpl\ndef age_games():\n    return {games}\n")
    record = folder / f"{name}-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text(f"[age]\n{name} = {name}\n")


def test_a_strangers_games_have_ids_and_a_clash_or_a_fault_spoils_no_other(tmp_path):
    install(tmp_path, "one", '{"space-race": Mine, "twin": Mine, "broken": Broken}')
    install(tmp_path, "two", '{"my_game-v2": Mine, "twin": Mine}')
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    *found, clash, fault = subprocess.check_output(
        [sys.executable, "-c", TRAINER], env=environment, text=True
    ).splitlines()
    assert found == ["one", "two", "one", "two"]
    assert "one:twin or two:twin" in clash
    assert fault == "out of order"


def test_only_our_own_games_are_pinned_even_if_a_strangers_has_the_name_of_one(tmp_path):
    install(tmp_path, "one", '{"shooter": Revised, "race": Revised}')
    trainer = """if True:
        import gymnasium, age_gym
        shooter = "age/one.shooter-v0" if "age/one.shooter-v0" in gymnasium.registry else "age/shooter-v0"
        print(*(gymnasium.make(each).unwrapped.action_names[1] for each in (shooter, "age/race-v0")))
    """
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    assert (
        subprocess.check_output([sys.executable, "-c", trainer], env=environment, text=True).split()
        == ["revision2"] * 2
    )


def test_a_game_in_a_file_is_played_and_its_recording_verifies(tmp_path):
    game, recording = tmp_path / "mine.py", tmp_path / "episode.age"
    game.write_text(GAME.partition("class Revised")[0])
    env = gymnasium.make("age_gym:age-v0", game=game, frame_skip=3)
    env.reset()
    env.step(1)
    env.unwrapped.record(recording)
    command = [sys.executable, "-m", "age_core", "replay", recording, "--verify", "--game", game]
    assert subprocess.check_output(command, text=True).startswith("Verified: 3 ticks")
