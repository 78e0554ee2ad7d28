"""Watch what train_ppo.py --save maze.zip has learnt: age play maze --bot 1=examples/maze_bot.py:model=maze.zip"""

from stable_baselines3 import PPO
from train_ppo import make_maze

from age_gym import PolicyBot


class MazeBot(PolicyBot):
    def __init__(self, model: str = "maze.zip") -> None:
        network = PPO.load(model, device="cpu")
        super().__init__(make_maze(), lambda planes: network.predict(planes)[0])
